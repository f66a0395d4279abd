import CAssets
import CPNG  // Links the library that `png_decode` calls.
import Drawing
import Posix

extension Image {
  /// Reads a PNG, JPEG or WebP file, whatever its name says. Colours are taken to be sRGB.
  package convenience init(
    decoding bytes: [UInt8], name: String = "", budget: ImageBudget = ImageBudget()
  ) throws(Failure) {
    let bitmap: Bitmap
    if bytes.starts(with: [0x89] + "PNG".utf8) {
      bitmap = try Bitmap.decodingPNG(bytes, within: budget).premultiplied()
    } else if bytes.starts(with: [0xFF, 0xD8]) {
      bitmap = try Bitmap.decodingJPEG(bytes, within: budget).turned(
        to: ExifOrientation(ofJPEG: bytes))
    } else if bytes.starts(with: "RIFF".utf8), bytes.dropFirst(8).starts(with: "WEBP".utf8) {
      bitmap = try Bitmap.decodingWebP(bytes, within: budget).premultiplied()
    } else {
      throw Failure(bytes.isEmpty ? "the file is empty" : "it is not a PNG, JPEG or WebP file")
    }
    self.init(bitmap, name: name)
  }
}

extension Bitmap {
  private static let jpeg = loadLibrary(
    or: "JPEG needs the package libjpeg62-turbo, or libjpeg-turbo8 on Ubuntu", jpeg_load)
  private static let webP = loadLibrary(or: "WebP needs the package libwebp7", webp_load)

  private var bytes: UnsafeMutablePointer<UInt8> {
    UnsafeMutableRawPointer(row(0)).assumingMemoryBound(to: UInt8.self)
  }

  /// The string in a C array of characters.
  private static func text(in characters: some BitwiseCopyable) -> String {
    withUnsafeBytes(of: characters) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
  }

  fileprivate static func decodingPNG(_ file: [UInt8], within budget: ImageBudget) throws(Failure)
    -> Bitmap
  {
    var report = ImageReport()
    func decode(into bitmap: Bitmap?) throws(Failure) {
      guard png_decode(file, file.count, bitmap?.bytes, 4 * (bitmap?.stride ?? 0), &report) else {
        throw Failure("the PNG is damaged (\(text(in: report.problem)))")
      }
    }
    try decode(into: nil)
    return try budget.bitmap(width: Int(report.width), height: Int(report.height), filledBy: decode)
  }

  fileprivate static func decodingJPEG(_ file: [UInt8], within budget: ImageBudget) throws(Failure)
    -> Bitmap
  {
    // A scan of a few bytes costs a pass over every block. Encoders write about ten.
    guard jpeg_scan_count(file, file.count) <= 100 else {
      throw Failure("the JPEG is over the limit of 100 scans")
    }
    var (library, report) = (try jpeg.get(), ImageReport())
    func decode(into bitmap: Bitmap?) throws(Failure) {
      let pitch = 4 * (bitmap?.stride ?? 0)
      guard jpeg_decode(&library, file, file.count, bitmap?.bytes, pitch, &report) else {
        throw Failure("the JPEG is damaged (\(text(in: report.problem)))")
      }
    }
    try decode(into: nil)
    let bitmap = try budget.bitmap(
      width: Int(report.width), height: Int(report.height), filledBy: decode)
    // Adobe stores inks inverted, so black multiplies the other three just as an alpha would.
    return report.isInk ? bitmap.premultiplied(thenSetting: 0xFF00_0000) : bitmap
  }

  fileprivate static func decodingWebP(_ file: [UInt8], within budget: ImageBudget) throws(Failure)
    -> Bitmap
  {
    let library = try webP.get()
    var (width, height) = (Int32(), Int32())
    guard library.WebPGetInfo(file, file.count, &width, &height) != 0 else {
      throw Failure("the WebP is damaged")
    }
    return try budget.bitmap(width: Int(width), height: Int(height)) { bitmap throws(Failure) in
      let pitch = bitmap.stride * 4
      guard
        library.WebPDecodeRGBAInto(
          file, file.count, bitmap.bytes, pitch * bitmap.height, Int32(pitch)) != nil
      else { throw Failure("the WebP is damaged, or is an animation") }
    }
  }

  /// In place.
  fileprivate func premultiplied(thenSetting bits: UInt32 = 0) -> Bitmap {
    for y in 0..<height {
      let pixels = row(y)
      for x in 0..<width {
        let (pixel, alpha) = (pixels[x], pixels[x] >> 24)
        func scaled(_ shift: UInt32) -> UInt32 {
          let product = (pixel &>> shift & 255) &* alpha &+ 128
          return ((product &+ product >> 8) >> 8) &<< shift
        }
        pixels[x] = scaled(0) | scaled(8) | scaled(16) | alpha << 24 | bits
      }
    }
    return self
  }
}
