import Assets
import Drawing
import Layers
import Text

extension Node {
  private var inLayer: String {
    context.names?.writtenName.map { " in the layer \($0.quoted)" } ?? ""
  }

  func image() -> Image? {
    guard let name = string() else { return nil }
    do {
      let image = try assets.image(name)
      if let warning = assets.warning(aboutImage: name) {
        warn("in the image \(name.quoted), \(warning)")
      }
      return image
    } catch {
      return fail("cannot use the image \(name.quoted)\(inLayer): \(error.message)")
    }
  }

  func font() -> FontFamily? { string().flatMap(font(named:)) }

  func font(named name: String) -> FontFamily? {
    do {
      return try assets.font(name)
    } catch {
      return fail("cannot use the font \(name.quoted)\(inLayer): \(error.message)")
    }
  }

  /// A number as in CSS, or one of UIKit's names.
  func fontWeight() -> Double? {
    let names = [
      "ultraLight", "thin", "light", "regular", "medium", "semibold", "bold", "heavy", "black",
    ]
    guard let text else { return number("from 1 to 1000, or a name", where: (1...1000).contains) }
    if text.folded == "normal" { return 400 }
    return choice(among: names).flatMap(names.firstIndex).map { Double($0 + 1) * 100 }
  }

  /// Warns of weights and characters that a text layer asks for and its fonts lack.
  func checkGlyphs(of layer: Layer) {
    var (text, missing, longest) = ("", [Character](), 0)
    for case .text(let string) in layer.values(of: "string") where afford(string.utf8.count / 16) {
      text += string + "\n"
      longest = max(longest, string.utf8.count)
    }
    guard afford(Cost.textByte * longest) else { return }
    // The model's weight counts only if it was written.
    let weights = layer.values(of: "fontWeight").dropFirst(json["fontWeight"] == nil ? 1 : 0)
    var fonts: Set<ObjectIdentifier> = []
    for case .font(let font?) in layer.values(of: "font")
    where fonts.insert(ObjectIdentifier(font)).inserted && afford(weights.count + missing.count) {
      check(weights, in: font)
      let known = Set(missing)
      missing += font.missingCharacters(in: text, deadline: assets.deadline).filter {
        !known.contains($0)
      }
    }
    (self["string"] ?? self).warn(ofMissing: missing)
  }

  /// The same for the characters that a live expression comes to, besides those of its first value.
  func checkLaterGlyphs(_ characters: Set<Character>, of layer: Layer) {
    var later = characters
    for case .text(let text) in layer.values(of: "string") { later.subtract(text) }
    guard case .font(let font?)? = layer.values(of: "font").first else { return }
    // Side by side, two characters could be read as one.
    let text = later.sorted().map(String.init).joined(separator: "\n")
    warn(ofMissing: font.missingCharacters(in: text, deadline: assets.deadline))
  }

  private func warn(ofMissing missing: [Character]) {
    guard !missing.isEmpty else { return }
    let names = missing.prefix(8).map { character in
      let codes = character.unicodeScalars.map { scalar in
        let digits = String(scalar.value, radix: 16, uppercase: true)
        return "U+" + String(repeating: "0", count: max(0, 4 - digits.count)) + digits
      }
      return "\(String(character).quoted) (\(codes.joined(separator: " ")))"
    }
    warn(
      "no installed font has \(names.joined(separator: ", "))\(missing.count > 8 ? " and \(missing.count - 8) more" : ""), "
        + "so a box stands in; install one that does, such as one of the fonts-noto packages")
  }

  private func check(_ weights: ArraySlice<Value>, in font: FontFamily) {
    guard let only = font.onlyWeight else { return }
    for case .number(let weight) in weights where abs(weight - only) > 50 {
      return child(json["fontWeight"] ?? json, label: label).warn(
        "the font \(font.name.quoted) has only the weight \(Int(only)), so \"fontWeight\" does "
          + "nothing; name a family with more weights, or a variable font")
    }
  }
}
