import Drawing
import Geometry
import PortableMath

/// Converts the frames of a video with a wide gamut or a high dynamic range to sRGB.
///
/// In such a video, much of an ordinary picture is brighter than white. So its highlights are compressed, where
/// those of an image are clipped.
package struct VideoColorConverter: Sendable {
  /// Light up to this share of white is left as it is.
  private static var knee: Float { 0.5 }
  /// What becomes white: 1,000 cd/m², where BT.2408 puts the white of paper at 203.
  private static var peak: Float { 1000 / 203 }
  /// The steps of the tables.
  private static var steps: Int { 8191 }

  private let curve: TransferCurve
  /// The light of each level.
  private let lights: [Float]
  /// For HLG, the gain that a display gives to each luminance of the scene.
  private let gains: [Float]?
  /// The sRGB level of each amount of light.
  private let levels: [UInt8]
  /// The light of sRGB's channels that the video's red, green and blue stand for.
  private let toSRGB: [SIMD3<Float>]

  /// Nil if the pixels can be taken as sRGB. Players do that with all the ordinary kinds of video.
  /// The numbers are those of ITU-T H.273.
  package init?(primaries primariesCode: UInt8, transfer: UInt8) {
    let isPQ = transfer == 16
    let isHLG = transfer == 18
    let isBT2020 = primariesCode == 9
    let isDisplayP3 = primariesCode == 12
    curve = isPQ ? .perceptualQuantizer : isHLG ? .hybridLogGamma : .sRGB
    guard isBT2020 || isDisplayP3 || isPQ || isHLG else { return nil }
    let primaries = Primaries(code: primariesCode) ?? .bt709
    let shares = (0...Self.steps).map { Double($0) / Double(Self.steps) }
    let brightest = isHLG ? curve.light(at: 1) : 1
    lights = shares.map { [curve] in Float(curve.light(at: $0) / brightest) }
    // BT.2100 gives a display of 1,000 cd/m² a gamma of 1.2.
    gains = isHLG ? shares.map { $0 > 0 ? Self.peak * Float(Math.pow($0, 0.2)) : 0 } : nil
    levels = shares.map { UInt8((Color.sRGBLevel(ofLight: $0) * 255).rounded()) }
    let sRGB = Primaries.bt709.channelsInXYZ
    toSRGB = primaries.channelsInXYZ.map { SIMD3<Float>(coordinates(of: $0, in: sRGB)) }
  }

  /// - Parameter wide: Has two words for each pixel of `bitmap`, with 16 bits of red, green, blue and alpha.
  package func convert(_ wide: Bitmap, into bitmap: Bitmap) {
    let steps = Float(Self.steps)
    let fromRed = toSRGB[0]
    let fromGreen = toSRGB[1]
    let fromBlue = toSRGB[2]
    let compresses = if case .sRGB = curve { false } else { true }
    for y in 0..<bitmap.height {
      let source = wide.row(y)
      let target = bitmap.row(y)
      for x in 0..<bitmap.width {
        let first = Int(source[2 * x])
        let second = Int(source[2 * x + 1])
        // The top 13 bits of each channel are its place in the table.
        var light = SIMD3(
          lights[first >> 3 & Self.steps], lights[first >> 19], lights[second >> 3 & Self.steps])
        if let gains {
          // The weights are those of BT.2020.
          let luminance = 0.2627 * light.x + 0.6780 * light.y + 0.0593 * light.z
          light *= gains[min(Int(luminance * steps), Self.steps)]
        }
        light = fromRed * light.x + fromGreen * light.y + fromBlue * light.z
        // All channels are scaled alike, which keeps the hue.
        if compresses, case let most = max(light.x, light.y, light.z), most > Self.knee {
          light *= Self.compressed(most) / most
        }
        func level(_ light: Float) -> UInt32 {
          UInt32(levels[Int(min(max(light, 0), 1) * steps + 0.5)])
        }
        target[x] =
          level(light.x) | level(light.y) << 8 | level(light.z) << 16 | UInt32(second >> 24) << 24
      }
    }
  }

  /// A hyperbola that leaves the knee without a bend and reaches 1 at the peak. It is what ffmpeg calls `mobius`.
  private static func compressed(_ light: Float) -> Float {
    let excess = light - knee
    let bend = 1 / (1 - knee) - 1 / (peak - knee)
    return knee + excess / (1 + bend * excess)
  }
}

extension Primaries {
  /// Full red, green and blue as CIE XYZ, so bright that they add up to white.
  fileprivate var channelsInXYZ: [SIMD3<Double>] {
    func xyz(_ color: Point) -> SIMD3<Double> { SIMD3(color.x, color.y, 1 - color.x - color.y) }
    let channels = [red, green, blue].map(xyz)
    let amounts = coordinates(of: xyz(white) / white.y, in: channels)
    return channels.indices.map { channels[$0] * amounts[$0] }
  }
}

/// How much of each of three vectors makes up another, by Cramer's rule.
private func coordinates(of vector: SIMD3<Double>, in basis: [SIMD3<Double>]) -> SIMD3<Double> {
  func determinant(_ a: SIMD3<Double>, _ b: SIMD3<Double>, _ c: SIMD3<Double>) -> Double {
    let cross = SIMD3(b.y * c.z - b.z * c.y, b.z * c.x - b.x * c.z, b.x * c.y - b.y * c.x)
    return (a * cross).sum()
  }
  let a = basis[0]
  let b = basis[1]
  let c = basis[2]
  return SIMD3(determinant(vector, b, c), determinant(a, vector, c), determinant(a, b, vector))
    / determinant(a, b, c)
}
