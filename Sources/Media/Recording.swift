import CLibAV
import Errors
import Geometry
import Images
import Posix

/// A file of moving pictures: MP4, MOV, WebM, GIF, APNG or animated WebP. This is what is known of it before it
/// is played; a `RecordingPlayer` gives its frames.
package struct Recording: Sendable {
  /// What the scene called it.
  package let name: String
  /// In pixels, once it is upright and its pixels are square.
  package let size: Point
  /// Whether its format can hold pixels that are not opaque.
  package let hasAlpha: Bool
  package private(set) var sound: SoundFile?
  let index: FrameIndex
  private(set) var orientation = ExifOrientation.upright
  private let path: FilePath
  private let format: RecordingFormat

  package init(_ path: FilePath, name: String, deadline: Deadline) throws(Failure) {
    self.name = name
    self.path = path
    format = RecordingFormat(ofFile: path) ?? .movie
    if format == .gif, GIFBlocks.imageCount(in: try path.contents()) == nil { throw .cutShort }
    var pixelAspect = 1.0
    var hasAlphaLayer = false
    if format == .webP {
      index = try AnimatedWebPReader(path).index
    } else {
      let demuxer = try Demuxer(path)
      guard let video = demuxer.stream(of: .video) else { throw Failure("it has no video") }
      index = try FrameIndex(scanning: video, of: demuxer, deadline: deadline)
      if let matrix = libav_display_matrix(video) {
        orientation = ExifOrientation(
          xAxis: Point(Double(matrix[0]), Double(matrix[1])),
          yAxis: Point(Double(matrix[3]), Double(matrix[4])))
      }
      let aspects = [
        video.pointee.sample_aspect_ratio, video.pointee.codecpar.pointee.sample_aspect_ratio,
      ]
      pixelAspect = aspects.map(\.value).first { $0 > 0 } ?? 1
      hasAlphaLayer = video.pointee.codecpar.pointee.hasHEVCAlpha
      if demuxer.stream(of: .sound) != nil {
        sound = SoundFile(path: path, name: name, start: index.start, duration: index.duration)
      }
    }
    guard let first = try Self.reader(of: path, format: format, index: index).nextFrame() else {
      throw Failure("it has no frames")
    }
    let width = max(1, (Double(first.pointer.pointee.width) * pixelAspect).rounded())
    let height = Double(first.pointer.pointee.height)
    try Limits.checkImageSize(width: Int(width), height: Int(height))
    size = orientation.swapsAxes ? Point(height, width) : Point(width, height)
    hasAlpha = first.hasAlpha
    guard hasAlpha || !hasAlphaLayer else {
      throw Failure(
        "it is HEVC with alpha, which this libavcodec would draw opaque; "
          + "use FFmpeg 8 or later, or export it as ProRes 4444")
    }
  }

  package var duration: Double { index.duration }
  /// Nil if its frames are not evenly spaced.
  package var frameRate: Double? { index.constantRate }
  /// Whether it is of a kind that browsers play again and again.
  package var loops: Bool { format != .movie }

  func makeReader() throws(Failure) -> any FrameReader {
    try Self.reader(of: path, format: format, index: index)
  }

  private static func reader(of path: FilePath, format: RecordingFormat, index: FrameIndex)
    throws(Failure) -> any FrameReader
  {
    format == .webP
      ? try AnimatedWebPReader(path)
      : try StreamDecoder(.video, of: path, hasOpenGroups: index.hasOpenGroups)
  }
}

extension AVCodecParameters {
  /// HEVC stores alpha as a second layer, and announces that among the stream's headers.
  fileprivate var hasHEVCAlpha: Bool {
    // The start of a unit of supplemental information, and the type `alpha_channel_info`.
    let announcement: [UInt8] = [0x4E, 0x01, 165]
    let headers = UnsafeBufferPointer(start: extradata, count: Int(extradata_size))
    return codec_id == AV_CODEC_ID_HEVC
      && headers.indices.contains { headers[$0...].starts(with: announcement) }
  }
}

package enum RecordingFormat: Sendable {
  /// MP4, MOV or WebM.
  case movie
  case gif, apng, webP

  /// Judges by the first bytes, whatever the name says. Nil for any other file, such as a still PNG.
  package init?(ofFile path: FilePath) {
    // A PNG says that it is animated anywhere before its pixels, and a profile may come first.
    let bytesBeforePixels = 1 << 16
    guard path.kind == .regular,
      let start = try? File.reading(path.text).readBytes(count: bytesBeforePixels)
    else { return nil }
    self.init(startingWith: start)
  }

  package init?(startingWith bytes: [UInt8]) {
    func has(_ text: String, at offset: Int) -> Bool {
      bytes.dropFirst(offset).starts(with: text.utf8)
    }
    // These brands of the same container hold photos.
    let isPhoto = ["heic", "heix", "mif1", "avif"].contains { has($0, at: 8) }
    let animationFlag: UInt8 = 2
    if has("GIF87a", at: 0) || has("GIF89a", at: 0) {
      self = .gif
    } else if has("PNG", at: 1), ImageMetadata.isAnimated(png: bytes) {
      self = .apng
    } else if has("WEBPVP8X", at: 8), bytes.count > 20, bytes[20] & animationFlag != 0 {
      self = .webP
    } else if bytes.starts(with: [0x1A, 0x45, 0xDF, 0xA3])
      || (bytes.first == 0 && !isPhoto
        && ["ftyp", "moov", "mdat", "wide", "free"].contains { has($0, at: 4) })
    {
      self = .movie
    } else {
      return nil
    }
  }
}
