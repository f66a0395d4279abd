import Drawing
import Geometry
import Media
import PixelKernels

/// Holds the still parts of a compressed recording still. Its pixels waver by a few levels, above all at key frames, which
/// in a GIF would shimmer and cost bytes.
struct NoiseGate {
  /// Hands frames to the one thread that has the gate, since that must see them all in order.
  struct FrameCopier: FrameProcessor {
    struct Output: @unchecked Sendable {
      let canvas: Bitmap
      let list: DisplayList
    }

    func process(_ frame: RenderedFrame) -> Output {
      Output(canvas: frame.canvas.copy(), list: frame.list)
    }
  }

  private let picture: Bitmap
  private let isMoving: ZeroedBuffer<Bool>
  private let noise: UInt32
  private let kernels: Kernels

  /// Nil if the clip is to be taken as it is.
  init?(clip: Clip, quality: Int, kernels: Kernels) {
    guard clip.showsRecording, clip.background.isOpaque, quality < 100 else { return nil }
    picture = Bitmap(width: clip.width, height: clip.height)
    isMoving = ZeroedBuffer(zeroed: picture.stride / 8 * clip.height)
    noise = UInt32(8 * Tolerance.looseness(at: quality))
    self.kernels = kernels
  }

  /// What is drawn beside the recordings is taken as it is.
  func steadied(_ frame: FrameCopier.Output) -> RenderedFrame {
    let gated = recordedRect(in: frame.list)
    for y in 0..<picture.height {
      let source = frame.canvas.row(y)
      let target = picture.row(y)
      let columns = gated.rows.contains(y) ? gated.columns : 0..<0
      let start = columns.lowerBound
      let end = columns.upperBound
      kernels.steady(
        NoiseGateJob(
          source: source + start, target: target + start, width: columns.count,
          isMoving: isMoving.start + y * picture.stride / 8, noise: noise))
      target.update(from: source, count: start)
      (target + end).update(from: source + end, count: picture.width - end)
    }
    return RenderedFrame(canvas: picture, damage: [picture.rect], list: frame.list)
  }

  private func recordedRect(in list: DisplayList) -> PixelRect {
    var all = Bounds.empty
    list.forEachVideoFrame(width: picture.width, height: picture.height) { _, bounds in
      all = all.union(bounds)
    }
    guard !all.isEmpty else { return .empty }
    return PixelRect(
      columns: Int(all.low.x)..<Int(all.high.x), rows: Int(all.low.y)..<Int(all.high.y))
  }
}
