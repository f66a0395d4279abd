import Geometry
import PortableMath

/// Gives the transforms and the opacities of a repeater's copies.
final class RepeaterEvaluator: Sendable {
  private let model: ShapeRepeater
  let maxCopies: Double

  init(_ model: ShapeRepeater) {
    self.model = model
    maxCopies = model.copies.maxCount
  }

  var isStatic: Bool {
    model.transform.hasStaticMatrix
      && [model.copies, model.offset, model.startOpacity, model.endOpacity].allSatisfy(\.isStatic)
  }

  /// Only whole copies are drawn. The topmost comes first.
  func copies(at frame: Double) -> [(transform: Affine, opacity: Double)] {
    let roundingSlack = 1e-6
    let count = Int(
      (model.copies.count(at: frame) + roundingSlack).rounded(.down).clamped(to: 0...maxCopies))
    let offset = model.offset[frame]
    let anchor = model.transform.anchorPoint[frame]
    let position = model.transform.position[frame]
    let scale = model.transform.scale[frame] * 0.01
    let rotation = model.transform.rotation[frame].radians
    let startOpacity = model.startOpacity[frame]
    let endOpacity = model.endOpacity[frame]
    let copies = (0..<count).map { index in
      let steps = Double(index) + offset
      let transform = Affine(scale: Point(Self.power(scale.x, steps), Self.power(scale.y, steps)))
        .then(Affine(rotation: rotation * steps))
        .pivoting(on: anchor, placedAt: anchor + position * steps)
      let opacity = startOpacity.lerp(to: endOpacity, by: Double(index) / Double(max(1, count - 1)))
      return (transform, opacity.fraction)
    }
    return model.order == .lastOnTop ? copies.reversed() : copies
  }

  /// A negative base gives the sign that it would for the nearest whole exponent.
  private static func power(_ base: Double, _ exponent: Double) -> Double {
    guard base != 0 else { return exponent == 0 ? 1 : 0 }
    let isOdd = abs(exponent.remainder(dividingBy: 2)) > 0.5
    return Math.pow(abs(base), exponent) * (base < 0 && isOdd ? -1 : 1)
  }
}
