import Layers

/// One stay of a layer in one of its states.
final class ActiveState {
  let machine: StateMachine
  let name: String
  let definition: StateMachine.State
  /// The name of the state before.
  let previous: String?
  let start: Double
  /// The tag that its settings are made under.
  let owner: Int
  var animations: [(layer: LayerBuilder, tag: Int)] = []
  /// The states that `done` events alone have led through to this one, with when each was entered.
  var doneChain: [String: Double] = [:]
  var isDone = false
  /// The values that a `stop` has set under its tag.
  var stoppedProperties: [(layer: LayerBuilder, property: Property)] = []
  /// What animates the change to this state.
  weak var animator: PropertyAnimator?

  /// Whether the change to it is paused or on its way back.
  var isInterrupted: Bool { animator.map { $0.phase == .paused || $0.isReversed } ?? false }

  init(
    _ machine: StateMachine, to name: String, from previous: String?, at start: Double, owner: Int
  ) {
    self.machine = machine
    self.name = name
    self.previous = previous
    self.start = start
    self.owner = owner
    definition = machine.states[name] ?? StateMachine.State()
  }
}
