import PixelKernels

/// A colour, and the palette entries that may stand for it.
struct Swatch {
  let choices: SymbolSet
  let color: UInt32
  /// The squared distance at which a pixel on screen may stay.
  let limit: Int32
  /// That of the nearest entry, or the mean if it is dithered.
  var error: Int32
  let nearest: UInt8
  /// For dithering: the entry on its other side, and how many pixels in 16 take that one.
  var partner: UInt8 = 0, partnerShare: UInt8 = 0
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
  func swatch(for color: UInt32, limit: Int) -> Swatch {
    var near = SymbolSet()
    let nearest = max(
      1, kernels.findNearest(color, candidates, candidates.count, UInt32(limit), &near.words))
    let error = squaredDistance(color, candidates[nearest])
    // Where the palette has nothing near, painting would gain little.
    let patience = max(limit, error + limit / 2)
    return Swatch(
      choices: near.intersection(symbols), color: color, limit: Int32(patience),
      error: Int32(error), nearest: UInt8(nearest))
  }

  /// Only a gradient is dithered, and only in a palette so coarse that it would band.
  @inline(__always)
  private func swatch(for entry: WeightedColor, within tolerance: Tolerance) -> Swatch {
    var swatch = swatch(for: entry.color, limit: tolerance.limit(for: entry))
    guard entry.isSmooth, palette.meanError > tolerance.bandingError, swatch.error > 4 else {
      return swatch
    }
    func levels(_ color: UInt32) -> SIMD3<Int> {
      SIMD3(Int(color & 255), Int(color >> 8 & 255), Int(color >> 16 & 255))
    }
    let near = levels(candidates[Int(swatch.nearest)])
    let gap = levels(entry.color) &- near
    for reach in [2, 4, 8] where swatch.partnerShare == 0 {
      let beyond = (near &+ gap &* reach).clamped(
        lowerBound: .zero, upperBound: SIMD3(repeating: 255))
      swatch.partner =
        self.swatch(for: UInt32(beyond.x | beyond.y << 8 | beyond.z << 16) | 0xFF00_0000, limit: 0)
        .nearest
      let way = levels(candidates[Int(swatch.partner)]) &- near
      let length = max(1, (way &* way).wrappedSum())
      swatch.partnerShare = UInt8(clamping: (16 * (gap &* way).wrappedSum() + length / 2) / length)
      let (share, far) = (
        Int32(swatch.partnerShare),
        Int32(squaredDistance(entry.color, candidates[Int(swatch.partner)]))
      )
      swatch.error += (far - swatch.error) * share / 16
    }
    return swatch
  }

  func swatches(for tally: [WeightedColor], within tolerance: Tolerance) -> [Swatch] {
    tally.map { swatch(for: $0, within: tolerance) }
  }

  /// Nil if the colours need another palette: this one is too far from one of them, or from them all together.
  func swatches(
    for tally: [WeightedColor], within present: Tolerance, ifFitting tolerance: Tolerance
  ) -> [Swatch]? {
    guard !candidates.isEmpty else { return tally.isEmpty ? [] : nil }
    var swatches: [Swatch] = []
    swatches.reserveCapacity(tally.count)
    // One that had no room for all its colours, but kept to the budget, is good while it does as well.
    let slack = palette.keptToBudget ? palette.meanError : 0
    var excessLeft = max(slack * tally.reduce(0) { $0 + $1.weight }, tolerance.spareError)
    var errorLeft = max(excessLeft * 3 / 2, tolerance.budget(for: tally) + tolerance.spareError / 4)
    // What it paints may stay for long, so its error must leave room for that of later frames.
    errorLeft = min(errorLeft, max(Int(0.7 * tolerance.frameCeiling), tolerance.spareError))
    var straysLeft = 32
    for entry in tally {
      let swatch = swatch(for: entry, within: present)
      let error = Int(swatch.error)
      excessLeft -= max(0, error - tolerance.paletteLimit(for: entry)) * entry.weight
      errorLeft -= error * entry.weight
      let hardLimit = tolerance.hardLimit(for: entry) + (entry.isFlat ? 0 : 32 * slack)
      if error > hardLimit { straysLeft -= entry.weight }
      guard min(excessLeft, errorLeft, straysLeft) >= 0, error <= 4 * hardLimit else { return nil }
      swatches.append(swatch)
    }
    return swatches
  }
}
