import Drawing
import Geometry
import PortableMath

/// A gradient layer's properties, or a shape's gradient. Its points are in the unit square of what it fills.
package struct GradientStyle: Equatable, Sendable {
  var kind = Gradient.Kind.axial
  var colors: [Color] = []
  var locations = Locations(values: [])
  var start = Point(0.5, 0)
  var end = Point(0.5, 1)

  /// None means evenly spaced.
  struct Locations: Equatable, Sendable {
    var values: [Double]
  }

  package var isEmpty: Bool { colors.isEmpty }

  /// Each of its parts, by the name of its key.
  package var parts: [(name: String, value: Value)] {
    ValueKind.gradient.parts.map { ($0.name, $0.read(value)) }
  }

  var withoutColors: GradientStyle {
    GradientStyle(kind: kind, locations: locations, start: start, end: end)
  }

  /// The gradient whose every part is made from this one's and another's. Nil if any cannot be.
  func combined(with other: GradientStyle, _ combine: (Value, Value) -> Value?) -> Value? {
    var result = value
    for part in ValueKind.gradient.parts {
      guard let combined = combine(part.read(value), part.read(other.value)) else { return nil }
      result = part.replace(combined, result)
    }
    return result
  }

  func paint(in rect: Rect) -> Paint? {
    guard let last = colors.last, !rect.isEmpty else { return nil }
    let axis = end - start
    let fromStart: Affine
    switch kind {
    case .axial:
      guard axis != .zero else { return .color(last) }
      fromStart = Affine(measuringAlong: axis * (1 / axis.dot(axis)))
    case .radial:
      guard axis.x != 0, axis.y != 0 else { return nil }
      fromStart = Affine(scale: Point(1, 1) / axis)
    case .conic:
      fromStart = Affine(measuringAlong: axis.normalized ?? Point(1, 0))
    }
    let toUnit = Affine(scale: Point(1, 1) / rect.size).pivoting(on: rect.origin, placedAt: -start)
    return .gradient(Gradient(kind, stops: stops, map: toUnit.then(fromStart)))
  }

  private var stops: [Gradient.Stop] {
    let locations = self.locations.values.isEmpty ? [0, 1] : locations.values
    let count = StopList.commonCount(colors.count, locations.count)
    var reached = -Double.infinity
    return zip(StopList.resampled(colors, to: count), StopList.resampled(locations, to: count)).map
    {
      reached = max(reached, $1)
      return Gradient.Stop($0, at: reached)
    }
  }
}

/// A gradient's colours or its locations, seen as a line through its entries. Entries can be added
/// along that line without changing the picture, which lets lists of any lengths be paired.
enum StopList {
  /// Lists with no common multiple up to this are resampled to it, which is finer than can be seen.
  private static var mostIntervals: Int { 4096 }

  /// The length of the shortest evenly spaced list that has all the entries of two others.
  static func commonCount(_ a: Int, _ b: Int) -> Int {
    let few = max(1, min(a, b) - 1)
    let many = max(1, max(a, b) - 1)
    let most = max(many, mostIntervals)
    let multiples = stride(from: many, through: most, by: many)
    return (multiples.first { $0.isMultiple(of: few) } ?? most) + 1
  }

  static func resampled(_ colors: [Color], to count: Int) -> [Color] {
    resampled(colors, to: count) { Color(channels: $0.channels + ($1.channels - $0.channels) * $2) }
  }

  static func resampled(_ locations: [Double], to count: Int) -> [Double] {
    resampled(locations, to: count) { $0.lerp(to: $1, by: $2) }
  }

  private static func resampled<Entry>(
    _ entries: [Entry], to count: Int, lerp: (Entry, Entry, Double) -> Entry
  ) -> [Entry] {
    guard entries.count != count else { return entries }
    return (0..<count).map {
      let (index, rest) = ($0 * (entries.count - 1)).quotientAndRemainder(dividingBy: count - 1)
      return rest == 0
        ? entries[index]
        : lerp(entries[index], entries[index + 1], Double(rest) / Double(count - 1))
    }
  }
}

extension Affine {
  /// Measures x along `axis` and y across it, both times its length.
  fileprivate init(measuringAlong axis: Point) {
    self.init(xAxis: Point(axis.x, -axis.y), yAxis: Point(axis.y, axis.x))
  }
}
