#if SECOND_BUILD
  import PixelKernels
#endif

/// Works colours out from the ramps themselves. A table would need a look-up for each pixel, would
/// have to be rebuilt whenever a stop moves, and would blunt hard edges.
struct GradientShader: Shader {
  let paint: KernelGradient

  @inline(__always)
  func pixels(x: Int, y: Int) -> Block {
    let (u, v, _) = paint.map.coordinates(x: x, y: y)
    var measured =
      switch paint.measure {
      case .axial: u
      case .radial: squareRoot(u * u + v * v) + u * paint.focalOffset
      // A pixel's centre that lies on the seam belongs to the start of the turn.
      case .conic: larger(turns(u, v), Lanes(repeating: KernelGradient.firstTurn))
      }
    if let period = paint.period { measured = wrap(measured, into: period) }
    var colors = colors(at: clamp(measured, -1e30, 1e30))
    let share = colors.alpha * (1 / 255)
    let noise = paint.dithers ? dither(row: y) : .zero
    colors.red = colors.red * share + noise
    colors.green = colors.green * share + noise
    colors.blue = colors.blue * share + noise
    colors.alpha += noise
    if paint.hardStops.count > 0 { antialiasHardStops(in: &colors, at: measured, x: x, y: y) }
    return colors.packed
  }

  @inline(__always)
  private func wrap(_ t: Lanes, into period: KernelGradient.Period) -> Lanes {
    let repeats = clamp((t - period.start) * (1 / period.length), -0x1p20, 0x1p20)
    let share =
      period.reflects
      ? magnitude(fromNearestWhole(repeats * 0.5)) * 2 : fromNearestWhole(repeats - 0.5) + 0.5
    return share * period.length + period.start
  }

  /// From -0.5 to 0.5. Adding and taking away 1.5 × 2²³ rounds to a whole number.
  @inline(__always)
  private func fromNearestWhole(_ values: Lanes) -> Lanes {
    values - ((values + 0x1.8p23) - 0x1.8p23)
  }

  /// Spreads each step over the width of a pixel. That is a larger angle near the centre, so the
  /// ramps cannot be widened beforehand, as they are for the other kinds of gradient.
  @inline(__always)
  private func antialiasHardStops(in colors: inout Colors, at t: Lanes, x: Int, y: Int) {
    guard let hardStops = paint.hardStops.baseAddress else { return }
    let columns = Float(x) + Lanes(0, 1, 2, 3, 4, 5, 6, 7)
    for index in 0..<paint.hardStops.count {
      let line = hardStops[index].line
      let distance = columns * line.x + (Float(y) * line.y + line.z)
      guard negativeLanes(magnitude(distance) - 0.5) != 0 else { continue }
      let ramp = hardStops[index].ramp
      // Measured the shorter way round.
      let offset = fromNearestWhole(t - ramp.start)
      let sharp = clamp(offset * ramp.rate, 0, 1) - 0.5
      let soft = clamp(distance, -0.5, 0.5)
      // Nothing changes where the ramp is already the wider, or on the far side of the centre.
      let staysAsItIs = magnitude(soft) .> magnitude(sharp) .| magnitude(offset) .> 0.25
      let amount = (soft - sharp).replacing(with: 0, where: staysAsItIs)
      colors.red += amount * ramp.change.x
      colors.green += amount * ramp.change.y
      colors.blue += amount * ramp.change.z
      colors.alpha += amount * ramp.change.w
    }
  }

  /// Skips the ramps that the whole block has passed, and adds those that any of it has entered.
  /// Most blocks lie within one.
  @inline(__always)
  private func colors(at t: Lanes) -> Colors {
    var ramp = paint.ramps
    let last = ramp + (paint.rampCount &- 1)
    while ramp < last, negativeLanes(t - ramp.pointee.end) == 0 { ramp += 1 }
    let from = ramp.pointee.from
    var colors = Colors(
      red: Lanes(repeating: from.x), green: Lanes(repeating: from.y),
      blue: Lanes(repeating: from.z), alpha: Lanes(repeating: from.w))
    repeat {
      let amount = clamp((t - ramp.pointee.start) * ramp.pointee.rate, 0, 1)
      colors.red += amount * ramp.pointee.change.x
      colors.green += amount * ramp.pointee.change.y
      colors.blue += amount * ramp.pointee.change.z
      colors.alpha += amount * ramp.pointee.change.w
      ramp += 1
    } while ramp <= last && negativeLanes(t - ramp.pointee.start) != allLanes
    return colors
  }

