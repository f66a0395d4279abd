/// What messages call a value, such as `"opacity"`. Few are ever spelled out.
struct Label: ExpressibleByStringInterpolation, CustomStringConvertible {
  private let words: String
  private var isKey = false
  /// How many lists lie between the value and what the words name.
  private var depth: UInt16 = 0

  init(stringLiteral words: String) { self.words = words }
  init(key: String) { (words, isKey) = (key, true) }

  var item: Label {
    var item = self
    item.depth += 1
    return item
  }

  var description: String {
    String(repeating: "an item of ", count: Int(depth)) + (isKey ? words.quoted : words)
  }
}
