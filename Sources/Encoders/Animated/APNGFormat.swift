import CZlib
import Drawing
import Posix

/// Animated PNG, packed by zlib. libpng writes only stills.
package struct APNGFormat: AnimatedImageFormat {
  package let isExact = true
  package let hasLossyMode = false

  package init() {}

  package func compress(_ pixels: [UInt32], width: Int, height: Int) throws(Failure) -> [UInt8] {
    // Each row starts with its filter. None does best on flat artwork.
    var rows: [UInt8] = []
    pixels.withUnsafeBytes { bytes in
      for y in 0..<height {
        rows.append(0)
        rows += bytes[4 * y * width..<4 * (y + 1) * width]
      }
    }
    var size = compressBound(uLong(rows.count))
    var packed = [UInt8](repeating: 0, count: Int(size))
    guard compress2(&packed, &size, rows, uLong(rows.count), 6) == Z_OK else { throw .outOfMemory }
    return Array(packed[..<Int(size)])
  }

  package func header(of clip: Clip, patchCount: Int, byteCount: Int) -> [UInt8] {
    [0x89] + "PNG\r\n\u{1A}\n".utf8
      + chunk("IHDR", words(clip.width, clip.height) + [8, 6, 0, 0, 0]) + chunk("sRGB", [0])
      + chunk("acTL", words(patchCount, clip.playCount))
  }

  package func bytes(of patch: Patch, number: Int, delay: Int) -> [UInt8] {
    let (columns, rows) = (patch.rect.columns, patch.rect.rows)
    let control = words(
      max(0, 2 * number - 1), columns.count, rows.count, columns.lowerBound, rows.lowerBound,
      delay << 16 | 1000)
    return chunk("fcTL", control + [0, patch.isOverlay ? 1 : 0])
      + (number == 0 ? chunk("IDAT", patch.data) : chunk("fdAT", words(2 * number) + patch.data))
  }

  package var trailer: [UInt8] { chunk("IEND", []) }

  private func words(_ numbers: Int...) -> [UInt8] {
    numbers.flatMap { number in [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: number >> $0) } }
  }

  private func chunk(_ name: String, _ data: [UInt8]) -> [UInt8] {
    let body = name.utf8 + data
    return words(data.count) + body + words(Int(crc32(0, body, uInt(body.count))))
  }
}