  /// A 4x4 Bayer pattern, within half a level. It is fixed to the canvas, so that what stands still
  /// stays the same from frame to frame.
  @inline(__always)
  private func dither(row: Int) -> Lanes {
    let order: Lanes =
      switch row & 3 {
      case 0: Lanes(0, 8, 2, 10, 0, 8, 2, 10)
      case 1: Lanes(12, 4, 14, 6, 12, 4, 14, 6)
      case 2: Lanes(3, 11, 1, 9, 3, 11, 1, 9)
      default: Lanes(15, 7, 13, 5, 15, 7, 13, 5)
      }
    return (order - 7.5) * (1 / 16)
  }

  /// The angle from the u axis, as a share of a turn. The polynomial is 4.4.47 of Abramowitz and
  /// Stegun, good to 10⁻⁵ radians.
  @inline(__always)
  private func turns(_ u: Lanes, _ v: Lanes) -> Lanes {
    let across = magnitude(u)
    let down = magnitude(v)
    let tangent = smaller(across, down) / larger(larger(across, down), Lanes(repeating: 1e-30))
    let square = tangent * tangent
    var series: Lanes = square * 0.020_835_1 - 0.085_133_0
    series = series * square + 0.180_141_0
    series = series * square - 0.330_299_5
    series = series * square + 0.999_866_0
    var turns: Lanes = series * tangent * (0.5 / Float.pi)
    turns.replace(with: 0.25 - turns, where: down .> across)
    turns.replace(with: 0.5 - turns, where: u .< 0)
    return turns.replacing(with: 1 - turns, where: v .< 0)
  }
}

extension KernelGradient {
  @inline(__always)
  var isVertical: Bool {
    if case .axial = measure { map.isAffine && map.u.x == 0 } else { false }
  }

  @inline(__always)
  var isHorizontal: Bool {
    if case .axial = measure { map.isAffine && map.u.y == 0 } else { false }
  }
}

/// Rows differ only by the dither, which repeats after four. Those are worked out once.
struct HorizontalGradientShader: Shader {
  private let origin: Kernels.TargetPixels
  private let width: Int

  @inline(__always)
  init(_ shader: GradientShader, columns: Range<Int>, in room: Kernels.TargetPixels) {
    origin = room - columns.lowerBound
    width = columns.count
    for y in 0..<4 {
      for block in columns.lowerBound >> 3..<columns.upperBound >> 3 {
        store(shader.pixels(x: block << 3, y: y), to: origin + y &* width + block << 3)
      }
    }
  }

  @inline(__always)
  func pixels(x: Int, y: Int) -> Block { load(origin + (y & 3) &* width + x) }
}

/// Every block of a row is the same, so it is worked out once.
struct VerticalGradientBlitter: Blitter {
  let shader: GradientShader

  @inline(__always)
  func blit(_ row: Kernels.TargetPixels, y: Int, at x: Int, alphas: Block) {
    ShaderBlitter(shader: shader).blit(row, y: y, at: x, alphas: alphas)
  }

  @inline(__always)
  func blit(_ row: Kernels.TargetPixels, y: Int, from start: Int, to end: Int, alpha: UInt32) {
    ShaderBlitter(shader: Repeated(block: shader.pixels(x: start, y: y))).blit(
      row, y: y, from: start, to: end, alpha: alpha)
  }

  private struct Repeated: Shader {
    let block: Block

    @inline(__always)
    func pixels(x: Int, y: Int) -> Block { block }
  }
}
