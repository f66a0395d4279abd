import Layers
import PortableMath

/// The steps that control another step's animator.
extension TimelineSimulator {
  func perform(
    _ control: Control, on index: Int, as animator: PropertyAnimator,
    location: any DiagnosticLocation
  ) {
    let wasUndone = animators[index]?.isUndone == true
    guard
      let target = takeControl(of: index, redoing: control.worksWhenFinished, location: location)
    else { return }
    let time = simulation.time
    if target.phase == .finished,
      !target.animations.contains(where: { $0.isEndless || control.worksWhenFinished })
    {
      location.warn(
        #"\#(target.cause) is already over at \#(time.description(decimals: 3)) s; start this step "at" an earlier time, "#
          + #"or "with" that one and a "delay""#)
      return reschedule(animator)
    }
    switch control {
    case .pause: target.pause(at: time)
    case .stop: stop(target)
    case .scrub(let fraction, let duration):
      animator.earliestEnd = time + duration
      target.scrub(at: time) {
        .scrubbed(
          from: $0, to: fraction, start: time, duration: duration, isReversed: target.isReversed)
      }
    case .resume(let reversing, let retiming, let durationFactor):
      target.isReversed = !wasUndone && target.isReversed != reversing
      target.resume(at: time, durationFactor: durationFactor) { retiming?.timing(lasting: $0) }
      target.followers.append(animator)
    }
    let isFollowing = target.phase == .running
    simulation.record(
      control.verb, of: target.cause, until: isFollowing ? target.end : animator.earliestEnd,
      in: animator)
    reschedule(target)
    if !isFollowing { reschedule(animator) }
  }

  /// The animator of a step, or nil if the simulation cannot go on. The steps that controlled it until now
  /// complete.
  /// - Parameter redoing: Whether to make its changes again if they have been undone.
  func takeControl(of index: Int, redoing: Bool, location: any DiagnosticLocation)
    -> PropertyAnimator?
  {
    guard let target = animators[index] else {
      fail(
        "\(script.steps[index].label) has not started at \(simulation.time.description(decimals: 3)) s; start this step later",
        at: location)
      return nil
    }
    guard simulation.count(changes: target.animations.count) else { return nil }
    releaseFollowers(of: target)
    if redoing, target.isUndone, let redo = target.redo {
      target.isUndone = false
      target.isReversed = false
      redo()
      target.pause(at: simulation.time)
    }
    return target
  }

  /// Writes what is on screen into the model.
  private func stop(_ animator: PropertyAnimator) {
    let time = simulation.time
    animator.pause(at: time)
    let oldLayout = simulation.root.slot(at: time)
    var frozen: [ChangedProperty] = []
    for animation in animator.animations where !animation.isSuperseded {
      let layer = animation.layer
      let state = animation.state.flatMap { simulation.isActive($0) ? $0 : nil }
      switch animation.counterpart {
      // A layer that is half faded has no model value to be given, so it stays paused.
      case .additive(let additive) where additive.property.name != Property.visibility.name:
        frozen += layer.freeze(additive.property, at: time, stopsAnimations: false, for: state)
      case .correction(let correction):
        frozen += layer.freeze(correction.property, at: time, stopsAnimations: true, for: state)
      case .explicit:
        let added = layer.timeline.currentAnimations { $0.tag == animation.tag }
        for property in added.flatMap(\.animation.properties) {
          frozen += layer.freeze(property, at: time, stopsAnimations: true, for: state)
        }
      default: break
      }
    }
    // Its reflow stays paused. The frozen values give another layout, and a second paused reflow makes up for that.
    if let oldLayout {
      var transaction = Transaction(in: simulation, for: animator)
      transaction.actionOverride = { _, _ in (.blend(.standard), "stop") }
      transaction.reflow(from: oldLayout, written: frozen)
      for animation in animator.animations where animation.cause != nil {
        animation.pause(at: time)
      }
    }
    for row in animator.animations.compactMap(\.row) { simulation.setEnd(time, ofRow: row) }
    animator.phase = .finished
    animator.animations = []
    animator.undoActions = []
  }

  /// Puts the old values and states back, now that a reversed animator has got back to its start.
  func undo(_ animator: PropertyAnimator) {
    let jumps = Dictionary(grouping: animator.jumps) { ObjectIdentifier($0.layer) }
    let animations = animator.animations
    let undoActions = animator.undoActions
    animator.animations = []
    animator.undoActions = []
    animator.enteredStates = []
    animator.isUndone = true
    let cleanup = PropertyAnimator(cause: animator.cause + " reversed", start: simulation.time)
    transact(for: cleanup) { transaction in
      // What was animated is back at its old value already, unless something else has changed it meanwhile.
      transaction.actionOverride = { layer, property in
        jumps[ObjectIdentifier(layer), default: []].contains { $0.property.overlaps(property) }
          ? (.jump, "the reversal") : (.blend(.standard), "default")
      }
      for animation in animations { transaction.cancel(animation) }
      for undo in undoActions.reversed() { undo(&transaction) }
    }
    reschedule(cleanup)
  }
}

extension Control {
  fileprivate var verb: String {
    switch self {
    case .pause: "pause"
    case .stop: "stop"
    case .scrub: "scrub"
    case .resume(let reversing, _, _): reversing ? "reverse" : "continue"
    }
  }

  /// Whether it works on a step that has run to its end, as it does with `pausesOnCompletion`.
  fileprivate var worksWhenFinished: Bool {
    switch self {
    case .pause, .stop: false
    case .scrub: true
    case .resume(let reversing, _, _): reversing
    }
  }
}

extension LayerBuilder {
  /// Makes a key path's present value its model value, and ends what was changing it.
  /// - Parameters:
  ///   - stopsAnimations: If false, explicit animations go on running on top of the new value.
  ///   - activeState: The state that the new value ends with.
  /// - Returns: The key paths that it has written.
  func freeze(
    _ property: Property, at time: Double, stopsAnimations: Bool,
    for activeState: ActiveState? = nil
  ) -> [ChangedProperty] {
    let state = state(at: time, level: stopsAnimations ? .unclamped : .resting)
    let moment = moment(at: time)
    // An animation of a whole value cannot go on without one of its parts, so the whole is frozen too.
    let animated = timeline.currentAnimations { _ in stopsAnimations }
      .flatMap(\.animation.properties).filter(property.overlaps)
    return (animated + [property]).map { property in
      edit(at: time) { timeline in
        if stopsAnimations { timeline.stopAnimating(property) }
        timeline.set(Setting(property, property.read(state)), owner: activeState?.owner, at: moment)
        timeline.cancelAdditiveAnimations(of: property)
        if stopsAnimations { timeline.cancelCorrections(of: property) }
      }
      activeState?.stoppedProperties.append((self, property))
      return ChangedProperty(layer: self, property: property, old: property.read(state))
    }
  }
}
