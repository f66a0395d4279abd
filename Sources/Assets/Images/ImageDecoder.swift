import CAssets
import CPNG
import Drawing
import Posix

extension Image {
  /// Reads a PNG, JPEG or WebP file, whatever its name says. Colours are taken to be sRGB.
  package convenience init(decoding bytes: [UInt8], name: String = "") throws(Failure) {
    let bitmap: Bitmap
    if bytes.starts(with: [0x89] + "PNG".utf8) {
      bitmap = try Bitmap.decodingPNG(bytes).premultiplied()
    } else if bytes.starts(with: [0xFF, 0xD8]) {
      bitmap = try Bitmap.decodingJPEG(bytes).turned(to: ExifOrientation(ofJPEG: bytes))
    } else if bytes.starts(with: "RIFF".utf8), bytes.dropFirst(8).starts(with: "WEBP".utf8) {
      bitmap = try Bitmap.decodingWebP(bytes).premultiplied()
    } else {
      throw Failure(bytes.isEmpty ? "the file is empty" : "it is not a PNG, JPEG or WebP file")
    }
    self.init(bitmap, name: name)
  }
}

extension Bitmap {
  private static let turboJPEG = loadLibrary(
    or: "JPEG needs the package libturbojpeg0", turbojpeg_load)
  private static let webP = loadLibrary(or: "WebP needs the package libwebp7", webp_load)

  /// A camera's largest pictures fit, in about 600 MB with their reduced copies.
  private static var largestArea: Int { 1 << 27 }

  private static func room(width: Int, height: Int) throws(Failure) -> Bitmap {
    guard min(width, height) > 0 else { throw Failure("it holds no picture") }
    guard max(width, height) <= Viewport.largestSide, width * height <= largestArea else {
      throw Failure(
        "it is \(width)x\(height), and the limits are \(Viewport.largestSide) pixels a side and "
          + "\(largestArea) in all")
    }
    return Bitmap(width: width, height: height)
  }

  private var bytes: UnsafeMutablePointer<UInt8> {
    UnsafeMutableRawPointer(row(0)).assumingMemoryBound(to: UInt8.self)
  }

  fileprivate static func decodingPNG(_ file: [UInt8]) throws(Failure) -> Bitmap {
    // libpng keeps the addresses of both the header and the file between its calls.
    let png = UnsafeMutablePointer<png_image>.allocate(capacity: 1)
    let copy = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: file.count)
    png.initialize(to: png_image())
    _ = copy.initialize(fromContentsOf: file)
    defer {
      png_image_free(png)
      png.deallocate()
      copy.deallocate()
    }
    var damage: Failure {
      let reason = withUnsafeBytes(of: png.pointee.message) {
        String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self)
      }
      return Failure("the PNG is damaged (\(reason))")
    }
    png.pointee.version = png_uint_32(PNG_IMAGE_VERSION)
    guard png_image_begin_read_from_memory(png, copy.baseAddress, copy.count) != 0 else {
      throw damage
    }
    let bitmap = try room(width: Int(png.pointee.width), height: Int(png.pointee.height))
    png.pointee.format = png_format_rgba()
    png.pointee.flags |= png_uint_32(PNG_IMAGE_FLAG_16BIT_sRGB)
    guard png_image_finish_read(png, nil, bitmap.bytes, Int32(bitmap.stride * 4), nil) != 0 else {
      throw damage
    }
    return bitmap
  }

  fileprivate static func decodingJPEG(_ file: [UInt8]) throws(Failure) -> Bitmap {
    let library = try turboJPEG.get()
    guard let decoder = library.tjInitDecompress() else { throw .outOfMemory }
    defer { _ = library.tjDestroy(decoder) }
    var damage: Failure {
      Failure(
        "the JPEG is damaged (\(library.tjGetErrorStr2(decoder).map { String(cString: $0) } ?? ""))"
      )
    }
    var (width, height, sampling, space) = (Int32(), Int32(), Int32(), Int32())
    let size = UInt(file.count)
    guard library.tjDecompressHeader3(decoder, file, size, &width, &height, &sampling, &space) == 0
    else { throw damage }
    let bitmap = try room(width: Int(width), height: Int(height))
    let isInk = space == TJCS_CMYK.rawValue || space == TJCS_YCCK.rawValue
    guard
      library.tjDecompress2(
        decoder, file, size, bitmap.bytes, width, Int32(bitmap.stride * 4), height,
        (isInk ? TJPF_CMYK : TJPF_RGBA).rawValue, TJFLAG_ACCURATEDCT) == 0
    else { throw damage }
    // Adobe stores inks inverted, so black multiplies the other three just as an alpha would.
    return isInk ? bitmap.premultiplied(thenSetting: 0xFF00_0000) : bitmap
  }

  fileprivate static func decodingWebP(_ file: [UInt8]) throws(Failure) -> Bitmap {
    let library = try webP.get()
    var (width, height) = (Int32(), Int32())
    guard library.WebPGetInfo(file, file.count, &width, &height) != 0 else {
      throw Failure("the WebP is damaged")
    }
    let bitmap = try room(width: Int(width), height: Int(height))
    let pitch = bitmap.stride * 4
    guard
      library.WebPDecodeRGBAInto(
        file, file.count, bitmap.bytes, pitch * bitmap.height, Int32(pitch)) != nil
    else { throw Failure("the WebP is damaged, or is an animation") }
    return bitmap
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
