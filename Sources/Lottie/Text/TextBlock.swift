import Drawing
import Geometry
import PortableMath

/// What a text layer shows.
final class TextBlock: Sendable {
  /// A mask that the text runs along.
  private struct Rail {
    let path: Track<Path>
    let firstMargin, lastMargin, isReversed, isPerpendicular: Track<Double>
  }

  private let documents: [(start: Double, layout: TextLayout)]
  private let animators: [TextAnimator]
  /// Which of a letter's counts it shares its anchor with; nil for all letters.
  private let anchorUnit: Int?
  private let anchorShift: Track<Point>
  private let rail: Rail?
  /// The most plain shapes that a frame of it costs as much as.
  let expansion: Double
  /// One for each document, if nothing else changes. Written once, before any other thread can see it.
  nonisolated(unsafe) private var fixed: [DisplayItem.Content]?

  init?(_ element: Element, of layer: Element) {
    guard let own = element.require("d") else { return nil }
    // A slot may give just the words, and leave the look to the file.
    let (slot, declared) = (own.slot, own["sid"]?.text.flatMap { element.reader.declaredSlots[$0] })
    let words = slot.flatMap { $0.isObject ? nil : $0.string() }
    let source = (words == nil ? slot : declared) ?? own
    if let expression = source["x"] {
      expression.warn("expressions are not run, so the keyframes are drawn as they are")
    }
    let value = source["k"] ?? source
    guard value.afford(Cost.keyframe * (value.json.elements?.count ?? 0)) else { return nil }
    let keyframes: [(Double, Element?)] =
      value.elements?.map { ($0.frame("t") ?? 0, $0.require("s")) } ?? [(0, value)]
    let looks = [declared, own].compactMap { $0?["k"]?.elements?.first?["s"] }
    documents = keyframes.compactMap { start, document in
      own.isRefused()
        ? nil
        : document.map {
          (start, TextLayout([$0] + looks.filter { _ in slot != nil }, text: words))
        }
    }
    guard !documents.isEmpty else { return nil }

    animators = element.objects("a").map(TextAnimator.init)
    anchorUnit = element["m"]?.choice("g", among: [0, 2, 3, nil]) ?? 0
    anchorShift = element["m"]?.point(track: "a") ?? Track(.zero)
    let masks = layer["masksProperties"]?.elements ?? []
    if let options = element["p"], let index = options.integer("m"), masks.indices.contains(index) {
      if options.number(track: "a").values != [0] {
        options["a"]?.warn("text on a path is not stretched to fill it")
      }
      rail = Rail(
        path: masks[index].path(track: "pt", isClosed: masks[index].flag("cl")),
        firstMargin: options.number(track: "f"),
        lastMargin: options.number(track: "l"), isReversed: options.number(track: "r"),
        isPerpendicular: options.number(track: "p", or: 1))
    } else {
      rail = nil
    }
    // Each animator goes over every letter, and the rail is measured for each picture.
    let (passes, railWeight) = (Double(animators.count) / 4, rail.map(\.path.weight))
    let weights = documents.map(\.layout.weight)
    let extras = weights.map { $0 * passes + (railWeight ?? 0) }
    let heaviest = (weights.max() ?? 0) + (extras.max() ?? 0)
    expansion = heaviest + Double(weights.count / 16)
    let isRailStill = rail.map {
      $0.path.isStill
        && [$0.firstMargin, $0.lastMargin, $0.isReversed, $0.isPerpendicular].allSatisfy(\.isStill)
    }
    if animators.allSatisfy(\.isStill), anchorShift.isStill, isRailStill != false,
      element.admits(shapes: extras.reduce(0, +))
    {
      fixed = documents.map { picture(of: $0.layout, at: 0) }
    }
  }

  var isStill: Bool { fixed?.count == 1 }

