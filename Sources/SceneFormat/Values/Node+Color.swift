import Drawing
import Layers

extension Node {
  func color() -> Color? {
    if let text = spelling() {
      do {
        return try Color(text, appearance: appearance)
      } catch {
        return fail(error.message)
      }
    }
    if isObject { return adaptiveColor() }
    guard (3...4).contains(json.elements?.count ?? 0) else {
      return expected(##"a colour such as "#ff8800", "systemBlue" or [1, 0.5, 0]"##)
    }
    return list { $0.number("from 0 to 1", where: (0...1).contains) }.map {
      Color(red: $0[0], green: $0[1], blue: $0[2], alpha: $0.count > 3 ? $0[3] : 1)
    }
  }

  /// Both halves are read, so that a fault in one does not wait for the other appearance.
  private func adaptiveColor() -> Color? {
    Fields.read(self) { fields in
      let light = fields.require("light", example: #""white""#)?.color()
      let dark = fields.require("dark", example: #""black""#)?.color()
      return appearance == .light ? light : dark
    }
  }
}
