import Layers
import Timeline
import Timing

extension Node {
  func action(in scope: AnimationScope) -> Action? {
    if json.isNull { return .jump }
    if json.elements != nil { return .animations(animations(in: scope)) }
    let explicit = [
      "from", "fromValue", "to", "toValue", "by", "byValue", "values", "path", "animations",
    ]
    if explicit.contains(where: { json[$0] != nil }) {
      return animation(in: scope).map { .animations([$0]) }
    }
    return Fields.read(self, as: #"null, or an object such as {"duration": 0.2}"#) { fields in
      fields.refuse(["keyPath"]) {
        #"\#($0) needs values to go with it, such as "from"; without them, leave it out"#
      }
      let delay = fields.take("beginTime", "delay")?.nonNegativeTime() ?? 0
      return fields.action(delay: delay)
        ?? .blend(
          AnimationTiming(
            delay: delay, duration: AnimationTiming.standard.duration,
            curve: AnimationTiming.standard.curve))
    }
  }

  /// A timing that takes over from another.
  func retiming() -> Retiming? {
    guard let easing = easing() else { return nil }
    switch easing {
    case .curve(let curve): return .curve(curve)
    case .fittedSpring(let ratio, let velocity):
      return .fittedSpring(dampingRatio: ratio, initialVelocity: velocity)
    case .spring(let spring):
      return spring.settlingDuration == .infinity
        ? fail("this spring does not settle; add damping") : .spring(spring)
    }
  }
}

extension Fields {
  static let actionKeys = ["duration", "timing", "timingFunction", "transition", "subtype"]

  /// The keys that an action and a step share; nil if there are none.
  mutating func action(delay: Double = 0) -> Action? {
    let (durationNode, easingNode) = (take("duration"), take("timing", "timingFunction"))
    let (transition, subtype) = (take("transition"), take("subtype"))
    if transition == nil { subtype?.report(#""subtype" goes with "transition""#) }
    guard durationNode != nil || easingNode != nil || transition != nil else { return nil }

    let easing =
      easingNode?.easing()
      ?? .curve(durationNode == nil ? AnimationTiming.standard.curve : .bezier(.easeInEaseOut))
    var duration =
      durationNode?.nonNegativeTime() ?? easing.naturalDuration ?? AnimationTiming.standard.duration
    if duration == .infinity {
      easingNode?.report(#"this spring does not settle; add damping, or give it a "duration""#)
      duration = 1
    }
    let pace = AnimationTiming(
      delay: delay, duration: duration,
      curve: easing.function(lasting: duration, warningAt: durationNode))
    guard let kind = transition?.choice(of: Transition.Kind.self) else { return .blend(pace) }
    return .transition(kind, from: subtype?.choice(of: Transition.Side.self) ?? .fromLeft, pace)
  }
}
