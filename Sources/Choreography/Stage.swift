import Layers

/// The layers as they stand while a script is played through, and the record of what happened.
final class Stage {
  let root: Draft
  let actions: [ObjectIdentifier: ActionTable]
  var time = 0.0
  /// Each machine's present state, by its layer.
  var visits: [ObjectIdentifier: Visit] = [:]
  private(set) var history: [TimelineEntry] = []
  /// The rows of the animations that may be removed, by their tags.
  var rows: [Int: Range<Int>] = [:]
  private var lastTag = 0
  /// Each change keeps a copy of all that acts on its layer, so it costs more on a busy one.
  private(set) var workLeft = 4_000_000

  init(root: Draft, actions: [ObjectIdentifier: ActionTable]) {
    (self.root, self.actions) = (root, actions)
  }

  func visit(of layer: Draft) -> Visit? { visits[ObjectIdentifier(layer)] }

  /// False once the script has done too much. The director then reports that, and stops.
  func afford(_ work: Int) -> Bool {
    workLeft -= work
    return workLeft >= 0
  }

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
