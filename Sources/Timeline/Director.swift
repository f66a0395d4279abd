import Diagnostics
import Layers
import Timing

/// What is left when a script has been played, besides its marks on the layers' scores.
package struct Performance {
  package let touches: [Layer]
  package let history: [TimelineEntry]
  /// When the last step is over; nil if there is none.
  package let end: Double?
}

extension Script {
  /// Plays every step and event in order, once, before any frame is drawn.
  /// - Parameter horizon: The end of the scene, if it has a duration of its own.
  package func perform(on root: LayerBuilder, until horizon: Double?, within work: WorkBudget)
    -> Performance
  {
    Director(self, root: root, horizon: horizon, work: work).perform()
  }
}

final class Director {
  let stage: Stage
  let script: Script
  var agenda = Agenda()
  var touches = Touches()
  /// Of the steps that have started.
  private(set) var runs: [Run?]
  private var cues: Cues
  private let horizon: Double?
  private var unfinishedSteps: Int
  private var lastStepTime: Double?
  private var hasFailed = false
  /// The step or the states that last began something.
  private var latest: (any DiagnosticLocation)?

  init(_ script: Script, root: LayerBuilder, horizon: Double?, work: WorkBudget) {
    (self.script, self.horizon, stage) = (
      script, horizon, Stage(root: root, actions: script.actions, work: work)
    )
    (runs, cues, unfinishedSteps) = (
      script.steps.map { _ in nil }, Cues(script.steps), script.steps.count
    )
  }

