import CLibraries
import CPNG  // Links the library that `png_decode` calls.
import Drawing
import Errors
import Libraries

extension Image {
  /// Reads a PNG, JPEG or WebP file, whatever its name says, as an upright picture in sRGB.
  /// - Parameter warn: Told if the file's colours could not be converted.
  package convenience init(
    decoding bytes: [UInt8], name: String = "", budget: ImageBudget = ImageBudget(),
    warn: @escaping (String) -> Void = { _ in }
  ) throws(Failure) {
    let before = budget.spent
    self.init(try ImageDecoder(file: bytes, budget: budget, warn: warn).bitmap(), name: name)
    budget.areas[ObjectIdentifier(self)] = budget.spent - before
  }
}

private struct ImageDecoder {
  let file: [UInt8]
  let budget: ImageBudget
  let warn: (String) -> Void

  private static let jpeg = SharedLibrary.jpeg.load(for: "JPEG", with: jpeg_bind)
  private static let webP = SharedLibrary.webP.load(for: "WebP", with: webp_bind)

  func bitmap() throws(Failure) -> Bitmap {
    if file.starts(with: [0x89] + "PNG".utf8) {
      let metadata = ImageMetadata(png: file)
      return try png(in: metadata.colorSpace).oriented(to: metadata.orientation)
    }
    if file.starts(with: [0xFF, 0xD8]) {
      let metadata = ImageMetadata(jpeg: file)
      return try jpeg(in: metadata.colorSpace).oriented(to: metadata.orientation)
    }
    if file.starts(with: "RIFF".utf8), file.dropFirst(8).starts(with: "WEBP".utf8) {
      let metadata = ImageMetadata(webP: file)
      return try webP(in: metadata.colorSpace).oriented(to: metadata.orientation)
    }
    throw Failure(file.isEmpty ? "the file is empty" : "it is not a PNG, JPEG or WebP file")
  }

  /// Nil if the pixels are to be left as they are.
  private func converter(from space: ColorSpace?, layout: ColorConverter.PixelLayout)
    throws(Failure)
    -> ColorConverter?
  {
    guard let space else { return nil }
    let converter = try ColorConverter(from: space, layout: layout)
    if converter == nil {
      warn("its colour profile is damaged or unknown, so it is ignored; export the image as sRGB")
    }
    return converter
  }

  private func png(in space: ColorSpace?) throws(Failure) -> Bitmap {
    guard !file.dropFirst(12).starts(with: "CgBI".utf8) else {
      throw Failure(
        "Xcode optimized this PNG into a form that only Apple's systems read; use the original, or "
          + "restore it with xcrun pngcrush -revert-iphone-optimizations")
    }
    var header = ImageHeader()
    func decode(into bitmap: Bitmap?, keepingDepth: Bool = false) throws(Failure) {
      guard png_decode(file, file.count, bitmap?.bytes, bitmap?.pitch ?? 0, keepingDepth, &header)
      else { throw Failure("the PNG is damaged (\(header.problemText))") }
    }
    try decode(into: nil)
    let is16Bit = header.is16Bit
    return try budget.bitmap(width: Int(header.width), height: Int(header.height)) {
      bitmap throws(Failure) in
      let converter = try converter(from: space, layout: is16Bit ? .rgba16 : .rgba8)
      if let converter, is16Bit {
        // Rounding to 8 bits first would lose the shadows of a file whose levels are linear.
        let wide = Bitmap(width: 2 * bitmap.width, height: bitmap.height)
        try decode(into: wide, keepingDepth: true)
        bitmap.takeAlpha(of16Bit: wide)
        converter.convert(wide, into: bitmap)
      } else {
        try decode(into: bitmap)
        converter?.convert(bitmap, into: bitmap)
      }
      bitmap.premultiply()
    }
  }

  private func jpeg(in space: ColorSpace?) throws(Failure) -> Bitmap {
    // Each scan is a pass over every block, though it may be only a few bytes. Encoders write about ten.
    let maxScans = 100
    guard jpeg_scan_count(file, file.count) <= maxScans else {
      throw Failure("the JPEG is over the limit of \(maxScans) scans")
    }
    var library = try Self.jpeg.get()
    var header = ImageHeader()
    func decode(into bitmap: Bitmap?) throws(Failure) {
      guard jpeg_decode(&library, file, file.count, bitmap?.bytes, bitmap?.pitch ?? 0, &header)
      else { throw Failure("the JPEG is damaged (\(header.problemText))") }
    }
    try decode(into: nil)
    let isCMYK = header.isCMYK
    return try budget.bitmap(width: Int(header.width), height: Int(header.height)) {
      bitmap throws(Failure) in
      try decode(into: bitmap)
      let converter = try converter(from: space, layout: isCMYK ? .invertedCMYK8 : .rgba8)
      converter?.convert(bitmap, into: bitmap)
      guard isCMYK else { return }
      // Adobe stores inks inverted, so black multiplies the other three just as an alpha would.
      if converter == nil { bitmap.premultiply() }
      bitmap.updatePixels { $0 | 0xFF00_0000 }
    }
  }

  private func webP(in space: ColorSpace?) throws(Failure) -> Bitmap {
    let library = try Self.webP.get()
    var width = Int32()
    var height = Int32()
    guard library.WebPGetInfo(file, file.count, &width, &height) != 0 else {
      throw Failure("the WebP is damaged")
    }
    return try budget.bitmap(width: Int(width), height: Int(height)) { bitmap throws(Failure) in
      guard
        library.WebPDecodeRGBAInto(
          file, file.count, bitmap.bytes, bitmap.pitch * bitmap.height, Int32(bitmap.pitch)) != nil
      else { throw Failure("the WebP is damaged, or is an animation") }
      try converter(from: space, layout: .rgba8)?.convert(bitmap, into: bitmap)
      bitmap.premultiply()
    }
  }
}

extension ImageHeader {
  fileprivate var problemText: String {
    withUnsafeBytes(of: problem) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
  }
}

extension Bitmap {
  fileprivate var bytes: UnsafeMutablePointer<UInt8> {
    UnsafeMutableRawPointer(row(0)).assumingMemoryBound(to: UInt8.self)
  }

  /// Bytes from one row to the next.
  fileprivate var pitch: Int { 4 * stride }

  fileprivate func updatePixels(_ change: (UInt32) -> UInt32) {
    for y in 0..<height {
      let pixels = row(y)
      for x in 0..<width { pixels[x] = change(pixels[x]) }
    }
  }

  fileprivate func premultiply() {
    updatePixels { pixel in
      let alpha = pixel >> 24
      func scaled(_ shift: UInt32) -> UInt32 {
        // Blinn's exact division by 255, from "Three Wrongs Make a Right".
        let product = (pixel &>> shift & 255) &* alpha &+ 128
        return ((product &+ product >> 8) >> 8) &<< shift
      }
      return scaled(0) | scaled(8) | scaled(16) | alpha << 24
    }
  }

  /// - Parameter wide: Has two words for each of these pixels, which end with 16 bits of alpha.
  fileprivate func takeAlpha(of16Bit wide: Bitmap) {
    for y in 0..<height {
      for x in 0..<width {
        let alpha = UInt32(bigEndian: wide.row(y)[2 * x + 1]) & 0xFFFF
        row(y)[x] = ((alpha + 128) / 257) << 24  // 65,535 is 257 times 255.
      }
    }
  }
}
