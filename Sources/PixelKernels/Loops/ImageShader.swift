#if SECOND_BUILD
  import PixelKernels
#endif

/// Samples an image bilinearly. Where it is drawn smaller than it is, two mipmaps are blended (trilinear
/// filtering). Where it is squeezed one way, several samples are taken along that way (anisotropic
/// filtering).
struct ImageShader: Shader {
  private let paint: KernelImage
  private let evenFootprint: Footprint

  @inline(__always)
  init(_ paint: KernelImage) {
    self.paint = paint
    evenFootprint = Footprint(of: paint)
  }

  @inline(__always)
  func pixels(x: Int, y: Int) -> Block {
    var (u, v, inverseWeight) = paint.map.coordinates(x: x, y: y)
    var footprint = evenFootprint
    if !paint.map.isAffine {
      let map = paint.map
      let middle = SIMD2(u[4], v[4])
      footprint = Footprint(
        across: (SIMD2(map.u.x, map.v.x) - middle * map.weight.x) * inverseWeight[4],
        down: (SIMD2(map.u.y, map.v.y) - middle * map.weight.y) * inverseWeight[4],
        levelCount: paint.levelCount)
    }
    if paint.u.extra != 0 { u = stretch(u, on: paint.u) }
    if paint.v.extra != 0 { v = stretch(v, on: paint.v) }

    let pixels =
      footprint.isSimple
      ? sample(level: footprint.level, u, v) : average(over: footprint, around: u, v)
    return tinted(pixels, by: paint.tint, isStencil: paint.isStencil)
  }

  /// Applies one axis of a nine-slice. The stretched middle reads only its own pixels, or the colours of
  /// the ends would be smeared along it.
  @inline(__always)
  private func stretch(_ values: Lanes, on axis: KernelImage.ImageAxis) -> Lanes {
    let within = clamp(values, axis.start, axis.end)
    let moved = values + (within - axis.start) * axis.extra
    let last = axis.end + (axis.end - axis.start) * axis.extra
    return moved.replacing(
      with: clamp(moved, axis.start + 0.5, last - 0.5), where: within .== values)
  }

  @inline(__always)
  private func average(over footprint: Footprint, around u: Lanes, _ v: Lanes) -> Block {
    var mean = Block.zero
    var tap = 0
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
    let level = paint.levels[index]
    let x = TexelMapper(paint.u, level: index).measure(u)
    let y = TexelMapper(paint.v, level: index).measure(v)
    let places = Gather((y &>> 8) &* UInt32(truncatingIfNeeded: level.stride) &+ x &>> 8)
    return bilinear(
      places.squares(upper: level.pixels, lower: level.pixels + level.stride), across: x & 255,
      down: y & 255, isStencil: paint.isStencil)
  }
}

/// The same, much faster, for an image that is neither turned nor stretched in parts. Each row of
/// the canvas then reads the same two rows of a level all along.
struct AxisAlignedImageBlitter<Kind: ImageKind>: Blitter {
  private let paint: KernelImage
  private let footprint: Footprint
  private let shift: PixelOffset

  /// Nil if the image is not that simple.
  @inline(__always)
  init?(_ paint: KernelImage) {
    self.paint = paint
    footprint = Footprint(of: paint)
    guard paint.map.isAffine, paint.map.u.y == 0, paint.map.v.x == 0, paint.u.extra == 0,
      paint.v.extra == 0,
      footprint.taps == 1, paint.isStencil == Kind.isStencil
    else { return nil }
    shift = PixelOffset(of: paint, footprint: footprint)
  }

  @inline(__always)
  func blit(_ row: Kernels.TargetPixels, y: Int, at x: Int, alphas: Block) {
    ShaderBlitter(shader: shader(forRow: y)).blit(row, y: y, at: x, alphas: alphas)
  }

