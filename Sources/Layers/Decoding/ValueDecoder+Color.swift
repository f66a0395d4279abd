import Drawing
import Expressions

private enum AdaptiveColorKeys {
  static let light = ValueKey(
    "light", .color, "In the light appearance.", requiredLike: #""white""#)
  static let dark = ValueKey("dark", .color, "In the dark appearance.", requiredLike: #""black""#)
  static let all: [any KeyDeclaration] = [light, dark]
}

extension Schema {
  static var color: Schema {
    either(text, list(of: number, counts: 3...4), object(AdaptiveColorKeys.all))
      .described(as: "A CSS or UIKit colour, channels from 0 to 1, or one for each appearance.")
  }
}

extension ValueType<Color> {
  package static var color: Self { Self(.named("color")) { $0.color() } }
}

extension ValueDecoder {
  func color() -> Color? {
    switch datum {
    case .color(let color), .spelled(_, .color(let color)):
      return color.clamped
    case .string(let text), .spelled(let text, _):
      guard let color = Color(ifSpelled: text, appearance: log.appearance ?? .light) else {
        return fail(Color.mistake(in: text))
      }
      let isSettled = log.appearance != nil || color == Color(ifSpelled: text, appearance: .dark)
      return isSettled ? color : nil
    case .object:
      // Both halves are decoded, so that a mistake in one does not wait for the other appearance.
      let object = object(withKeys: AdaptiveColorKeys.all)
      let light = object?[AdaptiveColorKeys.light]
      let dark = object?[AdaptiveColorKeys.dark]
      return log.appearance.flatMap { $0 == .light ? light : dark }
    case .list(let items) where (3...4).contains(items.count):
      let channels = list { $0.check($0.number(), is: "from 0 to 1", (0...1).contains) }
      return channels.map { Color(channels: SIMD4(($0 + [1]).prefix(4))) }
    default:
      return expected(##"a colour such as "#ff8800", "systemBlue" or [1, 0.5, 0]"##)
    }
  }
}
