import Drawing
import Geometry
import PortableMath
import Timing

/// Animatable properties.
extension Element {
  func number(track key: String, or standard: Double = 0) -> Track<Double> {
    track(key, or: standard) { $0.number() }
  }

  func color(track key: String) -> Track<Color> { track(key, or: .black) { $0.color() } }

  func point(track key: String, or standard: Point = .zero) -> Track<Point> {
    track(key, or: standard, route: Self.route) { $0.point() }
  }

  /// - Parameter isClosed: Old files say this beside the path, and not in it.
  func path(track key: String, isClosed: Bool) -> Track<Path> {
    track(key, or: Path()) { $0.path(isClosed: isClosed) }
  }

  func track<Value>(
    _ key: String, or standard: Value,
    route: (Element, Value, Value) -> (@Sendable (Double) -> Value)? = { _, _, _ in nil },
    read: (Element) -> Value?
  ) -> Track<Value> {
    guard let value = property(key), afford(Cost.property) else { return Track(standard) }
    guard let keyframes = value.keyframes else { return Track(read(value) ?? standard) }
    guard afford(Cost.keyframe * keyframes.count) else { return Track(standard) }

    var spans: [Track<Value>.Span] = []
    var (time, held) = (-Double.infinity, Value?.none)
    let starts = keyframes.map { $0["s"].flatMap(read) }
    for (index, keyframe) in keyframes.enumerated() {
      time = max(time, keyframe.frame("t") ?? 0)
      // In the old form, each keyframe has its own end value, and the last has only a time.
      guard let from = starts[index] ?? held else { continue }
      guard starts[index] != nil || keyframe.afford(from.cost) else { return Track(standard) }
      held = from
      guard index + 1 < keyframes.count else { break }
      let to = keyframe["e"].flatMap(read) ?? starts[index + 1] ?? from
      var span = Track<Value>.Span(
        start: time, end: max(time, keyframes[index + 1].frame("t") ?? 0), from: from)
      if !keyframe.flag("h") {
        span.route = route(keyframe, from, to)
        if to != from || span.route != nil { (span.to, span.curves) = (to, keyframe.curves()) }
        held = to
      }
      spans.append(span)
    }
    return Track(
      spans: spans, last: held ?? value.fail(#"no keyframe here has a value in "s""#) ?? standard)
  }

  /// A property's constant or its list of keyframes, from its slot if it has one.
  func property(_ key: String) -> Element? {
    guard let own = self[key] else { return nil }
    let property = own.slot?.decoded ?? own
    guard property.isObject else { return property }
    if let expression = property["x"], expression.text != nil {
      expression.warn("expressions are not run, so the keyframes are drawn as they are")
    }
    return property["k"].map {
      $0.child($0.json, key: property.source === source ? key : property.key)
    }
      ?? (property["v"] != nil || property["t"] != nil
        ? property : own["sid"] == nil || own.slot != nil ? property.require("k") : nil)
  }

  /// What takes this object's place.
  var slot: Element? {
    guard let name = self["sid"], let id = name.text else { return nil }
    if reader.slots[id] == nil, self["k"] == nil, self["p"] == nil {
      name.warn("the slot \(id.quoted) has no value")
    }
    guard let value = reader.slots[id] else { return nil }
    // It is read afresh for each use.
    return afford((reader.givenSizes[id] ?? value.json.range.count) / 4) ? value : nil
  }

  var keyframes: [Element]? {
    guard case .array(let items) = json.content, items.first?["t"] != nil else { return nil }
    return elements
  }

  private func curves() -> [CubicBezier] {
    guard let leaving = self["o"], let arriving = self["i"], leaving.isObject, arriving.isObject
    else { return [] }
    let controls = [leaving["x"], leaving["y"], arriving["x"], arriving["y"]].compactMap {
      $0?.numbers()
    }
    guard controls.count == 4, !controls.contains([]) else { return [] }
    let curves = (0..<min(3, controls.map(\.count).max() ?? 1)).compactMap { lane in
      let own = controls.map { $0[min(lane, $0.count - 1)] }
      return CubicBezier(own[0].clamped(to: 0...1), own[1], own[2].clamped(to: 0...1), own[3])
    }
    return curves.allSatisfy { $0 == curves[0] } ? Array(curves.prefix(1)) : curves
  }

  private static func route(_ keyframe: Element, from: Point, to: Point) -> (
    @Sendable (Double) -> Point
  )? {
    let (leaving, arriving) = (keyframe["to"]?.point() ?? .zero, keyframe["ti"]?.point() ?? .zero)
    // Handles that lie along the way leave it straight, and then an easing can overshoot its ends.
    let way = to - from
    func isAlong(_ handle: Point) -> Bool {
      handle.length < 1e-3
        || (abs(handle.cross(way)) < 0.01 * way.length
          && (0...way.dot(way)).contains(handle.dot(way)))
    }
    guard !isAlong(leaving) || !isAlong(-arriving) else { return nil }
    guard keyframe.afford(Cost.route) else { return nil }
    var path = Path()
    path.addSubpath([Segment(from, from + leaving, to + arriving, to)], closed: false)
    let measure = PathMeasure(path)
    return { share in
      let inside = share.clamped(to: 0...1)
      let (point, direction) = measure.pose(at: inside * measure.length)
      return point + direction * ((share - inside) * measure.length)
    }
  }

  private func path(isClosed: Bool) -> Path? {
    guard let shape = isObject ? self : elements?.first else {
      return elements == nil ? expected("a path") : Path()
    }
    guard let vertices = shape.require("v")?.points() else { return nil }
    let (arriving, leaving) = (shape["i"]?.points() ?? [], shape["o"]?.points() ?? [])
    return Path(
      through: vertices.enumerated().map { index, point in
        Vertex(
          point, arriving: index < arriving.count ? arriving[index] : .zero,
          leaving: index < leaving.count ? leaving[index] : .zero)
      }, closed: shape["c"] == nil ? isClosed : shape.flag("c"))
  }

  private func points() -> [Point]? {
    guard let items = json.elements else { return expected("a list of points") }
    return afford(Cost.point * items.count)
      ? items.map { child($0, key: key).point() ?? .zero } : nil
  }
}
