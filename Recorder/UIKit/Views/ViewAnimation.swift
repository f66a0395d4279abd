/// An animation block that is running. It collects what the block does to views' layers, and then animates that.
final class ViewAnimation {
  struct Change {
    let layer: CALayer
    let key: String
    let old: Any?
    var new: Any?
    /// Its share of the duration, if it was made in a keyframe.
    let span: ClosedRange<Double>?
    /// The share of the duration for which it waits.
    let delayFactor: Double
  }

  var duration: Double
  var delay = 0.0
  var options: UIView.AnimationOptions = []
  var repeatCount: Float?
  var timingFunction: CAMediaTimingFunction
  /// The span of the keyframe whose block is running.
  var keyframe: ClosedRange<Double>?
  /// That of the block that is running.
  var delayFactor = 0.0
  private(set) var changes: [Change] = []
  /// The animations that it has added.
  private(set) var added: [AddedAnimation] = []

  init(duration: Double, timingFunction: CAMediaTimingFunction) {
    self.duration = duration
    self.timingFunction = timingFunction
  }

  private static let animatedKeys: Set = [
    "bounds", "position", "zPosition", "anchorPoint", "transform", "opacity", "backgroundColor",
    "cornerRadius",
    "borderWidth", "shadowOpacity", "shadowOffset", "shadowRadius",
  ]

  /// To code that asks for it, it looks like the animation that a change will get.
  private final class NotingAction: CABasicAnimation {
    var note = {}
    override func run(forKey event: String, object: Any, arguments: [AnyHashable: Any]?) { note() }
  }

  func action(for layer: CALayer, forKey key: String) -> (any CAAction)? {
    guard Self.animatedKeys.contains(key) else { return nil }
    let old = layer.plainValue(forKey: key)
    let action = NotingAction()
    action.duration = duration
    action.timingFunction = timingFunction
    action.note = { [self] in
      changes.append(
        Change(
          layer: layer, key: key, old: old, new: layer.plainValue(forKey: key), span: keyframe,
          delayFactor: delayFactor)
      )
    }
    return action
  }

  func collect(_ block: () -> Void) {
    let outer = RecordingSession.current.viewAnimation
    RecordingSession.current.viewAnimation = self
    block()
    RecordingSession.current.viewAnimation = outer
  }

  /// Animates the changes that have been collected.
  func start(completion: ((Bool) -> Void)?, alongside addOthers: () -> Void = {}) {
    CATransaction.begin()
    let waiting = CompletionGroup { completion?($0) }
    RecordingSession.current.transactions[RecordingSession.current.transactions.count - 1]
      .completions = [waiting]
    addOthers()
    for track in tracks where duration + delay > 0 { animate(track) }
    CATransaction.commit()
  }

  /// The changes of each key of each layer.
  private var tracks: [[Change]] {
    var places: [ObjectIdentifier: [String: Int]] = [:]
    return changes.reduce(into: []) { tracks, change in
      let place = places[ObjectIdentifier(change.layer)]?[change.key] ?? tracks.count
      places[ObjectIdentifier(change.layer), default: [:]][change.key] = place
      if place == tracks.count { tracks.append([]) }
      tracks[place].append(change)
    }
  }

  private func animate(_ track: [Change]) {
    let layer = track[0].layer
    let key = track[0].key
    if track.contains(where: { $0.span != nil }) {
      for animation in keyframeAnimations(for: track) { add(animation, to: layer) }
      return
    }
    // Additive animations are one for each change, so that two half turns make a whole one.
    let differences = track.compactMap(difference)
    guard differences.count < track.count else {
      for (animation, change) in zip(differences, track) {
        add(animation, to: layer, delayFactor: change.delayFactor)
      }
      return
    }
    if track.contains(where: { $0.delayFactor != track[0].delayFactor }) {
      return add(keyframeAnimations(for: track)[0], to: layer)
    }
    let animation = CABasicAnimation(keyPath: key)
    animation.fromValue =
      (options.contains(.beginFromCurrentState) && layer.animation(forKey: key) != nil
      ? layer.presentedValue(forKey: key) : track[0].old) as Any
    animation.toValue = track[track.count - 1].new as Any
    add(animation, to: layer, delayFactor: track[0].delayFactor)
  }

