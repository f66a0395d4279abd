import PixelKernels
import PortableMath

/// Decides whether a frame uses the file's palette or one of its own.
struct PaletteChooser {
  let shared: PaletteMatcher
  private var latest: PaletteMatcher?
  private let tolerance: Tolerance
  /// For a quality between the standard one and the highest, the standard one's.
  private let fallback: Tolerance?
  private let kernels: Kernels

  /// Across the range of quality, a file grows by about this share each time its error falls by e.
  private static var growthPerGain: Double { 0.13 }

  init(shared: Palette, tolerance: Tolerance, fallback: Tolerance?, kernels: Kernels) {
    self.shared = PaletteMatcher(shared, kernels: kernels)
    (self.tolerance, self.fallback, self.kernels) = (tolerance, fallback, kernels)
  }

  mutating func forget() { latest = nil }

  /// The palette is nil for the file's own.
  /// - Parameter strokes: How many the frame has, which is about as many as it has bytes.
  mutating func match(_ colors: [WeightedColor], strokes: Int, within present: Tolerance) -> (
    Palette?, [Swatch]
  ) {
    if let swatches = shared.swatches(for: colors, within: present, ifFitting: tolerance) {
      return (nil, swatches)
    }
    let (own, swatches) = ownPalette(for: colors, within: present)
    guard let fallback,
      let plain = shared.swatches(for: colors, within: present, ifFitting: fallback)
    else { return (own, swatches) }

    func error(_ swatches: [Swatch]) -> Int {
      zip(colors, swatches).reduce(1) { $0 + $1.0.weight * Int($1.1.error) }
    }
    // Besides its table, a palette costs the pixels that could have stayed as they were.
    let growth = Double(3 << own.bitDepth) / Double(strokes) + 0.1
    let gain = Math.log(Double(error(plain)) / Double(error(swatches) + tolerance.spareError))
    return gain * Self.growthPerGain < growth ? (nil, plain) : (own, swatches)
  }

  private mutating func ownPalette(for colors: [WeightedColor], within present: Tolerance) -> (
    Palette, [Swatch]
  ) {
    // A large palette is slow to make, and the last one may still do.
    if let latest, latest.palette.bitDepth >= 7,
      let swatches = latest.swatches(for: colors, within: present, ifFitting: present)
    {
      return (latest.palette, swatches)
    }
    var palette = Palette.made(for: colors, within: present, kernels: kernels)
    if palette.bitDepth <= 6 || tolerance.thrift > 1 {
      palette = palette.thinned(for: colors, within: present, kernels: kernels)
    }
    let made = PaletteMatcher(palette, kernels: kernels)
    latest = made
    return (made.palette, made.swatches(for: colors, within: present))
  }
}
