/// What is yet to happen, in order.
struct Agenda {
  private struct Item {
    let order: (time: Double, rank: Int, serial: Int)
    let work: () -> Void
  }

  /// A binary heap, with the next first.
  private var items: [Item] = []
  private var added = 0

  /// At one time, lower ranks go first, and equal ones in the order added.
  mutating func add(at time: Double, rank: Int = -1, _ work: @escaping () -> Void) {
    guard time.isFinite else { return }
    added += 1
    items.append(Item(order: (time, rank, added), work: work))
    var place = items.count - 1
    while place > 0, case let parent = (place - 1) / 2, precedes(place, parent) {
      items.swapAt(place, parent)
      place = parent
    }
  }

  mutating func next() -> (time: Double, work: () -> Void)? {
    guard !items.isEmpty else { return nil }
    items.swapAt(0, items.count - 1)
    let next = items.removeLast()
    var place = 0
    while case var child = 2 * place + 1, child < items.count {
      if child + 1 < items.count, precedes(child + 1, child) { child += 1 }
      guard precedes(child, place) else { break }
      items.swapAt(place, child)
      place = child
    }
    return (next.order.time, next.work)
  }

  private func precedes(_ a: Int, _ b: Int) -> Bool { items[a].order < items[b].order }
}
