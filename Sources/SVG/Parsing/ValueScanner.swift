import Diagnostics
import PortableMath

/// Reads the numbers and words of an attribute, from left to right.
struct ValueScanner {
  private var rest: Substring.UTF8View

  init(_ text: some StringProtocol) {
    rest = Substring(text).utf8
    skipSpaces()
  }

  /// What one call reads, if there is nothing after that.
  static func whole<Result>(_ text: String, _ read: (inout ValueScanner) -> Result?) -> Result? {
    var scanner = ValueScanner(text)
    let result = read(&scanner)
    return scanner.isAtEnd ? result : nil
  }

  var isAtEnd: Bool { rest.isEmpty }

  /// Passes over a character and the spaces after it, if it comes next.
  @discardableResult
  mutating func take(_ character: Unicode.Scalar) -> Bool {
    guard rest.first == UInt8(ascii: character) else { return false }
    rest = rest.dropFirst()
    skipSpaces()
    return true
  }

  /// Letters and hyphens. It is empty if none come next.
  mutating func word() -> String {
    defer { skipSpaces() }
    return takeBytes { $0.isLetter || $0 == UInt8(ascii: "-") }
  }

  /// A number and its unit, which is in lower case and may be empty.
  mutating func dimension() -> (number: Double, unit: String)? {
    var end = rest
    func pass(_ characters: String) -> Bool {
      guard end.first.map(characters.utf8.contains) == true else { return false }
      end = end.dropFirst()
      return true
    }
    _ = pass("+-")
    end = end.drop(while: \.isDigit)
    if pass(".") { end = end.drop(while: \.isDigit) }
    // The `e` of `1em` starts no exponent.
    let mantissaEnd = end
    if pass("eE") {
      _ = pass("+-")
      end = end.first?.isDigit == true ? end.drop(while: \.isDigit) : mantissaEnd
    }
    guard let number = Double(decimal: Substring(rest[..<end.startIndex])) else { return nil }
    rest = end
    let unit = takeBytes { $0.isLetter || $0 == UInt8(ascii: "%") }
    skipSpaces()
    return (number, unit.isEmpty ? unit : unit.folded)
  }

  mutating func number() -> Double? { dimension().flatMap { $0.unit.isEmpty ? $0.number : nil } }

  /// Items with spaces or commas between them, up to the first that cannot be read.
  mutating func list<Item>(of read: (inout ValueScanner) -> Item?) -> [Item] {
    var items: [Item] = []
    var ahead = self
    while let item = read(&ahead) {
      items.append(item)
      ahead.take(",")
      self = ahead
    }
    return items
  }

  private mutating func takeBytes(while belongs: (UInt8) -> Bool) -> String {
    let taken = rest.prefix(while: belongs)
    rest = rest[taken.endIndex...]
    return String(Substring(taken))
  }

  private mutating func skipSpaces() { rest = rest.drop { $0 <= UInt8(ascii: " ") } }
}

extension UInt8 {
  var isLetter: Bool { (UInt8(ascii: "a")...UInt8(ascii: "z")).contains(self | 32) }
  fileprivate var isDigit: Bool { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(self) }
}
