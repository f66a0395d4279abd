extension Unicode.Scalar {
  package var isSpace: Bool {
    (33..<127).contains(value) ? false : value == 32 || properties.isWhitespace
  }
}

extension Substring {
  package var trimmed: Substring {
    let scalars = unicodeScalars
    guard let first = scalars.firstIndex(where: { !$0.isSpace }),
      let last = scalars.lastIndex(where: { !$0.isSpace })
    else { return self[endIndex...] }
    return Substring(scalars[first...last])
  }
}

extension String {
  package var trimmed: Substring { self[...].trimmed }

  /// Trimmed and in lower case. Most is ASCII, which needs none of Unicode's slow tables.
  package var folded: String {
    guard utf8.isASCII, utf8.first ?? 0 > 32, utf8.last ?? 0 > 32 else {
      return String(lowercased().trimmed)
    }
    return String(unsafeUninitializedCapacity: utf8.count) {
      $0.initialize(from: utf8.lazy.map { (65...90).contains($0) ? $0 | 32 : $0 }).index
    }
  }
}
