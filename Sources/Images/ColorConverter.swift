import CLibraries
import Drawing
import Errors
import Geometry
import Libraries
import PortableMath

/// Converts an image's pixels to 8-bit sRGB, through Little CMS. Colours that sRGB lacks are clipped.
final class ColorConverter {
  /// How a decoder lays out each pixel.
  enum PixelLayout {
    case rgba8
    /// The high byte of each channel comes first.
    case rgba16
    /// Four inks, in which 255 is no ink, as Adobe stores them.
    case invertedCMYK8
  }

  private static let library = SharedLibrary.littleCMS.load(
    for: "an image with a colour profile", with: lcms2_bind)
  private let cms: LittleCMS
  private let transform: cmsHTRANSFORM

  /// Nil if the colour space is damaged or unknown, or is not one for such pixels.
  init?(from space: ColorSpace, layout: PixelLayout) throws(Failure) {
    let cms = try Self.library.get()
    guard let source = Self.profile(of: space, using: cms) else { return nil }
    defer { _ = cms.cmsCloseProfile(source) }
    guard let target = cms.cmsCreate_sRGBProfile() else { throw .outOfMemory }
    defer { _ = cms.cmsCloseProfile(target) }

    let isGrey = cms.cmsGetColorSpace(source) == cmsSigGrayData
    let format =
      switch layout {
      case .rgba8: isGrey ? lcms_expanded_grey8 : lcms_rgba8
      case .rgba16: isGrey ? lcms_expanded_grey16 : lcms_rgba16
      case .invertedCMYK8: lcms_inverted_cmyk8
      }
    // For these, the library's fast path is a coarse table, which is several levels off in the shadows.
    let flags = layout == .rgba16 || isGrey ? cmsFLAGS_NOOPTIMIZE : 0
    guard
      let transform = cms.cmsCreateTransform(
        source, format, target, lcms_rgba8, UInt32(INTENT_PERCEPTUAL), UInt32(flags))
    else { return nil }
    self.cms = cms
    self.transform = transform
  }

  deinit { cms.cmsDeleteTransform(transform) }

  /// Writes the red, green and blue of each pixel of `bitmap`, and leaves its alpha.
  /// - Parameter source: Has the rows to convert, in the layout that was given. It may be `bitmap`.
  func convert(_ source: Bitmap, into bitmap: Bitmap) {
    for y in 0..<bitmap.height {
      cms.cmsDoTransform(transform, source.row(y), bitmap.row(y), UInt32(bitmap.width))
    }
  }

  /// The caller closes it.
  private static func profile(of space: ColorSpace, using cms: LittleCMS) -> cmsHPROFILE? {
    switch space {
    case .unknown:
      return nil
    case .profile(let bytes):
      return bytes.isEmpty ? nil : cms.cmsOpenProfileFromMem(bytes, UInt32(bytes.count))
    case .parametric(let primaries, let curve, let isFullRange):
      let steps = 4095
      let table = (0...steps).map { step in
        let stored = Double(step) / Double(steps)
        // In the narrow range of video, black is 16 of 255 and white is 235.
        let level = isFullRange ? stored : min(1, (stored * 255 - 16) / 219)
        return UInt16((curve.light(at: level).clamped(to: 0...1) * 65_535).rounded())
      }
      guard let toneCurve = cms.cmsBuildTabulatedToneCurve16(nil, UInt32(table.count), table)
      else { return nil }
      defer { cms.cmsFreeToneCurve(toneCurve) }
      func color(_ point: Point) -> cmsCIExyY { cmsCIExyY(x: point.x, y: point.y, Y: 1) }
      var white = color(primaries.white)
      var channels = cmsCIExyYTRIPLE(
        Red: color(primaries.red), Green: color(primaries.green), Blue: color(primaries.blue))
      return cms.cmsCreateRGBProfile(&white, &channels, [toneCurve, toneCurve, toneCurve])
    }
  }
}
