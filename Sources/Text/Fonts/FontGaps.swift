import Diagnostics

/// The characters of a text that cannot be drawn.
package struct FontGaps {
  private static var mostListed: Int { 8 }

  /// No installed font has these.
  var missing: [Character] = []
  /// A font claims these, and draws nothing.
  var blank: [(character: Character, fontFile: String)] = []

  package var warnings: [String] {
    var warnings: [String] = []
    if !missing.isEmpty {
      warnings.append(
        "no installed font has \(Self.list(missing)), so a box stands in; "
          + "install one that does, such as one of the fonts-noto packages")
    }
    if let file = blank.first?.fontFile {
      warnings.append(
        "nothing is drawn for \(Self.list(blank.map(\.character))), because \(file.quoted) has no "
          + "outline, COLR glyph or PNG picture there; use another font")
    }
    return warnings
  }

  private static func list(_ characters: [Character]) -> String {
    let names = characters.prefix(mostListed).map { character in
      let codes = character.unicodeScalars.map { scalar in
        let digits = String(scalar.value, radix: 16, uppercase: true)
        return "U+" + String(repeating: "0", count: max(0, 4 - digits.count)) + digits
      }
      return "\(String(character).quoted) (\(codes.joined(separator: " ")))"
    }
    let rest = characters.count > mostListed ? " and \(characters.count - mostListed) more" : ""
    return names.joined(separator: ", ") + rest
  }
}
