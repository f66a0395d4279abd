extension Unicode.Scalar {
  package var isSpace: Bool {
    (33..<127).contains(value) ? false : value == 32 || properties.isWhitespace
  }
}

extension StringProtocol where SubSequence == Substring {
  package var trimmed: Substring {
    var rest = self[...].unicodeScalars.drop(while: \.isSpace)
    while rest.last?.isSpace == true { rest = rest.dropLast() }
    return Substring(rest)
  }
}

extension String {
  /// Trimmed and in lower case. Most is ASCII, which needs none of Unicode's slow tables.
  package var folded: String {
    guard utf8.allSatisfy({ $0 < 0x80 }), utf8.first ?? 0 > 32, utf8.last ?? 0 > 32 else {
      return String(lowercased().trimmed)
    }
    return String(unsafeUninitializedCapacity: utf8.count) {
      $0.initialize(from: utf8.lazy.map { (65...90).contains($0) ? $0 | 32 : $0 }).index
    }
  }
}
