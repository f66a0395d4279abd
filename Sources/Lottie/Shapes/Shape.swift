import Geometry
import PortableMath

/// A source of outlines. Where each starts and which way it runs are as the specification says, since
/// trims and dashes show it.
struct Shape: Sendable {
  private enum Form {
    case path(Track<Path>)
    case rectangle(center: Track<Point>, size: Track<Point>, radius: Track<Double>)
    case ellipse(center: Track<Point>, size: Track<Point>)
    /// The outer radius and roundness, and for a star then the inner ones.
    case polystar(
      center: Track<Point>, count: Track<Double>, rotation: Track<Double>, tips: [Track<Double>])
  }

  private var form: Form
  private var isReversed: Bool

  /// A quarter circle's handles, as a share of its radius.
  static var handle: Double { 0.551_915_024_493_510_6 }

  /// Nil if the type is not a shape's.
  init?(_ element: Element, type: String) {
    isReversed = type != "sh" && element["d"]?.text == "3"
    var (points, numbers) = ([Track<Point>](), [Track<Double>]())
    switch type {
    case "sh":
      form = .path(element.path(track: "ks", isClosed: element.flag("closed")))
      return
    case "rc":
      (points, numbers) = (
        [element.point(track: "p"), element.point(track: "s")], [element.number(track: "r")]
      )
      form = .rectangle(center: points[0], size: points[1], radius: numbers[0])
    case "el":
      points = [element.point(track: "p"), element.point(track: "s")]
      form = .ellipse(center: points[0], size: points[1])
    case "sr":
      points = [element.point(track: "p")]
      numbers = (["pt", "r", "or", "os"] + (element.integer("sy") == 2 ? [] : ["ir", "is"])).map {
        element.number(track: $0)
      }
      form = .polystar(
        center: points[0], count: numbers[0], rotation: numbers[1], tips: Array(numbers[2...]))
      if numbers[0].values.contains(where: { $0 > 10_000 }) {
        element["pt"]?.report("a star may have at most 10,000 points")
      }
    default: return nil
    }
    if points.allSatisfy(\.isStill), numbers.allSatisfy(\.isStill) {
      (form, isReversed) = (.path(Track(path(at: 0))), false)
    }
  }

  var isStill: Bool {
    if case .path(let track) = form { track.isStill } else { false }
  }

  /// How many plain shapes it costs as much as.
  var weight: Double {
    switch form {
    case .path(let track): track.weight
    case .polystar(_, let count, _, _): (count.extremes.max() ?? 0).clamped(to: 8...10_000) / 8
    case .rectangle, .ellipse: 1
    }
  }

  /// About how long it is at its longest.
  var length: Double {
    switch form {
    case .path(let track): return track.greatestLength
    case .rectangle(_, let size, _), .ellipse(_, let size):
      return 3 * (size.extremes.map(\.length).max() ?? 0)
    case .polystar(_, let count, _, let tips):
      let radius: Double = tips[0].extremes.map(\.magnitude).max() ?? 0
      let points: Double = count.extremes.max() ?? 0
      return radius * (tips.count > 2 ? 2 * max(3, points) : 2 * Double.pi)
    }
  }

  func path(at frame: Double) -> Path {
    let vertices: [Vertex]
    switch form {
    case .path(let track): return track[frame]
    case .rectangle(let center, let size, let radius):
      vertices = Self.rectangle(
        around: center[frame], half: size[frame] * 0.5, radius: radius[frame])
    case .ellipse(let center, let size):
      let (center, radii) = (center[frame], size[frame] * 0.5)
      vertices = [Point(0, -1), Point(1, 0), Point(0, 1), Point(-1, 0)].map {
        let handle = $0.perpendicular * radii * Self.handle
        return Vertex(center + $0 * radii, arriving: -handle, leaving: handle)
      }
    case .polystar(let center, let count, let rotation, let tips):
      let (center, points) = (center[frame], count[frame].rounded().clamped(to: 0...10_000))
      let (kinds, start) = (tips.count / 2, rotation[frame].radians - .pi / 2)
      vertices = (0..<Int(points) * kinds).map { index in
        let (radius, roundness) = (
          tips[index % kinds * 2][frame], tips[index % kinds * 2 + 1][frame]
        )
        let spoke =
          Point(angle: start + 2 * .pi * Double(index) / (points * Double(kinds))) * radius
        let handle = spoke.perpendicular * (.pi / (2 * points) * roundness / 100)
        return Vertex(center + spoke, arriving: -handle, leaving: handle)
      }
    }
    let path = Path(through: vertices, closed: true)
    return isReversed ? path.reversed : path
  }

  private static func rectangle(around center: Point, half: Point, radius: Double) -> [Vertex] {
    let corners = [Point(1, -1), Point(1, 1), Point(-1, 1), Point(-1, -1)].map {
      center + $0 * Point(abs(half.x), abs(half.y))
    }
    let radius = min(radius, abs(half.x), abs(half.y))
    guard radius > 0 else { return corners.map { Vertex($0) } }
    return zip(0..<4, [Point(0, 1), Point(-1, 0), Point(0, -1), Point(1, 0)]).flatMap {
      index, way in
      [
        Vertex(corners[index] + way * radius, arriving: way * (-radius * handle)),
        Vertex(corners[(index + 1) % 4] - way * radius, leaving: way * (radius * handle)),
      ]
    }
  }
}
