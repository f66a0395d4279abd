import Geometry
import PixelKernels

extension KernelGradient.HardStop {
  /// A ramp of a hundredth of a turn is under a pixel wide only within 16 pixels of the centre.
  private static var widest: Float { 0.01 }

  /// The seam of a conic gradient, and the ramps that may be narrower than a pixel.
  static func all(in ramps: [KernelGradient.ColorRamp], map: PixelMap) -> [KernelGradient.HardStop]
  {
    func color(at turn: Float) -> SIMD4<Float> {
      ramps.reduce(ramps[0].from) { $0 + $1.change * min(max((turn - $1.start) * $1.rate, 0), 1) }
    }
    let seam = KernelGradient.ColorRamp(
      start: 0, end: 0, from: color(at: 1), to: color(at: KernelGradient.firstTurn))
    let narrow = ramps.filter {
      $0.end - $0.start < widest && $0.end >= KernelGradient.firstTurn && $0.start < 1
    }
    return ([seam] + narrow).compactMap { KernelGradient.HardStop($0, map: map) }
  }

  /// Nil if the colour changes by less than a level.
  private init?(_ ramp: KernelGradient.ColorRamp, map: PixelMap) {
    func premultiplied(_ color: SIMD4<Float>) -> SIMD4<Float> {
      color * SIMD4(SIMD3(repeating: color.w / 255), 1)
    }
    let ramp = KernelGradient.ColorRamp(
      start: ramp.start, end: ramp.end, from: premultiplied(ramp.from),
      to: premultiplied(ramp.from + ramp.change))
    let direction = Point(angle: .pi * Double(ramp.start + ramp.end))
    let across = map.v * Float(direction.x) - map.u * Float(direction.y)
    let perPixel = Float(Point(Double(across.x), Double(across.y)).length)
    guard (ramp.change * ramp.change).max() >= 1, perPixel > 0 else { return nil }
    self.init(ramp: ramp, line: across / perPixel)
  }
}
