import CLibraries
import CPNG  // Links the library that `png_decode` calls.
import Drawing
import Errors
import Geometry
import Libraries

/// Reads a PNG, JPEG or WebP file or the first frame of a GIF, whatever its name says, as an upright picture in sRGB.
package struct ImageDecoder {
  private enum ImageFormat { case png, jpeg, webP, gif }

  private static let jpeg = SharedLibrary.jpeg.load(for: "JPEG", with: jpeg_bind)
  private static let webP = SharedLibrary.webP.load(for: "WebP", with: webp_bind)
  /// Each scan of a JPEG is a pass over every block, though it may be only a few bytes. Encoders write about ten.
  private static var mostScans: Int { 100 }

  private let file: [UInt8]
  private let format: ImageFormat
  private let metadata: ImageMetadata
  private var header = ImageHeader()

  /// Reads only the header.
  package init(_ file: [UInt8]) throws(Failure) {
    self.file = file
    if file.starts(with: [0x89] + "PNG".utf8) {
      format = .png
      metadata = ImageMetadata(png: file)
    } else if file.starts(with: [0xFF, 0xD8]) {
      format = .jpeg
      metadata = ImageMetadata(jpeg: file)
    } else if file.starts(with: "RIFF".utf8), file.dropFirst(8).starts(with: "WEBP".utf8) {
      format = .webP
      metadata = ImageMetadata(webP: file)
    } else if file.starts(with: "GIF8".utf8) {
      format = .gif
      metadata = ImageMetadata()
    } else {
      throw Failure(file.isEmpty ? "the file is empty" : "it is not a PNG, JPEG, WebP or SVG file")
    }
    guard format != .png || !file.dropFirst(12).starts(with: "CgBI".utf8) else {
      throw Failure(
        "Xcode optimized this PNG into a form that only Apple's systems read; use the original, or "
          + "restore it with xcrun pngcrush -revert-iphone-optimizations")
    }
    guard format != .jpeg || jpeg_scan_count(file, file.count) <= Self.mostScans else {
      throw Failure("the JPEG is over the limit of \(Self.mostScans) scans")
    }
    header = try decode(into: nil)
    try Limits.checkImageSize(width: Int(header.width), height: Int(header.height))
  }

  /// The size of the upright picture.
  package var size: Point {
    let stored = Point(Double(header.width), Double(header.height))
    return metadata.orientation.swapsAxes ? Point(stored.y, stored.x) : stored
  }

  /// How often the library can halve the size as it decodes, which is far quicker than halving afterwards.
  var mostHalvings: Int { format == .jpeg ? 3 : 0 }

  /// - Parameters:
  ///   - halvings: Up to `mostHalvings`.
  ///   - warn: Told if the file's colours could not be converted.
  package func bitmap(halvings: Int = 0, warn: (String) -> Void = { _ in }) throws(Failure)
    -> Bitmap
  {
    let bitmap = Bitmap(
      width: (Int(header.width) - 1) >> halvings + 1,
      height: (Int(header.height) - 1) >> halvings + 1
    )
    var converter: ColorConverter?
    if let space = metadata.colorSpace {
      converter = try ColorConverter(
        from: space, layout: header.isCMYK ? .invertedCMYK8 : header.is16Bit ? .rgba16 : .rgba8)
      if converter == nil {
        warn("its colour profile is damaged or unknown, so it is ignored; export the image as sRGB")
      }
    }
    if let converter, header.is16Bit {
      // Rounding to 8 bits first would lose the shadows of a file whose levels are linear.
      let wide = Bitmap(width: 2 * bitmap.width, height: bitmap.height)
      try decode(into: wide, keepingDepth: true)
      bitmap.takeAlpha(of16Bit: wide)
      converter.convert(wide, into: bitmap)
    } else {
      try decode(into: bitmap, halvings: halvings)
      converter?.convert(bitmap, into: bitmap)
    }
    // Adobe stores inks inverted, so black multiplies the other three just as an alpha would.
    if format != .jpeg || (header.isCMYK && converter == nil) { bitmap.premultiply() }
    if header.isCMYK { bitmap.updatePixels { $0 | 0xFF00_0000 } }
    return bitmap.oriented(to: metadata.orientation)
  }

  /// Has the format's library read the header, and the pixels too if there is a bitmap for them.
  @discardableResult
  private func decode(into bitmap: Bitmap?, halvings: Int = 0, keepingDepth: Bool = false)
    throws(Failure) -> ImageHeader
  {
    var header = ImageHeader()
    let pitch = bitmap?.pitch ?? 0
    switch format {
    case .png:
      guard png_decode(file, file.count, bitmap?.bytes, pitch, keepingDepth, &header) else {
        throw Failure("the PNG is damaged (\(header.problemText))")
      }
    case .jpeg:
      var library = try Self.jpeg.get()
      guard jpeg_decode(&library, file, file.count, bitmap?.bytes, pitch, 1 << halvings, &header)
      else { throw Failure("the JPEG is damaged (\(header.problemText))") }
    case .gif: (header.width, header.height) = try GIFStill.decode(file, into: bitmap)
    case .webP:
      let library = try Self.webP.get()
      guard library.WebPGetInfo(file, file.count, &header.width, &header.height) != 0 else {
        throw Failure("the WebP is damaged")
      }
      if let bitmap,
        library.WebPDecodeRGBAInto(
          file, file.count, bitmap.bytes, pitch * bitmap.height, Int32(pitch)) == nil
      {
        throw Failure("the WebP is damaged")
      }
    }
    return header
  }
}

extension Limits {
  /// A file of a few kilobytes can claim any size, so this comes before any decoding.
  package static func checkImageSize(width: Int, height: Int) throws(Failure) {
    guard min(width, height) > 0 else { throw Failure("it holds no picture") }
    guard max(width, height) <= pixelsOnASide else {
      throw Failure("it is \(width)x\(height), over the limit of \(pixelsOnASide) pixels on a side")
    }
  }
}

extension ImageHeader {
  fileprivate var problemText: String {
    withUnsafeBytes(of: problem) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
  }
}
