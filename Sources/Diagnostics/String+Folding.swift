extension Unicode.Scalar {
  package var isSpace: Bool {
    ("!"..."~").contains(self) ? false : self == " " || properties.isWhitespace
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
    let space = UInt8(ascii: " ")
    let capitals = UInt8(ascii: "A")...UInt8(ascii: "Z")
    let toLowercase = UInt8(ascii: "a") - UInt8(ascii: "A")
    guard utf8.isASCII, utf8.first ?? 0 > space, utf8.last ?? 0 > space else {
      return String(lowercased().trimmed)
    }
    return String(unsafeUninitializedCapacity: utf8.count) {
      $0.initialize(from: utf8.lazy.map { capitals.contains($0) ? $0 + toLowercase : $0 }).index
    }
  }
}
