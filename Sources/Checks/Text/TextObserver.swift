import Drawing
import Errors
import Geometry

/// What was seen of one text in one frame.
struct TextObservation {
  var time: Double
  let layer: LayerPath
  let string: String
  let bounds: Bounds
  let legibility: Legibility
  /// What hides a part of it, if anything does that is not plainly meant to.
  let obstacle: Obstacle?
  /// A text in front of it, whose letters lie on its own.
  let overlapped: (layer: LayerPath, string: String)?
  /// Whether it is one of several copies that make one picture together.
  let hasCopy: Bool

  enum Obstacle: Equatable {
    /// - Parameters:
    ///   - layer: Nil for the canvas.
    ///   - hidesMore: Whether other texts lie wholly beyond the same edge, as the rows of a list do.
    case edge(layer: LayerPath?, hidesMore: Bool)
    case layerInFront
  }
}

/// Measures the texts of frames. It does so again only where the picture around a text has changed.
struct TextObserver {
  /// In letters' worth of ink: how much an edge may cut off, a layer may cover, and two texts may share.
  private static var mostCut: Double { 0.3 }
  private static var mostCovered: Double { 1 }
  private static var mostShared: Double { 0.1 }
  private static var leastOpacity: Double { 0.03 }

  /// Pixels for each point.
  private let scale: Double
  private var measured: [LayerPath: (picture: DisplayList, legibility: Legibility?)] = [:]
  private var latest: (frame: Frame, observations: [TextObservation])?

  init(scale: Double) {
    self.scale = scale
  }

  /// Texts that lie outside their clips, or that are all but transparent, are left out.
  mutating func observations(in frame: Frame, deadline: Deadline) throws(Failure)
    -> [TextObservation]
  {
    if var known = latest, known.frame.items == frame.items,
      known.frame.background == frame.background
    {
      for index in known.observations.indices { known.observations[index].time = frame.time }
      return known.observations
    }
    let texts = frame.texts
    var placed: [(text: PlacedText, legibility: Legibility)] = []
    for text in texts where text.visibleBounds.hasArea {
      try deadline.check()
      if let legibility = legibility(of: text, in: frame), legibility.opacity > Self.leastOpacity {
        placed.append((text, legibility))
      }
    }
    let bounds = placed.map(\.text.bounds)
    var observations: [TextObservation] = []
    for (index, (text, legibility)) in placed.enumerated() {
      try deadline.check()
      let neighbors = placed.indices.filter {
        $0 != index && bounds[$0].intersection(bounds[index]).hasArea
      }
      let overlapping = neighbors.lazy.filter { $0 > index }.map { placed[$0] }.first {
        !text.isCopy(of: $0.text)
          && sharedInk(of: text, and: $0.text, in: frame)
            > Self.mostShared * min(legibility.inkOfLetter, $0.legibility.inkOfLetter)
      }
      observations.append(
        TextObservation(
          time: frame.time, layer: text.layer, string: text.string, bounds: text.bounds,
          legibility: legibility, obstacle: Self.obstacle(to: text, legibility, among: texts),
          overlapped: overlapping.map { ($0.text.layer, $0.text.string) },
          hasCopy: neighbors.contains { text.isCopy(of: placed[$0].text) }))
    }
    latest = (frame, observations)
    return observations
  }

  private mutating func legibility(of text: PlacedText, in frame: Frame) -> Legibility? {
    let region = text.bounds.intersection(frame.canvas.grown(by: frame.canvas.high))
    let picture = DisplayList(
      background: frame.background.pixel(), items: frame.items(in: region, showing: text) { $0 })
    if let known = measured[text.layer], known.picture == picture { return known.legibility }
    let legibility = Legibility(of: text, in: frame, with: RegionRenderer(of: region, scale: scale))
    measured[text.layer] = (picture, legibility)
    return legibility
  }

  /// In square points.
  private func sharedInk(
    of text: PlacedText, and other: PlacedText, in frame: Frame
  )
    -> Double
  {
    // While one text fades into another, neither gets above a half before the other is under it.
    let plainlyVisible = 0.5
    let region = text.visibleBounds.intersection(other.visibleBounds)
    guard region.hasArea else { return 0 }
    let renderer = RegionRenderer(of: region, scale: scale)
    let both = zip(
      renderer.visibility(of: text, in: frame), renderer.visibility(of: other, in: frame))
    return Double(both.count { min($0, $1) > plainlyVisible }) * renderer.pixelArea
  }

  private static func obstacle(
    to text: PlacedText, _ legibility: Legibility, among all: [PlacedText]
  )
    -> TextObservation.Obstacle?
  {
    guard legibility.hiddenLetters > mostCut else { return nil }
    guard let clip = text.clips.last(where: { !$0.bounds.contains(text.bounds) }) else {
      // A mask often fades a text out, or shows it in two colours.
      let isCovered = legibility.hiddenLetters > mostCovered || legibility.hiddenShare == 1
      return isCovered && !text.isMasked && !legibility.isDimmed ? .layerInFront : nil
    }
    // A card that holds all of its text may peek in from the side.
    guard clip.layer == text.clips.last?.layer else { return nil }
    let crossed = clip.bounds.outsides.filter { $0.intersection(text.bounds).hasArea }
    let hidesMore = all.contains { other in
      other.clips.contains { $0.layer == clip.layer }
        && crossed.contains { $0.contains(other.bounds) }
    }
    return .edge(layer: clip.layer, hidesMore: hidesMore)
  }
}

extension Bounds {
  /// All that lies beyond each of its four edges.
  fileprivate var outsides: [Bounds] {
    let all = Bounds.everywhere
    return [
      Bounds(low: all.low, high: Point(low.x, all.high.y)),
      Bounds(low: all.low, high: Point(all.high.x, low.y)),
      Bounds(low: Point(high.x, all.low.y), high: all.high),
      Bounds(low: Point(all.low.x, high.y), high: all.high),
    ]
  }
}
