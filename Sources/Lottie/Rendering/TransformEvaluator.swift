import Geometry
import PortableMath

/// Gives the matrix and the opacity of a layer or a group at any frame.
struct TransformEvaluator: Sendable {
  let model: LottieTransform
  /// Only a layer that faces the way that it moves has this.
  private let movements: MovementTimes?
  private var staticMatrix: Affine?

  init(_ model: LottieTransform, autoOrients: Bool = false) {
    self.model = model
    movements = autoOrients ? MovementTimes(of: model.position) : nil
    if model.hasStaticMatrix { staticMatrix = matrix(at: 0) }
  }

  var isStatic: Bool { staticMatrix != nil && model.opacity.isStatic }

  func opacity(at frame: Double) -> Double { model.opacity[frame].fraction }

  func matrix(at frame: Double) -> Affine {
    if let staticMatrix { return staticMatrix }
    var matrix = Affine(scale: model.scale[frame] * 0.01)
    if !model.skew.isAlwaysZero {
      matrix = matrix.then(
        Affine(skew: model.skew[frame].radians, axis: model.skewAxis[frame].radians))
    }
    matrix = matrix.then(Affine(rotation: model.rotation[frame].radians + heading(at: frame)))
    if let rotation = model.rotation3D {
      // After Effects turns about z, y and x in that order, and then by the orientation likewise.
      let orientation = rotation.orientation[frame]
      let turns = [
        SIMD3(0, rotation.y[frame], 0), SIMD3(rotation.x[frame], 0, 0),
        SIMD3(0, 0, orientation.z), SIMD3(0, orientation.y, 0), SIMD3(orientation.x, 0, 0),
      ]
      matrix =
        turns.reduce(Matrix3D(matrix)) { $0.then(Matrix3D(rotation: $1 * (Double.pi / 180))) }
        .flattened.affine
    }
    return matrix.pivoting(on: model.anchorPoint[frame], placedAt: model.position[frame])
  }

  /// The direction of the movement, by a central difference. At rest, a layer faces the way that it last
  /// went, or will first go.
  private func heading(at frame: Double) -> Double {
    guard let movements, let firstStart = movements.starts.first else { return 0 }
    let step = 0.01
    let index = movements.starts.lastIndex(notAbove: frame, in: movements.starts.indices)
    let latestEnd = firstStart <= frame ? movements.latestEnds[index] : firstStart
    let time = max(min(frame, latestEnd - step), firstStart + step)
    return (model.position[time + step] - model.position[time - step]).angle
  }
}

/// The frames during which a position changes.
private struct MovementTimes {
  /// When each movement starts, in rising order.
  var starts: [Double] = []
  /// For each, the latest end of it and of all before it. Those of a split position can overlap.
  var latestEnds: [Double] = []

  init(of position: LottiePosition) {
    func intervals<Value>(of property: LottieProperty<Value>) -> [(start: Double, end: Double)] {
      zip(property.keyframes, property.keyframes.dropFirst())
        .filter { $0.0.endValue != nil }.map { ($0.frame, $1.frame) }
    }
    let all =
      switch position {
      case .combined(let point): intervals(of: point)
      case .split(let x, let y): intervals(of: x) + intervals(of: y)
      }
    for (start, end) in all.sorted(by: { $0.start < $1.start }) {
      starts.append(start)
      latestEnds.append(max(end, latestEnds.last ?? end))
    }
  }
}

extension LottiePosition {
  subscript(frame: Double) -> Point {
    switch self {
    case .combined(let point): point[frame]
    case .split(let x, let y): Point(x[frame], y[frame])
    }
  }

  fileprivate var isStatic: Bool {
    switch self {
    case .combined(let point): point.isStatic
    case .split(let x, let y): x.isStatic && y.isStatic
    }
  }
}

extension LottieTransform {
  var hasStaticMatrix: Bool {
    anchorPoint.isStatic && position.isStatic && scale.isStatic && rotation.isStatic
      && (skew.isAlwaysZero || (skew.isStatic && skewAxis.isStatic))
      && rotation3D.map { $0.x.isStatic && $0.y.isStatic && $0.orientation.isStatic } != false
  }
}

extension Affine {
  /// Leans whatever is at right angles to the axis, which is horizontal at 0.
  init(skew: Double, axis: Double) {
    let (sine, cosine) = Math.sinCos(skew)
    self = Affine(rotation: axis).then(Affine(xAxis: Point(1, 0), yAxis: Point(-sine / cosine, 1)))
      .then(Affine(rotation: -axis))
  }
}
