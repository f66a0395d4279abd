import Drawing

private let lightOfLevels = (0...255).map { Color.light(ofSRGBLevel: Double($0) / 255) }

extension Pixel {
  /// Red, green and blue, from 0 to 255.
  var levels: SIMD3<Int> { SIMD3(Int(bits & 255), Int(bits >> 8 & 255), Int(bits >> 16 & 255)) }

  /// Red, green and blue as linear light, from 0 to 1.
  var light: SIMD3<Double> {
    let levels = levels
    return SIMD3(lightOfLevels[levels.x], lightOfLevels[levels.y], lightOfLevels[levels.z])
  }

  /// In the channel that differs most.
  func levels(from other: Pixel) -> Int {
    let gaps = levels &- other.levels
    return max(abs(gaps.x), abs(gaps.y), abs(gaps.z))
  }

  /// WCAG 2's contrast ratio, from 1 to 21.
  func contrast(with other: Pixel) -> Double {
    let own = light.relativeLuminance + 0.05
    let others = other.light.relativeLuminance + 0.05
    return max(own / others, others / own)
  }
}

extension SIMD3<Double> {
  /// Of linear light, as WCAG 2 defines it.
  var relativeLuminance: Double { 0.2126 * x + 0.7152 * y + 0.0722 * z }
}
