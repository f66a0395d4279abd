/// A layer's own copy of an animation, from `add(_:forKey:)` until it is removed.
final class AddedAnimation {
  let animation: CAAnimation
  let key: String?
  /// Whether code took it away. If it went at its own end, it has expired instead.
  private(set) var wasRemoved = false
  private(set) var hasExpired = false
  private(set) var hasStopped = false
  /// Whether it was removed before its end.
  private(set) var wasCutShort = false
  /// Whether the scene has it, if it is a transition.
  var isWritten = false
  private(set) weak var layer: CALayer?
  private var completions: [CompletionGroup]
  private var events: [EventQueue.Event] = []
  private var isCommitted = false
  private var hasStarted = false

  init(_ original: CAAnimation, forKey key: String?, to layer: CALayer) {
    animation = original.duplicate()
    self.key = key
    self.layer = layer
    if animation.duration <= 0 {
      animation.duration =
        CATransaction.animationDuration() > 0 ? CATransaction.animationDuration() : 0.25
    }
    animation.timingFunction = animation.timingFunction ?? CATransaction.animationTimingFunction()
    animation.prepare(for: layer)
    completions = RecordingSession.current.transactions.flatMap(\.completions)
    for completion in completions { completion.hold() }
    RecordingSession.current.runningAnimationCount += 1
  }

  /// On the layer's clock.
  private var endTime: Double {
    animation.beginTime + animation.activeDuration / abs(Double(animation.speed))
  }

  func commit() {
    guard !isCommitted, let layer else { return }
    isCommitted = true
    if animation.beginTime == 0 {
      animation.beginTime = layer.clock.localTime(at: RecordingSession.current.events.now)
    }
    schedule()
  }

  /// Plans its start and its end, by the layer's clock as it runs now.
  func schedule() {
    for event in events { event.cancel() }
    events = []
    guard isCommitted, !hasStopped, let layer, case let clock = layer.clock else { return }
    if clock.speed < 0 {
      RecordingSession.fail(
        "\(layer.displayName): a layer whose speed is negative is not supported")
    }
    guard let begin = clock.sceneTime(of: animation.beginTime),
      let end = clock.sceneTime(of: endTime)
    else { return }
    let queue = RecordingSession.current.events
    if !hasStarted, let delegate = animation.delegate {
      events.append(
        queue.schedule(at: begin) { [self] in
          hasStarted = true
          delegate.animationDidStart(animation)
        })
    }
    events.append(queue.schedule(at: end, finish))
    if animation.animatedKeys.contains(where: type(of: layer).needsDisplay(forKey:)) {
      displayEachFrame()
    }
  }

  /// A subclass that animates a property of its own acts on it in `display()`.
  private func displayEachFrame() {
    layer?.setNeedsDisplay()
    let queue = RecordingSession.current.events
    events.append(queue.schedule(at: queue.timeOfFrame(ahead: 1), displayEachFrame))
  }

  private func finish() {
    if animation.isRemovedOnCompletion {
      hasExpired = true
      leaveLayer()
    }
    stop(isFinished: true)
  }

  func remove() {
    wasRemoved = true
    leaveLayer()
    stop(isFinished: false)
  }

  private func leaveLayer() {
    layer?.animations.removeAll { $0 === self }
    layer?.noteChange()
  }

  private func stop(isFinished: Bool) {
    guard !hasStopped else { return }
    hasStopped = true
    wasCutShort = !isFinished
    RecordingSession.current.runningAnimationCount -= 1
    for event in events { event.cancel() }
    if let layer, animation.animatedKeys.contains(where: type(of: layer).needsDisplay(forKey:)) {
      layer.setNeedsDisplay()
    }
    if let delegate = animation.delegate {
      RecordingSession.current.events.schedule { [animation] in
        delegate.animationDidStop(animation, finished: isFinished)
      }
    }
    for completion in completions { completion.release(isFinished: isFinished) }
  }

  /// How far along it is. Two times with the same phase are followed by the same values.
  func phase(at localTime: Double) -> Double {
    let elapsed = (min(localTime, endTime) - animation.beginTime) * Double(animation.speed)
    let repeats = animation.activeDuration == .infinity && elapsed > 0
    return repeats ? (elapsed + 1e-5).truncatingRemainder(dividingBy: animation.period) : elapsed
  }

  /// As an animation of a scene's layer, which runs on the scene's clock. Nil if it can have no effect.
  /// - Parameters:
  ///   - time: The present.
  ///   - origin: The time of the scene from which the written `beginTime` counts.
  func json(
    on clock: LayerClock, at time: Double, from origin: Double,
    of only: (key: String, keyPath: String)? = nil
  ) -> JSONObject? {
    guard let layer, var json = animation.json(for: AnimationTarget(layer: layer, only: only))
    else { return nil }
    let fillsBackwards = [.backwards, .both].contains(animation.fillMode)
    let fillsForwards =
      [.forwards, .both].contains(animation.fillMode) && !animation.isRemovedOnCompletion
    let localTime = clock.localTime(at: time)
    let begin = clock.sceneTime(of: animation.beginTime)

    if let begin {
      json.set("speed", JSON(Double(animation.speed) * clock.speed), unless: 1)
      json.set("beginTime", JSON(shortened(begin - origin, on: clock)), unless: 0)
    } else {
      // The clock stands still, so the animation is frozen where it is.
      guard localTime >= animation.beginTime || fillsBackwards,
        localTime <= endTime || fillsForwards
      else { return nil }
      let elapsed = max(0, localTime - animation.beginTime) * Double(animation.speed)
      json["speed"] = 0
      json["timeOffset"] = JSON(
        animation.timeOffset + min(elapsed, animation.activeDuration - 1e-6))
    }
    let modes: [JSON] = ["removed", "forwards", "backwards", "both"]
    json["fillMode"] = modes[(fillsBackwards ? 2 : 0) + (fillsForwards ? 1 : 0)]
    return json
  }

  /// Leaves out the whole periods that an endless animation has run before the scene.
  private func shortened(_ begin: Double, on clock: LayerClock) -> Double {
    let isLongPast = begin < -EventQueue.mediaTimeAtStart / 2
    let isInReplicator = layer?.ancestors.contains(where: \.delaysItsCopies) == true
    guard isLongPast, !isInReplicator, animation.activeDuration == .infinity, animation.speed != 0
    else { return begin }
    return begin.truncatingRemainder(
      dividingBy: animation.period / abs(Double(animation.speed) * clock.speed))
  }
}

extension CALayer {
  /// A transition that the scene does not have yet, and the keys of its step.
  func takeNewTransition() -> (AddedAnimation, JSONObject)? {
    guard let added = animations.first(where: { $0.key == kCATransition && !$0.isWritten }),
      let transition = added.animation as? CATransition, clock.speed > 0, transition.speed > 0
    else { return nil }
    added.isWritten = true
    return (added, transition.stepJSON(clockSpeed: clock.speed))
  }
}
