/// What is yet to happen, in order.
struct Agenda {
  private struct Item {
    let time: Double
    let rank: Int
    let work: () -> Void
  }

  /// The next is last.
  private var items: [Item] = []

  /// At one time, lower ranks go first, and equal ones in the order added.
  mutating func add(at time: Double, rank: Int = -1, _ work: @escaping () -> Void) {
    guard time.isFinite else { return }
    var (low, high) = (0, items.count)
    while low < high {
      let middle = (low + high) / 2
      if (items[middle].time, items[middle].rank) > (time, rank) {
        low = middle + 1
      } else {
        high = middle
      }
    }
    items.insert(Item(time: time, rank: rank, work: work), at: low)
  }

  mutating func next() -> (time: Double, work: () -> Void)? {
    items.popLast().map { ($0.time, $0.work) }
  }
}
