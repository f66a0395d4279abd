#if SECOND_BUILD
  import PixelKernels
#endif

/// Blends premultiplied pixels by the formulas of CSS Compositing and Blending Level 1, sections 9 and 10.
@inline(__always)
func composite(_ source: Block, into backdrop: Block, by mode: KernelSurface.CompositeMode) -> Block
{
  let top = RGB(source)
  let bottom = RGB(backdrop)
  let topAlpha = channel(24, of: source)
  let bottomAlpha = channel(24, of: backdrop)
  var result = top + bottom
  var alpha = topAlpha + bottomAlpha
  if case .plusLighter = mode {
    // A plain sum.
  } else {
    let s = top * (1 / larger(topAlpha, .one))
    let b = bottom * (1 / larger(bottomAlpha, .one))
    // Where both are present, the blend takes the place of both.
    let overlap = topAlpha * bottomAlpha * (1 / 255)
    result = result + (blend(s, b, by: mode) + (s + b) * Lanes(repeating: -1)) * overlap
    alpha -= overlap
  }
  return Colors(red: result.red, green: result.green, blue: result.blue, alpha: alpha).packed
}

/// Takes straight colours from 0 to 1: the source `s`, and the backdrop `b`.
@inline(__always)
private func blend(_ s: RGB, _ b: RGB, by mode: KernelSurface.CompositeMode) -> RGB {
  switch mode {
  case .hue: s.with(saturation: b.saturation).with(luminosity: b.luminosity)
  case .saturation: b.with(saturation: s.saturation).with(luminosity: b.luminosity)
  case .color: s.with(luminosity: b.luminosity)
  case .luminosity: b.with(luminosity: s.luminosity)
  default:
    RGB(
      red: blend(s.red, b.red, by: mode), green: blend(s.green, b.green, by: mode),
      blue: blend(s.blue, b.blue, by: mode))
  }
}

@inline(__always)
private func blend(_ s: Lanes, _ b: Lanes, by mode: KernelSurface.CompositeMode) -> Lanes {
  @inline(__always)
  func screen(_ s: Lanes, _ b: Lanes) -> Lanes { s + b - s * b }
  @inline(__always)
  func hardLight(_ s: Lanes, _ b: Lanes) -> Lanes {
    screen(2 * s - 1, b).replacing(with: 2 * s * b, where: s .<= 0.5)
  }
  /// Dividing by a colour's alpha may leave a full channel a hair under 1.
  @inline(__always)
  func ratio(_ a: Lanes, _ b: Lanes) -> Lanes {
    smaller(a / larger(b, Lanes(repeating: 1e-6)), .one).replacing(with: 0, where: a .< 1e-6)
  }
  switch mode {
  case .multiply: return s * b
  case .screen: return screen(s, b)
  case .overlay: return hardLight(b, s)
  case .darken: return smaller(s, b)
  case .lighten: return larger(s, b)
  case .colorDodge: return ratio(b, 1 - s)
  case .colorBurn: return 1 - ratio(1 - b, s)
  case .hardLight: return hardLight(s, b)
  case .softLight:
    let cubic: Lanes = ((16 * b - 12) * b + 4) * b
    let lift = squareRoot(b).replacing(with: cubic, where: b .<= 0.25) - b
    return b + (2 * s - 1) * lift.replacing(with: b * (1 - b), where: s .<= 0.5)
  case .difference: return magnitude(s - b)
  case .exclusion: return screen(s, b) - s * b
  default: return s
  }
}

private struct RGB {
  var red: Lanes
  var green: Lanes
  var blue: Lanes

  @inline(__always) var darkest: Lanes { smaller(red, smaller(green, blue)) }
  @inline(__always) var lightest: Lanes { larger(red, larger(green, blue)) }
  @inline(__always) var saturation: Lanes { lightest - darkest }
  @inline(__always) var luminosity: Lanes { red * 0.3 + green * 0.59 + blue * 0.11 }

  @inline(__always)
  func with(saturation wanted: Lanes) -> RGB {
    (self + RGB(gray: -darkest)) * (wanted / larger(saturation, Lanes(repeating: 1e-6)))
  }

  /// A colour that would leave 0...1 is drawn in towards its grey.
  @inline(__always)
  func with(luminosity wanted: Lanes) -> RGB {
    let hue = self + RGB(gray: -luminosity)
    let tiny = Lanes(repeating: 1e-6)
    let room = smaller(
      wanted / larger(-hue.darkest, tiny), (1 - wanted) / larger(hue.lightest, tiny))
    return hue * smaller(room, .one) + RGB(gray: wanted)
  }

  @inline(__always)
  static func + (a: RGB, b: RGB) -> RGB {
    RGB(red: a.red + b.red, green: a.green + b.green, blue: a.blue + b.blue)
  }

  @inline(__always)
  static func * (a: RGB, factor: Lanes) -> RGB {
    RGB(red: a.red * factor, green: a.green * factor, blue: a.blue * factor)
  }
}

extension RGB {
  @inline(__always)
  init(_ pixels: Block) {
    self.init(
      red: channel(0, of: pixels), green: channel(8, of: pixels), blue: channel(16, of: pixels))
  }

  @inline(__always)
  init(gray: Lanes) {
    self.init(red: gray, green: gray, blue: gray)
  }
}
