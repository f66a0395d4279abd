import JSONSource
import PortableMath

/// Text of the form `name(arguments)`, in lower case.
struct CSSFunction {
  let name: Substring
  let arguments: Substring

  init?(_ text: String) {
    let text = text.lowercased().trimmed
    guard let open = text.firstIndex(of: "("), text.last == ")" else { return nil }
    name = text[..<open].trimmed
    arguments = text[open...].dropFirst().dropLast()
  }

  var commaSeparated: [Substring] {
    arguments.split(separator: ",", omittingEmptySubsequences: false).map(\.trimmed)
  }
}

extension Double {
  /// Reads `50%` as 0.5.
  init?(percentage text: Substring) {
    guard text.last == "%", let amount = Double(decimal: text.dropLast()) else { return nil }
    self = amount / 100
  }
}
