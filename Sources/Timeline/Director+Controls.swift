import Layers
import PortableMath

/// A step as a UIViewPropertyAnimator.
extension Director {
  func perform(_ control: Control, on index: Int, as run: Run, location: any DiagnosticLocation) {
    let wasUndone = runs[index]?.isUndone == true
    guard let target = takeControl(of: index, redoing: control.revives, location: location) else {
      return
    }
    let time = stage.time
    if target.phase == .over, !target.strands.contains(where: { $0.isEndless || control.revives }) {
      location.warn(
        #"\#(target.cause) is already over at \#(time.description(decimals: 3)) s; start this step "at" an earlier time, "#
          + #"or "with" that one and a "delay""#)
      return plan(run)
    }
    let price = if case .resume = control { Cost.resumption } else { Cost.event }
    guard stage.work.afford(price * target.strands.count) else { return }
    switch control {
    case .pause: target.pause(at: time)
    case .stop: stop(target)
    case .scrub(let goal, let duration):
      run.earliestEnd = time + duration
      let pace = AnimationTiming(duration: duration, curve: .linear)
      target.scrub(at: time) { start in
        { start.lerp(to: goal, by: pace.progress(after: $0 - time)) }
      }
    case .resume(let reversing, let retiming, let durationFactor):
      target.isReversed = !wasUndone && target.isReversed != reversing
      target.resume(at: time, retiming: retiming, durationFactor: durationFactor)
      target.followers.append(run)
    }
    let isFollowing = target.phase == .running
    stage.record(
      control.verb, of: target.cause, until: isFollowing ? target.end : run.earliestEnd, in: run)
    plan(target)
    if !isFollowing { plan(run) }
  }

  /// The run of a step. Whatever controlled it until now is complete.
  func takeControl(of index: Int, redoing: Bool, location: any DiagnosticLocation) -> Run? {
    guard let target = runs[index] else {
      fail(
        "\(script.steps[index].label) has not started at \(stage.time.description(decimals: 3)) s; start this step later",
        at: location)
      return nil
    }
    releaseFollowers(of: target)
    if redoing, target.isUndone, let redo = target.redo {
      (target.isUndone, target.isReversed) = (false, false)
      redo()
      target.pause(at: stage.time)
    }
    return target
  }

  /// Writes what is on screen into the model.
  private func stop(_ run: Run) {
    let time = stage.time
    run.pause(at: time)
    for strand in run.strands where !strand.isOvertaken {
      let visit = strand.visit.flatMap { stage.visit(of: $0.machine.owner) === $0 ? $0 : nil }
      switch strand.kind {
      // A layer that is half faded has no model value to be given, so it stays paused.
      case .offset(let offset) where offset.property.name != Property.visibility.name:
        stage.hold(offset.property, of: strand.layer, catchingAnimations: false, for: visit)
      case .decay(let decay):
        stage.hold(decay.property, of: strand.layer, catchingAnimations: true, for: visit)
      case .animation:
        for change in strand.layer.epoch.animations.filter({ $0.tag == strand.tag }).flatMap(
          \.animation.changes)
        {
          stage.hold(change.property, of: strand.layer, catchingAnimations: true, for: visit)
        }
      default: break
      }
    }
    for row in run.strands.compactMap(\.row) { stage.amend(row: row, end: time) }
    (run.phase, run.strands, run.undoing) = (.over, [], [])
  }

  /// Puts the old values and states back, now that a run has got back to its start.
  func rewind(_ run: Run) {
    let (strands, undoing) = (run.strands, run.undoing)
    (run.strands, run.undoing, run.visits, run.isUndone) = ([], [], [], true)
    let cleanup = Run(cause: run.cause + " reversed", start: stage.time)
    transact(for: cleanup) { transaction in
      // What was blended is back already, unless something else has come between.
      transaction.answer = { layer, property in
        run.jumps.contains { $0.layer === layer && $0.property.overlaps(property) }
          ? (.jump, "the reversal") : (.blend(.standard), "default")
      }
      for strand in strands { transaction.end(strand) }
      for undo in undoing.reversed() { undo(&transaction) }
    }
    plan(cleanup)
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
  fileprivate var revives: Bool { verb == "scrub" || verb == "reverse" }
}

extension Stage {
  /// Makes a key path's present value its model value, and ends what was changing it.
  /// - Parameters:
  ///   - catchingAnimations: Otherwise they go on running on top.
  ///   - visit: The stay in a state that the value ends with.
  func hold(
    _ property: Property, of layer: LayerBuilder, catchingAnimations: Bool, for visit: Visit? = nil
  ) {
    let (state, moment) = (
      layer.state(at: time, depth: catchingAnimations ? .unclamped : .resting),
      layer.moment(at: time)
    )
    // An animation of a whole cannot go on without one of its parts.
    let caught =
      catchingAnimations
      ? layer.epoch.animations.flatMap(\.animation.changes).map(\.property).filter(
        property.overlaps) : []
    for property in caught + [property] {
      layer.edit(at: time) {
        if catchingAnimations { $0.stopAnimating(property) }
        $0.write(Setting(property, property.read(state)), owner: visit?.owner, at: moment)
        $0.settle(property, decaysToo: catchingAnimations)
      }
      visit?.held.append((layer, property))
    }
  }
}
