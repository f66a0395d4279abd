#if SECOND_BUILD
  import PixelKernels
#endif

/// Samples an image bilinearly. Where it is drawn smaller than it is, two reduced levels are blended,
/// so that sharpness never steps; where it is squeezed one way, several samples are taken along it.
struct ImageShader: Shader {
  private let ink: ImageInk
  /// Without perspective, it is the same everywhere.
  private let evenFootprint: Footprint

  @inline(__always)
  init(_ ink: ImageInk) {
    self.ink = ink
    evenFootprint = Footprint(
      across: SIMD2(ink.map.u.x, ink.map.v.x), down: SIMD2(ink.map.u.y, ink.map.v.y),
      levelCount: ink.levelCount)
  }

  @inline(__always)
  func pixels(x: Int, y: Int) -> Block {
    var (u, v, nearness) = ink.map.coordinates(x: x, y: y)
    var footprint = evenFootprint
    if !ink.map.isAffine {
      let (map, middle) = (ink.map, SIMD2(u[4], v[4]))
      footprint = Footprint(
        across: (SIMD2(map.u.x, map.v.x) - middle * map.weight.x) * nearness[4],
        down: (SIMD2(map.u.y, map.v.y) - middle * map.weight.y) * nearness[4],
        levelCount: ink.levelCount)
    }
    if ink.u.extra != 0 { u += (clamp(u, ink.u.start, ink.u.end) - ink.u.start) * ink.u.extra }
    if ink.v.extra != 0 { v += (clamp(v, ink.v.start, ink.v.end) - ink.v.start) * ink.v.extra }

    let pixels =
      footprint.isSimple
      ? sample(level: footprint.level, u, v) : average(over: footprint, around: u, v)
    if ink.isStencil { return scale(Block(repeating: ink.tint), by: pixels) }
    return ink.tint == .max ? pixels : multiply(pixels, by: Block(repeating: ink.tint))
  }

  @inline(__always)
  private func average(over footprint: Footprint, around u: Lanes, _ v: Lanes) -> Block {
    var (mean, tap) = (Block.zero, 0)
    repeat {
      let offset = footprint.step * (Float(tap) - Float(footprint.taps &- 1) / 2)
      var pixels = sample(level: footprint.level, u + offset.x, v + offset.y)
      if footprint.blend > 0 {
        let coarser = sample(level: footprint.level &+ 1, u + offset.x, v + offset.y)
        pixels = interpolate(pixels, coarser, by: Block(repeating: footprint.blend))
      }
      tap &+= 1
      mean =
        tap == 1
        ? pixels : interpolate(mean, pixels, by: rounded(Lanes(repeating: 256 / Float(tap))))
    } while tap < footprint.taps
    return mean
  }

  /// For a stencil, this is the alpha alone, in the lowest byte.
  @inline(__always)
  private func sample(level index: Int, _ u: Lanes, _ v: Lanes) -> Block {
    let level = ink.levels[index]
    // 256ths of this level's pixels, from the centre of the first.
    let unit = Float(bitPattern: UInt32(truncatingIfNeeded: 135 &- index) &<< 23)
    @inline(__always)
    func fixed(_ values: Lanes, on axis: ImageInk.Axis) -> Block {
      let first = axis.low * unit
      let last = max(axis.high * unit - 256, 0)
      return rounded(clamp(values * unit - 128, min(first, last), last))
    }
    let (x, y) = (fixed(u, on: ink.u), fixed(v, on: ink.v))
    let places = Gather((y &>> 8) &* UInt32(truncatingIfNeeded: level.stride) &+ x &>> 8)
    let (upper, lower) = (level.pixels, level.pixels + level.stride)
    let (a, b, c, d) = places.squares(upper: upper, lower: lower)
    let (across, down) = (x & 255, y & 255)
    guard ink.isStencil else {
      return interpolate(interpolate(a, b, by: across), interpolate(c, d, by: across), by: down)
    }
    // Two alphas share a lane, so that both columns are blended at once.
    let columns = interpolateHalves(
      a &>> 24 | (b &>> 24) &<< 16, c &>> 24 | (d &>> 24) &<< 16, by: down)
    return interpolateHalves(columns, columns &>> 16, by: across) & 255
  }
}

/// How to sample the patch of an image that one pixel covers.
private struct Footprint {
  var level = 0
  /// The share of the next level, out of 256.
  var blend: UInt32 = 0
  var taps = 1
  /// From one tap to the next.
  var step = SIMD2<Float>.zero

  @inline(__always)
  var isSimple: Bool { taps == 1 && blend == 0 }

  /// Takes the steps in the image that a step across and a step down the canvas make.
  @inline(__always)
  init(across: SIMD2<Float>, down: SIMD2<Float>, levelCount: Int) {
    guard levelCount > 1 else { return }
    let (width, height) = (
      (across.x * across.x + across.y * across.y).squareRoot(),
      (down.x * down.x + down.y * down.y).squareRoot()
    )
    let (length, axis) = width > height ? (width, across) : (height, down)
    guard length > 1, length < 1e9 else { return }
    let breadth = max(max(abs(across.x * down.y - across.y * down.x) / length, length / 8), 1)
    // A float's exponent is its level, and its fraction tells how near the next one is.
    level = Int(truncatingIfNeeded: breadth.bitPattern >> 23) &- 127
    blend = breadth.bitPattern >> 15 & 255
    if level >= levelCount &- 1 { (level, blend) = (levelCount &- 1, 0) }
    guard length > breadth * 1.05 else { return }
    // The taps draw together as the patch becomes round, so their count never shows.
    while Float(taps) * breadth < length { taps &+= 1 }
    step = axis * ((1 - breadth / length) / Float(taps &- 1))
  }
}
