import Drawing

extension Bitmap {
  /// Some frames of one size overlaid, with later ones more opaque.
  static func onionSkin(of frames: [Bitmap], on background: Pixel) -> Bitmap {
    let result = frames[0].copy()
    var samples = [UInt32](repeating: 0, count: frames.count)
    for y in 0..<result.height {
      for x in 0..<result.width {
        for index in frames.indices { samples[index] = frames[index].row(y)[x] }
        if samples.contains(where: { $0 != samples[0] }) {
          result.row(y)[x] = overlay(samples, on: background)
        }
      }
    }
    return result
  }

  private static func overlay(_ samples: [UInt32], on background: Pixel) -> UInt32 {
    let colors = samples.map { SIMD4<Double>(unsafeBitCast($0, to: SIMD4<UInt8>.self)) }
    // What lies under the moving things is the background if that ever shows, or else the median.
    let still =
      samples.firstIndex(of: background.bits).map { colors[$0] }
      ?? colors.sorted { $0.sum() < $1.sum() }[colors.count / 2]
    var mixed = still
    for (index, color) in colors.enumerated() {
      // A pixel that barely differs is an edge, and hides little of what came before.
      let gap = pointwiseMax(color - still, still - color).max()
      let fullGap = 48.0
      let opacity = 0.2 + 0.8 * Double(index) / Double(colors.count - 1)
      mixed += (color - mixed) * (opacity * min(1, gap / fullGap))
    }
    return unsafeBitCast(SIMD4<UInt8>(mixed, rounding: .toNearestOrEven), to: UInt32.self)
  }
}
