/// Markdown's marks are ASCII, and bytes are compared many times as fast as characters.
extension Substring {
  func opens(with text: String) -> Bool { utf8.starts(with: text.utf8) }

  func closes(with text: String) -> Bool {
    utf8.reversed().starts(with: text.utf8.reversed())
  }

  func leading(anyOf marks: String) -> Substring {
    Substring(utf8.prefix(while: marks.utf8.contains))
  }

  func dropping(anyOf marks: String) -> Substring {
    self[leading(anyOf: marks).endIndex...]
  }

  /// Its first bytes, as far as they are ASCII, in lower case.
  func head(_ count: Int) -> String {
    String(decoding: utf8.prefix(count).prefix { $0 < 0x80 }, as: UTF8.self).lowercased()
  }

  func start(of wanted: String) -> Index? {
    let (bytes, wanted) = (Array(utf8), Array(wanted.utf8))
    return bytes.indices.first { bytes[$0] == wanted[0] && bytes[$0...].starts(with: wanted) }
      .map { utf8.index(startIndex, offsetBy: $0) }
  }
}
