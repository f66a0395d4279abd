import Drawing
import Errors
import Geometry
import SVG

/// How much there is to draw. The counts are `Double`s because nested replicators multiply them.
struct DrawingCount {
  var layers = 0.0
  var segments = 0.0

  static func + (a: Self, b: Self) -> Self {
    Self(layers: a.layers + b.layers, segments: a.segments + b.segments)
  }

  static func - (a: Self, b: Self) -> Self { a + b * -1 }

  static func * (count: Self, factor: Double) -> Self {
    Self(layers: count.layers * factor, segments: count.segments * factor)
  }

  var isWithinLimits: Bool {
    layers <= Double(Limits.drawnLayers) && segments <= Double(Limits.pathSegments)
  }

  /// What to tell the user if it is not within the limits.
  var excessMessage: String {
    layers <= Double(Limits.drawnLayers)
      ? "a frame would have over \(Limits.pathSegments) path segments; make fewer copies, or simplify the paths"
      : "a frame would draw over \(Limits.drawnLayers) layers; make fewer copies or particles"
  }

  /// A path's segments, and one for each dash that a pattern cuts it into.
  static func segments(of path: Path, dashPattern: [Double]) -> Double {
    let segments = Double(path.segments.count)
    guard !dashPattern.isEmpty else { return segments }
    return segments + StrokeStyle.dashCount(of: dashPattern, along: path.controlLength)
  }
}

extension SVGDocument {
  var drawingCount: DrawingCount { DrawingCount(layers: layerCount, segments: segmentCount) }
}
