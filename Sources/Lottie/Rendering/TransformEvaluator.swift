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

  /// A 3D layer's is as it is seen from the front, without perspective.
  func matrix(at frame: Double) -> Affine {
    if let staticMatrix { return staticMatrix }
    guard model.depth == nil else { return matrix3D(at: frame).flattened.affine }
    return turnInPlane(at: frame).pivoting(
      on: model.anchorPoint[frame], placedAt: model.position[frame])
  }

  func matrix3D(at frame: Double) -> Matrix3D {
    guard model.depth != nil else { return Matrix3D(matrix(at: frame)) }
    return turn3D(at: frame).pivoting(on: anchorPoint3D(at: frame), placedAt: position3D(at: frame))
  }

  func anchorPoint3D(at frame: Double) -> SIMD3<Double> {
    let point = model.anchorPoint[frame]
    return SIMD3(point.x, point.y, model.depth?.anchorPoint[frame].dropFirst(2).first ?? 0)
  }

  func position3D(at frame: Double) -> SIMD3<Double> {
    let point = model.position[frame]
    let numbers = model.depth?.position[frame] ?? []
    return SIMD3(point.x, point.y, numbers.count == 2 ? 0 : numbers.last ?? 0)
  }

  /// Its scale and all its turns. After Effects turns about z, y and x in that order, and then by the orientation
  /// likewise.
  func turn3D(at frame: Double) -> Matrix3D {
    var matrix = Matrix3D(turnInPlane(at: frame))
    guard let depth = model.depth else { return matrix }
    matrix.z.z = (depth.scale[frame].dropFirst(2).first ?? 100) / 100
    let orientation = depth.orientation[frame] + [0, 0, 0]
    let turns = [
      SIMD3(0, depth.rotationY[frame], 0), SIMD3(depth.rotationX[frame], 0, 0),
      SIMD3(0, 0, orientation[2]), SIMD3(0, orientation[1], 0), SIMD3(orientation[0], 0, 0),
    ]
    return turns.reduce(matrix) { $0.then(Matrix3D(rotation: $1 * (Double.pi / 180))) }
  }

  private func turnInPlane(at frame: Double) -> Affine {
    var matrix = Affine(scale: model.scale[frame] * 0.01)
    if !model.skew.isAlwaysZero {
      matrix = matrix.then(
        Affine(skew: model.skew[frame].radians, axis: model.skewAxis[frame].radians))
    }
    return matrix.then(Affine(rotation: model.rotation[frame].radians + heading(at: frame)))
  }

  /// The direction of the movement, by a central difference. At rest, a layer faces the way that it last
  /// went, or will first go.
  private func heading(at frame: Double) -> Double {
    let step = 0.01
    guard let movements else { return 0 }
    guard let firstStart = movements.starts.first, !model.position.hasExpression else {
      return (model.position[frame + step] - model.position[frame - step]).angle
    }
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

  fileprivate var hasExpression: Bool {
    switch self {
    case .combined(let point): point.inputs?.expression != nil
    case .split(let x, let y): x.inputs?.expression ?? y.inputs?.expression != nil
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
      && depth.map {
        $0.rotationX.isStatic && $0.rotationY.isStatic && $0.orientation.isStatic
          && $0.anchorPoint.isStatic
      } != false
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
