import Drawing
import Geometry
import PortableMath

struct GradientTrack: Sendable {
  private let kind: Gradient.Kind
  /// A location and three channels for each colour, and then a location and an alpha for each opacity.
  private let table: Track<[Double]>
  private let colorCount: Int
  private let start: Track<Point>
  private let end: Track<Point>
  /// Where a radial one's first colour lies: per cent of the radius, and degrees from the axis.
  private let highlight: Track<Double>
  private let highlightAngle: Track<Double>

  init(_ element: Element) {
    kind = element.choice("t", among: [.axial, .radial, .conic]) ?? .axial
    var stops = element.require("g")
    if let slot = stops?.slot?.decoded, slot["p"] != nil { stops = slot }
    let key = stops?.slot == nil ? "k" : "g"
    table = (key == "g" ? element : stops)?.track(key, or: []) { $0.numbers() } ?? Track([])
    colorCount = max(0, stops?.integer("p") ?? table.last.count / 4)
    if let stops,
      table.values.contains(where: { [colorCount] in colorCount == 0 || $0.count / 4 < colorCount })
    {
      stops.report(#"a gradient needs four numbers for each of its "p" colours, and at least one"#)
    }
    // Spare numbers would be read as opacities.
    if key == "g", let slot = stops?.slot, slot.source !== element.source,
      case let own = stops?["k"]?["k"]?.elements?.count, table.last.count > 4 * colorCount,
      table.last.count != own, slot.decoded.elements != nil
    {
      slot.report(
        #"the gradient has \#(colorCount) colours; for another count, write {"p": count, "k": {"k": [...]}}"#
      )
    }
    (start, end) = (element.point(track: "s"), element.point(track: "e"))
    (highlight, highlightAngle) = (element.number(track: "h"), element.number(track: "a"))
  }

  var isStill: Bool {
    table.isStill && start.isStill && end.isStill && highlight.isStill && highlightAngle.isStill
  }

  /// How many plain shapes its stops cost as much as.
  var weight: Double { Double((table.values.map(\.count).max() ?? 0) / 64) }

  func paint(at frame: Double, alpha: Double) -> Paint {
    let stops = stops(in: table[frame], alpha: alpha)
    let (origin, axis) = (start[frame], end[frame] - start[frame])
    guard let last = stops.last else { return .color(.clear) }
    let turned =
      kind == .axial ? axis : axis.rotated(by: Point(angle: highlightAngle[frame].radians))
    let lean = kind == .radial ? (highlight[frame] / 100).clamped(to: -0.99...0.99) : 0

    // With the focus at the origin and the circle's middle at -lean on the x axis, a point is at
    // lean·u + √(u² + v²) once its coordinates are divided by 1 - lean² and by the root of that.
    let squeeze = 1 - lean * lean
    let basis = Affine(
      xAxis: turned * squeeze, yAxis: turned.perpendicular * squeeze.squareRoot(),
      translation: origin + turned * lean)
    guard let map = Projection(basis).inverse?.affine else { return .color(last.color) }
    return .gradient(Gradient(kind, stops: stops, map: map, lean: lean))
  }

  /// Colours and opacities have stops of their own, so there is one wherever either has.
  private func stops(in table: [Double], alpha: Double) -> [Gradient.Stop] {
    typealias Ramp = [(place: Double, value: SIMD3<Double>)]
    func ramp(_ numbers: ArraySlice<Double>, width: Int) -> Ramp {
      var ramp: Ramp = []
      for start in stride(from: numbers.startIndex, through: numbers.endIndex - width, by: width) {
        let values = numbers[start...].prefix(width).dropFirst()
        let value: SIMD3<Double> = width == 4 ? SIMD3(values) : SIMD3(repeating: numbers[start + 1])
        ramp.append((numbers[start], value))
      }
      return ramp.sorted { $0.place < $1.place }
    }
    /// Where the stop before `next` and that one blend.
    func value(_ ramp: Ramp, before next: Int, at place: Double) -> SIMD3<Double> {
      guard next > 0, next < ramp.count else {
        return ramp.isEmpty ? .one : ramp[min(next, ramp.count - 1)].value
      }
      let (a, b) = (ramp[next - 1], ramp[next])
      return a.place < b.place
        ? a.value + (b.value - a.value) * ((place - a.place) / (b.place - a.place)) : b.value
    }
    let (colors, opacities) = (
      ramp(table.prefix(4 * colorCount), width: 4), ramp(table.dropFirst(4 * colorCount), width: 2)
    )
    var (stops, i, j) = ([Gradient.Stop](), 0, 0)
    while i < colors.count || j < opacities.count {
      let places = (
        color: i < colors.count ? colors[i].place : .infinity,
        opacity: j < opacities.count ? opacities[j].place : .infinity
      )
      let place = min(places.color, places.opacity)
      let channels = SIMD4(
        value(colors, before: i, at: place), value(opacities, before: j, at: place).x * alpha)
      stops.append(Gradient.Stop(Color(channels: channels), at: place))
      if !(places.color > place) { i += 1 }
      if !(places.opacity > place) { j += 1 }
    }
    return stops
  }
}
