/// An element of a `TimedList`, with all that happened to it.
package struct TimedRecord<Element: Sendable>: Sendable {
  /// When it was added. Minus infinity if it was there from the start.
  package let start: Double
  /// When it was removed. Infinite if it never was.
  package fileprivate(set) var end = Double.infinity
  package fileprivate(set) var latest: Element
  /// Sorting by this puts all records, past and present, in the order of the list.
  fileprivate var rank: Int
  /// The earlier versions in order, each with the time at which the next replaced it.
  fileprivate var replaced: [(element: Element, until: Double)] = []

  package var first: Element { replaced.first?.element ?? latest }

  /// The versions after the first, each with the time from which it holds.
  package var revisions: [(time: Double, element: Element)] {
    replaced.indices.map {
      (replaced[$0].until, $0 + 1 < replaced.count ? replaced[$0 + 1].element : latest)
    }
  }

  /// Inlined into `TimedList.update`, this finds `replaced` shared, and copies all of it each time.
  @inline(never)
  fileprivate mutating func replace(with element: Element, at time: Double) {
    if replaced.last?.until ?? start < time { replaced.append((latest, time)) }
    latest = element
  }

  fileprivate func element(at time: Double) -> Element {
    let index = replaced.firstIndex(bisecting: { $0.until > time })
    return index < replaced.count ? replaced[index].element : latest
  }
}

/// What to do with one element of a `TimedList`.
enum ListEdit<Element> {
  case keep, remove
  case replace(Element)
}

/// A list that is edited as time goes on, and that can still be read as it was at any earlier time.
///
/// As a collection, it is the list as it is now. Each element is stored once, with the times at which it came
/// and went. To find those of an earlier time without going through all of them, the indices of the current
/// elements are saved now and then, like the key frames of a video. A snapshot is taken only after about as
/// many edits as it is long, so memory grows in proportion to the edits.
struct TimedList<Element: Sendable>: RandomAccessCollection, Sendable {
  private struct ListSnapshot {
    let time: Double
    let current: [Int]
    /// The records from this index on were added later.
    let recordCount: Int
  }

  private static var fewestEditsPerSnapshot: Int { 8 }

  /// In the order of their starts.
  private var records: [TimedRecord<Element>] = []
  /// The indices of the records that are in the list now, in the list's order.
  private var current: [Int] = []
  private var snapshots: [ListSnapshot] = []
  private var editsSinceSnapshot = 0
  /// Edits take effect at this time.
  private(set) var now = -Double.infinity

  var startIndex: Int { 0 }
  var endIndex: Int { current.count }

  /// Writing to an element changes it without keeping its earlier version. That is for bookkeeping that no
  /// frame reads.
  subscript(position: Int) -> Element {
    _read { yield records[current[position]].latest }
    _modify { yield &records[current[position]].latest }
  }

  // MARK: Reading the past

  /// Every element that was in the list for some time, in the order in which they were added.
  var history: LazyFilterSequence<[TimedRecord<Element>]> {
    records.lazy.filter { $0.start < $0.end }
  }

  /// The same, in the order that they had in the list.
  var orderedHistory: [TimedRecord<Element>] { history.sorted { $0.rank < $1.rank } }

  /// Visits the elements as they were at a time.
  @inline(__always)
  func forEach(at time: Double, _ body: (Element) -> Void) {
    guard time < now else {
      for index in current { body(records[index].latest) }
      return
    }
    let next = snapshots.firstIndex(bisecting: { $0.time > time })
    var index = 0
    if next > 0 {
      for index in snapshots[next - 1].current where time < records[index].end {
        body(records[index].element(at: time))
      }
      index = snapshots[next - 1].recordCount
    }
    while index < records.count, records[index].start <= time {
      if time < records[index].end { body(records[index].element(at: time)) }
      index += 1
    }
  }

  func elements(at time: Double) -> [Element] {
    var elements: [Element] = []
    forEach(at: time) { elements.append($0) }
    return elements
  }

  // MARK: Editing

  /// - Parameter time: Later than `now`.
  mutating func advance(to time: Double) {
    if editsSinceSnapshot > Swift.max(Self.fewestEditsPerSnapshot, count) {
      snapshots.append(ListSnapshot(time: now, current: current, recordCount: records.count))
      editsSinceSnapshot = 0
    }
    now = time
  }

  mutating func append(_ element: Element) {
    current.append(records.count)
    records.append(TimedRecord(start: now, latest: element, rank: 2 * records.count + 1))
    editsSinceSnapshot += 1
  }

  /// - Parameter position: That of an element which was appended.
  mutating func insert(_ element: Element, at position: Int) {
    append(element)
    records[records.count - 1].rank = 2 * current[position]
    current.insert(current.removeLast(), at: position)
    // Only a snapshot can hold an order other than that of the records, so this makes one due.
    editsSinceSnapshot += Self.fewestEditsPerSnapshot + count
  }

  /// Keeps, removes or replaces each element in turn.
  /// - Returns: Whether anything has changed.
  @discardableResult
  mutating func update(_ edit: (Element) -> ListEdit<Element>) -> Bool {
    var removed = 0
    var hasReplaced = false
    for index in current {
      switch edit(records[index].latest) {
      case .keep: break
      case .remove:
        records[index].end = now
        removed += 1
      case .replace(let element):
        records[index].replace(with: element, at: now)
        hasReplaced = true
      }
    }
    if removed > 0 { current = current.filter { records[$0].end == .infinity } }
    editsSinceSnapshot += removed
    return removed > 0 || hasReplaced
  }

  /// - Parameter edits: One for each element.
  mutating func apply(_ edits: some Sequence<ListEdit<Element>>) {
    var edits = edits.makeIterator()
    update { _ in edits.next() ?? .keep }
  }

  mutating func removeAll(where matches: (Element) -> Bool) {
    update { matches($0) ? .remove : .keep }
  }

  /// Changes every version of every element, past and present.
  mutating func rewriteHistory(_ transform: (Element) -> Element) {
    for index in records.indices {
      records[index].latest = transform(records[index].latest)
      records[index].replaced = records[index].replaced.map { (transform($0.element), $0.until) }
    }
  }
}

extension Array {
  /// The index of the first element that passes a test, or else `count`. All later ones must pass too.
  fileprivate func firstIndex(bisecting passes: (Element) -> Bool) -> Int {
    var low = 0
    var high = count
    while low < high {
      let middle = (low + high) / 2
      if passes(self[middle]) { high = middle } else { low = middle + 1 }
    }
    return low
  }
}
