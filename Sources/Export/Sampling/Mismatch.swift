import Geometry

/// An estimate of how wrong the picture would be between two samples, if everything were taken to change steadily there.
///
/// A third sample, before the two or between them, tells how fast each number changes at the start. The mismatch is what differs at the end
/// from going on at that speed, and whatever has come or gone.
struct Mismatch {
  /// The sum of the squared errors of the output's pixels, where black for white counts 1.
  private(set) var area = 0.0
  /// The name of the layer with the largest single part of that.
  private(set) var worstLayer: String?
  private var largestPart = 0.0

  private let canvas: Bounds
  private let ignoredLayers: Set<String?>
  /// The time from the start to the end, over that from the start to the guide.
  private let timeRatio: Double

  /// What a snapshot takes over from its ancestors.
  private struct InheritedState {
    var toCanvas = Affine.identity
    var opacity = 1.0
    var layerName: String?

    func entering(_ snapshot: ItemSnapshot, opacity own: Double) -> InheritedState {
      InheritedState(
        toCanvas: snapshot.transform.then(toCanvas), opacity: opacity * own,
        layerName: snapshot.name ?? layerName)
    }
  }

  init(
    from start: Sampler.Sample, to end: Sampler.Sample, guide: Sampler.Sample,
    ignoring ignoredLayers: Set<String?>
  ) {
    canvas = start.canvas.bounds
    self.ignoredLayers = ignoredLayers
    timeRatio = guide.time == start.time ? 0 : (end.time - start.time) / (guide.time - start.time)
    compare(start.canvas, end.canvas, guide: guide.canvas, in: InheritedState())
  }

  private mutating func compare(
    _ start: ItemSnapshot, _ end: ItemSnapshot, guide: ItemSnapshot, in outer: InheritedState
  ) {
    if start.source != nil, start.source == end.source { return }
    let inner = outer.entering(end, opacity: max(start.opacity, end.opacity))
    let size = visibleSize(of: start.bounds.union(end.bounds), in: inner)

    var distance = 0.0
    if start.transform != end.transform, !end.bounds.isEmpty {
      let drift = errors(start.transform.numbers, end.transform.numbers, guide.transform.numbers)
      let moved = Affine(numbers: drift).apply(to: end.bounds)
      distance = max(moved.low.length, moved.high.length) * outer.toCanvas.largestScale
    }
    var level = abs(error(start.opacity, end.opacity, guide.opacity))
    for index in 0..<min(start.values.count, end.values.count, guide.values.count) {
      let (channel, numbers) = start.values[index]
      guard numbers != end.values[index].numbers else { continue }
      let all = errors(numbers, end.values[index].numbers, guide.values[index].numbers)
      let largest = all.reduce(0) { max($0, abs($1)) }
      switch channel {
      case .opacity, .color, .stops, .focus: level = max(level, largest * end.opacity)
      case .trim: distance = max(distance, largest * size.length)
      case .box, .radius, .path, .gradientLine, .lineWidth, .dashes, .dashPhase, .sigma:
        distance = max(distance, largest * inner.toCanvas.largestScale)
      }
    }
    // An edge that is off by less than a pixel gives its pixels only that share of the error.
    let swept = min(min(distance, distance * distance) * (size.x + size.y), size.x * size.y)
    add(swept, level: inner.opacity, in: inner)
    add(size.x * size.y, level: level * outer.opacity, in: inner)
    compare(start.children(), end.children(), guides: guide.children(), in: inner)
  }

  private mutating func compare(
    _ starts: [ItemSnapshot], _ ends: [ItemSnapshot], guides: [ItemSnapshot],
    in outer: InheritedState
  ) {
    if starts.isEmpty, ends.isEmpty { return }
    let endPlaces = starts.places(among: ends)
    let guidePlaces = starts.places(among: guides)
    for (index, start) in starts.enumerated() {
      guard let place = endPlaces[index] else {
        addWhole(start, in: outer)
        continue
      }
      compare(start, ends[place], guide: guidePlaces[index].map { guides[$0] } ?? start, in: outer)
    }
    guard endPlaces.count(where: { $0 != nil }) < ends.count else { return }
    let paired = Set(endPlaces)
    for index in ends.indices where !paired.contains(index) { addWhole(ends[index], in: outer) }
  }

  /// How far a number ends from where its speed at the start would take it.
  private func error(_ start: Double, _ end: Double, _ guide: Double) -> Double {
    end - start - (guide - start) * timeRatio
  }

  private func errors(_ start: [Double], _ end: [Double], _ guide: [Double]) -> [Double] {
    (0..<min(start.count, end.count, guide.count)).map { error(start[$0], end[$0], guide[$0]) }
  }

  /// For something that comes or goes.
  private mutating func addWhole(_ snapshot: ItemSnapshot, in outer: InheritedState) {
    let inner = outer.entering(snapshot, opacity: snapshot.opacity)
    let size = visibleSize(of: snapshot.bounds, in: inner)
    add(size.x * size.y, level: inner.opacity, in: inner)
  }

  private mutating func add(_ pixels: Double, level: Double, in state: InheritedState) {
    let part = pixels * level * level
    guard part > 0, !ignoredLayers.contains(state.layerName) else { return }
    area += part
    if part > largestPart {
      largestPart = part
      worstLayer = state.layerName
    }
  }

  private func visibleSize(of bounds: Bounds, in state: InheritedState) -> Point {
    let visible = state.toCanvas.apply(to: bounds).intersection(canvas)
    return bounds.isEmpty || visible.isEmpty ? .zero : visible.rect.size
  }
}

extension [ItemSnapshot] {
  /// For each, the index of the same thing in the list of another time. One that has changed its place in the order has none. An image counts
  /// as the same in any colours.
  fileprivate func places(among others: [ItemSnapshot]) -> [Int?] {
    func identity(of snapshot: ItemSnapshot) -> ItemSnapshot.Identity {
      var identity = snapshot.identity
      if case .image(let image) = snapshot.kind {
        identity.kind = .image(image.firstColoring ?? image)
      }
      return identity
    }
    if count == others.count, indices.allSatisfy({ self[$0].identity == others[$0].identity }) {
      return indices.map { $0 }
    }
    let own = map(identity)
    let theirs = others.map(identity)
    let places = Dictionary(grouping: theirs.indices) { theirs[$0] }
    var next = 0
    return own.map { identity in
      guard let place = places[identity]?.first(where: { $0 >= next }) else { return nil }
      next = place + 1
      return place
    }
  }
}
