import PixelKernels

/// Decides whether the scene's palette is good enough for a frame.
struct PaletteMatcher {
  /// Squared RGB distances allowed on edges: 24 levels a channel at worst, and 4 on average. Flat
  /// colours are allowed none.
  private static var largestError: Int { 3 * 24 * 24 }
  private static var largestMeanError: Int { 3 * 4 * 4 }

  let palette: Palette
  /// The palette's colours, with the last repeated to fill whole blocks.
  private let candidates: [UInt32]
  private let kernels: Kernels

  init(_ palette: Palette, kernels: Kernels) {
    (self.palette, self.kernels) = (palette, kernels)
    let padding = -palette.colors.count & (Kernels.blockWidth - 1)
    candidates = palette.colors + repeatElement(palette.colors.last ?? 0, count: padding)
  }

  /// Each colour's index, or nil if the frame needs a palette of its own.
  func indices(for tally: [WeightedColor]) -> [UInt8]? {
    guard !candidates.isEmpty else { return tally.isEmpty ? [] : nil }
    var indices: [UInt8] = []
    var (edgeError, edgeWeight) = (0, 0)
    for entry in tally {
      let nearest = kernels.findNearest(entry.color, candidates, candidates.count)
      let error = Self.squaredDistance(entry.color, candidates[nearest])
      guard error <= (entry.isFlat ? 0 : Self.largestError) else { return nil }
      if !entry.isFlat {
        (edgeError, edgeWeight) = (edgeError + error * entry.weight, edgeWeight + entry.weight)
      }
      indices.append(UInt8(nearest + 1))
    }
    return edgeError <= edgeWeight * Self.largestMeanError ? indices : nil
  }

  private static func squaredDistance(_ a: UInt32, _ b: UInt32) -> Int {
    func square(_ shift: UInt32) -> Int {
      let gap = Int(a >> shift & 255) - Int(b >> shift & 255)
      return gap * gap
    }
    return square(0) + square(8) + square(16)
  }
}
