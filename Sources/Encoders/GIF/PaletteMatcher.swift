import PixelKernels

/// A colour, and the palette entries that may stand for it.
struct PaletteMatch {
  let choices: SymbolSet
  let color: UInt32
  /// The squared distance at which a pixel on the decoded canvas may stay.
  let limit: Int32
  /// The squared distance to the nearest entry, or its mean if the colour is dithered.
  var error: Int32
  let nearest: UInt8
  /// For dithering: the entry on its other side, and how many pixels in 16 take that one.
  var partner: UInt8 = 0
  var partnerShare: UInt8 = 0
}

/// Finds colours in a palette.
struct PaletteMatcher {
  private(set) var palette = Palette()
  /// By symbol, in whole blocks. The clear symbol and the padding repeat a colour.
  private var candidates: [UInt32] = []
  private var symbols = SymbolSet()
  private let kernels: Kernels

  init(_ palette: Palette, kernels: Kernels) {
    self.kernels = kernels
    for color in palette.colors { append(color) }
    self.palette = palette
  }

  mutating func append(_ color: UInt32) {
    palette.colors.append(color)
    let symbol = palette.colors.count
    if symbol >= candidates.count {
      candidates += repeatElement(palette.colors[0], count: Kernels.blockWidth)
    }
    candidates[symbol] = color
    symbols.insert(symbol)
  }

  /// The palette must not be empty.
  @inline(__always)
  func match(for color: UInt32, limit: Int) -> PaletteMatch {
    var near = SymbolSet()
    let nearest = max(
      1, kernels.findNearest(color, candidates, candidates.count, UInt32(limit), &near.words))
    let error = squaredDistance(color, candidates[nearest])
    // Where the palette has nothing near, painting would gain little.
    let keepLimit = max(limit, error + limit / 2)
    return PaletteMatch(
      choices: near.intersection(symbols), color: color, limit: Int32(keepLimit),
      error: Int32(error), nearest: UInt8(nearest))
  }

  /// Only a gradient is dithered, and only in a palette so coarse that it would band.
  @inline(__always)
  private func match(for entry: WeightedColor, within tolerance: Tolerance) -> PaletteMatch {
    var match = match(for: entry.color, limit: tolerance.limit(for: entry))
    guard entry.isSmooth, palette.meanError > tolerance.bandingError, match.error > 4 else {
      return match
    }
    func levels(_ color: UInt32) -> SIMD3<Int> {
      SIMD3(Int(color & 255), Int(color >> 8 & 255), Int(color >> 16 & 255))
    }
    let near = levels(candidates[Int(match.nearest)])
    let gap = levels(entry.color) &- near
    for reach in [2, 4, 8] where match.partnerShare == 0 {
      let beyond = (near &+ gap &* reach).clamped(
        lowerBound: .zero, upperBound: SIMD3(repeating: 255))
      match.partner =
        self.match(for: UInt32(beyond.x | beyond.y << 8 | beyond.z << 16) | 0xFF00_0000, limit: 0)
        .nearest
      let way = levels(candidates[Int(match.partner)]) &- near
      let length = max(1, (way &* way).wrappedSum())
      match.partnerShare = UInt8(clamping: (16 * (gap &* way).wrappedSum() + length / 2) / length)
      let share = Int32(match.partnerShare)
      let far = Int32(squaredDistance(entry.color, candidates[Int(match.partner)]))
      match.error += (far - match.error) * share / 16
    }
    return match
  }

  func matches(for histogram: [WeightedColor], within tolerance: Tolerance) -> [PaletteMatch] {
    histogram.map { match(for: $0, within: tolerance) }
  }

  /// Nil if the colours need another palette: this one is too far from one of them, or from them all together.
  func matches(
    for histogram: [WeightedColor], within current: Tolerance, ifFitting tolerance: Tolerance
  ) -> [PaletteMatch]? {
    guard !candidates.isEmpty else { return histogram.isEmpty ? [] : nil }
    var matches: [PaletteMatch] = []
    matches.reserveCapacity(histogram.count)
    // A palette that was too small for its own colours, yet within the budget, may be as far off here.
    let slack = palette.keptToBudget ? palette.meanError : 0
    var excessLeft = max(slack * histogram.reduce(0) { $0 + $1.weight }, tolerance.spareError)
    var errorLeft = max(
      excessLeft * 3 / 2, tolerance.budget(for: histogram) + tolerance.spareError / 4)
    // These pixels may stay for many frames, so their error must leave room for that of later ones.
    errorLeft = min(errorLeft, max(Int(0.7 * tolerance.frameCeiling), tolerance.spareError))
    var outliersLeft = 32
    for entry in histogram {
      let match = match(for: entry, within: current)
      let error = Int(match.error)
      excessLeft -= max(0, error - tolerance.paletteLimit(for: entry)) * entry.weight
      errorLeft -= error * entry.weight
      let hardLimit = tolerance.hardLimit(for: entry) + (entry.isFlat ? 0 : 32 * slack)
      if error > hardLimit { outliersLeft -= entry.weight }
      guard min(excessLeft, errorLeft, outliersLeft) >= 0, error <= 4 * hardLimit else {
        return nil
      }
      matches.append(match)
    }
    return matches
  }
}
