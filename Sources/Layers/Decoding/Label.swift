import Diagnostics

/// What messages call a value: a key such as `"opacity"`, or words such as `a layer`.
///
/// Every value has one and few are ever printed, so the text is put together only on demand.
package struct Label: ExpressibleByStringInterpolation, CustomStringConvertible, Sendable {
  package let words: String
  private var isQuoted = false
  /// How many lists lie between the value and what the words name.
  private var listDepth: UInt16 = 0

  package init(stringLiteral words: String) {
    self.words = words
  }

  package init(key: String) {
    words = key
    isQuoted = true
  }

  /// Whether the value is that of a key, and not an item of a list.
  package var isKey: Bool { isQuoted && listDepth == 0 }

  /// The label of an item, if this is that of a list.
  package var item: Label {
    var item = self
    item.listDepth += 1
    return item
  }

  package var description: String {
    String(repeating: "an item of ", count: Int(listDepth)) + (isQuoted ? words.quoted : words)
  }
}
