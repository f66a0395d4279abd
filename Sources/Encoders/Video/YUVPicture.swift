import CLibAV

/// The luma, blue, red and perhaps alpha planes of a picture, packed one after another.
struct YUVPicture: Sendable {
  enum PlaneLayout {
    /// 4:2:0 in 8 bits, which needs even sides.
    case halfChroma, halfChromaWithAlpha
    /// 4:4:4 in 10 bits.
    case fullChromaWithAlpha

    var pixelFormat: AVPixelFormat {
      switch self {
      case .halfChroma: AV_PIX_FMT_YUV420P
      case .halfChromaWithAlpha: AV_PIX_FMT_YUVA420P
      case .fullChromaWithAlpha: AV_PIX_FMT_YUVA444P10LE
      }
    }
  }

  /// In bytes.
  private(set) var planes: [(offset: Int, stride: Int)] = []
  var bytes: [UInt8] = []

  init(_ layout: PlaneLayout, width: Int, height: Int) {
    var count = 0
    for index in 0..<(layout == .halfChroma ? 3 : 4) {
      let step = layout != .fullChromaWithAlpha && (index == 1 || index == 2) ? 2 : 1
      planes.append((count, layout == .fullChromaWithAlpha ? 2 * width : width / step))
      count += planes[index].stride * (height / step)
    }
    bytes = Array(repeating: 0, count: count)
  }
}
