#if SECOND_BUILD
  import PixelKernels
#endif

/// Samples an image bilinearly. Where it is drawn smaller than it is, two reduced levels are blended,
/// so that sharpness never steps; where it is squeezed one way, several samples are taken along it.
struct ImageShader: Shader {
  private let ink: ImageInk
  private let evenFootprint: Footprint

  @inline(__always)
  init(_ ink: ImageInk) {
    self.ink = ink
    evenFootprint = Footprint(of: ink)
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
    if ink.u.extra != 0 { u = stretch(u, on: ink.u) }
    if ink.v.extra != 0 { v = stretch(v, on: ink.v) }

    let pixels =
      footprint.isSimple
      ? sample(level: footprint.level, u, v) : average(over: footprint, around: u, v)
    return tinted(pixels, by: ink.tint, isStencil: ink.isStencil)
  }

  /// The middle reads only its own pixels, or the ends' colours would be smeared along it.
  @inline(__always)
  private func stretch(_ values: Lanes, on axis: ImageInk.Axis) -> Lanes {
    let within = clamp(values, axis.start, axis.end)
    let moved = values + (within - axis.start) * axis.extra
    let last = axis.end + (axis.end - axis.start) * axis.extra
    return moved.replacing(
      with: clamp(moved, axis.start + 0.5, last - 0.5), where: within .== values)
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

  @inline(__always)
  private func sample(level index: Int, _ u: Lanes, _ v: Lanes) -> Block {
    let level = ink.levels[index]
    let (x, y) = (Ruler(ink.u, level: index).measure(u), Ruler(ink.v, level: index).measure(v))
    let places = Gather((y &>> 8) &* UInt32(truncatingIfNeeded: level.stride) &+ x &>> 8)
    return bilinear(
      places.squares(upper: level.pixels, lower: level.pixels + level.stride), across: x & 255,
      down: y & 255, isStencil: ink.isStencil)
  }
}

/// The same, much faster, for an image that is neither turned nor stretched in parts. Each row of
/// the canvas then reads the same two rows of a level all along.
struct UprightImageBrush<Kind: ImageKind>: Brush {
  private let ink: ImageInk
  private let footprint: Footprint
  private let shift: Shift

  /// Nil if the image is not that simple.
  @inline(__always)
  init?(_ ink: ImageInk) {
    (self.ink, footprint) = (ink, Footprint(of: ink))
    guard ink.map.isAffine, ink.map.u.y == 0, ink.map.v.x == 0, ink.u.extra == 0, ink.v.extra == 0,
      footprint.taps == 1, ink.isStencil == Kind.isStencil
    else { return nil }
    shift = Shift(of: ink, footprint: footprint)
  }

  @inline(__always)
  func paint(_ row: Kernels.Target, y: Int, at x: Int, alphas: Block) {
    ShaderBrush(shader: shader(forRow: y)).paint(row, y: y, at: x, alphas: alphas)
  }

  @inline(__always)
  func paint(_ row: Kernels.Target, y: Int, from start: Int, to end: Int, alpha: UInt32) {
    ShaderBrush(shader: shader(forRow: y)).paint(row, y: y, from: start, to: end, alpha: alpha)
  }

  @inline(__always)
  private func shader(forRow y: Int) -> RowShader {
    let fine = Rows(of: ink, level: footprint.level, y: y)
    return RowShader(
      fine: fine,
      coarse: footprint.blend == 0 ? fine : Rows(of: ink, level: footprint.level &+ 1, y: y),
      blend: footprint.blend, step: ink.map.u.x, origin: ink.map.u.z, shift: shift, tint: ink.tint)
  }

  private struct RowShader: Shader {
    let fine, coarse: Rows
    let blend: UInt32
    let step, origin: Float
    let shift: Shift
    let tint: UInt32

    @inline(__always)
    func pixels(x: Int, y: Int) -> Block {
      if x >= shift.firstBlock, x <= shift.lastBlock {
        return tinted(fine.sample(at: x, shift), by: tint, isStencil: Kind.isStencil)
      }
      let u = (Float(x) + Lanes(0, 1, 2, 3, 4, 5, 6, 7)) * step + origin
      var pixels = fine.sample(u)
      if blend > 0 { pixels = interpolate(pixels, coarse.sample(u), by: Block(repeating: blend)) }
      return tinted(pixels, by: tint, isStencil: Kind.isStencil)
    }
  }

