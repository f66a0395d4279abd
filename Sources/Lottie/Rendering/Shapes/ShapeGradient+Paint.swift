import Drawing
import Geometry
import PortableMath

extension ShapeGradient {
  var isStatic: Bool {
    stops.numbers.isStatic && start.isStatic && end.isStatic && highlightLength.isStatic
      && highlightAngle.isStatic
  }

  func paint(at frame: Double, alpha: Double) -> Paint {
    let stops = stops.merged(at: frame, alpha: alpha)
    guard let last = stops.last else { return .color(.clear) }
    let origin = start[frame]
    var axis = end[frame] - origin
    if kind != .axial { axis = axis.rotated(by: Point(angle: highlightAngle[frame].radians)) }
    let limit = kind == .radial ? Gradient.largestFocalOffset : 0
    let lean = (highlightLength[frame] / 100).clamped(to: -limit...limit)
    let basis = Gradient.basis(origin: origin, axis: axis, focalOffset: lean)
    guard let map = Projection(basis).inverse?.affine else { return .color(last.color) }
    return .gradient(Gradient(kind, stops: stops, map: map, focalOffset: lean))
  }
}
