import PixelKernels

/// Up to 255 opaque colours, after a first entry that stands for clear.
struct Palette: Sendable {
  static var clearIndex: UInt8 { 0 }

  /// `colors[0]` has the index 1.
  var colors: [UInt32] = []
  /// The mean squared distance of what it was made for, rounded up; 0 if all of that was within tolerance.
  private(set) var meanError = 0
  private(set) var keptToBudget = true

  /// A GIF's table has two to the power of this entries.
  var bitDepth: Int { max(2, Int.bitWidth - colors.count.leadingZeroBitCount) }

  private static var capacity: Int { 255 }
  /// What is kept for edges, however many flat colours there are.
  private static var blendedShare: Int { 32 }

  /// A small palette for some colours.
  static func made(for tally: [WeightedColor], within tolerance: Tolerance, kernels: Kernels)
    -> Palette
  {
    if let cover = covering(tally, within: tolerance, kernels: kernels) {
      return cover
    }
    let exact = exactPlaces(in: tally)
    var (palette, indices) = quantizing(tally, keeping: exact)
    // Cuts across one channel leave some colours nearer to another cluster's mean than to their own.
    for _ in 0..<(tolerance.isFine ? 2 : 0) {
      indices = PaletteMatcher(palette, kernels: kernels).swatches(for: tally, within: tolerance)
        .map(\.nearest)
      palette.colors[exact.count...] =
        means(of: tally, at: indices, or: palette.colors)[exact.count...]
    }
    let error = zip(tally, indices).reduce(0) {
      $0 + $1.0.weight * squaredDistance($1.0.color, palette.colors[Int($1.1) - 1])
    }
    palette.meanError = 1 + error / tally.reduce(1) { $0 + ($1.isFlat ? 0 : $1.weight) }
    palette.keptToBudget = !tolerance.isExact && error <= tolerance.budget(for: tally) / 10 * 11
    return palette
  }

  /// Takes the flat colours and then the commonest, leaving out each that has one near enough. Nil if
  /// there is not room.
  private static func covering(
    _ tally: [WeightedColor], within tolerance: Tolerance, kernels: Kernels
  ) -> Palette? {
    guard tally.count(where: { tolerance.paletteLimit(for: $0) == 0 }) <= capacity else {
      return nil
    }
    let order = tally.indices.map {
      (tally[$0].isFlat ? 0 : 1 << 62) | ((1 << 32) - 1 - min(tally[$0].weight, (1 << 32) - 1))
        << 30 | $0
    }.sorted()
    var matcher = PaletteMatcher(Palette(), kernels: kernels)
    for entry in order.lazy.map({ tally[$0 & (1 << 30 - 1)] }) {
      // What is left of the limit lets a pixel choose among entries.
      let limit = tolerance.paletteLimit(for: entry) * 4 / 5
      guard
        matcher.palette.colors.isEmpty || matcher.swatch(for: entry.color, limit: 0).error > limit
      else { continue }
      guard matcher.palette.colors.count < capacity else { return nil }
      matcher.append(entry.color)
    }
    let indices = matcher.swatches(for: tally, within: tolerance).map(\.nearest)
    return Palette(
      colors: centred(matcher.palette.colors, on: tally, at: indices, within: tolerance))
  }

  /// Moves each entry to the mean of its colours, unless that takes it too far from one of them.
  private static func centred(
    _ entries: [UInt32], on tally: [WeightedColor], at indices: [UInt8], within tolerance: Tolerance
  ) -> [UInt32] {
    var means = means(of: tally, at: indices, or: entries)
    for (entry, index) in zip(tally, indices)
    where squaredDistance(entry.color, means[Int(index) - 1]) > tolerance.paletteLimit(for: entry) {
      means[Int(index) - 1] = entries[Int(index) - 1]
    }
    return means
  }

  /// For each entry, the mean of the colours that have its index, if any do.
  private static func means(of tally: [WeightedColor], at indices: [UInt8], or entries: [UInt32])
    -> [UInt32]
  {
    var sums = entries.map { _ in SIMD4<Int>.zero }
    for (entry, index) in zip(tally, indices) {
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
  private static func quantizing(_ tally: [WeightedColor], keeping flats: [Int]) -> (
    palette: Palette, indices: [UInt8]
  ) {
    var (palette, indices) = (Palette(), [UInt8](repeating: clearIndex, count: tally.count))
    for place in flats {
      palette.colors.append(tally[place].color)
      indices[place] = UInt8(palette.colors.count)
    }

    var quantizer = Quantizer(tally, places: tally.indices.filter { indices[$0] == clearIndex })
    for cluster in quantizer.clusters(limit: capacity - flats.count) {
      palette.colors.append(cluster.color)
      for member in quantizer.members(of: cluster) {
        indices[Int(member.place)] = UInt8(palette.colors.count)
      }
    }
    return (palette, indices)
  }

  /// The flat colours, less most of those that are only steps of a gradient or a shadow, which needs
  /// its entries spread evenly.
  private static func exactPlaces(in tally: [WeightedColor]) -> [Int] {
    var flats = tally.indices.filter { tally[$0].isFlat }
    guard flats.count > blendedShare else { return flats }
    flats.sort { (tally[$1].weight, $0) < (tally[$0].weight, $1) }
    guard flats.count <= capacity - blendedShare else { return Array(flats.prefix(blendedShare)) }
    func areNear(_ a: UInt32, _ b: UInt32) -> Bool {
      [0, 8, 16].allSatisfy { abs(Int(a >> $0 & 255) - Int(b >> $0 & 255)) <= 3 }
    }
    return flats.prefix(blendedShare)
      + flats.dropFirst(blendedShare).filter { place in
        !flats.contains { $0 != place && areNear(tally[$0].color, tally[place].color) }
      }
  }
}
