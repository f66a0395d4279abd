import CLibAV
import Drawing
import Errors
import Geometry
import Images
import Libraries
import Posix

/// Turns decoded frames into upright pictures in sRGB.
final class FrameConverter: Sendable {
  /// The pixels that are wanted of a frame.
  struct Target: Equatable, Sendable {
    let width: Int
    let height: Int
    let needsMipmaps: Bool

    /// An opaque frame is resized to just the size that it is drawn at, which keeps small text sharper than
    /// mipmaps would. Resizing one with alpha would spread the colours of its clear pixels.
    init(for frame: LibAVFrame, of size: Point, at resolution: Resolution) {
      let drawn = frame.hasAlpha ? size : size * resolution.scale
      // The margin keeps a rounding error from adding a pixel.
      width = max(1, Int((drawn.x - 0.01).rounded(.up)))
      height = max(1, Int((drawn.y - 0.01).rounded(.up)))
      needsMipmaps = resolution.varies || (frame.hasAlpha && resolution.scale != Point(1, 1))
    }
  }

  private static let library = SharedLibrary.swScale.load(for: "a recording", with: swscale_bind)

  private let orientation: ExifOrientation
  /// By the codes of a frame's primaries and transfer curve. Making one takes longer than using it.
  private let colorConverters = Monitor([[UInt8]: VideoColorConverter?]())

  init(orientation: ExifOrientation) {
    self.orientation = orientation
  }

  func mipmaps(of frame: LibAVFrame, for target: Target) throws(Failure) -> Mipmaps {
    var library = try Self.library.get()
    let bitmap =
      orientation.swapsAxes
      ? Bitmap(width: target.height, height: target.width)
      : Bitmap(width: target.width, height: target.height)
    func resize(into pixels: Bitmap, as format: AVPixelFormat) throws(Failure) {
      let status = libav_convert_picture(
        &library, frame.pointer, format, pixels.bytes, Int32(pixels.pitch), Int32(bitmap.width),
        Int32(bitmap.height))
      if status < 0 { throw Failure("libswscale cannot convert its pixels") }
    }
    if let colors = colorConverter(for: frame.pointer.pointee) {
      let wide = Bitmap(width: 2 * bitmap.width, height: bitmap.height)
      try resize(into: wide, as: AV_PIX_FMT_RGBA64LE)
      colors.convert(wide, into: bitmap)
    } else {
      try resize(into: bitmap, as: AV_PIX_FMT_RGBA)
    }
    if frame.hasAlpha { bitmap.premultiply() }
    return Mipmaps(bitmap.oriented(to: orientation), isSingleLevel: !target.needsMipmaps)
  }

  private func colorConverter(for frame: AVFrame) -> VideoColorConverter? {
    let codes = [frame.color_primaries.rawValue, frame.color_trc.rawValue].map(
      UInt8.init(clamping:))
    return colorConverters.update { known in
      let converter = known[codes] ?? VideoColorConverter(primaries: codes[0], transfer: codes[1])
      known[codes] = .some(converter)
      return converter
    }
  }
}
