import Drawing
import Errors
import PixelKernels
import Posix
import Timing

/// A format that is a header and then timed patches of straight RGBA.
package protocol AnimatedImageFormat: Sendable {
  /// Whether it gives back exactly the pixels that it is given.
  var isExact: Bool { get }
  var hasLossyMode: Bool { get }

  /// Runs on every thread.
  func compress(_ pixels: [UInt32], width: Int, height: Int) throws(Failure) -> [UInt8]
  /// Its length must not depend on the counts.
  /// - Parameter byteCount: The size of all that follows the header.
  func header(of clip: Clip, patchCount: Int, byteCount: Int) -> [UInt8]
  /// - Parameter delay: In milliseconds, at most 65,535.
  func bytes(of patch: Patch, number: Int, delay: Int) -> [UInt8]
  func trailer(of clip: Clip) -> [UInt8]
  /// The whole file for a picture that never changes, if the format has a plainer form for that.
  func still(_ patch: Patch, of clip: Clip) -> [UInt8]?
}

/// The part of a frame that differs from the one before.
package struct Patch: Sendable {
  let rect: PixelRect
  /// Whether it is laid over what is there, and does not replace it.
  let isOverlay: Bool
  let data: [UInt8]
}

/// Writes the rectangle that changed in each frame. Equal frames become one longer one.
package struct AnimatedImageEncoder<Format: AnimatedImageFormat>: Encoder {
  private let format: Format

  /// Browsers slow down a delay of 10 ms or less.
  private static var shortestDelay: Int { 11 }

  /// In milliseconds. A longer one is spread over copies of the frame.
  private static var longestDelay: Int { 65_535 }

  package init(_ format: Format) {
    self.format = format
  }

  package var limits: FormatLimits {
    FormatLimits(largestFPS: 90, isLossy: format.hasLossyMode, storesPlays: true)
  }

  package func encode(_ source: some FrameSource, to destination: some Destination) throws(Failure)
    -> [EncoderMessage]
  {
    let clip = source.clip
    let kernels = source.kernels
    let format = format
    let file = try destination.file(forFrame: clip.frames.lowerBound)
    // The header holds counts that are known only at the end. A file is rewound to correct them. For a
    // pipe, everything waits in memory until then.
    var waiting = [UInt8]()
    var patchCount = 0
    var byteCount = 0
    func write(_ bytes: [UInt8]) throws(Failure) {
      if byteCount == 0, file.path != nil {
        try file.write(format.header(of: clip, patchCount: 0, byteCount: 0))
      }
      byteCount += bytes.count
      guard byteCount < 0xFFFF_0000 else { throw Failure("this format cannot hold over 4 GiB") }
      if file.path == nil { waiting += bytes } else { try file.write(bytes) }
    }

    var held: (patch: Patch, start: Int)?
    func release(before index: Int, for next: Patch?) throws(Failure) {
      let now = Int(
        (clip.playback.offset(ofFrame: index)
          - clip.playback.offset(ofFrame: clip.frames.lowerBound)) * 1000 + 0.500_001)
      defer { held = next.map { ($0, now) } }
      guard let held else { return }
      let delay = max(Self.shortestDelay, now - held.start)
      let copies = (delay + Self.longestDelay - 1) / Self.longestDelay
      for copy in 0..<copies {
        try write(
          format.bytes(
            of: held.patch, number: patchCount,
            delay: delay * (copy + 1) / copies - delay * copy / copies))
        patchCount += 1
      }
    }
    try source.stream(
      FrameSelection(clip.frames),
      through: { PatchProcessor(clip: clip, format: format, kernels: kernels) },
      into: { index, patch throws(Failure) in
        if patch != nil { try release(before: index, for: patch) }
      })
    if patchCount == 0, let held, let still = format.still(held.patch, of: clip) {
      try file.write(still)
      try file.close()
      return []
    }
    try release(before: clip.frames.upperBound, for: nil)
    try write(format.trailer(of: clip))

    if file.path != nil { try file.seek(to: 0) }
    try file.write(format.header(of: clip, patchCount: patchCount, byteCount: byteCount) + waiting)
    try file.close()
    return []
  }
}

private struct PatchProcessor<Format: AnimatedImageFormat>: FrameProcessor {
  static var comparesFrames: Bool { true }
  /// Most of it is libwebp's.
  static var bytesPerPixel: Int { 24 }

  private let format: Format
  private let kernels: Kernels
  private let previous: Bitmap
  /// Over opaque frames, a pixel that has not changed can be left clear, which packs better.
  private let canOverlay: Bool
  private var isFirstFrame = true

  init(clip: Clip, format: Format, kernels: Kernels) {
    self.format = format
    self.kernels = kernels
    previous = Bitmap(width: clip.width, height: clip.height)
    canOverlay = clip.background.isOpaque && format.isExact
  }

  mutating func skip(_ frame: RenderedFrame) {
    for rect in frame.damage {
      for y in rect.rows {
        (previous.row(y) + rect.columns.lowerBound).update(
          from: frame.canvas.row(y) + rect.columns.lowerBound, count: rect.columns.count)
      }
    }
    isFirstFrame = false
  }

  mutating func process(_ frame: RenderedFrame) throws(Failure) -> Patch? {
    defer { skip(frame) }
    var rect =
      isFirstFrame ? previous.rect : .empty
    for area in frame.damage where !isFirstFrame {
      let x = area.columns.lowerBound
      for y in area.rows {
        let found = kernels.findChange(
          frame.canvas.row(y) + x, previous.row(y) + x, area.columns.count)
        // WebP places a frame on even pixels.
        if !found.isEmpty {
          rect = rect.union(
            PixelRect(
              columns: (found.lowerBound + x) & ~1..<found.upperBound + x, rows: y & ~1..<y + 1))
        }
      }
    }
    guard !rect.isEmpty else { return nil }
    if !format.isExact { rect = grownToBlocks(rect) }

    let width = rect.columns.count
    let left = rect.columns.lowerBound
    let isOverlay = canOverlay && !isFirstFrame
    let pixels = [UInt32](unsafeUninitializedCapacity: width * rect.rows.count + Kernels.blockWidth)
    { buffer, count in
      for y in rect.rows {
        guard let target = buffer.baseAddress?.advanced(by: count) else { return }
        let now = frame.canvas.row(y) + left
        let before = previous.row(y) + left
        kernels.unpremultiply(now, target, width)
        for x in 0..<width where isOverlay && now[x] == before[x] { target[x] = 0 }
        count += width
      }
    }
    return Patch(
      rect: rect, isOverlay: isOverlay,
      data: try format.compress(pixels, width: width, height: rect.rows.count))
  }

  /// A lossy codec smears an edge over its block of 16 pixels, and a little beyond. Whole blocks are
  /// repainted when the edge moves on, or the smear would stay.
  private func grownToBlocks(_ rect: PixelRect) -> PixelRect {
    func grown(_ range: Range<Int>, within count: Int) -> Range<Int> {
      max(0, range.lowerBound - 4) & ~15..<min(count, (range.upperBound + 4 + 15) & ~15)
    }
    return PixelRect(
      columns: grown(rect.columns, within: previous.width),
      rows: grown(rect.rows, within: previous.height))
  }
}

extension Clip {
  /// 0 is for ever.
  var playCount: Int { playback.plays.count ?? 0 }
}