  func perform() -> Performance {
    if let cycle = cues.cycle {
      let names = (cycle.prefix(8) + [cycle[0]]).map { script.steps[$0].label }
      fail(
        "these steps wait for one another in a cycle: \(names.joined(separator: ", then "))",
        at: script.steps[cycle[0]].location)
    }
    for machine in script.machines where !stage.work.isSpent {
      latest = machine.location
      let run = Run(cause: "first state", start: 0)
      transact(for: run) {
        $0.isInitial = true
        $0.enter(machine.initial, of: machine)
      }
      plan(run)
    }
    cue(cues.openers)
    while !hasFailed, stage.work.afford(Cost.event), let (time, work) = agenda.next() {
      stage.time = time
      work()
    }
    if stage.work.isSpent {
      latest?.refuse(remedy: "let states and steps change fewer layers, or repeat an animation")
      hasFailed = true
    }
    if !hasFailed, let index = runs.firstIndex(where: { $0 == nil }) {
      script.steps[index].location.report(
        #"this step never starts, because what it waits for never completes; give it an "at""#)
    }
    agenda = Agenda()
    for case let run? in runs { (run.undoing, run.followers, run.redo) = ([], [], nil) }
    return Performance(
      touches: script.showsTouches ? touches.layers : [], history: stage.history, end: lastStepTime)
  }

  func transact(for run: Run, _ body: (inout Transaction) -> Void) {
    var transaction = Transaction(on: stage, for: run)
    body(&transaction)
    transaction.commit()
    planRevealing(after: transaction)
  }

  /// A value that was set under a running animation shows when that ends, by the action that set it.
  private func planRevealing(after transaction: Transaction) {
    var seen: Set<ObjectIdentifier> = []
    for edit in transaction.edits
    where !edit.written.isEmpty && seen.insert(ObjectIdentifier(edit.layer)).inserted {
      let layer = edit.layer
      // An animation that a step controls has no known end. It is dealt with when that step completes.
      for playing in layer.epoch.animations
      where playing.firstHiddenSetting != nil && playing.warp == nil && layer.clock.speed > 0 {
        let end = layer.clock.parentTime(atLocalTime: playing.animation.timing.endTime)
        agenda.add(at: max(end, stage.time)) {
          [answer = transaction.answer, cause = transaction.run.cause, visit = edit.visit] in
          self.transact(for: Run(cause: cause, start: self.stage.time)) {
            $0.answer = answer
            $0.revealSettings(on: layer, visit: visit)
          }
        }
      }
    }
  }

  func fail(_ message: String, at location: any DiagnosticLocation) {
    location.report(message)
    hasFailed = true
  }

  // MARK: Steps

  private func cue(_ indices: [Int]) {
    for index in indices {
      let step = script.steps[index]
      let time = if case .at(let time) = step.start { time } else { stage.time }
      agenda.add(at: time + step.delay, rank: index) { self.start(index) }
    }
  }

  private func start(_ index: Int) {
    let step = script.steps[index]
    let run = Run(cause: step.label, step: index, start: stage.time)
    if !cues.controllers[index].isEmpty { run.owner = stage.makeTag() }
    (runs[index], lastStepTime) = (run, stage.time)
    unfinishedSteps -= 1
    latest = step.location
    cue(cues.started(index))
    switch step.verb {
    case .commit(let commit): perform(commit, as: run, location: step.location)
    case .control(let target, let control):
      perform(control, on: target, as: run, location: step.location)
    case .tap(let spots, let duration):
      tap(spots, lasting: duration, as: run, location: step.location)
    case .drag(let drag): perform(drag, as: run, location: step.location)
    }
  }

  private func perform(_ commit: Commit, as run: Run, location: any DiagnosticLocation) {
    for (layer, key) in commit.removals where !layer.hasEverPlayed(key) {
      location.warn("\(layer.path.quoted) has no animation with the key \(key.quoted) to remove")
    }
    func change() {
      let own = commit.action?(stage.root.scope(at: stage.time))
      transact(for: run) { transaction in
        transaction.answer = own.map { action in { _, _ in (action, "the step's own") } }
        transaction.add(commit)
      }
      // A step that says how long it takes does so even if it finds nothing to change.
      if run.strands.isEmpty { run.earliestEnd += own?.pace?.length ?? 0 }
    }
    change()
    if run.owner != nil { run.redo = change }
    if commit.isPaused { run.pause(at: stage.time) }
    plan(run)
  }

  /// Works out afresh what a run leads to, now that it has changed.
  func plan(_ run: Run) {
    run.plan += 1
    let controllers = run.step.map { cues.controllers[$0].count } ?? 0
    guard
      stage.work.afford(
        Cost.event + controllers / 4 + run.strands.count * (1 + run.visits.count / 8))
    else { return }
    for strand in run.strands where !strand.isEndless {
      strand.row.map { stage.amend(row: $0, end: strand.end) }
    }
    guard run.phase != .paused else {
      if let step = run.step { cue(cues.paused(step, within: stage.work) { runs[$0] != nil }) }
      return
    }
    func whenPlanned(at time: Double, _ work: @escaping () -> Void) {
      agenda.add(at: max(time, stage.time)) { [plan = run.plan] in if run.plan == plan { work() } }
    }
    for visit in run.visits where !run.isReversed && visit.state.exits["done"] != nil {
      let ends = run.strands.filter { $0.visit === visit && !$0.isEndless && run.phase != .over }
        .map(\.end)
      whenPlanned(at: ends.max() ?? stage.time) { self.sendDone(to: visit) }
    }
    whenPlanned(at: run.phase == .over ? stage.time : run.end) { self.complete(run) }
  }

  private func complete(_ run: Run) {
    if run.isReversed, run.phase == .running { rewind(run) }
    run.phase = .over
    if run.owner != nil {
      transact(for: Run(cause: run.cause, start: stage.time)) { transaction in
        for strand in run.strands { transaction.revealSettings(on: strand.layer) }
      }
    }
    if run.step.map({ cues.controllers[$0].allSatisfy { runs[$0] != nil } }) != false {
      release(run)
    }
    guard let step = run.step else { return }
    lastStepTime = stage.time
    cue(cues.completed(step))
    releaseFollowers(of: run)
  }

  /// Lets go of what was kept so that a run could be controlled, now that nothing more will.
  private func release(_ run: Run) {
    run.undoing = []
    guard let owner = run.owner else { return }
    for layer in run.strands.map(\.layer) + run.jumps.map(\.layer) {
      layer.edit(at: stage.time) { $0.disown(owner: owner) }
    }
    for strand in run.strands where strand.visit == nil && !strand.isEndless {
      let now = strand.layer.moment(at: stage.time).local
      strand.layer.edit(at: stage.time) { epoch in
        for index in epoch.animations.indices where epoch.animations[index].tag == strand.tag {
          let animation = epoch.animations[index].animation
          epoch.animations[index] = Epoch.Playing(
            animation.added(at: min(0, now - animation.timing.endTime)))
        }
      }
    }
  }

  func releaseFollowers(of run: Run) {
    for follower in run.followers { plan(follower) }
    run.followers = []
  }

  // MARK: States

  private func sendDone(to visit: Visit) {
    guard stage.visit(of: visit.machine.owner) === visit, !visit.isDone,
      let next = visit.state.exits["done"]
    else { return }
    visit.isDone = true
    let location = visit.machine.location
    latest = location
    stage.work.afford(visit.chain.count)
    var chain = visit.chain
    chain[visit.name] = visit.start
    if let entered = chain[next] {
      let subject = #"the cycle of "done" events through \#(next.quoted)"#
      guard stage.time > entered + timeSlack else {
        return fail("\(subject) takes no time; give one of the states an animation", at: location)
      }
      guard
        horizon != nil || unfinishedSteps > 0 || (lastStepTime ?? -1) >= entered
          || touches.isDown(at: stage.time)
      else {
        return fail(#"\#(subject) goes on for ever; give the scene a "duration""#, at: location)
      }
      guard stage.time <= (horizon ?? .infinity) + timeSlack else { return }
    }
    let run = Run(cause: "done", start: stage.time)
    transact(for: run) { $0.send("done", to: visit.machine.owner)?.chain = chain }
    plan(run)
  }
}

extension LayerBuilder {
  fileprivate func hasEverPlayed(_ key: String) -> Bool {
    timeline.epochs.reversed().contains { epoch in
      surroundings.work?.afford(1 + epoch.animations.count) == false
        || epoch.animations.contains { $0.animation.key == key }
    }
  }
}
