import PortableMath

/// An sRGB colour with straight alpha. Channels may leave 0...1 until it becomes a pixel.
package struct Color: Equatable, Sendable {
  /// Red, green, blue and alpha.
  package var channels: SIMD4<Double>

  package init(channels: SIMD4<Double>) {
    self.channels = channels
  }

  package init(red: Double, green: Double, blue: Double, alpha: Double = 1) {
    channels = SIMD4(red, green, blue, alpha)
  }

  /// Takes 0xRRGGBB.
  package init(hex: UInt32, alpha: Double = 1) {
    func channel(_ shift: UInt32) -> Double { Double(hex >> shift & 255) / 255 }
    self.init(red: channel(16), green: channel(8), blue: channel(0), alpha: alpha)
  }

  package static var black: Color { Color(hex: 0) }
  package static var white: Color { Color(hex: 0xFFFFFF) }
  package static var clear: Color { Color(hex: 0, alpha: 0) }

  /// The value of a channel that stands for an amount of light.
  package static func sRGBLevel(ofLight light: Double) -> Double {
    light <= 0.003_130_8 ? 12.92 * light : 1.055 * Math.pow(light, 1 / 2.4) - 0.055
  }

  /// The inverse of `sRGBLevel`.
  package static func light(ofSRGBLevel level: Double) -> Double {
    level <= 0.04045 ? level / 12.92 : Math.pow((level + 0.055) / 1.055, 2.4)
  }

  package var alpha: Double { channels.w }

  package func withAlpha(_ alpha: Double) -> Color {
    Color(red: channels.x, green: channels.y, blue: channels.z, alpha: alpha)
  }

  package var isOpaque: Bool { alpha >= 1 }

  package func faded(to opacity: Double) -> Color { withAlpha(alpha.clamped(to: 0...1) * opacity) }

  /// With every channel in 0...1.
  package var clamped: Color {
    Color(
      red: channels.x.clamped(to: 0...1), green: channels.y.clamped(to: 0...1),
      blue: channels.z.clamped(to: 0...1), alpha: alpha.clamped(to: 0...1))
  }

  /// Multiplied channel by channel. White at some alpha fades it.
  package func tinted(by tint: Color) -> Color {
    Color(channels: clamped.channels * tint.clamped.channels)
  }

  package func pixel() -> Pixel {
    let alpha = alpha.clamped(to: 0...1)
    func byte(_ value: Double) -> UInt32 { UInt32(value.clamped(to: 0...1) * alpha * 255 + 0.5) }
    return Pixel(
      bits: byte(channels.x) | byte(channels.y) << 8 | byte(channels.z) << 16 | byte(1) << 24)
  }

  /// The opaque colour that this one makes over an opaque `backdrop`.
  package func over(_ backdrop: Color) -> Color {
    Color(channels: backdrop.channels + (channels - backdrop.channels) * alpha).withAlpha(1)
  }
}

/// Premultiplied 8-bit sRGB, with red in the lowest byte and alpha in the highest.
package struct Pixel: Equatable, Sendable {
  package var bits: UInt32

  package init(bits: UInt32) {
    self.bits = bits
  }

  package var alpha: UInt32 { bits >> 24 }
  package var isOpaque: Bool { alpha == 255 }
}
