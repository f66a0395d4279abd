import Geometry
import PortableMath

/// A change to the pixels of a finished picture. It acts only within the picture's bounds and its own `reach`.
package enum PixelFilter: Equatable, Sendable {
  case matrix(ColorMatrix)
  /// Replaces each level of each channel, with straight alpha, by its entry in a table of 256.
  case curves([SIMD4<Float>])
  /// Gives each channel the highest value that it has within a distance across and down, or the lowest if the
  /// distances are negative. So shapes grow or shrink, and their corners stay square.
  case morphology(Point)
  /// Makes all that lies within a distance of the picture opaque black, and the rest clear. So corners become round.
  case outline(Double)

  /// - Parameter curve: Takes and gives levels from 0 to 1.
  package init(curves curve: (Double) -> SIMD4<Double>) {
    self = .curves(
      (0...255).map { SIMD4<Float>(Color(channels: curve(Double($0) / 255)).clamped.channels) })
  }

  package static let toLinearLight = PixelFilter {
    SIMD4(SIMD3(repeating: Color.light(ofSRGBLevel: $0)), $0)
  }
  package static let toSRGB = PixelFilter {
    SIMD4(SIMD3(repeating: Color.sRGBLevel(ofLight: $0)), $0)
  }

  /// How far away a pixel can have a say in the result.
  package var reach: Double {
    switch self {
    case .morphology(let distance): max(abs(distance.x), abs(distance.y))
    case .outline(let distance): distance
    case .matrix, .curves: 0
    }
  }
}
