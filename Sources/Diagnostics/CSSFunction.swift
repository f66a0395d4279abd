import PortableMath

/// Text of the form `name(arguments)`, in lower case.
package struct CSSFunction {
  package let name: String
  package let arguments: Substring

  package init?(_ text: String) {
    guard text.utf8.contains(UInt8(ascii: "(")), case let text = text.folded,
      let open = text.utf8.firstIndex(of: UInt8(ascii: "(")), text.utf8.last == UInt8(ascii: ")")
    else { return nil }
    name = String(text[..<open]).folded
    arguments = Substring(text.utf8[open...].dropFirst().dropLast())
  }

  package var commaSeparated: [Substring] {
    arguments.utf8.split(separator: UInt8(ascii: ","), omittingEmptySubsequences: false).map {
      Substring($0).trimmed
    }
  }
}
