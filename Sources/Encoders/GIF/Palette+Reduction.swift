import PixelKernels

extension Palette {
  /// A palette with fewer entries. Each halving of the table takes up to a bit off every code, so the pair
  /// that adds the least error is merged, again and again, while the error stays within the budget. This
  /// is the pairwise nearest neighbour method (Equitz, "A new vector quantization clustering algorithm",
  /// 1989).
  func reduced(for histogram: [WeightedColor], within tolerance: Tolerance, kernels: Kernels)
    -> Palette
  {
    guard colors.count > 3, meanError == 0 else { return self }
    var entries = colors.map(MergeCandidate.init)
    for (color, match) in zip(
      histogram, PaletteMatcher(self, kernels: kernels).matches(for: histogram, within: tolerance))
    {
      entries[Int(match.nearest) - 1].include(color, offBy: match.error, within: tolerance)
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

    var best = self
    let shareOfBudget = 0.7
    var left = shareOfBudget * tolerance.mergeFactor * tolerance.expectedError(for: histogram)
    var merges = entries.indices.map(cheapestMerge)
    for count in stride(from: entries.count - 1, through: 3, by: -1) {
      guard let own = merges.indices.min(by: { merges[$0].cost < merges[$1].cost }),
        merges[own].cost < left
      else { break }
      let other = merges[own].other
      left -= merges[own].cost
      entries[own].merge(entries[other])
      entries[other].weight = 0
      merges[other] = (.infinity, -1)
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

private struct MergeCandidate {
  private var levels: SIMD3<Double>
  /// 0 once it has been merged away.
  var weight = 1e-3
  /// How far it may still move before one of its colours is out of tolerance. The distance is not squared.
  private var largestShift = 1000.0

  init(_ color: UInt32) {
    levels = SIMD3(Double(color & 255), Double(color >> 8 & 255), Double(color >> 16 & 255))
  }

  var color: UInt32 {
    UInt32(levels.x + 0.5) | UInt32(levels.y + 0.5) << 8 | UInt32(levels.z + 0.5) << 16
      | 0xFF00_0000
  }

  mutating func include(_ color: WeightedColor, offBy error: Int32, within tolerance: Tolerance) {
    let limit =
      color.isSmooth ? 2 * tolerance.paletteLimit(for: color) : tolerance.hardLimit(for: color)
    weight += Double(color.weight)
    largestShift = min(
      largestShift, tolerance.mergeFactor * Double(limit).squareRoot() - Double(error).squareRoot())
  }

  private var isPinned: Bool { largestShift <= 0 }

  private func distance(to other: MergeCandidate) -> Double {
    ((levels - other.levels) * (levels - other.levels)).sum().squareRoot()
  }

  /// The share of the way to the other entry at which they would meet.
  private func share(toward other: MergeCandidate) -> Double {
    isPinned ? 0 : other.isPinned ? 1 : other.weight / (weight + other.weight)
  }

  /// The squared error that it would add.
  func cost(ofMergingWith other: MergeCandidate) -> Double {
    let gap = distance(to: other)
    let share = share(toward: other)
    let own = gap * share
    let others = gap * (1 - share)
    return own > max(0, largestShift) || others > max(0, other.largestShift)
      ? .infinity : own * own * weight + others * others * other.weight
  }

  mutating func merge(_ other: MergeCandidate) {
    let gap = distance(to: other)
    let share = share(toward: other)
    levels += (other.levels - levels) * share
    weight = weight + other.weight
    largestShift = min(largestShift - gap * share, other.largestShift - gap * (1 - share))
  }
}
