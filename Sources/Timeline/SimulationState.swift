import Errors
import Layers

/// The layers as they stand while a script is simulated, and the record of what has happened.
final class SimulationState {
  let root: LayerBuilder
  var time = 0.0
  private(set) var history: [TimelineEntry] = []
  /// The history's rows for each animation that may be removed, by its tag.
  var rowsByTag: [Int: Range<Int>] = [:]
  /// The reflows that may still be running, by the layer whose change they follow.
  var reflows: [ObjectIdentifier: [RunningAnimation]] = [:]
  /// Nothing more is simulated once there is one.
  private(set) var layoutProblem: LayoutProblem?
  private let actions: [ObjectIdentifier: ActionTable]
  /// By the layer that owns the state machine.
  private var activeStates: [ObjectIdentifier: ActiveState] = [:]
  private var lastTag = 0
  private var changeCount = 0
  private let deadline: Deadline

  init(root: LayerBuilder, actions: [ObjectIdentifier: ActionTable], deadline: Deadline) {
    self.root = root
    self.actions = actions
    self.deadline = deadline
  }

  func actions(of layer: LayerBuilder) -> ActionTable? { actions[ObjectIdentifier(layer)] }

  func activeState(of layer: LayerBuilder) -> ActiveState? { activeStates[ObjectIdentifier(layer)] }

  func activate(_ state: ActiveState) {
    activeStates[ObjectIdentifier(state.machine.owner)] = state
  }

  func isActive(_ state: ActiveState) -> Bool { activeState(of: state.machine.owner) === state }

  /// Tags rise, so they also tell which of two things came first.
  func makeTag() -> Int {
    lastTag += 1
    return lastTag
  }

  /// Looks for a cycle in the layout as it is now.
  func checkLayout() {
    layoutProblem = layoutProblem ?? root.slot(at: time).flatMap(root.layoutProblem)
  }

  // MARK: Limits

  var hasTooManyChanges: Bool { changeCount > Limits.timelineChanges }

  /// Once this is true, whatever is under way may be left half done.
  var mustStop: Bool { hasTooManyChanges || layoutProblem != nil || deadline.hasPassed }

  /// Counts changes that are about to be made, and returns whether to go on.
  func count(changes: Int) -> Bool {
    changeCount += changes
    return !mustStop
  }

  // MARK: History

  /// - Returns: The index of the new row.
  @discardableResult
  func record(
    _ keyPath: String, key: String? = nil, of subject: String, until end: Double? = nil,
    in animator: PropertyAnimator, action: String? = nil
  ) -> Int {
    var entry = TimelineEntry(
      layer: subject, keyPath: keyPath, begin: time, end: end ?? time, cause: animator.cause)
    entry.key = key
    entry.action = action
    history.append(entry)
    return history.count - 1
  }

  func record(_ entries: [TimelineEntry]) -> Range<Int> {
    history += entries
    return history.count - entries.count..<history.count
  }

  func setEnd(_ end: Double, ofRow row: Int) { history[row].end = end }

  /// Ends the rows of an animation that is being removed.
  func recordRemoval(tag: Int) {
    for row in rowsByTag.removeValue(forKey: tag) ?? 0..<0 {
      history[row].end = min(history[row].end, time)
    }
  }
}
