import Diagnostics
import JSONSource
import Layers
import PortableMath

/// A `$name` in a habit. It matches values of one form, and gives them in the format's own units.
package enum Placeholder: String, Sendable {
  /// Any value, an object and a string, each as it is.
  case value, object, text
  /// An object of properties, such as Framer Motion's `initial`.
  case start
  /// A number, or a string such as `"12px"`. There are several so that one habit can hold a rectangle.
  case length, x, y, endX, endY, width, height
  /// A length, which is given doubled for a radius, and halved for CSS's blur.
  case doubled, halved
  /// A number above 0 and at most 1.
  case fraction
  /// A share from 0 to 1, a factor, and a factor for each axis. Each may be written as a percentage.
  case share, scale, scalePair
  /// An angle and a time. A bare number gets the unit that it most likely has.
  case angle, time
  /// The perspective entry of a `CATransform3D`, which is given as the distance to the eye.
  case perspective
  /// A flag, which is given the other way round.
  case negated
  /// The name in a constant such as `.easeIn`, `UIColor.red` or `kCAFillModeBoth`.
  case constant
  /// A colour's channels, which are given as a colour.
  case channels
  /// These are converted by the function of the same name in `ForeignValues`.
  case cssShadow, cssBorder, cssBlur, cssGradient, cssPadding, transform, spring, keyframes
  case swiftUIAnimation, uiKitOptions, framerTarget
  /// Keyframes whose times are the numbers of frames.
  case numberedKeyframes
  /// An object that has a list for each of its keys.
  case lists
  /// A list of `[x, y]`, which is given as path data that is open, and that is closed.
  case points, polygon

  /// From the way that a habit spells it.
  init?(_ text: String) {
    guard text.first == "$" else { return nil }
    self.init(rawValue: String(text.dropFirst()))
  }

  /// Nil if the value has another form.
  func capture(_ json: JSON) -> JSON? {
    switch self {
    case .value: json
    case .object: json.members == nil ? nil : json
    case .start: json.members?.allSatisfy { Habit.knowsKeyPath($0.key) } == true ? json : nil
    case .text: json.string == nil ? nil : json
    case .lists: json.members?.allSatisfy { $0.value.elements != nil } == true ? json : nil
    case .length, .x, .y, .endX, .endY, .width, .height, .share, .scale, .angle, .time:
      json.isTemplate ? json : converted(json)
    default: converted(json)
    }
  }

  private func converted(_ json: JSON) -> JSON? {
    convert(json).map { JSON($0, at: json.range.lowerBound) }
  }

  private func convert(_ json: JSON) -> JSONOutput? {
    switch self {
    case .value, .object, .start, .text, .lists: json.output
    case .length, .x, .y, .endX, .endY, .width, .height: json.length.map(JSONOutput.number)
    case .doubled: json.length.map { .number($0 * 2) }
    case .halved: json.length.map { .number($0 / 2) }
    case .fraction: json.number.flatMap { $0 > 0 && $0 <= 1 ? .number($0) : nil }
    case .share:
      (json.number.map { $0 > 1 ? $0 / 100 : $0 } ?? json.percentage).map(JSONOutput.number)
    case .scale: ForeignValues.scale(json)
    case .scalePair: ForeignValues.scalePair(json)
    case .angle: ForeignValues.angle(json)
    case .time: ForeignValues.time(json)
    case .perspective: json.number.flatMap { $0 < -1e-9 ? .number((-1 / $0).rounded()) : nil }
    case .negated: if case .bool(let flag) = json.content { .bool(!flag) } else { nil }
    case .constant: json.string.flatMap(ForeignValues.constantName).map(JSONOutput.string)
    case .channels: ForeignValues.channels(json)
    case .cssShadow: json.string.flatMap(ForeignValues.cssShadow)
    case .cssBorder: json.string.flatMap(ForeignValues.cssBorder)
    case .cssBlur: json.string.flatMap(ForeignValues.cssBlur)
    case .cssGradient: json.string.flatMap(ForeignValues.cssGradient)
    case .cssPadding: json.string.flatMap(ForeignValues.cssPadding)
    case .transform: ForeignValues.transform(json)
    case .spring: ForeignValues.spring(json)
    case .keyframes: ForeignValues.keyframes(json)
    case .numberedKeyframes:
      json.elements?.last?.value(forAnyOf: ["frame", "t"])?.number ?? 0 > 1
        ? ForeignValues.keyframes(json) : nil
    case .swiftUIAnimation: json.string.flatMap(ForeignValues.swiftUIAnimation)
    case .uiKitOptions: ForeignValues.uiKitOptions(json)
    case .framerTarget: ForeignValues.framerTarget(json)
    case .points: ForeignValues.pathData(through: json).map(JSONOutput.string)
    case .polygon: ForeignValues.pathData(through: json).map { .string($0 + " Z") }
    }
  }
}

extension JSON {
  /// Nil for one so large that computing with it might overflow.
  var length: Double? {
    (number ?? string.flatMap { Double(length: $0[...]) }).flatMap { abs($0) < 1e15 ? $0 : nil }
  }

  var percentage: Double? { string.flatMap { Double(percentage: $0.trimmed) } }
}

extension Double {
  /// Reads points from `12`, `12px` or `12pt`.
  init?(length text: Substring) {
    let hasUnit = text.hasSuffix("px") || text.hasSuffix("pt")
    self.init(decimal: hasUnit ? text.dropLast(2) : text)
  }
}
