import Drawing
import Geometry
import PixelKernels
import PortableMath

/// A Gaussian blur in pixels, made of a few boxes each way.
///
/// A box costs the same at any width. Each has a fraction of a pixel more at both ends, chosen to
/// match the variance exactly, so the blur grows smoothly from a σ of 0. This is the extended box
/// filter of Gwosdek and others ("Theoretical foundations of Gaussian convolution by extended box
/// filtering", 2011).
struct Gaussian: Equatable {
  /// Across and down.
  let sigma: Point

  /// The widest σ that the boxes are run with, since their time and memory grow with it. Such a blur is
  /// nearly flat over a bitmap. A wider one has the same shape with less contrast, in inverse proportion
  /// to its σ, and is made that way.
  private static var widestBoxSigma: Double { 8192 }

  /// What becomes of a round blur under a map.
  init(_ sigma: Double, under map: Affine) {
    let across = Point(map.xAxis.x, map.yAxis.x)
    let down = Point(map.xAxis.y, map.yAxis.y)
    self.sigma = Point(
      (sigma * across.length).clamped(to: 0...Double.greatestFiniteMagnitude),
      (sigma * down.length).clamped(to: 0...Double.greatestFiniteMagnitude))
  }

  /// How many pixels away anything can be seen.
  var reach: Point {
    Point(Double(Self.box(for: sigma.x).radius + 1), Double(Self.box(for: sigma.y).radius + 1))
      * Double(BlurJob.boxes)
  }

  func apply(to bitmap: Bitmap, extendsEdges: Bool, isAlphaOnly: Bool, kernels: Kernels) {
    guard sigma != .zero else { return }
    let turned = Bitmap(width: bitmap.height, height: bitmap.width)
    for (source, target, sigma) in [(bitmap, turned, sigma.y), (turned, bitmap, sigma.x)] {
      let box = Self.box(for: sigma)
      let bytes = 32 * BlurJob.scratchBlocks(height: source.height, radius: box.radius)
      let scratch = UnsafeMutableRawPointer.allocate(byteCount: bytes, alignment: 32)
      defer { scratch.deallocate() }
      var job = BlurJob(source: source.row(0), target: target.row(0), scratch: scratch)
      job.sourceStride = source.stride
      job.targetStride = target.stride
      job.width = source.width
      job.height = source.height
      job.radius = box.radius
      job.endWeight = Float(box.endWeight)
      job.contrast = Float(min(1, Self.widestBoxSigma / sigma))
      job.extendsEdges = extendsEdges
      job.isAlphaOnly = isAlphaOnly
      withExtendedLifetime((source, target)) { kernels.blurColumns(job) }
    }
  }

  /// A box of radius r has the variance r(r + 1)/3. This is the widest that has at most its share of
  /// σ², and the weight at its ends that makes up the rest.
  private static func box(for sigma: Double) -> (radius: Int, endWeight: Double) {
    let sigma = min(sigma, widestBoxSigma)
    let variance = sigma * sigma / Double(BlurJob.boxes)
    let r = (((1 + 12 * variance).squareRoot() - 1) / 2).rounded(.down)
    return (
      Int(r), (2 * r + 1) * (variance - r * (r + 1) / 3) / (2 * ((r + 1) * (r + 1) - variance))
    )
  }
}
