/// What is yet to happen, in the order of its times.
struct EventQueue {
  private struct QueuedEvent {
    let order: (time: Double, priority: Int, serial: Int)
    let work: () -> Void
  }

  /// A binary min-heap.
  private var events: [QueuedEvent] = []
  private var lastSerial = 0

  /// At one time, lower priorities go first, and equal ones in the order added. An event at an infinite time
  /// never happens.
  mutating func add(at time: Double, priority: Int = -1, _ work: @escaping () -> Void) {
    guard time.isFinite else { return }
    lastSerial += 1
    events.append(QueuedEvent(order: (time, priority, lastSerial), work: work))
    var index = events.count - 1
    while index > 0, case let parent = (index - 1) / 2, precedes(index, parent) {
      events.swapAt(index, parent)
      index = parent
    }
  }

  mutating func next() -> (time: Double, work: () -> Void)? {
    guard !events.isEmpty else { return nil }
    events.swapAt(0, events.count - 1)
    let next = events.removeLast()
    var index = 0
    while case var child = 2 * index + 1, child < events.count {
      if child + 1 < events.count, precedes(child + 1, child) { child += 1 }
      guard precedes(child, index) else { break }
      events.swapAt(index, child)
      index = child
    }
    return (next.order.time, next.work)
  }

  private func precedes(_ a: Int, _ b: Int) -> Bool { events[a].order < events[b].order }
}
