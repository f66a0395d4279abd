import Drawing
import Geometry
import PortableMath

/// Outlines and what they are filled with.
extension SnapshotBuilder {
  /// Nil if nothing shows.
  func snapshot(filling outline: Outline, with paint: Paint) -> ItemSnapshot? {
    if case .stroke(let path, let style) = outline {
      guard style.width > 0, max(0, style.start) < min(1, style.end) else { return nil }
      if style.start > 0 || style.end < 1, path.subpaths.count > 1 || !style.dashPattern.isEmpty {
        let parts = Self.simpleStrokes(of: path, style).enumerated().map {
          DisplayItem(id: $0, .fill($1, paint))
        }
        return container(around: outline.bounds) { snapshots(of: parts) }
      }
    }
    if case .stroke(_, let style) = outline,
      style.width * perspectiveError(over: outline.bounds).scale > 0.5
    {
      noteLoss("its line keeps one width in perspective")
    }
    switch paint {
    case .color(let color):
      let color = color.clamped
      let rgb = (ItemSnapshot.Channel.color, color.rgb)
      var snapshot = shape(outline, .color, [rgb])
      if case .glyphs(let line) = outline {
        snapshot = container(around: line.bounds) { glyphs(in: line, rgb) }
      }
      snapshot.opacity = color.alpha
      return snapshot
    case .gradient(let gradient): return snapshot(filling: outline, with: gradient)
    case .image(let paint): return snapshot(filling: outline, with: paint)
    }
  }

  /// How far the corners of some bounds are from where an affine transform puts them, and by what share lengths differ there.
  func perspectiveError(over bounds: Bounds) -> (distance: Double, scale: Double) {
    guard perspective != .identity else { return (0, 0) }
    return Path(rect: bounds.rect).segments.map(\.p0).reduce((0, 0)) { error, corner in
      let scale = perspective.derivative(at: corner).numbers.distance(to: Affine.identity.numbers)
      return (
        max(error.distance, (perspective.apply(to: corner) - corner).length),
        max(error.scale, scale)
      )
    }
  }

  func shape(
    _ outline: Outline, _ paint: PaintForm,
    _ values: [(channel: ItemSnapshot.Channel, numbers: [Double])]
  ) -> ItemSnapshot {
    let shape = OutlineSnapshot(outline, in: perspective)
    return ItemSnapshot(
      kind: .shape(shape.form, paint, shape.stroke), values: shape.values + values,
      bounds: perspective.apply(to: outline.bounds))
  }

  /// In perspective, each letter gets a transform of its own. Only one that is too large for that has its points moved too.
  private func glyphs(in line: Path, _ color: (channel: ItemSnapshot.Channel, numbers: [Double]))
    -> [ItemSnapshot]
  {
    OutlineSnapshot.glyphs(in: line).enumerated().map { index, glyph in
      let middle = glyph.path.bounds.rect.center
      let place = glyph.origin + middle
      let transform = perspective.derivative(at: place).pivoting(
        on: middle, placedAt: perspective.apply(to: place))
      var inner = self
      if perspective != .identity, let inverse = transform.inverse {
        let moved = Projection(Affine(translation: glyph.origin))
        inner.perspective = moved.then(perspective).then(inverse)
        if inner.perspectiveError(over: glyph.path.bounds).distance < 0.5 {
          inner.perspective = .identity
        }
      }
      var letter = inner.shape(.glyphs(glyph.path), .color, [color])
      // Equal letters must have equal numbers, wherever they stood in the line.
      letter.values[0].numbers = letter.values[0].numbers.map { $0.rounded(within: 2e-6) }
      letter.id = index
      letter.transform = transform
      return letter
    }
  }

  /// Both formats trim each subpath by itself, and SVG does that with its dashes. So a stroke is parted into its subpaths, and one with dashes is cut to length.
  private static func simpleStrokes(of path: Path, _ style: StrokeStyle) -> [Outline] {
    let contours = path.contours.map(PathMeasure.init)
    let total = contours.reduce(0) { $0 + $1.length }
    var before = 0.0
    return contours.map { contour in
      defer { before += contour.length }
      var own = style
      own.start = (style.start * total - before) / max(contour.length, 1e-9)
      own.end = (style.end * total - before) / max(contour.length, 1e-9)
      guard !style.dashPattern.isEmpty, max(0, own.start) < min(1, own.end) else {
        return .stroke(contour.path, own)
      }
      let part = contour.parts([
        (max(0, own.start) * contour.length, min(1, own.end) * contour.length)
      ])
      own.start = 0
      own.end = 1
      return .stroke(part, own)
    }
  }

  /// Lays a snapshot that has coordinates of its own inside an outline.
  /// - Parameter map: From the outline's coordinates to the snapshot's.
  func snapshot(
    filling outline: Outline, with plane: ItemSnapshot, measuredBy map: Affine,
    isClipped: Bool = true
  ) -> ItemSnapshot? {
    guard let placement = map.inverse else { return nil }
    var plane = plane
    let middle = outline.bounds.rect.center
    plane.transform = plane.transform.then(placement).then(
      perspective.derivative(at: middle).pivoting(
        on: middle, placedAt: perspective.apply(to: middle)))
    return isClipped ? clipped(plane, to: outline) : container(around: outline.bounds) { [plane] }
  }

}

extension Color {
  var rgb: [Double] { (0..<3).map { channels[$0] } }
}
