import Drawing
import Geometry
import PortableMath

/// What the numbers of an image's pixels mean.
enum ColorSpace {
  /// The bytes of an ICC profile.
  case profile([UInt8])
  case parametric(Primaries, TransferCurve, isFullRange: Bool)
  /// Code points that have no meaning here.
  case unknown

  /// Reads a PNG's `cICP` chunk, whose numbers are those of ITU-T H.273: the primaries, the transfer
  /// curve, the matrix (always 0, for RGB) and whether the range is full.
  init(codePoints codes: [UInt8]) {
    guard codes.count == 4, let primaries = Primaries(code: codes[0]),
      let curve = TransferCurve(code: codes[1]), codes[2] == 0
    else {
      self = .unknown
      return
    }
    self = .parametric(primaries, curve, isFullRange: codes[3] != 0)
  }

  /// Reads a PNG's `gAMA` and `cHRM` chunks. What either leaves out is sRGB's.
  /// - Parameter chromaticities: x and y of white, red, green and blue; or nothing.
  init(gamma: Double?, chromaticities: [Double]) {
    var curve = TransferCurve.sRGB
    // Encoders write a gamma of 1 / 2.2 to mean sRGB, and browsers take it so.
    if let gamma, gamma > 0, abs(gamma * 2.2 - 1) > 0.01 { curve = .power(1 / gamma) }
    let primaries = chromaticities.count == 8 ? Primaries(chromaticities) : .bt709
    self = .parametric(primaries, curve, isFullRange: true)
  }

  var isSRGB: Bool {
    guard case .parametric(let primaries, .sRGB, isFullRange: true) = self else { return false }
    return zip(primaries.all, Primaries.bt709.all).allSatisfy {
      max(abs($0.x - $1.x), abs($0.y - $1.y)) < 0.001
    }
  }
}

/// The CIE xy chromaticities of white and of the three channels.
struct Primaries {
  let white: Point
  let red: Point
  let green: Point
  let blue: Point

  var all: [Point] { [white, red, green, blue] }

  /// - Parameter xy: Of white, red, green and blue.
  fileprivate init(_ xy: [Double]) {
    white = Point(xy[0], xy[1])
    red = Point(xy[2], xy[3])
    green = Point(xy[4], xy[5])
    blue = Point(xy[6], xy[7])
  }

  private static let d65 = [0.3127, 0.3290]
  private static let p3 = [0.680, 0.320, 0.265, 0.690, 0.150, 0.060]
  /// sRGB has the same primaries.
  static let bt709 = Primaries(d65 + [0.640, 0.330, 0.300, 0.600, 0.150, 0.060])

  init?(code: UInt8) {
    switch code {
    case 1: self = .bt709
    case 5: self.init(Self.d65 + [0.640, 0.330, 0.290, 0.600, 0.150, 0.060])  // PAL
    case 6, 7: self.init(Self.d65 + [0.630, 0.340, 0.310, 0.595, 0.155, 0.070])  // NTSC
    case 9: self.init(Self.d65 + [0.708, 0.292, 0.170, 0.797, 0.131, 0.046])  // BT.2020
    case 11: self.init([0.314, 0.351] + Self.p3)  // DCI-P3
    case 12: self.init(Self.d65 + Self.p3)  // Display P3
    default: return nil
    }
  }
}

/// How a stored level stands for an amount of light.
enum TransferCurve {
  case sRGB
  case power(Double)
  /// The inverse of a video camera's curve.
  case bt709
  /// The two curves of high dynamic range, from BT.2100.
  case perceptualQuantizer, hybridLogGamma

  fileprivate init?(code: UInt8) {
    switch code {
    case 1, 6, 14, 15: self = .bt709
    case 4: self = .power(2.2)
    case 5: self = .power(2.8)
    case 8: self = .power(1)
    case 13: self = .sRGB
    case 16: self = .perceptualQuantizer
    case 18: self = .hybridLogGamma
    default: return nil
    }
  }

  /// The light for a level from 0 to 1. White is 1, and only high dynamic range goes above it.
  func light(at level: Double) -> Double {
    guard level > 0 else { return 0 }
    switch self {
    case .sRGB: return Color.light(ofSRGBLevel: level)
    case .power(let exponent): return Math.pow(level, exponent)
    case .bt709: return level < 0.081 ? level / 4.5 : Math.pow((level + 0.099) / 1.099, 1 / 0.45)
    case .perceptualQuantizer:
      // The constants are those of SMPTE ST 2084. The curve gives a share of 10,000 cd/m²,
      // and BT.2408 puts white at 203.
      let root = Math.pow(level, 1 / 78.84375)
      let ratio = (root - 0.8359375) / (18.8515625 - 18.6875 * root)
      return ratio > 0 ? Math.pow(ratio, 1 / 0.1593017578125) * 10_000 / 203 : 0
    case .hybridLogGamma:
      // BT.2408 puts white at a level of three quarters.
      func sceneLight(_ level: Double) -> Double {
        level <= 0.5
          ? level * level / 3 : (Math.exp((level - 0.55991073) / 0.17883277) + 0.28466892) / 12
      }
      return sceneLight(level) / sceneLight(0.75)
    }
  }
}
