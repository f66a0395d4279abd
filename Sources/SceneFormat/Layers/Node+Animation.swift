import Layers
import PortableMath
import Timing

/// What an animation takes from its surroundings.
struct AnimationScope {
  let keyPaths: KeyPaths
  /// The duration of the nearest enclosing group that has one.
  var groupDuration: Double?
  /// The key path of an animation that names none.
  var implied: Property?
}

extension Node {
  /// A list of animations. As in Core Animation, one with the key of an earlier one replaces it.
  func animations(in scope: AnimationScope) -> [Animation] {
    var (animations, keys) = ([Animation](), Set<String>())
    for element in elements ?? expected("a list") ?? [] {
      guard let animation = element.labelled("an animation").animation(in: scope)
      else { continue }
      if let key = animation.key, !keys.insert(key).inserted, afford(animations.count),
        let earlier = animations.firstIndex(where: { $0.key == key })
      {
        element.warn(
          "this replaces the earlier animation with the key \(key.quoted); give each its own key")
        animations.remove(at: earlier)
      }
      animations.append(animation)
    }
    return animations
  }

  func animation(in scope: AnimationScope) -> Animation? {
    guard afford(Cost.animation) else { return nil }
    return Fields.read(self) { fields in
      let easingNode = fields.take("timing", "timingFunction")
      let easing = easingNode?.easing() ?? .curve(.linear)
      let durationNode = fields.take("duration")
      var duration = durationNode?.nonNegativeTime() ?? easing.naturalDuration
      if duration == 0 {
        durationNode?.warn(
          "a duration of 0 means the default, as in Core Animation; leave it out or give a short one"
        )
        duration = easing.naturalDuration
      }
      if duration == .infinity {
        easingNode?.report(
          #"this spring does not settle; add damping, or give the animation a "duration""#)
        duration = 1
      }

      let effect: Animation.Effect?
      var timing: MediaTiming
      if let list = fields.take("animations") {
        let children = list.animations(
          in: AnimationScope(
            keyPaths: scope.keyPaths, groupDuration: duration ?? scope.groupDuration,
            implied: scope.implied))
        let length = children.map(\.timing.endTime).max() ?? 0
        timing = MediaTiming(duration: duration ?? (length > 0 ? length : 0.25))
        effect = .group(children)
        fields.refuse(Fields.changeKeys) {
          #"\#($0) does not go with "animations"; put it in one of them"#
        }
      } else {
        timing = MediaTiming(duration: duration ?? scope.groupDuration ?? 0.25)
        effect = fields.change(
          on: scope.keyPaths, implying: scope.implied, lasting: timing.duration
        ).map(
          Animation.Effect.change)
      }
      fields.readPlayback(into: &timing)
      let curve = easing.function(lasting: timing.duration, warningAt: durationNode)
      if case .curve = easing {
      } else if let limit = scope.groupDuration, timing.endTime.isFinite,
        timing.endTime > limit + 0.001
      {
        easingNode?.warn(
          "this spring ends at \(timing.endTime.description(decimals: 3)) s, but its group cuts it off at "
            + #"\#(limit.description(decimals: 3)) s; give the group a longer "duration", or none"#)
      }
      if timing.duration == .infinity,
        curve != .linear || timing.autoreverses || timing.clock.speed < 0
      {
        report(#"a group of endless animations needs a "duration" to be eased or reversed"#)
      }

      let key = fields.take("key")?.name()
      let fillMode = fields.take("fillMode")?.choice(of: FillMode.self)
      let isRemoved = fields.take("isRemovedOnCompletion", "removedOnCompletion")?.flag() ?? false
      return effect.map {
        Animation(
          key: key, timing: timing, curve: curve, fillMode: fillMode,
          isRemovedOnCompletion: isRemoved, effect: $0)
      }
    }
  }
}

extension Fields {
  fileprivate mutating func readPlayback(into timing: inout MediaTiming) {
    timing.clock = Clock(
      beginTime: take("beginTime")?.time() ?? 0, speed: take("speed")?.number() ?? 1,
      timeOffset: take("timeOffset")?.time() ?? 0)
    timing.autoreverses = take("autoreverses")?.flag() ?? false
    timing.repeatCount =
      take("repeatCount")?.endlessOr { count in
        count.text == nil ? count.nonNegativeNumber() : count.expected(#"a number or "infinite""#)
      } ?? 0
    timing.repeatDuration = take("repeatDuration")?.endlessOr { $0.nonNegativeTime() } ?? 0
  }
}

extension Node {
  /// Swift code often says "for ever" with a huge number, so those count as infinite too.
  fileprivate func endlessOr(_ read: (Node) -> Double?) -> Double? {
    spelling()?.lowercased() == "infinite"
      ? .infinity : read(self).map { $0 >= 1e18 ? .infinity : $0 }
  }
}
