import Drawing
import Geometry
import PortableMath

extension PixelFilter {
  /// In pixels. Bitmaps grow by a filter's reach, so it is cut to this.
  private static var longestReach: Double { 2048 }

  /// The same filter, with its distances in the pixels that a map leads to.
  func inPixels(under map: Affine) -> PixelFilter {
    if case .outline(let distance) = self {
      return .outline((distance * map.largestScale).clamped(to: 0...Self.longestReach))
    }
    guard case .morphology(let distance) = self else { return self }
    let across = map.xAxis * distance.x
    let down = map.yAxis * distance.y
    let reach = Point(
      Point(across.x, down.x).length.clamped(to: 0...Self.longestReach),
      Point(across.y, down.y).length.clamped(to: 0...Self.longestReach))
    return .morphology(distance.x + distance.y < 0 ? -reach : reach)
  }

  /// Within `reach` of the bitmap's edges, the result is right only if they are clear that far.
  func apply(to bitmap: Bitmap) {
    switch self {
    case .matrix(let matrix):
      let columns = matrix.columns.map(SIMD4<Float>.init)
      let offset = SIMD4<Float>(matrix.offset)
      bitmap.changeColors { old in
        var new = offset
        for channel in 0..<4 { new += columns[channel] * old[channel] }
        return new
      }
    case .curves(let table):
      bitmap.changeColors { old in
        var new = old
        for channel in 0..<4 { new[channel] = table[Int(old[channel] * 255 + 0.5)][channel] }
        return new
      }
    case .morphology(let distance):
      bitmap.spread(by: distance.x, pixelsApart: 1)
      bitmap.spread(by: distance.y, pixelsApart: bitmap.stride)
    case .outline(let distance): bitmap.outline(within: distance)
    }
  }
}

extension Bitmap {
  /// - Parameter change: Takes and gives channels from 0 to 1, with straight alpha.
  fileprivate func changeColors(_ change: (SIMD4<Float>) -> SIMD4<Float>) {
    func changed(_ pixel: UInt32) -> UInt32 {
      let shifts = SIMD4<UInt32>(0, 8, 16, 24)
      let levels = SIMD4<Float>(SIMD4(repeating: pixel) &>> shifts & 255)
      let old = levels / SIMD4(SIMD3(repeating: max(1, levels.w)), 255)
      var new = change(pointwiseMin(old, .one))
      for channel in 0..<4 { new[channel] = new[channel] > 0 ? min(new[channel], 1) : 0 }
      let bytes = SIMD4(new.x, new.y, new.z, 1) * (255 * new.w) + 0.5
      return UInt32(bytes.x) | UInt32(bytes.y) << 8 | UInt32(bytes.z) << 16 | UInt32(bytes.w) << 24
    }
    // Most pixels are like the one before.
    var latest = (old: UInt32(0), new: changed(0))
    for y in 0..<height {
      let pixels = row(y)
      for x in 0..<width {
        if pixels[x] != latest.old { latest = (pixels[x], changed(pixels[x])) }
        pixels[x] = latest.new
      }
    }
  }

  /// Takes the highest value within a radius along rows or columns, or the lowest if the radius is negative.
  ///
  /// Each pass compares three values, so it can triple the window. The last adds a share of one more pixel.
  fileprivate func spread(by radius: Double, pixelsApart: Int) {
    guard radius != 0 else { return }
    let bytes = UnsafeMutableRawBufferPointer(start: row(0), count: 4 * stride * height)
    // The lowest value is the highest of the inverted ones.
    let inversion: UInt8 = radius < 0 ? 255 : 0
    func pass(reaching pixels: Int, share: Double) {
      let gap = min(4 * pixels * pixelsApart, bytes.count)
      let weight = UInt16(share * 256)
      let padding = repeatElement(UInt8(0), count: gap)
      (Array(padding) + bytes + padding).withUnsafeBufferPointer { old in
        for index in 0..<bytes.count {
          let own = old[index &+ gap] ^ inversion
          let highest = max(own, old[index] ^ inversion, old[index &+ 2 &* gap] ^ inversion)
          let rise = UInt8(truncatingIfNeeded: UInt16(highest &- own) &* weight &>> 8)
          bytes[index] = (own &+ rise) ^ inversion
        }
      }
    }
    let whole = Int(abs(radius))
    var reached = 0
    while reached < whole {
      let step = min(2 * reached + 1, whole - reached)
      pass(reaching: step, share: 1)
      reached += step
    }
    if abs(radius) > Double(whole) { pass(reaching: 1, share: abs(radius) - Double(whole)) }
  }
}
