import Diagnostics
import Errors
import Layers
import Timing

private enum SpringKeys {
  static let mass = ValueKey("mass", .positiveNumber, "CASpringAnimation's form.")
  static let stiffness = ValueKey("stiffness", .positiveNumber, "CASpringAnimation's form.")
  static let damping = ValueKey("damping", .nonNegativeNumber, "CASpringAnimation's form.")
  static let allowsOverdamping = ValueKey(
    "allowsOverdamping", .flag, "Whether damping may pass the critical.")
  static let duration = ValueKey(
    "duration", .positiveTime, "The perceived duration; it goes with bounce.")
  static let bounce = ValueKey(
    "bounce", .number.limited(to: "above -1 and at most 1") { $0 > -1 && $0 <= 1 },
    "Above -1 and at most 1.")
  static let response = ValueKey(
    "response", .positiveTime, "The undamped period; it goes with dampingFraction.")
  static let dampingFraction = ValueKey("dampingFraction", .nonNegativeNumber, "1 is critical.")
  static let dampingRatio = ValueKey(
    "dampingRatio", .number.limited(to: "0.01 or more") { $0 >= 0.01 },
    "UIKit's form, fitted to the animation's duration.")
  static let initialVelocity = ValueKey("initialVelocity", .number, "In whole distances a second.")
  static let all: [any KeyDeclaration] = [
    mass, stiffness, damping, allowsOverdamping, duration, bounce, response, dampingFraction,
    dampingRatio, initialVelocity,
  ]

  /// The one key of the object around those.
  static let spring = ValueKey(
    "spring", ValueType(.object(all)) { $0.spring() }, "A spring in one of four forms.",
    requiredLike: #"{"duration": 0.5, "bounce": 0.3}"#)
}

extension Easing {
  static var springKeys: [String] { SpringKeys.all.flatMap(\.names) }

  static var schema: Schema {
    .either(
      .choice(named.map(\.key)), .text(matching: #"\("#), .list(of: .number, counts: 4...4),
      .object([SpringKeys.spring]))
  }
}

extension ValueType<Easing> {
  static var easing: Self { Self(.named("timing")) { $0.easing() } }
}

extension ValueDecoder {
  fileprivate func easing() -> Easing? {
    let wanted = #"a name such as "easeOut", [x1, y1, x2, y2] or {"spring": {...}}"#
    do {
      if let text = datum.string { return try Easing(text) }
      if datum.list != nil {
        guard let points = numbers(wanted, counts: 4...4) else { return nil }
        return .curve(try Easing.bezier(points))
      }
    } catch {
      return fail(error.message)
    }
    return object(wanted, withKeys: [SpringKeys.spring])?[SpringKeys.spring]
  }

  fileprivate func spring() -> Easing? {
    typealias Keys = SpringKeys
    guard let object = object(withKeys: Keys.all) else { return nil }
    let velocity = object[Keys.initialVelocity] ?? 0
    var forms: [Easing] = []
    if object.mentions(Keys.mass, Keys.stiffness, Keys.damping, Keys.allowsOverdamping) {
      forms.append(.spring(physicalSpring(object, velocity: velocity)))
    }
    if object.mentions(Keys.duration, Keys.bounce) {
      let spring = Spring(
        duration: object[Keys.duration] ?? 0.5, bounce: object[Keys.bounce] ?? 0,
        initialVelocity: velocity)
      forms.append(.spring(spring))
    }
    if object.mentions(Keys.response, Keys.dampingFraction) {
      let spring = Spring(
        response: object[Keys.response] ?? 0.5,
        dampingFraction: object[Keys.dampingFraction] ?? 0.825, initialVelocity: velocity)
      forms.append(.spring(spring))
    }
    if object.mentions(Keys.dampingRatio) {
      forms.append(
        .fittedSpring(dampingRatio: object[Keys.dampingRatio] ?? 1, initialVelocity: velocity))
    }
    guard forms.count <= 1 else {
      return fail(
        "this spring mixes forms; use one of {mass, stiffness, damping}, {duration, bounce}, "
          + #"{response, dampingFraction} and {dampingRatio}, which takes the animation's "duration""#
      )
    }
    let easing = forms.first ?? .spring(physicalSpring(object, velocity: velocity))
    if case .spring(let spring) = easing, !spring.value(at: 1).isFinite {
      return fail("this spring's numbers are too extreme to compute with")
    }
    return easing
  }

  /// The defaults are CASpringAnimation's.
  private func physicalSpring(_ object: ObjectDecoder, velocity: Double) -> Spring {
    Spring(
      mass: object[SpringKeys.mass] ?? 1, stiffness: object[SpringKeys.stiffness] ?? 100,
      damping: object[SpringKeys.damping] ?? 10,
      allowsOverdamping: object[SpringKeys.allowsOverdamping] ?? false, initialVelocity: velocity)
  }
}