  /// An additive animation from the old value's difference to nothing. Nil if the values cannot be subtracted.
  private func difference(of change: Change) -> CABasicAnimation? {
    let animation = CABasicAnimation(keyPath: change.key)
    animation.isAdditive = true
    switch (change.old, change.new) {
    case (let old as CGPoint, let new as CGPoint):
      animation.fromValue = CGPoint(x: old.x - new.x, y: old.y - new.y)
      animation.toValue = CGPoint.zero
    case (let old as CGRect, let new as CGRect):
      animation.fromValue = CGRect(
        x: old.minX - new.minX, y: old.minY - new.minY, width: old.width - new.width,
        height: old.height - new.height)
      animation.toValue = CGRect.zero
    case (let old as CATransform3D, let new as CATransform3D)
    where CATransform3DIsAffine(old) && CATransform3DIsAffine(new):
      guard let inverse = new.inverse else { return nil }
      animation.fromValue = CATransform3DConcat(old, inverse)
      animation.toValue = CATransform3DIdentity
    default: return nil
    }
    return animation
  }

  /// One animation that goes from each change to the next. If the changes overlap in time and can be added up, one for each.
  private func keyframeAnimations(for track: [Change]) -> [CAKeyframeAnimation] {
    var steps: [(change: Change, span: ClosedRange<Double>)] = []
    for change in track {
      // A change that is no keyframe lasts until the next one starts.
      let later =
        change.span == nil ? track.map(\.delayFactor).filter { $0 > change.delayFactor } : []
      let span = change.span ?? change.delayFactor...(later.min() ?? 1)
      // Several changes in one keyframe, as to `x` and then to `y`, are one.
      if steps.last?.span == span {
        steps[steps.count - 1].change.new = change.new
      } else {
        steps.append((change, span))
      }
    }
    steps.sort { $0.span.lowerBound < $1.span.lowerBound }

    let overlaps = zip(steps, steps.dropFirst()).contains {
      $1.span.lowerBound < $0.span.upperBound - 1e-6
    }
    if overlaps, case let differences = steps.compactMap({ difference(of: $0.change) }),
      differences.count == steps.count
    {
      return zip(differences, steps).map { difference, step in
        let animation = keyframes(
          [
            (step.span.lowerBound, difference.fromValue),
            (step.span.upperBound, difference.toValue),
          ], of: track[0].key)
        animation.isAdditive = true
        return animation
      }
    }
    var frames: [(time: Double, value: Any?)] = [(0, track[0].old)]
    for (change, span) in steps {
      let last = frames[frames.count - 1]
      if span.lowerBound > last.time + 1e-6 { frames.append((span.lowerBound, last.value)) }
      frames.append((max(span.upperBound, last.time), change.new))
    }
    return [keyframes(frames, of: track[0].key)]
  }

  private func keyframes(_ frames: [(time: Double, value: Any?)], of key: String)
    -> CAKeyframeAnimation
  {
    let animation = CAKeyframeAnimation(keyPath: key)
    animation.values = frames.map { $0.value as Any }
    animation.keyTimes = frames.map { NSNumber(value: $0.time) }
    animation.calculationMode = options.calculationMode
    return animation
  }

  /// Gives an animation this block's timing, and adds it.
  func add(_ animation: CAAnimation, to layer: CALayer, delayFactor: Double = 0) {
    let delay = delay + duration * delayFactor
    animation.duration = max(duration * (1 - delayFactor), 1e-6)
    animation.timingFunction = timingFunction
    animation.autoreverses = options.contains(.autoreverse)
    animation.fillMode = .both
    animation.repeatCount = repeatCount ?? (options.contains(.repeat) ? .infinity : 0)
    if delay > 0 {
      animation.beginTime = layer.convertTime(CACurrentMediaTime(), from: nil) + delay
    }
    var key = (animation as? CAPropertyAnimation)?.keyPath
    // An additive animation leaves earlier ones running.
    if let plain = key, (animation as? CAPropertyAnimation)?.isAdditive == true {
      key = (1...).lazy.map { $0 == 1 ? plain : "\(plain)-\($0)" }.first {
        layer.animation(forKey: $0) == nil
      }
    }
    layer.add(animation, forKey: key)
    added += layer.animations.suffix(1)
  }
}
