import Diagnostics
import Errors
import PortableMath

extension Color {
  /// Reads a CSS colour, `clear` or an iOS system colour.
  package init(_ text: String, appearance: Appearance) throws(Failure) {
    guard let color = Color(ifSpelled: text, appearance: appearance) else {
      throw Failure(Self.mistake(in: text))
    }
    self = color
  }

  /// Nil if the text is not a colour.
  package init?(ifSpelled text: String, appearance: Appearance) {
    let name = text.folded
    let color =
      name.first == "#"
      ? Color(hexDigits: name.dropFirst())
      : NamedColors.color(name[...], appearance: appearance)
        ?? CSSFunction(text).flatMap(Color.init)
    guard let color else { return nil }
    self = color
  }

  /// Says why some text is not a colour.
  package static func mistake(in text: String) -> String {
    let name = text.folded
    if name.first == "#" { return "bad colour \(text.quoted); # takes 3, 4, 6 or 8 hex digits" }
    if CSSFunction(text) != nil {
      return "bad colour \(text.quoted); write it like rgb(255 128 0), hsl(30 100% 50% / 0.5) or "
        + "oklch(0.7 0.2 50)"
    }
    let digits = name.dropFirst(name.hasPrefix("0x") ? 2 : 0)
    let meant =
      Color(hexDigits: digits) != nil
      ? "#\(digits)" : Spelling.likelyMeaning(of: text, among: NamedColors.names)
    let advice =
      meant.map { "did you mean \($0.quoted)?" }
      ?? ##"a colour is such as "#ff8800", "orange" or "systemBlue""##
    return "unknown colour \(text.quoted); \(advice)"
  }

  private init?(hexDigits: Substring) {
    let count = hexDigits.utf8.count
    guard [3, 4, 6, 8].contains(count), hexDigits.utf8.allSatisfy({ $0 >= UInt8(ascii: "0") }),
      var bits = UInt32(hexDigits, radix: 16)
    else { return nil }
    if count <= 4 {
      // In the short form each digit stands for itself twice.
      let short = bits
      bits = 0
      for place in 0..<UInt32(count) {
        let digit: UInt32 = short >> (4 * place) & 0xF
        bits |= (digit * 0x11) << (8 * place)
      }
    }
    if count.isMultiple(of: 3) { bits = bits << 8 | 255 }
    self.init(hex: bits >> 8, alpha: Double(bits & 255) / 255)
  }

  private init?(_ function: CSSFunction) {
    let words = function.arguments.unicodeScalars.split { $0 == "," || $0 == "/" || $0.isSpace }
      .map(Substring.init)
    guard words.count == 3 || words.count == 4 else { return nil }
    /// A number, or a percentage of `full`.
    func amount(_ index: Int, of full: Double) -> Double? {
      words[index] == "none"
        ? 0 : Double(percentage: words[index]).map { $0 * full } ?? Double(decimal: words[index])
    }
    func hue(_ index: Int) -> Double? {
      Double(angle: String(words[index])) ?? amount(index, of: 360).map { $0 / 180 * .pi }
    }

    let rgb: SIMD3<Double>
    switch function.name {
    case "rgb", "rgba":
      guard let red = amount(0, of: 255), let green = amount(1, of: 255),
        let blue = amount(2, of: 255)
      else { return nil }
      rgb = SIMD3(red, green, blue) / 255
    case "hsl", "hsla":
      guard let hue = hue(0), let saturation = amount(1, of: 100),
        let lightness = amount(2, of: 100)
      else { return nil }
      rgb = Self.rgb(
        hue: hue, saturation: (saturation / 100).clamped(to: 0...1),
        lightness: (lightness / 100).clamped(to: 0...1))
    case "oklch":
      guard let lightness = amount(0, of: 1), let chroma = amount(1, of: 0.4), let hue = hue(2)
      else { return nil }
      rgb = Self.rgb(oklchLightness: lightness.clamped(to: 0...1), chroma: max(0, chroma), hue: hue)
    default: return nil
    }
    guard let alpha = words.count == 4 ? amount(3, of: 1) : 1 else { return nil }
    let channels = [rgb.x, rgb.y, rgb.z, alpha].map { $0.clamped(to: 0...1) }
    self.init(channels: SIMD4(channels))
  }

  private static func rgb(hue: Double, saturation: Double, lightness: Double) -> SIMD3<Double> {
    let halfChroma = saturation * min(lightness, 1 - lightness)
    // A channel is at its highest within a sixth of a turn of its own hue, and lowest past a third.
    return SIMD3(
      [0.0, 2, 4].map { own in
        let sixthsAway = abs((hue / .pi * 3 - own).remainder(dividingBy: 6))
        return lightness + halfChroma * (3 - 2 * sixthsAway).clamped(to: -1...1)
      })
  }

  /// The matrices are those of Björn Ottosson's Oklab. Colours outside sRGB are clipped to it.
  private static func rgb(oklchLightness lightness: Double, chroma: Double, hue: Double) -> SIMD3<
    Double
  > {
    let (sine, cosine) = Math.sinCos(hue)
    let a = chroma * cosine
    let b = chroma * sine
    let fromA = SIMD3(0.396_337_777_4, -0.105_561_345_8, -0.089_484_177_5) * a
    let fromB = SIMD3(0.215_803_757_3, -0.063_854_172_8, -1.291_485_548_0) * b
    let roots = fromA + fromB + lightness
    let cones = roots * roots * roots
    let weights = [
      SIMD3(4.076_741_662_1, -3.307_711_591_3, 0.230_969_929_2),
      SIMD3(-1.268_438_004_6, 2.609_757_401_1, -0.341_319_396_5),
      SIMD3(-0.004_196_086_3, -0.703_418_614_7, 1.707_614_701_0),
    ]
    return SIMD3(weights.map { sRGBLevel(ofLight: ($0 * cones).sum()) })
  }
}
