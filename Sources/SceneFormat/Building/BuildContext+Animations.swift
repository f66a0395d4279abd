import Diagnostics
import Layers
import PortableMath
import Text
import Timing

/// What an animation takes from its layer, its group or its action.
struct AnimationDefaults {
  let keyPaths: KeyPaths
  /// The duration of the nearest enclosing group that has one.
  var groupDuration: Double?
  /// The key path of an animation that names none.
  var property: Property?
  var isInGroup = false
  /// Whether it is played on the pieces of a text.
  var isOnPieces = false
}

extension BuildContext {
  /// Core Animation's duration for an animation that has none.
  private static var defaultDuration: Double { 0.25 }
  /// A time that was copied with three decimals may be off by this much.
  private static var roundingSlack: Double { 0.001 }

  func animations(_ list: Field<[Field<AnimationElement>]>?, in defaults: AnimationDefaults)
    -> [Animation]
  {
    animations(value(of: list) ?? [], in: defaults)
  }

  /// As in Core Animation, an animation with the key of an earlier one replaces it.
  func animations(_ fields: [Field<AnimationElement>], in defaults: AnimationDefaults)
    -> [Animation]
  {
    var animations: [Animation?] = []
    var indexOfKey: [String: Int] = [:]
    for field in fields {
      guard let written = value(of: field) else { continue }
      let element = corrected(written, impliesKeyPath: defaults.property != nil)
      checkKeys(of: element)
      guard let animation = staggeredAnimation(element, in: defaults) else { continue }
      if let key = animation.key,
        let earlier = indexOfKey.updateValue(animations.count, forKey: key)
      {
        warn(
          at: field,
          "this replaces the earlier animation with the key \(key.quoted); give each its own key")
        animations[earlier] = nil
      }
      animations.append(animation)
    }
    return animations.compactMap(\.self)
  }

  /// The animation, played on each piece of a text if it asks for that.
  private func staggeredAnimation(_ element: AnimationElement, in defaults: AnimationDefaults)
    -> Animation?
  {
    let stagger = value(of: element.stagger)
    guard let kind = value(of: element.per) else {
      if stagger != nil, isAbsent(element.per) {
        error(at: element.stagger, #""stagger" needs "per", such as "per": "character""#)
      }
      return animation(element, in: defaults)
    }
    if let type = defaults.keyPaths.type, type != .text {
      refuse(
        element.per,
        #"belongs to the animations of text layers; to stagger layers, give each a "beginTime""#)
    } else if defaults.isInGroup {
      refuse(element.per, "cannot stand inside a group; put it on the outermost group")
    }
    var inner = defaults
    inner.isOnPieces = true
    return animation(element, in: inner).map {
      Animation(PieceAnimation($0, per: kind, stagger: stagger ?? 0))
    }
  }

  private func animation(_ element: AnimationElement, in defaults: AnimationDefaults) -> Animation?
  {
    let easing = value(of: element.timing) ?? .curve(.linear)
    let duration = ownDuration(of: element, easing: easing)
    var timing: MediaTiming
    let effect: Animation.Effect?
    if let fields = value(of: element.animations) {
      var inner = defaults
      inner.isInGroup = true
      inner.groupDuration = duration ?? defaults.groupDuration
      let children = animations(fields, in: inner)
      let length = children.map(\.timing.endTime).max() ?? 0
      timing = MediaTiming(duration: duration ?? (length > 0 ? length : Self.defaultDuration))
      effect = .group(children)
      refuseKeysOfAChange(in: element)
    } else {
      timing = MediaTiming(duration: duration ?? defaults.groupDuration ?? Self.defaultDuration)
      effect =
        isAbsent(element.animations)
        ? change(element, in: defaults, lasting: timing.duration).map(Animation.Effect.change) : nil
    }
    timing.clock = Clock(
      beginTime: startTime(element.beginTime, beside: element.duration) ?? 0,
      speed: value(of: element.speed) ?? 1,
      timeOffset: value(of: element.timeOffset) ?? 0)
    timing.autoreverses = value(of: element.autoreverses) ?? false
    timing.repeatCount = value(of: element.repeatCount) ?? 0
    timing.repeatDuration = value(of: element.repeatDuration) ?? 0

    let curve = curve(easing, lasting: timing.duration, warningAt: element.duration)
    if easing.naturalDuration != nil {
      checkSpring(of: element, timing, fitsIn: defaults.groupDuration)
    }
    if timing.duration == .infinity,
      curve != .linear || timing.autoreverses || timing.clock.speed < 0
    {
      error(
        at: element, #"a group of endless animations needs a "duration" to be eased or reversed"#)
    }
    let key = value(of: element.key)
    let fillMode = value(of: element.fillMode)
    let isRemoved = value(of: element.isRemovedOnCompletion) ?? false
    return effect.map {
      Animation(
        key: key, timing: timing, curve: curve, fillMode: fillMode,
        isRemovedOnCompletion: isRemoved,
        effect: $0)
    }
  }

  /// The duration that is written, or else the one that a spring asks for.
  private func ownDuration(of element: AnimationElement, easing: Easing) -> Double? {
    let written = duration(element.duration)
    if let written, written > 0 { return written }
    if written == 0 {
      warn(
        at: element.duration,
        "a duration of 0 means the default, as in Core Animation; leave it out or give a short one")
    }
    guard case let natural = easing.naturalDuration, natural != .infinity else {
      error(
        at: element.timing,
        #"this spring does not settle; add damping, or give the animation a "duration""#)
      return 1
    }
    return natural
  }

  /// - Parameter place: Where to warn, if the duration cuts a spring off.
  func curve(_ easing: Easing, lasting duration: Double, warningAt place: (some Located)?)
    -> TimingFunction
  {
    if case .spring(let spring) = easing, place != nil, case let settling = spring.settlingDuration,
      settling.isFinite, duration < settling - Self.roundingSlack
    {
      warn(
        at: place,
        "the spring settles in \(settling.description(decimals: 3)) s but is cut off after "
          + "\(duration.description(decimals: 3)) s, and is hurried to its target; give it more time, "
          + #"or use {"dampingRatio": ...} to fit it"#)
    }
    return easing.function(lasting: duration)
  }

  private func checkSpring(
    of element: AnimationElement, _ timing: MediaTiming, fitsIn group: Double?
  ) {
    guard let group, timing.endTime.isFinite, timing.endTime > group + Self.roundingSlack else {
      return
    }
    warn(
      at: element.timing,
      "this spring ends at \(timing.endTime.description(decimals: 3)) s, but its group cuts it off at "
        + #"\#(group.description(decimals: 3)) s; give the group a longer "duration", or none"#)
  }

  private func refuseKeysOfAChange(in group: AnimationElement) {
    let common: [(any DocumentField)?] = [group.keyPath, group.additive, group.cumulative]
    for field in common + group.basicFields + group.keyframeFields {
      refuse(field, #"does not go with "animations"; put it in one of them"#)
    }
  }
}
