import Layers
import PortableMath

/// A step as a UIViewPropertyAnimator.
extension Director {
  func perform(_ control: Control, on index: Int, as run: Run, blame: any Blame) {
    guard let target = takeControl(of: index, blame: blame) else { return }
    let time = stage.time
    if target.phase == .over, !target.strands.contains(where: { $0.isEndless || control.revives }) {
      blame.warn(
        #"\#(target.cause) is already over at \#(time.description(decimals: 3)) s; start this step "at" an earlier time, "#
          + #"or "with" that one and a "delay""#)
      return plan(run)
    }
    switch control {
    case .pause: target.pause(at: time)
    case .stop: stop(target)
    case .scrub(let goal, let duration):
      run.earliestEnd = time + duration
      let pace = Pace(duration: duration, curve: .linear)
      target.scrub(at: time) { start in
        { start.mixed(with: goal, by: pace.progress(after: $0 - time)) }
      }
    case .resume(let reversing, let retiming, let durationFactor):
      target.isReversed = target.isReversed != reversing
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
  func takeControl(of index: Int, blame: any Blame) -> Run? {
    guard let target = runs[index] else {
      fail(
        "\(script.steps[index].label) has not started at \(stage.time.description(decimals: 3)) s; start this step later",
        at: blame)
      return nil
    }
    releaseFollowers(of: target)
    return target
  }

  /// Writes what is on screen into the model.
  private func stop(_ run: Run) {
    let time = stage.time
    run.pause(at: time)
    let held = run.strands.compactMap { strand -> (Strand, Setting)? in
      // A layer that is half faded has no model value to be given, so it stays paused.
      guard case .offset(let offset) = strand.kind,
        offset.property.name != Property.visibility.name,
        strand.layer.epoch.offsets.contains(where: { $0.tag == strand.tag })
      else { return nil }
      return (
        strand,
        Setting(
          offset.property, offset.property.read(strand.layer.state(at: time, depth: .resting)))
      )
    }
    for (strand, setting) in held { strand.layer.hold(setting, at: time) }
    for row in run.strands.compactMap(\.row) { stage.amend(row: row, end: time) }
    (run.phase, run.strands, run.undoing) = (.over, [], [])
  }

  /// Puts the old values and states back, now that a run has got back to its start.
  func rewind(_ run: Run) {
    let (strands, undoing) = (run.strands, run.undoing)
    (run.strands, run.undoing, run.visits) = ([], [], [])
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

extension Draft {
  /// Sets a model value, and ends what is left of earlier changes to it.
  func hold(_ setting: Setting, at time: Double) {
    let moment = moment(at: time)
    edit(at: time) {
      $0.write(setting, owner: nil, at: moment)
      $0.settle(setting.property, decaysToo: false)
    }
  }
}
