import Geometry
import PortableMath

/// A layer's or a group's transform and opacity.
struct Placement: Sendable {
  let anchor: Track<Point>
  let scale: Track<Point>
  let rotation: Track<Double>
  let opacity: Track<Double>
  private let joined: Track<Point>
  private let split: [Track<Double>]
  /// The amount and the axis, if there is any.
  private let skew: [Track<Double>]
  /// The turns about x and y, and the orientation.
  private let tilt: (x: Track<Double>, y: Track<Double>, orientation: Track<SIMD3<Double>>)?
  private let followsPath: Bool
  private var fixed: Affine?
  /// If it follows its path: when each move starts, and the latest end of any until then.
  private var moveStarts: [Double] = []
  private var moveEnds: [Double] = []

  /// - Parameter followsPath: Whether it turns to face the way that it moves.
  init(_ element: Element?, followsPath: Bool = false, isIn3D: Bool = false) {
    let position = element?["p"]
    if let position, position.flag("s") {
      (joined, split) = (Track(.zero), [position.number(track: "x"), position.number(track: "y")])
    } else {
      (joined, split) = (element?.point(track: "p") ?? Track(.zero), [])
    }
    anchor = element?.point(track: "a") ?? Track(.zero)
    scale = element?.point(track: "s", or: Point(100, 100)) ?? Track(Point(100, 100))
    rotation = element.map { $0.number(track: $0["r"] == nil ? "rz" : "r") } ?? Track(0)
    opacity = element?.number(track: "o", or: 100) ?? Track(100)
    skew =
      element.map { [$0.number(track: "sk"), $0.number(track: "sa")] }.flatMap {
        $0[0].values == [0] ? nil : $0
      } ?? []
    self.followsPath = followsPath
    if let element, isIn3D {
      let orientation = element.track("or", or: .zero) {
        $0.numbers().map { SIMD3(($0 + [0, 0, 0]).prefix(3)) }
      }
      tilt = (element.number(track: "rx"), element.number(track: "ry"), orientation)
    } else {
      tilt = nil
    }
    if followsPath {
      var moves = joined.spans.filter { $0.to != nil }.map { ($0.start, $0.end) }
      moves += split.flatMap(\.spans).filter { $0.to != nil }.map { ($0.start, $0.end) }
      for (start, end) in moves.sorted(by: { $0.0 < $1.0 }) {
        let latest = max(end, moveEnds.last ?? end)
        moveStarts.append(start)
        moveEnds.append(latest)
      }
    }
    let numbers = split + skew + [rotation] + (tilt.map { [$0.x, $0.y] } ?? [])
    if [anchor, scale, joined].allSatisfy(\.isStill), numbers.allSatisfy(\.isStill),
      tilt?.orientation.isStill != false
    {
      fixed = map(at: 0)
    }
  }

  var isStill: Bool { fixed != nil && opacity.isStill }

  /// Whether it leaves the plane of the picture.
  var isTilted: Bool {
    tilt.map {
      $0.x.values != [0] || $0.y.values != [0]
        || $0.orientation.values.contains { $0.x != 0 || $0.y != 0 }
    } ?? false
  }

  func position(at frame: Double) -> Point {
    split.isEmpty ? joined[frame] : Point(split[0][frame], split[1][frame])
  }

  func map(at frame: Double) -> Affine {
    if let fixed { return fixed }
    var map = Affine(scale: scale[frame] * 0.01)
    if !skew.isEmpty {
      map = map.then(Affine(skew: skew[0][frame].radians, axis: skew[1][frame].radians))
    }
    map = map.then(
      Affine(rotation: rotation[frame].radians + (followsPath ? heading(at: frame) : 0)))
    if let tilt {
      // After Effects turns about z, y and x in that order, and then by the orientation likewise.
      let orientation = tilt.orientation[frame]
      let turns = [
        SIMD3(0, tilt.y[frame], 0), SIMD3(tilt.x[frame], 0, 0), SIMD3(0, 0, orientation.z),
        SIMD3(0, orientation.y, 0),
        SIMD3(orientation.x, 0, 0),
      ]
      map =
        turns.reduce(Matrix3D(map)) { $0.then(Matrix3D(rotation: $1 * (Double.pi / 180))) }
        .flattened.affine
    }
    return map.pivoting(on: anchor[frame], placedAt: position(at: frame))
  }

  /// At rest, it faces the way that it last went, or will first go.
  private func heading(at frame: Double) -> Double {
    guard let first = moveStarts.first else { return 0 }
    let index = moveStarts.lastIndex(notAbove: frame, in: moveStarts.indices)
    let latest = first <= frame ? moveEnds[index] : first
    let time = max(min(frame, latest - 0.01), first + 0.01)
    return (position(at: time + 0.01) - position(at: time - 0.01)).angle
  }
}

extension Affine {
  /// Leans what is at right angles to the axis, which is level at 0.
  init(skew: Double, axis: Double) {
    let (sine, cosine) = Math.sinCos(skew)
    self = Affine(rotation: axis).then(Affine(xAxis: Point(1, 0), yAxis: Point(-sine / cosine, 1)))
      .then(Affine(rotation: -axis))
  }
}