  @inline(__always)
  func blit(_ row: Kernels.TargetPixels, y: Int, from start: Int, to end: Int, alpha: UInt32) {
    ShaderBlitter(shader: shader(forRow: y)).blit(row, y: y, from: start, to: end, alpha: alpha)
  }

  @inline(__always)
  private func shader(forRow y: Int) -> RowShader {
    let fine = Rows(of: paint, level: footprint.level, y: y)
    return RowShader(
      fine: fine,
      coarse: footprint.blend == 0 ? fine : Rows(of: paint, level: footprint.level &+ 1, y: y),
      blend: footprint.blend, step: paint.map.u.x, origin: paint.map.u.z, shift: shift,
      tint: paint.tint)
  }

  private struct RowShader: Shader {
    let fine: Rows
    let coarse: Rows
    let blend: UInt32
    let step: Float
    let origin: Float
    let shift: PixelOffset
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
    let mapper: TexelMapper
    let upper: Kernels.SourcePixels
    let lower: Kernels.SourcePixels
    let down: UInt32

    @inline(__always)
    init(of paint: KernelImage, level index: Int, y: Int) {
      let level = paint.levels[index]
      let v = Lanes(repeating: Float(y) * paint.map.v.y + paint.map.v.z)
      let place = TexelMapper(paint.v, level: index).measure(v)[0]
      upper = level.pixels + Int(place >> 8) &* level.stride
      mapper = TexelMapper(paint.u, level: index)
      lower = upper + level.stride
      down = place & 255
    }

    @inline(__always)
    func sample(_ u: Lanes) -> Block {
      let x = mapper.measure(u)
      return bilinear(
        Gather(x &>> 8).squares(upper: upper, lower: lower), across: x & 255,
        down: Block(repeating: down), isStencil: Kind.isStencil)
    }

    @inline(__always)
    func sample(at x: Int, _ shift: PixelOffset) -> Block {
      let near = upper + (x &+ shift.pixels)
      let far = lower + (x &+ shift.pixels)
      return bilinear(
        (load(near), load(near + 1), load(far), load(far + 1)),
        across: Block(repeating: shift.fraction), down: Block(repeating: down),
        isStencil: Kind.isStencil)
    }
  }
}

/// Where an image is drawn at its own size, as most shadows are, its pixels lie side by side as the
/// canvas's do, and need no gathering.
private struct PixelOffset {
  /// From a column of the canvas to one of the image, and the 256ths beyond that.
  var pixels = 0
  var fraction: UInt32 = 0
  /// The columns at which a block lies wholly within what may be read. There may be none.
  var firstBlock = 0
  var lastBlock = -1

  @inline(__always)
  init(of paint: KernelImage, footprint: Footprint) {
    guard paint.map.u.x == 1, footprint.level == 0, footprint.blend == 0, abs(paint.map.u.z) < 1e5
    else { return }
    // The offset in 256ths, less half a pixel. It is made positive first, so that truncating rounds it.
    let steps = Int((Double(paint.map.u.z) + 0x1p17) * 256 + 0.5) &- 1 << 25 &- 128
    pixels = steps >> 8
    fraction = UInt32(truncatingIfNeeded: steps & 255)
    firstBlock = Int(paint.u.low) &+ 1 &- pixels
    lastBlock = Int(paint.u.high) &- 9 &- pixels
  }
}

/// Settles `isStencil` when a loop is compiled.
protocol ImageKind { static var isStencil: Bool { get } }
enum FullColor: ImageKind { @inline(__always) static var isStencil: Bool { false } }
enum Stencil: ImageKind { @inline(__always) static var isStencil: Bool { true } }

/// Turns coordinates into 256ths of a level's pixels, from the centre of the first, and keeps them
/// within what may be read.
private struct TexelMapper {
  private let unit: Float
  private let first: Float
  private let last: Float

  @inline(__always)
  init(_ axis: KernelImage.ImageAxis, level: Int) {
    // 2 to the power of 8 - level, built from its exponent bits.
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
