import Diagnostics
import Drawing
import Geometry

/// The properties that an element passes on to its children.
struct InheritedStyle {
  enum PaintValue {
    case none
    case color(ColorValue)
    /// A gradient or a pattern, and the colour to use if that cannot be.
    case server(XMLElement, fallback: ColorValue?)
  }

  enum ColorValue {
    case current
    case own(Color)
  }

  enum PaintedPart: String, CaseIterable { case fill, stroke, markers }

  /// Nil until the file sets it.
  var color: Color?
  var isVisible = true
  var paintOrder = PaintedPart.allCases
  var usesLinearLightInFilters = true

  var fill = PaintValue.color(.own(.black))
  var fillOpacity = 1.0
  var fillRule = FillRule.nonZero
  var clipRule = FillRule.nonZero

  var stroke = PaintValue.none
  var strokeOpacity = 1.0
  var strokeWidth = Length.pixels(1)
  var lineCap = LineCap.butt
  var lineJoin = LineJoin.miter
  var miterLimit = 4.0
  var dashes: [Length] = []
  var dashOffset = Length.pixels(0)
  var startMarker: XMLElement?
  var middleMarker: XMLElement?
  var endMarker: XMLElement?

  var fontSize = 16.0
  var fontFamilies: [String] = []
  var fontWeight = 400.0
  var isItalic = false
  var letterSpacing = Length.pixels(0)
  /// The share of a text's width that lies before its position.
  var textAnchor = 0.0
  /// How far the baseline lies below a text's position, in ems.
  var baselineDrop = 0.0
  /// How far each line through the text lies below the baseline, in ems.
  var decorations: [Double] = []
  var preservesSpaces = false
}

/// Where an element is drawn. One that is reused is resolved again in each place.
struct ResolvingContext {
  var style = InheritedStyle()
  /// The size that percentages are shares of.
  var viewport: Point
  /// The paints that `context-fill` and `context-stroke` stand for: those of a `<use>`, or of a marker's shape.
  var contextPaints = (fill: InheritedStyle.PaintValue.none, stroke: InheritedStyle.PaintValue.none)
  /// In a clip path only the shapes count, and not how they are painted.
  var isInClipPath = false
  /// A copy does not keep the ids of its original.
  var isCopy = false
  /// The picture with a wide margin, in the element's coordinates. A pattern needs no tiles beyond it.
  var nearPicture = Bounds.everywhere

  /// For what is drawn under a transform.
  func transformed(by transform: Affine) -> ResolvingContext {
    guard transform != .identity, nearPicture != .everywhere else { return self }
    var inner = self
    inner.nearPicture = transform.inverse?.apply(to: nearPicture) ?? .everywhere
    return inner
  }

  /// - Parameter direction: Which measure of the viewport a percentage is a share of.
  func resolve(_ length: Length, along direction: KeyPath<Point, Double>) -> Double {
    length.resolved(fontSize: style.fontSize, whole: viewport[keyPath: direction])
  }
}

extension Point {
  /// What a percentage is a share of where it is neither across nor down, as for a radius.
  var diagonal: Double { (dot(self) / 2).squareRoot() }
}
