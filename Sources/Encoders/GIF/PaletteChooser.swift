import PixelKernels
import PortableMath

/// Decides whether a frame uses the file's palette or one of its own.
struct PaletteChooser {
  let shared: PaletteMatcher
  private var latest: PaletteMatcher?
  private let tolerance: Tolerance
  /// The tolerance of the standard quality, if the quality lies between that and the highest.
  private let fallback: Tolerance?
  private let kernels: Kernels

  /// Across the range of quality, a file grows by about this share when its error is divided by e.
  private static var growthPerGain: Double { 0.13 }

  init(shared: Palette, tolerance: Tolerance, fallback: Tolerance?, kernels: Kernels) {
    self.shared = PaletteMatcher(shared, kernels: kernels)
    self.tolerance = tolerance
    self.fallback = fallback
    self.kernels = kernels
  }

  mutating func forget() { latest = nil }

  /// The palette is nil for the file's own.
  /// - Parameter runs: How many the frame has, which is about as many as it has bytes.
  mutating func match(_ colors: [WeightedColor], runs: Int, within current: Tolerance) -> (
    Palette?, [PaletteMatch]
  ) {
    if let matches = shared.matches(for: colors, within: current, ifFitting: tolerance) {
      return (nil, matches)
    }
    let (own, matches) = ownPalette(for: colors, within: current)
    guard let fallback,
      let plain = shared.matches(for: colors, within: current, ifFitting: fallback)
    else { return (own, matches) }

    func error(_ matches: [PaletteMatch]) -> Int {
      zip(colors, matches).reduce(1) { $0 + $1.0.weight * Int($1.1.error) }
    }
    // A new palette adds its table to the file, and about a tenth for pixels that must be painted again.
    let growth = Double(3 << own.bitDepth) / Double(runs) + 0.1
    let gain = Math.log(Double(error(plain)) / Double(error(matches) + tolerance.spareError))
    return gain * Self.growthPerGain < growth ? (nil, plain) : (own, matches)
  }

  private mutating func ownPalette(for colors: [WeightedColor], within current: Tolerance) -> (
    Palette, [PaletteMatch]
  ) {
    // A large palette is slow to make, and the last one may still do.
    if let latest, latest.palette.bitDepth >= 7,
      let matches = latest.matches(for: colors, within: current, ifFitting: current)
    {
      return (latest.palette, matches)
    }
    var palette = Palette.made(for: colors, within: current, kernels: kernels)
    if palette.bitDepth <= 6 || tolerance.mergeFactor > 1 {
      palette = palette.reduced(for: colors, within: current, kernels: kernels)
    }
    let made = PaletteMatcher(palette, kernels: kernels)
    latest = made
    return (made.palette, made.matches(for: colors, within: current))
  }
}
