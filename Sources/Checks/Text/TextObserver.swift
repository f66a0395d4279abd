import Drawing
import Errors
import Geometry

/// What was seen of one text in one frame.
struct TextObservation {
  let time: Double
  let layer: LayerPath
  let string: String
  let bounds: Bounds
  let legibility: Legibility
  /// What hides a part of it, if anything does that is not plainly meant to.
  var obstacle: Obstacle?
  /// A text in front of it, whose letters lie on its own.
  var overlapped: (layer: LayerPath, string: String)?
  /// Whether a copy of it lies in front, so that it is only a shadow or an outline.
  var isBehindCopy = false

  enum Obstacle: Equatable {
    case edgeOfCanvas
    case edge(of: LayerPath)
    case layerInFront
  }
}

/// Measures the texts of frames. It does so again only where the picture around a text has changed.
struct TextObserver {
  /// In letters' worth of ink: how much an edge may cut off, a layer may cover, and two texts may share.
  private static var mostCut: Double { 0.3 }
  private static var mostCovered: Double { 1 }
  private static var mostShared: Double { 0.1 }

  /// Pixels for each point.
  private let scale: Double
  private var measured: [LayerPath: (picture: DisplayList, legibility: Legibility?)] = [:]

  init(scale: Double) {
    self.scale = scale
  }

  /// Texts that cannot be seen at all are left out.
  mutating func observations(in frame: Frame, deadline: Deadline) throws(Failure)
    -> [TextObservation]
  {
    let texts = frame.texts
    var visible: [(text: PlacedText, legibility: Legibility)] = []
    for text in texts where text.visibleBounds.area > 0 {
      try deadline.check()
      guard let legibility = legibility(of: text, in: frame), legibility.hiddenShare < 0.95 else {
        continue
      }
      visible.append((text, legibility))
    }
    let bounds = visible.map(\.text.visibleBounds)
    var observations: [TextObservation] = []
    for (index, (text, legibility)) in visible.enumerated() {
      try deadline.check()
      var observation = TextObservation(
        time: frame.time, layer: text.layer, string: text.string, bounds: text.bounds,
        legibility: legibility, obstacle: Self.obstacle(to: text, legibility, among: texts))
      for front in index + 1..<visible.count where observation.overlapped == nil {
        let region = bounds[index].intersection(bounds[front])
        guard region.area > 0 else { continue }
        let other = visible[front].text
        let letter = min(legibility.inkOfLetter, visible[front].legibility.inkOfLetter)
        if text.isCopy(of: other) {
          observation.isBehindCopy = true
        } else if sharedInk(of: text, and: other, in: region, of: frame) > Self.mostShared * letter
        {
          observation.overlapped = (other.layer, other.string)
        }
      }
      observations.append(observation)
    }
    return observations
  }

  private mutating func legibility(of text: PlacedText, in frame: Frame) -> Legibility? {
    let region = text.bounds.intersection(frame.canvas.grown(by: frame.canvas.high))
    let picture = DisplayList(
      background: frame.background.pixel(), items: frame.items(in: region, showing: text) { $0 })
    if let known = measured[text.layer], known.picture == picture { return known.legibility }
    let legibility = Legibility(of: text, in: frame, with: RegionView(of: region, scale: scale))
    measured[text.layer] = (picture, legibility)
    return legibility
  }

  /// In square points.
  private func sharedInk(
    of text: PlacedText, and other: PlacedText, in region: Bounds, of frame: Frame
  )
    -> Double
  {
    // While one text fades into another, neither gets above a half before the other is under it.
    let plainlyVisible = 0.5
    let view = RegionView(of: region, scale: scale)
    let both = zip(view.visibility(of: text, in: frame), view.visibility(of: other, in: frame))
    return Double(both.count { min($0, $1) > plainlyVisible }) * view.pixelArea
  }

  private static func obstacle(
    to text: PlacedText, _ legibility: Legibility, among all: [PlacedText]
  )
    -> TextObservation.Obstacle?
  {
    guard legibility.hiddenLetters > mostCut else { return nil }
    guard let clip = text.clips.last(where: { !$0.bounds.contains(text.bounds) }) else {
      // A mask often fades a text out, or shows it in two colours.
      return legibility.hiddenLetters > mostCovered && !text.isMasked ? .layerInFront : nil
    }
    // A card that holds all of its text may peek in from the side.
    guard clip.layer == text.clips.last?.layer else { return nil }
    // Where more texts follow beyond the same edge, this is a list that scrolls.
    let crossed = clip.bounds.outsides.filter { $0.intersection(text.bounds).area > 0 }
    let isInList = all.contains { other in
      other.clips.contains { $0.layer == clip.layer }
        && crossed.contains { $0.contains(other.bounds) }
    }
    return isInList ? nil : clip.layer.map(TextObservation.Obstacle.edge) ?? .edgeOfCanvas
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
