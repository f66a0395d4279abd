import Drawing
import Errors
import Geometry
import PixelKernels
import PortableMath

/// An axis-aligned rectangle in 256ths of a pixel, the unit of edges.
struct FixedRect {
  var left: Int
  var top: Int
  var right: Int
  var bottom: Int

  /// The pixel at the origin.
  static var pixel: FixedRect { FixedRect(left: 0, top: 0, right: 256, bottom: 256) }
  /// Larger than any canvas.
  static var everywhere: FixedRect { FixedRect(Bounds.everywhere) }

  var isEmpty: Bool { left >= right || top >= bottom }
  var area: Int { isEmpty ? 0 : (right &- left) &* (bottom &- top) }

  /// The pixels that it touches.
  var pixels: PixelRect {
    isEmpty
      ? .empty
      : PixelRect(columns: left >> 8..<(right + 255) >> 8, rows: top >> 8..<(bottom + 255) >> 8)
  }

  func intersection(_ other: FixedRect) -> FixedRect {
    FixedRect(
      left: max(left, other.left), top: max(top, other.top), right: min(right, other.right),
      bottom: min(bottom, other.bottom))
  }

  /// Measured from the top left corner of a pixel.
  func relative(toColumn x: Int, row y: Int) -> FixedRect {
    FixedRect(
      left: left &- x << 8, top: top &- y << 8, right: right &- x << 8, bottom: bottom &- y << 8)
  }

  /// Visits up to four rectangles that make up what lies outside `other`, which must lie inside.
  func forEachPart(around other: FixedRect, _ visit: (FixedRect) -> Void) {
    func add(left: Int, top: Int, right: Int, bottom: Int) {
      let part = FixedRect(left: left, top: top, right: right, bottom: bottom)
      if !part.isEmpty { visit(part) }
    }
    add(left: left, top: top, right: right, bottom: other.top)
    add(left: left, top: other.top, right: other.left, bottom: other.bottom)
    add(left: other.right, top: other.top, right: right, bottom: other.bottom)
    add(left: left, top: other.bottom, right: right, bottom: bottom)
  }
}

extension FixedRect {
  /// Rounded as edges are. Sides far outside the canvas are moved to just outside it.
  init(_ bounds: Bounds) {
    func fixed(_ pixels: Double) -> Int {
      let near = pixels.clamped(to: -1...Double(Limits.pixelsOnASide + 1))
      return Int(Edge.fixed(near))
    }
    self.init(
      left: fixed(bounds.low.x), top: fixed(bounds.low.y), right: fixed(bounds.high.x),
      bottom: fixed(bounds.high.y))
  }
}
