import PixelKernels

/// Up to 255 opaque colours, after a first entry that stands for clear.
struct Palette: Sendable {
  static var clearIndex: UInt8 { 0 }

  /// `colors[0]` has the index 1.
  var colors: [UInt32] = []
  /// The mean squared error of the colours that it was made for, rounded up. It is 0 if every one of them
  /// is within tolerance.
  private(set) var meanError = 0
  private(set) var keptToBudget = true

  /// A GIF's table has two to the power of this entries.
  var bitDepth: Int { max(2, Int.bitWidth - colors.count.leadingZeroBitCount) }

  private static var capacity: Int { 255 }
  /// The entries that are reserved for edges, however many flat colours there are.
  private static var edgeEntries: Int { 32 }

  /// A small palette for some colours.
  static func made(for histogram: [WeightedColor], within tolerance: Tolerance, kernels: Kernels)
    -> Palette
  {
    if let cover = covering(histogram, within: tolerance, kernels: kernels) {
      return cover
    }
    let exact = exactPlaces(in: histogram)
    var (palette, indices) = quantizing(histogram, keeping: exact)
    // Cuts across one channel leave some colours nearer to another cluster's mean than to their own.
    // Two rounds of Lloyd's algorithm (k-means) move them.
    for _ in 0..<(tolerance.isFine ? 2 : 0) {
      indices = PaletteMatcher(palette, kernels: kernels).matches(for: histogram, within: tolerance)
        .map(\.nearest)
      palette.colors[exact.count...] =
        means(of: histogram, at: indices, or: palette.colors)[exact.count...]
    }
    let error = zip(histogram, indices).reduce(0) {
      $0 + $1.0.weight * squaredDistance($1.0.color, palette.colors[Int($1.1) - 1])
    }
    palette.meanError = 1 + error / histogram.reduce(1) { $0 + ($1.isFlat ? 0 : $1.weight) }
    palette.keptToBudget = !tolerance.isExact && error <= tolerance.budget(for: histogram) / 10 * 11
    return palette
  }

  /// Picks the flat colours and then the commonest ones, skipping each that is near enough to one already
  /// picked. Nil if they do not fit in a palette.
  private static func covering(
    _ histogram: [WeightedColor], within tolerance: Tolerance, kernels: Kernels
  ) -> Palette? {
    guard histogram.count(where: { tolerance.paletteLimit(for: $0) == 0 }) <= capacity else {
      return nil
    }
    // Each sort key packs, from the top: not being flat, rarity in 32 bits, and the index in 30.
    let order = histogram.indices.map {
      (histogram[$0].isFlat ? 0 : 1 << 62)
        | ((1 << 32) - 1 - min(histogram[$0].weight, (1 << 32) - 1))
        << 30 | $0
    }.sorted()
    var matcher = PaletteMatcher(Palette(), kernels: kernels)
    for entry in order.lazy.map({ histogram[$0 & (1 << 30 - 1)] }) {
      // A fifth of the limit is kept back, so that a pixel has several entries to choose from.
      let limit = tolerance.paletteLimit(for: entry) * 4 / 5
      guard
        matcher.palette.colors.isEmpty || matcher.match(for: entry.color, limit: 0).error > limit
      else { continue }
      guard matcher.palette.colors.count < capacity else { return nil }
      matcher.append(entry.color)
    }
    let indices = matcher.matches(for: histogram, within: tolerance).map(\.nearest)
    return Palette(
      colors: centred(matcher.palette.colors, on: histogram, at: indices, within: tolerance))
  }

  /// Moves each entry to the mean of its colours, unless that takes it too far from one of them.
  private static func centred(
    _ entries: [UInt32], on histogram: [WeightedColor], at indices: [UInt8],
    within tolerance: Tolerance
  ) -> [UInt32] {
    var means = means(of: histogram, at: indices, or: entries)
    for (entry, index) in zip(histogram, indices)
    where squaredDistance(entry.color, means[Int(index) - 1]) > tolerance.paletteLimit(for: entry) {
      means[Int(index) - 1] = entries[Int(index) - 1]
    }
    return means
  }

  /// For each entry, the mean of the colours that have its index, if any do.
  private static func means(
    of histogram: [WeightedColor], at indices: [UInt8], or entries: [UInt32]
  )
    -> [UInt32]
  {
    var sums = entries.map { _ in SIMD4<Int>.zero }
    for (entry, index) in zip(histogram, indices) {
      let color = Int(entry.color)
      sums[Int(index) - 1] &+=
        SIMD4(color & 255, color >> 8 & 255, color >> 16 & 255, 1) &* entry.weight
    }
    return zip(sums, entries).map { sum, entry in
      let mean = (sum &+ sum.w / 2) / max(sum.w, 1)
      return sum.w == 0 ? entry : UInt32(mean.x | mean.y << 8 | mean.z << 16) | 0xFF00_0000
    }
  }

  /// The colours at the places in `flats` stay exact, and the rest share the remaining entries.
  private static func quantizing(_ histogram: [WeightedColor], keeping flats: [Int]) -> (
    palette: Palette, indices: [UInt8]
  ) {
    var palette = Palette()
    var indices = [UInt8](repeating: clearIndex, count: histogram.count)
    for place in flats {
      palette.colors.append(histogram[place].color)
      indices[place] = UInt8(palette.colors.count)
    }

    var quantizer = Quantizer(
      histogram, places: histogram.indices.filter { indices[$0] == clearIndex })
    for cluster in quantizer.clusters(limit: capacity - flats.count) {
      palette.colors.append(cluster.color)
      for member in quantizer.members(of: cluster) {
        indices[Int(member.place)] = UInt8(palette.colors.count)
      }
    }
    return (palette, indices)
  }

  /// The indices of the colours to keep exact. These are the flat ones, except for most of the steps of a
  /// gradient or a shadow, which looks better with evenly spread entries.
  private static func exactPlaces(in histogram: [WeightedColor]) -> [Int] {
    var flats = histogram.indices.filter { histogram[$0].isFlat }
    guard flats.count > edgeEntries else { return flats }
    flats.sort { (histogram[$1].weight, $0) < (histogram[$0].weight, $1) }
    guard flats.count <= capacity - edgeEntries else { return Array(flats.prefix(edgeEntries)) }
    func areNear(_ a: UInt32, _ b: UInt32) -> Bool {
      [0, 8, 16].allSatisfy { abs(Int(a >> $0 & 255) - Int(b >> $0 & 255)) <= 3 }
    }
    return flats.prefix(edgeEntries)
      + flats.dropFirst(edgeEntries).filter { place in
        !flats.contains { $0 != place && areNear(histogram[$0].color, histogram[place].color) }
      }
  }
}
