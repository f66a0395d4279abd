import Drawing
import Geometry

extension DisplayList {
  /// Visits the frames of recordings that may show on a canvas of some size, each with its bounds there.
  package func forEachVideoFrame(width: Int, height: Int, _ visit: (Image, Bounds) -> Void) {
    let canvas = Bounds(low: .zero, high: Point(Double(width), Double(height)))
    forEachImage(within: canvas) { image, _, bounds in
      if image.source is VideoFrame { visit(image, bounds) }
    }
  }
}
