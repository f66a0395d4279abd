import CLibraries
import Drawing
import Errors
import Libraries

/// WebP. libwebp packs each patch as a still, whose chunks are then put in a frame.
package struct WebPFormat: AnimatedImageFormat {
  package let hasLossyMode = true
  private let quality: Int

  private static let library = SharedLibrary.webP.load(for: "WebP", with: webp_bind)

  /// At 100 it is lossless.
  init(quality: Int) {
    self.quality = quality
  }

  package var isExact: Bool { quality == 100 }

  package func compress(_ pixels: [UInt32], width: Int, height: Int) throws(Failure) -> [UInt8] {
    let library = try Self.library.get()
    // For lossless pictures, the level and `method` set the effort. This is twice as fast as libwebp's default, and 2% larger.
    let level = isExact ? 50 : quality
    var config = WebPConfig()
    guard
      library.WebPConfigInitInternal(
        &config, WEBP_PRESET_DEFAULT, Float(level), WEBP_ENCODER_ABI_VERSION) != 0
    else { throw Failure("libwebp is of another version than animrender was built for") }
    if isExact {
      config.lossless = 1
      config.method = 2
    }

    var picture = WebPPicture()
    var output = WebPMemoryWriter()
    defer {
      library.WebPPictureFree(&picture)
      library.WebPMemoryWriterClear(&output)
    }
    picture.width = Int32(width)
    picture.height = Int32(height)
    picture.use_argb = config.lossless
    picture.writer = library.WebPMemoryWrite
    let isPacked = withUnsafeMutablePointer(to: &output) { output in
      picture.custom_ptr = UnsafeMutableRawPointer(output)
      return pixels.withUnsafeBytes {
        library.WebPPictureImportRGBA(
          &picture, $0.bindMemory(to: UInt8.self).baseAddress, Int32(4 * width)) != 0
          && library.WebPEncode(&config, &picture) != 0
      }
    }
    guard isPacked else {
      throw Failure("libwebp cannot pack \(width)x\(height) pixels; a side may have 16,383 at most")
    }
    let riffHeaderSize = 12
    let featureChunkSize = 18
    let chunks = UnsafeBufferPointer(start: output.mem, count: output.size).dropFirst(
      riffHeaderSize)
    return Array(chunks.dropFirst(chunks.starts(with: "VP8X".utf8) ? featureChunkSize : 0))
  }

  package func header(of clip: Clip, patchCount: Int, byteCount: Int) -> [UInt8] {
    let chunks =
      features(Self.animationFlag | Self.alphaFlag, of: clip)
      + chunk("ANIM", number(0, bytes: 4) + number(min(clip.playCount, 65_535), bytes: 2))
    return container(of: chunks.count + byteCount) + chunks
  }

  package func still(_ patch: Patch, of clip: Clip) -> [UInt8]? {
    var chunks = patch.data + trailer(of: clip)
    // The simple form of the file has room for one chunk.
    let hasAlphaChunk = patch.data.starts(with: "ALPH".utf8)
    if hasAlphaChunk || clip.comment != nil {
      let hasAlpha =
        hasAlphaChunk || (isExact && !clip.background.isOpaque)
      chunks = features(hasAlpha ? Self.alphaFlag : 0, of: clip) + chunks
    }
    return container(of: chunks.count) + chunks
  }

  package func bytes(of patch: Patch, number: Int, delay: Int) -> [UInt8] {
    let columns = patch.rect.columns
    let rows = patch.rect.rows
    let place = triples(
      columns.lowerBound / 2, rows.lowerBound / 2, columns.count - 1, rows.count - 1, delay)
    return chunk("ANMF", place + [patch.isOverlay ? 0 : Self.noBlendingFlag] + patch.data)
  }

  /// Readers pass over a chunk that they do not know. This one has RIFF's name for a comment.
  package func trailer(of clip: Clip) -> [UInt8] {
    guard let text = clip.comment?.utf8 else { return [] }
    return chunk("ICMT", Array(text)) + (text.count.isMultiple(of: 2) ? [] : [0])
  }

  private static let animationFlag: UInt8 = 0x02
  private static let alphaFlag: UInt8 = 0x10
  private static let noBlendingFlag: UInt8 = 0x02

  private func container(of byteCount: Int) -> [UInt8] {
    "RIFF".utf8 + number(4 + byteCount, bytes: 4) + "WEBP".utf8
  }
  private func features(_ flags: UInt8, of clip: Clip) -> [UInt8] {
    chunk("VP8X", [flags, 0, 0, 0] + triples(clip.width - 1, clip.height - 1))
  }
  private func number(_ value: Int, bytes: Int) -> [UInt8] {
    (0..<bytes).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
  }
  private func triples(_ values: Int...) -> [UInt8] { values.flatMap { number($0, bytes: 3) } }
  private func chunk(_ name: String, _ data: [UInt8]) -> [UInt8] {
    name.utf8 + number(data.count, bytes: 4) + data
  }
}