  func picture(at frame: Double) -> DisplayItem.Content {
    let index = documents.lastIndex { $0.start <= frame } ?? 0
    return fixed?[index] ?? picture(of: documents[index].layout, at: frame)
  }

  private func picture(of layout: TextLayout, at frame: Double) -> DisplayItem.Content {
    let letters = layout.letters
    var poses = letters.map { _ in
      LetterPose(fill: layout.fill, stroke: layout.stroke, strokeWidth: layout.strokeWidth)
    }
    for animator in animators { animator.apply(to: &poses, of: layout, at: frame) }

    // Tracking pushes the letters apart, and their line is aligned again.
    var (places, pushed) = (letters.map(\.place), [Double](repeating: 0, count: layout.totals[3]))
    for (index, letter) in letters.enumerated() {
      places[index].x += pushed[letter.line] + poses[index].tracking / 2
      pushed[letter.line] += poses[index].tracking
    }
    var spans: [Int: Bounds] = [:]
    func group(_ letter: TextLayout.Letter) -> Int { anchorUnit.map { letter.counts[$0] } ?? 0 }
    for (index, letter) in letters.enumerated() {
      places[index].x -= pushed[letter.line] * layout.alignment
      guard anchorUnit == 0 || letter.glyph.fills.contains(where: { !$0.path.isEmpty }) else {
        continue
      }
      spans[group(letter), default: .empty].include(places[index])
      spans[group(letter), default: .empty].include(places[index] + Point(letter.glyph.advance, 0))
    }

    let measure = rail.map {
      PathMeasure($0.isReversed[frame] != 0 ? $0.path[frame].reversed : $0.path[frame])
    }
    let items = letters.enumerated().compactMap { index, letter -> DisplayItem? in
      guard let span = spans[group(letter)]?.rect, case let pose = poses[index], pose.opacity > 0
      else { return nil }
      let pivot = span.center + anchorShift[frame] * Point(span.size.x / 200, layout.size / 100)
      var map = Affine(scale: pose.scale).then(Affine(skew: pose.skew, axis: pose.skewAxis)).then(
        Affine(rotation: pose.rotation)
      )
      .pivoting(on: pivot - places[index] + pose.anchor, placedAt: pivot + pose.position)
      if let rail, let measure {
        let middle = places[index].x + letter.glyph.advance / 2 + pose.position.x
        let margin = rail.firstMargin[frame].lerp(
          to: measure.length + rail.lastMargin[frame], by: layout.alignment)
        let (point, direction) = measure.pose(at: margin + middle)
        let way = rail.isPerpendicular[frame] != 0 ? direction : Point(1, 0)
        map = map.then(
          Affine(xAxis: way, yAxis: way.perpendicular).pivoting(
            on: Point(middle, 0), placedAt: point))
      }
      return DisplayItem(
        id: index, Self.picture(of: letter, in: pose, strokesOverFill: layout.strokesOverFill),
        transform: Projection(map))
    }
    return .group(Group(items))
  }

  private static func picture(
    of letter: TextLayout.Letter, in pose: LetterPose, strokesOverFill: Bool
  ) -> DisplayItem.Content {
    var style = StrokeStyle()
    (style.width, style.miterLimit) = (pose.strokeWidth, 4)
    let parts = letter.glyph.fills.flatMap { path, paint -> [DisplayItem.Content] in
      let fill = (paint ?? pose.fill.map(Paint.color)).map {
        DisplayItem.Content.fill(.interior(path, .nonZero), $0)
      }
      let stroke =
        paint == nil && style.width > 0
        ? pose.stroke.map { DisplayItem.Content.fill(.stroke(path, style), .color($0)) } : nil
      return (strokesOverFill ? [fill, stroke] : [stroke, fill]).compactMap { $0 }
    }
    let whole =
      parts.count == 1
      ? parts[0] : .group(Group(parts.enumerated().map { DisplayItem(id: $0, $1) }))
    return whole.faded(to: pose.opacity)
  }
}
