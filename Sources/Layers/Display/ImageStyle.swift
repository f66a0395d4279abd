import Drawing
import Geometry
import PortableMath
import SVG

/// Where an image lies in a layer's bounds.
enum Gravity: String, CaseIterable, Sendable {
  case resize, resizeAspect, resizeAspectFill
  case center, top, bottom, left, right, topLeft, topRight, bottomLeft, bottomRight

  func frame(of natural: Point, in bounds: Rect) -> Rect {
    let fit = bounds.size / natural
    let size =
      switch self {
      case .resize: bounds.size
      case .resizeAspect: natural * min(fit.x, fit.y)
      case .resizeAspectFill: natural * max(fit.x, fit.y)
      default: natural
      }
    return Rect(origin: bounds.origin + (bounds.size - size) * alignment, size: size)
  }

  /// From the coordinates of a picture of some size to the layer's.
  func map(from natural: Point, into bounds: Rect) -> Affine {
    let frame = frame(of: natural, in: bounds)
    return Affine(scale: frame.size / natural, translation: frame.origin)
  }

  /// The share of the spare room that lies to the left and above.
  private var alignment: Point {
    Point(
      [.left, .topLeft, .bottomLeft].contains(self)
        ? 0 : [.right, .topRight, .bottomRight].contains(self) ? 1 : 0.5,
      [.top, .topLeft, .topRight].contains(self)
        ? 0 : [.bottom, .bottomLeft, .bottomRight].contains(self) ? 1 : 0.5)
  }
}

/// An image layer's properties.
struct ImageStyle {
  var contents: ImageContents?
  var gravity = Gravity.resize
  /// In the unit square of the image.
  var rect = Rect(0, 0, 1, 1)
  /// In the unit square of `rect`.
  var center = Rect(0, 0, 1, 1)
  /// Image pixels per point.
  var scale = 1.0
  var tint: Color?
  /// For an `svg` layer, whose sublayers are in the file's coordinates, the size of that. Otherwise it is zero.
  var svgSize = Point.zero

  /// In points.
  var naturalSize: Point { (contents?.size ?? .zero) * rect.size * (1 / scale) }

  /// Nil unless the contents are SVG.
  func vectorItem(in bounds: Rect) -> DisplayItem? {
    guard let document = contents?.svg, !rect.isEmpty, scale > 0 else { return nil }
    let frame = gravity.frame(of: naturalSize, in: bounds)
    guard !frame.isEmpty else { return nil }
    let source = Rect(origin: rect.origin * document.size, size: rect.size * document.size)
    let whole = DisplayItem(document.picture(tint: tint))
    let map = Affine(scale: frame.size / source.size).pivoting(
      on: source.origin, placedAt: frame.origin)
    return DisplayItem(.group(Group([whole].clipped(to: source))), transform: Projection(map))
  }

  /// Nil unless the contents are a bitmap.
  func layOut(in bounds: Rect) -> (frame: Rect, paint: ImagePaint)? {
    guard case .bitmap(let contents)? = contents, !rect.isEmpty, scale > 0 else { return nil }
    let frame = gravity.frame(of: naturalSize, in: bounds)
    guard !frame.isEmpty else { return nil }

    let source = Rect(origin: rect.origin * contents.size, size: rect.size * contents.size)
    let across = slice(\.x, of: source, into: frame.size.x)
    let down = slice(\.y, of: source, into: frame.size.y)
    var paint = ImagePaint(
      contents,
      map: Affine(scale: Point(across.scale, down.scale))
        .pivoting(on: frame.origin, placedAt: source.origin))
    paint.source = Bounds(source)
    paint.stretchX = across.stretch
    paint.stretchY = down.stretch
    paint.tint = tint ?? .white
    paint.isTemplate = tint != nil
    return (frame, paint)
  }

  /// One axis of a nine-slice: the image pixels per point of its ends, and how its middle stretches.
  private func slice(_ axis: KeyPath<Point, Double>, of source: Rect, into length: Double) -> (
    scale: Double, stretch: ImagePaint.Stretch
  ) {
    let pixels = source.size[keyPath: axis]
    let first = center.origin[keyPath: axis].clamped(to: 0...1)
    let share = center.size[keyPath: axis].clamped(to: 0...1 - first)
    var stretch = ImagePaint.Stretch()
    guard share < 1 else { return (pixels / length, stretch) }

    // Ends that do not fit are shrunk, and a middle of no width is one pixel.
    let middle = min(pixels, max(1, pixels * share))
    let scale = max(scale, (pixels - middle) / length)
    let leastRoom = 1e-3
    let room = max(length * scale - (pixels - middle), leastRoom)
    stretch.start = source.origin[keyPath: axis] + min(pixels * first, pixels - middle)
    stretch.end = stretch.start + room
    stretch.rate = middle / room
    return (scale, stretch)
  }
}
