import Diagnostics
import Layers

/// The layers as they stand while a script is played through, and the record of what happened.
final class Stage {
  let root: LayerBuilder
  let actions: [ObjectIdentifier: ActionTable]
  var time = 0.0
  /// Each machine's present state, by its layer.
  var visits: [ObjectIdentifier: Visit] = [:]
  private(set) var history: [TimelineEntry] = []
  /// The rows of the animations that may be removed, by their tags.
  var rows: [Int: Range<Int>] = [:]
  private var lastTag = 0
  /// Once it is spent, the director reports that and stops.
  let work: WorkBudget

  init(root: LayerBuilder, actions: [ObjectIdentifier: ActionTable], work: WorkBudget) {
    (self.root, self.actions, self.work) = (root, actions, work)
  }

  func visit(of layer: LayerBuilder) -> Visit? { visits[ObjectIdentifier(layer)] }

  func makeTag() -> Int {
    lastTag += 1
    return lastTag
  }

  @discardableResult
  func record(
    _ keyPath: String, key: String? = nil, of subject: String, until end: Double? = nil,
    in run: Run,
    action: String? = nil
  ) -> Int {
    var entry = TimelineEntry(
      layer: subject, keyPath: keyPath, begin: time, end: end ?? time, cause: run.cause)
    (entry.key, entry.action) = (key, action)
    return record([entry]).lowerBound
  }

  func record(_ entries: [TimelineEntry]) -> Range<Int> {
    work.afford(entries.reduce(0) { $0 + Cost.event + $1.layer.utf8.count / 2 })
    history += entries
    return history.count - entries.count..<history.count
  }

  func amend(row: Int, end: Double) { history[row].end = end }

  /// Notes that an animation was taken away.
  func cutShort(tag: Int) {
    for row in rows.removeValue(forKey: tag) ?? 0..<0 {
      history[row].end = min(history[row].end, time)
    }
  }
}
