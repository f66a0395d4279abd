/// Tells from the first copies of repeats what they will cost in the end. That refuses a scene soon,
/// where reading on to the limit would take many seconds.
struct Forecast {
  /// Layers, and values read.
  typealias Cost = SIMD2<Double>

  private struct Repeat {
    /// The copies after the one in hand.
    var left: Int
    /// What had been spent when that one began.
    var start: Cost
    var previous = Cost(repeating: .infinity)
  }

  private let limit: Cost
  /// Those that are being read, outermost first.
  private var repeats: [Repeat] = []
  private var outset = Cost.zero

  /// The share of a limit that repeats must have used to be judged, since small copies say little.
  private static var evidence: Double { 1.0 / 32 }

  init(limit: Cost) {
    self.limit = limit
  }

  mutating func beginRepeat(copies: Int, spent: Cost) {
    if repeats.isEmpty { outset = spent }
    repeats.append(Repeat(left: copies - 1, start: spent))
  }

  mutating func endRepeat() { repeats.removeLast() }

  /// Returns what is likely to have been spent when the outermost repeat ends.
  ///
  /// A copy to come counts as the smaller of the last two, so that one large item does not mislead.
  mutating func finishCopy(spent: Cost) -> Cost {
    var total = spent
    for open in repeats.reversed() {
      total += Double(open.left) * pointwiseMin(total - open.start, open.previous)
    }
    let own = repeats.removeLast()
    repeats.append(Repeat(left: own.left - 1, start: spent, previous: spent - own.start))
    return any(spent - outset .>= limit * Self.evidence) ? total : spent
  }
}

extension Node {
  /// Reads each copy of a repeat, unless their pace shows that they would pass a limit.
  func copies<Copy>(with items: [[Names.Param]], _ read: ([Names.Param]) -> Copy?) -> [Copy] {
    let (reading, place) = (context.reading, self["repeat"] ?? self)
    reading.forecast.beginRepeat(copies: items.count, spent: reading.spent)
    defer { reading.forecast.endRepeat() }
    var copies: [Copy] = []
    for item in items where reading.workLeft >= 0 {
      if let copy = read(item) { copies.append(copy) }
      let total = reading.forecast.finishCopy(spent: reading.spent)
      if total.x > Double(Reading.mostLayers) {
        place.stopReading(because: "at the pace of its first copies, " + Reading.tooManyLayers)
      } else if total.y > Double(Reading.mostValues) {
        place.stopReading(because: "at the pace of its first copies, " + Reading.tooManyValues)
      }
    }
    return copies
  }
}
