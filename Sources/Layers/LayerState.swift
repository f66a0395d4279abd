import Drawing
import Geometry
import PortableMath
import Timing

package enum LayerType: String, CaseIterable, Sendable {
  case layer, shape
}

/// Every property of one layer, at first with Core Animation's defaults.
package struct LayerState: Sendable {
  var bounds = Rect(size: .zero)
  var position = Point.zero
  var anchorPoint = Point(0.5, 0.5)
  var zPosition = 0.0
  var transform = Transform()
  var sublayerTransform = Transform()
  var opacity = 1.0 { didSet { opacity = opacity.clamped(to: 0...1) } }
  var isHidden = false
  var backgroundColor: Color?
  var cornerRadius = 0.0
  var borderWidth = 0.0
  var borderColor: Color? = .black
  var masksToBounds = false
  var clock = Clock()

  var path = Path()
  var fillColor: Color? = .black
  var fillRule = FillRule.nonZero
  var strokeColor: Color?
  var stroke = StrokeStyle()

  /// The turn that `rotationMode` asks for. It joins `transform` after all animations have run, so
  /// that none of them overwrites it.
  var pathRotation = 0.0

  package init() {}

  /// The box in the parent's coordinates, as if there were no transform.
  var frame: Rect {
    get { Rect(origin: position - anchorPoint * bounds.size, size: bounds.size) }
    set { (bounds.size, position) = (newValue.size, newValue.origin + anchorPoint * newValue.size) }
  }
}

extension Property {
  /// The one declaration of each layer property. Reading, key paths, animation, suggestions and the
  /// reference table all come from here.
  package static let table: [Property] = [
    row("frame", \.frame, "Size and position together, through `anchorPoint`."),
    row("size", \.bounds.size, as: .size, "The size of `bounds`."),
    row("bounds", \.bounds, "The layer's own coordinates; its origin scrolls the contents."),
    row("position", \.position, "Where the anchor lies in the parent."),
    row("anchorPoint", \.anchorPoint, "The pivot, as a share of the size."),
    row("zPosition", \.zPosition, "Siblings are painted from low to high."),
    row("transform", \.transform, "Applied about the anchor."),
    row("sublayerTransform", \.sublayerTransform, "Applied to the sublayers, about the anchor."),
    row("opacity", \.opacity, "Fades the layer and its sublayers as one picture."),
    row("hidden", \.isHidden, "Hides the layer and its sublayers.", alias: "isHidden"),
    row("backgroundColor", \.backgroundColor, "Fills the bounds."),
    row("cornerRadius", \.cornerRadius, "Rounds the background, the border and the clip."),
    row("borderWidth", \.borderWidth, "The border lies inside the bounds, above the sublayers."),
    row("borderColor", \.borderColor, "The border's colour."),
    row("masksToBounds", \.masksToBounds, "Clips the path and the sublayers to the bounds."),
    row(
      "beginTime", \.clock.beginTime, as: .time, "When the layer appears and its clock starts.",
      animatable: false),
    row("speed", \.clock.speed, "How fast the layer's clock runs.", animatable: false),
    row(
      "timeOffset", \.clock.timeOffset, as: .time, "Added to the layer's clock.", animatable: false),

    row("path", \.path, "The outline, in the layer's coordinates.", of: .shape),
    row("fillColor", \.fillColor, "Fills the path.", of: .shape),
    row("fillRule", \.fillRule, "Which regions are inside.", of: .shape),
    row("strokeColor", \.strokeColor, "Strokes the path, over the fill.", of: .shape),
    row("lineWidth", \.stroke.width, "The stroke's width, centred on the path.", of: .shape),
    row("lineCap", \.stroke.cap, "The ends of strokes and dashes.", of: .shape),
    row("lineJoin", \.stroke.join, "The stroke's corners.", of: .shape),
    row(
      "miterLimit", \.stroke.miterLimit, "A miter longer than this many widths is bevelled.",
      of: .shape),
    row("lineDashPattern", \.stroke.dashPattern, "Lengths drawn and skipped in turn.", of: .shape),
    row(
      "lineDashPhase", \.stroke.dashPhase, "How far into the pattern the line starts.", of: .shape),
    row(
      "strokeStart", \.stroke.start, "Where the stroke starts, as a share of the length.",
      of: .shape),
    row("strokeEnd", \.stroke.end, "Where the stroke ends, as a share of the length.", of: .shape),
  ]
}