  private struct Rows {
    let ruler: Ruler
    let upper, lower: Kernels.Source
    let down: UInt32

    @inline(__always)
    init(of ink: ImageInk, level index: Int, y: Int) {
      let (level, v) = (ink.levels[index], Lanes(repeating: Float(y) * ink.map.v.y + ink.map.v.z))
      let place = Ruler(ink.v, level: index).measure(v)[0]
      upper = level.pixels + Int(place >> 8) &* level.stride
      (ruler, lower, down) = (Ruler(ink.u, level: index), upper + level.stride, place & 255)
    }

    @inline(__always)
    func sample(_ u: Lanes) -> Block {
      let x = ruler.measure(u)
      return bilinear(
        Gather(x &>> 8).squares(upper: upper, lower: lower), across: x & 255,
        down: Block(repeating: down), isStencil: Kind.isStencil)
    }

    @inline(__always)
    func sample(at x: Int, _ shift: Shift) -> Block {
      let (near, far) = (upper + (x &+ shift.pixels), lower + (x &+ shift.pixels))
      return bilinear(
        (load(near), load(near + 1), load(far), load(far + 1)),
        across: Block(repeating: shift.fraction), down: Block(repeating: down),
        isStencil: Kind.isStencil)
    }
  }
}

/// Where an image is drawn at its own size, as most shadows are, its pixels lie side by side as the
/// canvas's do, and need no gathering.
private struct Shift {
  /// From a column of the canvas to one of the image, and the 256ths beyond that.
  var pixels = 0, fraction: UInt32 = 0
  /// The columns at which a block lies wholly within what may be read. There may be none.
  var firstBlock = 0, lastBlock = -1

  @inline(__always)
  init(of ink: ImageInk, footprint: Footprint) {
    guard ink.map.u.x == 1, footprint.level == 0, footprint.blend == 0, abs(ink.map.u.z) < 1e5
    else { return }
    let steps = Int((Double(ink.map.u.z) + 0x1p17) * 256 + 0.5) &- 1 << 25 &- 128
    (pixels, fraction) = (steps >> 8, UInt32(truncatingIfNeeded: steps & 255))
    (firstBlock, lastBlock) = (Int(ink.u.low) &+ 1 &- pixels, Int(ink.u.high) &- 9 &- pixels)
  }
}

/// Settles `isStencil` when a loop is compiled.
protocol ImageKind { static var isStencil: Bool { get } }
enum FullColor: ImageKind { @inline(__always) static var isStencil: Bool { false } }
enum Stencil: ImageKind { @inline(__always) static var isStencil: Bool { true } }

/// Turns coordinates into 256ths of a level's pixels, from the centre of the first, and keeps them
/// within what may be read.
private struct Ruler {
  private let unit, first, last: Float

  @inline(__always)
  init(_ axis: ImageInk.Axis, level: Int) {
    unit = Float(bitPattern: UInt32(truncatingIfNeeded: 127 &+ 8 &- level) &<< 23)
    last = max(axis.high * unit - 256, 0)
    first = min(axis.low * unit, last)
  }

  @inline(__always)
  func measure(_ values: Lanes) -> Block { rounded(clamp(values * unit - 128, first, last)) }
}

/// For a stencil, this is the alpha alone, in the lowest byte.
@inline(__always)
private func bilinear(
  _ corners: (Block, Block, Block, Block), across: Block, down: Block, isStencil: Bool
) -> Block {
  let (a, b, c, d) = corners
  guard isStencil else {
    return interpolate(interpolate(a, b, by: across), interpolate(c, d, by: across), by: down)
  }
  // Two alphas share a lane, so that both columns are blended at once.
  let columns = interpolateHalves(
    a &>> 24 | (b &>> 24) &<< 16, c &>> 24 | (d &>> 24) &<< 16, by: down)
  return interpolateHalves(columns, columns &>> 16, by: across) & 255
}

@inline(__always)
private func tinted(_ pixels: Block, by tint: UInt32, isStencil: Bool) -> Block {
  if isStencil { return scale(Block(repeating: tint), by: pixels) }
  return tint == .max ? pixels : multiply(pixels, by: Block(repeating: tint))
}
