#if SECOND_BUILD
  import PixelKernels
#endif

/// Paints blocks of one row. `row` is the target's column 0, and `y` is the canvas row.
///
/// Both methods round alike, so a pixel is the same whichever of them reaches it.
protocol Blitter {
  func blit(_ row: Kernels.TargetPixels, y: Int, at x: Int, alphas: Block)
  func blit(_ row: Kernels.TargetPixels, y: Int, from start: Int, to end: Int, alpha: UInt32)
}

struct SolidBlitter: Blitter {
  let color: UInt32

  @inline(__always)
  func blit(_ row: Kernels.TargetPixels, y: Int, at x: Int, alphas: Block) {
    let source = scale(Block(repeating: color), by: alphas)
    store(blend(source, over: load(row + x)), to: row + x)
  }

  @inline(__always)
  func blit(_ row: Kernels.TargetPixels, y: Int, from start: Int, to end: Int, alpha: UInt32) {
    var x = start
    if alpha & color >> 24 == 255 {
      while x < end {
        store(Block(repeating: color), to: row + x)
        x &+= 8
      }
      return
    }
    let source = scale(Block(repeating: color), by: Block(repeating: alpha))
    while x < end {
      store(blend(source, over: load(row + x)), to: row + x)
      x &+= 8
    }
  }
}

/// Colours that depend on the place on the canvas, and on nothing else.
protocol Shader {
  func pixels(x: Int, y: Int) -> Block
}

struct ShaderBlitter<Base: Shader>: Blitter {
  let shader: Base
  var opacity: UInt32 = 255

  @inline(__always)
  func blit(_ row: Kernels.TargetPixels, y: Int, at x: Int, alphas: Block) {
    let alphas = opacity == 255 ? alphas : scale(alphas, by: Block(repeating: opacity))
    store(blend(scale(shader.pixels(x: x, y: y), by: alphas), over: load(row + x)), to: row + x)
  }

  @inline(__always)
  func blit(_ row: Kernels.TargetPixels, y: Int, from start: Int, to end: Int, alpha: UInt32) {
    let alphas = scale(Block(repeating: alpha), by: Block(repeating: opacity))
    var x = start
    while x < end {
      var source = shader.pixels(x: x, y: y)
      if alpha & opacity != 255 { source = scale(source, by: alphas) }
      let isOpaque = equalLanes(source &>> 24, Block(repeating: 255)) == allLanes
      store(isOpaque ? source : blend(source, over: load(row + x)), to: row + x)
      x &+= 8
    }
  }
}

struct SurfaceShader: Shader {
  let paint: KernelSurface
  /// The canvas row at which the surface starts.
  let top: Int

  @inline(__always)
  func pixels(x: Int, y: Int) -> Block {
    let index = (y &- top) &* paint.stride &+ x
    guard let mask = paint.mask else { return load(paint.pixels + index) }
    let bits = load(mask + index)
    var share = bits &>> 24
    if paint.usesLuma {
      let red = bits & 255
      let green = bits &>> 8 & 255
      let blue = bits &>> 16 & 255
      // Rec. 709's weights, in 256ths.
      share = (red &* 54 &+ green &* 183 &+ blue &* 19 &+ 128) &>> 8
    }
    return scale(
      load(paint.pixels + index), by: paint.invertsMask ? Block(repeating: 255) &- share : share)
  }
}

/// Paints a surface in any way but source over destination.
struct BlendingBlitter: Blitter {
  let surface: SurfaceShader

  @inline(__always)
  func blit(_ row: Kernels.TargetPixels, y: Int, at x: Int, alphas: Block) {
    let alphas = scale(alphas, by: Block(repeating: surface.paint.opacity))
    let source = scale(surface.pixels(x: x, y: y), by: alphas)
    if case .replace = surface.paint.mode {
      store(source &+ scale(load(row + x), by: 255 &- alphas), to: row + x)
    } else if equalLanes(source, .zero) != allLanes {
      store(composite(source, into: load(row + x), by: surface.paint.mode), to: row + x)
    }
  }

  @inline(__always)
  func blit(_ row: Kernels.TargetPixels, y: Int, from start: Int, to end: Int, alpha: UInt32) {
    var x = start
    while x < end {
      blit(row, y: y, at: x, alphas: Block(repeating: alpha))
      x &+= 8
    }
  }
}

extension PixelMap {
  /// The coordinates of a block's pixels, and one over their weights.
  @inline(__always)
  func coordinates(x: Int, y: Int) -> (u: Lanes, v: Lanes, inverseWeight: Lanes) {
    let columns = Float(x) + Lanes(0, 1, 2, 3, 4, 5, 6, 7)
    let row = Float(y)
    @inline(__always)
    func measure(_ form: SIMD3<Float>) -> Lanes { columns * form.x + (row * form.y + form.z) }
    if isAffine { return (measure(u), measure(v), .one) }
    let inverseWeight = 1 / measure(weight)
    return (measure(u) * inverseWeight, measure(v) * inverseWeight, inverseWeight)
  }
}
