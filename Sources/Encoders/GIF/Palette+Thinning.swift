import PixelKernels

extension Palette {
  /// Each halving of the table takes up to a bit off every code, so entries are merged, the cheapest
  /// pair first, as far down as most of the budget pays for.
  func thinned(for tally: [WeightedColor], within tolerance: Tolerance, kernels: Kernels) -> Palette
  {
    guard colors.count > 3, meanError == 0 else { return self }
    var entries = colors.map(Entry.init)
    for (color, swatch) in zip(
      tally, PaletteMatcher(self, kernels: kernels).swatches(for: tally, within: tolerance))
    {
      entries[Int(swatch.nearest) - 1].serve(color, offBy: swatch.error, within: tolerance)
    }
    func cheapestMerge(of own: Int) -> (cost: Double, other: Int) {
      var best = (cost: Double.infinity, other: own)
      for other in entries.indices where other != own && entries[other].weight > 0 {
        if case let cost = entries[own].cost(ofMergingWith: entries[other]), cost < best.cost {
          best = (cost, other)
        }
      }
      return best
    }

    var (best, left) = (self, 0.7 * tolerance.thrift * tolerance.allowance(for: tally))
    var merges = entries.indices.map(cheapestMerge)
    for count in stride(from: entries.count - 1, through: 3, by: -1) {
      guard let own = merges.indices.min(by: { merges[$0].cost < merges[$1].cost }),
        merges[own].cost < left
      else { break }
      let other = merges[own].other
      left -= merges[own].cost
      entries[own].absorb(entries[other])
      (entries[other].weight, merges[other]) = (0, (.infinity, -1))
      for index in merges.indices
      where index == own || merges[index].other == own || merges[index].other == other {
        merges[index] = cheapestMerge(of: index)
      }
      if (count + 1).nonzeroBitCount == 1 {
        best = Palette(colors: entries.filter { $0.weight > 0 }.map(\.color))
      }
    }
    return best
  }
}

private struct Entry {
  private var levels: SIMD3<Double>
  /// 0 once it has been merged away.
  var weight = 1e-3
  /// How much further it may move from the fussiest of its colours; not squared.
  private var leash = 1000.0

  init(_ color: UInt32) {
    levels = SIMD3(Double(color & 255), Double(color >> 8 & 255), Double(color >> 16 & 255))
  }

  var color: UInt32 {
    UInt32(levels.x + 0.5) | UInt32(levels.y + 0.5) << 8 | UInt32(levels.z + 0.5) << 16
      | 0xFF00_0000
  }

  mutating func serve(_ color: WeightedColor, offBy error: Int32, within tolerance: Tolerance) {
    let limit =
      color.isSmooth ? 2 * tolerance.paletteLimit(for: color) : tolerance.hardLimit(for: color)
    weight += Double(color.weight)
    leash = min(leash, tolerance.thrift * Double(limit).squareRoot() - Double(error).squareRoot())
  }

  private var isPinned: Bool { leash <= 0 }

  private func distance(to other: Entry) -> Double {
    ((levels - other.levels) * (levels - other.levels)).sum().squareRoot()
  }

  /// The share of the way to the other entry at which they would meet.
  private func share(toward other: Entry) -> Double {
    isPinned ? 0 : other.isPinned ? 1 : other.weight / (weight + other.weight)
  }

  /// The squared error that it would add.
  func cost(ofMergingWith other: Entry) -> Double {
    let (gap, share) = (distance(to: other), share(toward: other))
    let (own, others) = (gap * share, gap * (1 - share))
    return own > max(0, leash) || others > max(0, other.leash)
      ? .infinity : own * own * weight + others * others * other.weight
  }

  mutating func absorb(_ other: Entry) {
    let (gap, share) = (distance(to: other), share(toward: other))
    levels += (other.levels - levels) * share
    (weight, leash) = (
      weight + other.weight, min(leash - gap * share, other.leash - gap * (1 - share))
    )
  }
}
