import Diagnostics
import Drawing
import Expressions

extension Datum {
  /// A string as expressions see it: with its meaning, if it also reads as a colour, an angle or a time.
  package init(spelled text: String, appearance: Appearance) {
    let longestSpelling = 80
    let meaning =
      text.utf8.count > longestSpelling
      ? nil
      : Color(ifSpelled: text, appearance: appearance).map(Datum.color)
        ?? (Double(angle: text) ?? Double(time: text)).map(Datum.number)
    self = meaning.map { .spelled(text, $0) } ?? .string(text)
  }
}
