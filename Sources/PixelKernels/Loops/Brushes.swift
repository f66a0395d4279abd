#if SECOND_BUILD
  import PixelKernels
#endif

/// Paints blocks of one row. `row` is the target's column 0, and `y` is the canvas row.
///
/// Both methods round alike, so a pixel is the same whichever of them reaches it.
protocol Brush {
  func paint(_ row: Kernels.Target, y: Int, at x: Int, alphas: Block)
  func paint(_ row: Kernels.Target, y: Int, from start: Int, to end: Int, alpha: UInt32)
}

struct SolidBrush: Brush {
  let color: UInt32

  @inline(__always)
  func paint(_ row: Kernels.Target, y: Int, at x: Int, alphas: Block) {
    let source = scale(Block(repeating: color), by: alphas)
    store(blend(source, over: load(row + x)), to: row + x)
  }

  @inline(__always)
  func paint(_ row: Kernels.Target, y: Int, from start: Int, to end: Int, alpha: UInt32) {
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

struct ShaderBrush<Source: Shader>: Brush {
  let shader: Source
  var opacity: UInt32 = 255

  @inline(__always)
  func paint(_ row: Kernels.Target, y: Int, at x: Int, alphas: Block) {
    let alphas = opacity == 255 ? alphas : scale(alphas, by: Block(repeating: opacity))
    store(blend(scale(shader.pixels(x: x, y: y), by: alphas), over: load(row + x)), to: row + x)
  }

  @inline(__always)
  func paint(_ row: Kernels.Target, y: Int, from start: Int, to end: Int, alpha: UInt32) {
    let alphas = scale(Block(repeating: alpha), by: Block(repeating: opacity))
    var x = start
    while x < end {
      var source = shader.pixels(x: x, y: y)
      if alpha & opacity != 255 { source = scale(source, by: alphas) }
      let isOpaque = equalLanes(source &>> 24, Block(repeating: 255)) == 255
      store(isOpaque ? source : blend(source, over: load(row + x)), to: row + x)
      x &+= 8
    }
  }
}

struct SurfaceShader: Shader {
  let ink: SurfaceInk
  /// The canvas row of the ink's first.
  let top: Int

  @inline(__always)
  func pixels(x: Int, y: Int) -> Block {
    let index = (y &- top) &* ink.stride &+ x
    guard let mask = ink.mask else { return load(ink.pixels + index) }
    let bits = load(mask + index)
    var share = bits &>> 24
    if ink.usesLuma {
      let (red, green, blue) = (bits & 255, bits &>> 8 & 255, bits &>> 16 & 255)
      share = (red &* 54 &+ green &* 183 &+ blue &* 19 &+ 128) &>> 8
    }
    return scale(
      load(ink.pixels + index), by: ink.invertsMask ? Block(repeating: 255) &- share : share)
  }
}

/// Paints a surface in any way but source over destination.
struct MixingBrush: Brush {
  let surface: SurfaceShader

  @inline(__always)
  func paint(_ row: Kernels.Target, y: Int, at x: Int, alphas: Block) {
    let alphas = scale(alphas, by: Block(repeating: surface.ink.opacity))
    let source = scale(surface.pixels(x: x, y: y), by: alphas)
    if case .replace = surface.ink.mixing {
      store(source &+ scale(load(row + x), by: 255 &- alphas), to: row + x)
    } else if equalLanes(source, .zero) != 255 {
      store(mix(source, into: load(row + x), by: surface.ink.mixing), to: row + x)
    }
  }

  @inline(__always)
  func paint(_ row: Kernels.Target, y: Int, from start: Int, to end: Int, alpha: UInt32) {
    var x = start
    while x < end {
      paint(row, y: y, at: x, alphas: Block(repeating: alpha))
      x &+= 8
    }
  }
}

extension PixelMap {
  /// The coordinates of a block's pixels, and one over their weights.
  @inline(__always)
  func coordinates(x: Int, y: Int) -> (u: Lanes, v: Lanes, nearness: Lanes) {
    let (columns, row) = (Float(x) + Lanes(0, 1, 2, 3, 4, 5, 6, 7), Float(y))
    @inline(__always)
    func measure(_ form: SIMD3<Float>) -> Lanes { columns * form.x + (row * form.y + form.z) }
    if isAffine { return (measure(u), measure(v), .one) }
    let nearness = 1 / measure(weight)
    return (measure(u) * nearness, measure(v) * nearness, nearness)
  }
}
