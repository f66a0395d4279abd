import Drawing
import Geometry
import PortableMath

/// A gradient layer's properties. Its points are in the unit square of its bounds.
struct GradientStyle {
  var kind = Gradient.Kind.axial
  var colors: [Color] = []
  var locations = Locations(values: [])
  var start = Point(0.5, 0)
  var end = Point(0.5, 1)

  /// None means evenly spaced.
  struct Locations: Sendable {
    var values: [Double]
  }

  func paint(in rect: Rect) -> Paint? {
    guard let last = colors.last, !rect.isEmpty else { return nil }
    let reach = end - start
    let fromStart: Affine
    switch kind {
    case .axial:
      guard reach != .zero else { return .color(last) }
      fromStart = Affine(unturning: reach * (1 / reach.dot(reach)))
    case .radial:
      guard reach.x != 0, reach.y != 0 else { return nil }
      fromStart = Affine(scale: Point(1, 1) / reach)
    case .conic:
      fromStart = Affine(unturning: reach.normalized ?? Point(1, 0))
    }
    let toUnit = Affine(scale: Point(1, 1) / rect.size).pivoting(on: rect.origin, placedAt: -start)
    return .gradient(Gradient(kind, stops: stops, map: toUnit.then(fromStart)))
  }

  private var stops: [Gradient.Stop] {
    let places = locations.values.isEmpty ? [0, 1] : locations.values
    let count = StopList.commonCount(colors.count, places.count)
    var reached = -Double.infinity
    return zip(StopList.resampled(colors, to: count), StopList.resampled(places, to: count)).map {
      reached = max(reached, $1)
      return Gradient.Stop($0, at: reached)
    }
  }
}

/// A gradient's colours or its locations, seen as a line through its entries. Entries can be added
/// along that line without changing the picture, which lets lists of any lengths be paired.
enum StopList {
  /// The shortest list that has all the entries of both, within reason.
  static func commonCount(_ a: Int, _ b: Int) -> Int {
    let (few, many) = (max(1, min(a, b) - 1), max(1, max(a, b) - 1))
    let steps = stride(from: many, through: max(many, 4096), by: many)
    return (steps.first { $0.isMultiple(of: few) } ?? max(many, 4096)) + 1
  }

  static func resampled(_ colors: [Color], to count: Int) -> [Color] {
    resampled(colors, to: count) { Color(channels: $0.channels + ($1.channels - $0.channels) * $2) }
  }

  static func resampled(_ places: [Double], to count: Int) -> [Double] {
    resampled(places, to: count) { $0.lerp(to: $1, by: $2) }
  }

  private static func resampled<Entry>(
    _ entries: [Entry], to count: Int, mix: (Entry, Entry, Double) -> Entry
  ) -> [Entry] {
    guard entries.count != count else { return entries }
    return (0..<count).map {
      let (index, rest) = ($0 * (entries.count - 1)).quotientAndRemainder(dividingBy: count - 1)
      return rest == 0
        ? entries[index] : mix(entries[index], entries[index + 1], Double(rest) / Double(count - 1))
    }
  }
}

extension Affine {
  /// Measures x along `axis` and y across it, both times its length.
  fileprivate init(unturning axis: Point) {
    self.init(xAxis: Point(axis.x, -axis.y), yAxis: Point(axis.y, axis.x))
  }
}
