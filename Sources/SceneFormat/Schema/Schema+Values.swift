import Geometry
import Layers

/// The forms of values. Whether a string is a real colour, path or easing is left to `validate`.
extension Schema {
  init(_ kind: ValueKind) {
    self =
      switch kind {
      case .number: .number
      case .count: .count
      case .weight: .either(.number, .text)
      case .angle, .time, .color, .path, .transform: .named("\(kind)")
      case .point, .size: .list(of: .number, counts: 2...2)
      case .rect: .list(of: .number, counts: 4...4)
      case .colors: .list(of: .named("color"))
      case .locations, .lengths: .list(of: .number)
      case .corners: .list(of: .text)
      case .text, .font, .image: .text
      case .flag: .flag
      case .choice(let names): .choice(names)
      case .param: .anything
      }
  }

  static var time: Schema { named("time") }

  static var valueDefinitions: Keys {
    let (color, angle) = (named("color"), named("angle"))
    return [
      key("expression", is: text(matching: #"\$\{"#), "A string with ${…} in it."),
      key(
        "time", is: either(number, text(matching: "[0-9.] *m?s *$")),
        "Seconds, or such as \"300ms\"."),
      key(
        "angle", is: either(number, text(matching: "[0-9.] *(deg|turn|g?rad) *$")),
        "Radians, or such as \"90deg\"."),
      key(
        "color",
        is: either(
          text, list(of: number, counts: 3...4),
          object(
            key("light", is: color, "In the light appearance.")
              + key("dark", is: color, "In the dark appearance."),
            requiring: ["light", "dark"])),
        "A CSS or UIKit colour, channels from 0 to 1, or one for each appearance."),
      key(
        "path", is: either(text, list(of: named("path")), shape),
        "SVG path data, a shape, or a list of those."),
      key(
        "transform",
        is: either(
          list(of: number, counts: 6...6), list(of: number, counts: 16...16),
          object(
            [
              key("translation", is: list(of: number, counts: 2...3), "In points."),
              key(
                "scale", is: either(number, list(of: number, counts: 2...3)),
                "For all axes, or for each."),
              key(
                "rotation", is: either(angle, list(of: angle, counts: 3...3)),
                "About z, or about x, y and z."),
              key("perspective", is: number, "The distance to the eye."),
            ].flatMap { $0 })),
        "Its parts, or a matrix."),
      key(
        "timing",
        is: either(
          choice(Easing.named.map(\.key)), text(matching: #"\("#), list(of: number, counts: 4...4),
          object(key("spring", is: spring, "A spring in one of four forms."), requiring: ["spring"])
        ),
        "A name, a CSS easing function, a cubic Bézier or a spring."),
    ].flatMap { $0 }
  }

  private static var shape: Schema {
    let arc = [
      key("center", is: Schema(.point), "The circle's centre."),
      key("radius", is: number, "In points."),
      key("startAngle", is: named("angle"), "0 points right."),
      key("endAngle", is: named("angle"), "A whole turn on by default."),
      key("clockwise", is: flag, "As seen on screen."),
    ]
    return object(
      [
        key("rect", is: Schema(.rect), "A rectangle: x, y, width and height."),
        key("oval", is: Schema(.rect), "The ellipse in a rectangle."),
        key(
          "arc", is: object(arc.flatMap { $0 }, requiring: ["center", "radius"]),
          "A part of a circle."),
        key("cornerRadius", is: number, "Rounds a rectangle."),
        key("cornerCurve", is: choice(of: CornerCurve.self), "Arcs, or Apple's smooth corners."),
        key("reversed", is: flag, "Runs the other way."),
      ].flatMap { $0 })
  }

  private static var spring: Schema {
    object(
      [
        key("mass", "stiffness", "damping", is: number, "CASpringAnimation's form."),
        key("allowsOverdamping", is: flag, "Whether damping may pass the critical."),
        key("duration", is: time, "The perceived duration; it goes with bounce."),
        key("bounce", is: number, "Above -1 and at most 1."),
        key("response", is: time, "The undamped period; it goes with dampingFraction."),
        key("dampingFraction", is: number, "1 is critical."),
        key("dampingRatio", is: number, "UIKit's form, fitted to the animation's duration."),
        key("initialVelocity", is: number, "In whole distances a second."),
      ].flatMap { $0 })
  }
}
