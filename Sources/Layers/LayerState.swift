import Assets
import Drawing
import Expressions
import Geometry
import PortableMath
import Text
import Timing

package enum LayerType: String, CaseIterable, Sendable {
  case layer, stack, shape, gradient, text, image, replicator, emitter, transformLayer, lottie
  case svg, video, scene
}

/// Every property of one layer, at first with Core Animation's defaults.
package struct LayerState: Boxable, Sendable {
  package internal(set) var bounds = Rect(size: .zero)
  var position = Point.zero
  var anchorPoint = Point(0.5, 0.5)
  var anchorPointZ = 0.0
  var zPosition = 0.0
  var transform = Transform()
  package internal(set) var isDoubleSided = true
  var opacity = 1.0
  var isHidden = false
  var backgroundColor: Color?
  var cornerRadius = 0.0
  var cornerCurve = CornerCurve.circular
  var maskedCorners = Corners.all
  var borderWidth = 0.0
  var borderColor: Color? = .black
  var masksToBounds = false
  var blendMode = BlendMode.normal
  var blur = 0.0
  var backdropBlur = 0.0
  var clock = Clock()
  var sizing = Sizing()

  var fillColor: Color? = .black
  var fillRule = FillRule.nonZero
  var strokeColor: Color?

  var foregroundColor: Color? = .black
  @Boxed private var rare: RareProperties

  /// The turn that `rotationMode` asks for. It joins `transform` after all animations have run, so
  /// that none of them overwrites it.
  var pathRotation = 0.0
  /// While the layer fades in or out, this is added to the visibility that `isHidden` gives.
  var fade = 0.0
  package internal(set) var params: [Datum] = []

  private init() {}

  /// The defaults.
  package static let blank = LayerState()

  /// The box in the parent's coordinates, as if there were no transform.
  package var frame: Rect {
    get { Rect(origin: position - anchorPoint * bounds.size, size: bounds.size) }
    set {
      bounds.size = newValue.size
      position = newValue.origin + anchorPoint * newValue.size
    }
  }

  var visibility: Double {
    get { (isHidden ? 0 : 1) + fade }
    set { fade = newValue - (isHidden ? 0 : 1) }
  }

  mutating func clampOpacities() {
    opacity = opacity.clamped(to: 0...1)
    if case let clamped = shadow.opacity.clamped(to: 0...1), clamped != shadow.opacity {
      shadow.opacity = clamped
    }
  }

  /// As for UIKit, a layer that can hardly be seen cannot be touched.
  package var isTouchable: Bool { !isHidden && opacity > 0.01 }
  package var clipsTouches: Bool { masksToBounds }

  package var cells: [EmitterCell] { emission.cells }

  /// The size of its image in points, before any resizing.
  package var naturalImageSize: Point { image.naturalSize }

  /// The bounds as they are drawn.
  var box: RoundedRect {
    RoundedRect(bounds, radius: cornerRadius, curve: cornerCurve, corners: maskedCorners)
  }

  /// The part of the bounds inside the padding.
  var contentRect: Rect {
    let padding = layout.padding
    return Rect(
      origin: bounds.origin + padding.start,
      size: Point { max(0, bounds.size[$0] - padding.total[$0]) })
  }

  /// From the layer's space to its parent's.
  package var placement: Matrix3D {
    transform.matrix.pivoting(on: anchor, placedAt: SIMD3(position.x, position.y, zPosition))
  }

  /// From the space that sublayers are placed in to the layer's own.
  package var sublayerPlacement: Matrix3D {
    let own = aboutAnchor(sublayerTransform)
    guard image.svgSize != .zero else { return own }
    return Transform(matrix: image.gravity.map(from: image.svgSize, into: contentRect)).matrix.then(
      own)
  }

  func aboutAnchor(_ transform: Transform) -> Matrix3D {
    transform == Transform() ? Matrix3D() : transform.matrix.pivoting(on: anchor, placedAt: anchor)
  }

  package var anchor: SIMD3<Double> {
    let point = bounds.origin + anchorPoint * box.rect.size
    return SIMD3(point.x, point.y, anchorPointZ)
  }
}

/// The large parts, which few layers use and fewer animate.
extension LayerState {
  fileprivate struct RareProperties: Boxable {
    static let blank = RareProperties()

    var sublayerTransform = Transform()
    var shadow = ShadowStyle()
    var path = Path()
    var stroke = StrokeStyle()
    var gradient = GradientStyle()
    var fillGradient = GradientStyle()
    var strokeGradient = GradientStyle()
    var volume = 1.0
    var layout = LayoutStyle()
    var text = TextStyle()
    var visibleCharacters = Double.infinity
    var image = ImageStyle()
    var replication = Replication()
    var emission = Emission()
  }

  var sublayerTransform: Transform {
    _read { yield rare.sublayerTransform }
    _modify { yield &rare.sublayerTransform }
  }
  var shadow: ShadowStyle {
    _read { yield rare.shadow }
    _modify { yield &rare.shadow }
  }
  var path: Path {
    _read { yield rare.path }
    _modify { yield &rare.path }
  }
  var stroke: StrokeStyle {
    _read { yield rare.stroke }
    _modify { yield &rare.stroke }
  }
  var gradient: GradientStyle {
    _read { yield rare.gradient }
    _modify { yield &rare.gradient }
  }
  var fillGradient: GradientStyle {
    _read { yield rare.fillGradient }
    _modify { yield &rare.fillGradient }
  }
  var strokeGradient: GradientStyle {
    _read { yield rare.strokeGradient }
    _modify { yield &rare.strokeGradient }
  }
  var volume: Double {
    _read { yield rare.volume }
    _modify { yield &rare.volume }
  }
  var layout: LayoutStyle {
    _read { yield rare.layout }
    _modify { yield &rare.layout }
  }
  /// Until it is given, this is the count of all, so that an animation has an end to go to.
  var visibleCharacters: Double {
    get {
      let string = text.content.string
      return showsAllCharacters && !string.isEmpty ? Double(string.count) : rare.visibleCharacters
    }
    set { rare.visibleCharacters = newValue }
  }
  package var showsAllCharacters: Bool { rare.visibleCharacters == .infinity }
  var text: TextStyle {
    _read { yield rare.text }
    _modify { yield &rare.text }
  }
  var image: ImageStyle {
    _read { yield rare.image }
    _modify { yield &rare.image }
  }
  var replication: Replication {
    _read { yield rare.replication }
    _modify { yield &rare.replication }
  }
  var emission: Emission {
    _read { yield rare.emission }
    _modify { yield &rare.emission }
  }
}

struct ShadowStyle {
  var color: Color? = .black
  var opacity = 0.0
  var offset = Point(0, -3)
  var radius = 3.0
  /// If it is empty, the layer's silhouette casts the shadow.
  var path = Path()
}

struct Replication {
  var count = 1.0
  var delay = 0.0
  var transform = Transform()
  var color: Color? = .white
  var colorOffset = SIMD4<Double>.zero

  func tint(ofCopy index: Int) -> Color {
    Color(channels: (color ?? .white).channels + colorOffset * Double(index))
  }
}
