import Layers

extension Array {
  /// When each record is in its list.
  func spans<Item>() -> [Range<Double>] where Element == TimedRecord<Item> {
    map { $0.start..<$0.end }
  }

  /// The times at which a record comes, changes or goes.
  func changeTimes<Item>() -> [Double] where Element == TimedRecord<Item> {
    flatMap { [$0.start, $0.end] + $0.revisions.map(\.time) }
  }
}
