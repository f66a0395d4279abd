/// What a fill paints with: plain numbers, and pointers that outlive the job.
package enum KernelPaint {
  case color(UInt32)
  case surface(KernelSurface)
  case gradient(KernelGradient)
  case image(KernelImage)
}

/// Pixels that were painted offscreen, on the same grid as the target.
package struct KernelSurface {
  package enum CompositeMode {
    case normal, multiply, screen, overlay, darken, lighten, colorDodge, colorBurn, hardLight
    case softLight, difference, exclusion, hue, saturation, color, luminosity, plusLighter
    /// The pixels began as a copy of the target, and take its place.
    case replace
  }

  /// Laid out as the job's target is, but with their own stride.
  package let pixels: Kernels.SourcePixels
  /// Laid out as `pixels` is.
  package let mask: Kernels.SourcePixels?
  /// Whether the mask's brightness counts, and not its alpha.
  package var usesLuma = false
  package var invertsMask = false
  package let stride: Int
  /// Out of 255.
  package let opacity: UInt32
  package let mode: CompositeMode

  package init(
    pixels: Kernels.SourcePixels, mask: Kernels.SourcePixels?, stride: Int, opacity: UInt32,
    mode: CompositeMode
  ) {
    self.pixels = pixels
    self.mask = mask
    self.stride = stride
    self.opacity = opacity
    self.mode = mode
  }
}

/// From a pixel's column and row to a paint's coordinates. Each of u, v and the weight that divides
/// them is `x × [0] + y × [1] + [2]`.
package struct PixelMap {
  package let u: SIMD3<Float>
  package let v: SIMD3<Float>
  package let weight: SIMD3<Float>
  package let isAffine: Bool

  package init(u: SIMD3<Float>, v: SIMD3<Float>, weight: SIMD3<Float>) {
    self.u = u
    self.v = v
    self.weight = weight
    isAffine = weight == SIMD3(0, 0, 1)
  }
}

@usableFromInline package struct KernelGradient {
  package enum Measure { case axial, radial, conic }

  /// A change of colour between two locations. Colours have straight alpha, and run from 0 to 255.
  package struct ColorRamp {
    package let start: Float
    package let end: Float
    package let rate: Float
    package let from: SIMD4<Float>
    package let change: SIMD4<Float>

    package init(start: Float, end: Float, from: SIMD4<Float>, to: SIMD4<Float>) {
      self.start = start
      self.end = end
      rate = 1 / max(end - start, 1e-20)
      self.from = from
      change = to - from
    }
  }

  /// A sudden change of colour in a conic gradient, such as the seam where its turn ends.
  package struct HardStop {
    /// With premultiplied colours.
    package let ramp: ColorRamp
    /// A pixel lies `x × [0] + y × [1] + [2]` pixels clockwise of the ramp's middle.
    package let line: SIMD3<Float>

    package init(ramp: ColorRamp, line: SIMD3<Float>) {
      self.ramp = ramp
      self.line = line
    }
  }

  /// The measures that a gradient repeats.
  package struct Period {
    package let start: Float
    package let length: Float
    /// Whether every other repeat runs backward.
    package let reflects: Bool

    package init(start: Float, length: Float, reflects: Bool) {
      self.start = start
      self.length = length
      self.reflects = reflects
    }
  }

  /// The least that a conic measure can be, which puts it after any stop at 0.
  @inlinable package static var firstTurn: Float { 1e-7 }

  package let measure: Measure
  package let map: PixelMap
  /// At least one. Neither their starts nor their ends fall, but neighbours may overlap.
  package let ramps: UnsafePointer<ColorRamp>
  package let rampCount: Int
  package let dithers: Bool
  /// A radial measure gains this times u.
  package var focalOffset: Float = 0
  /// Nil if the end colours continue.
  package var period: Period?
  package var hardStops = UnsafeBufferPointer<HardStop>(start: nil, count: 0)

  package init(
    measure: Measure, map: PixelMap, ramps: UnsafePointer<ColorRamp>, rampCount: Int, dithers: Bool
  ) {
    self.measure = measure
    self.map = map
    self.dithers = dithers
    self.ramps = ramps
    self.rampCount = rampCount
  }
}

package struct KernelImage {
  /// A bitmap that may be read a row and three blocks past its last pixel.
  package struct MipLevel {
    package let pixels: Kernels.SourcePixels
    package let stride: Int

    package init(pixels: Kernels.SourcePixels, stride: Int) {
      self.pixels = pixels
      self.stride = stride
    }
  }

  /// One coordinate of the image, in pixels of its first level.
  package struct ImageAxis {
    /// What may be read. It lies within the image, and is not empty.
    package let low: Float
    package let high: Float
    /// Between these, the coordinate gains `extra` more for each unit.
    package let start: Float
    package let end: Float
    package let extra: Float

    package init(low: Float, high: Float, start: Float, end: Float, extra: Float) {
      self.low = low
      self.high = high
      self.start = start
      self.end = end
      self.extra = extra
    }
  }

  package let map: PixelMap
  package let u: ImageAxis
  package let v: ImageAxis
  /// At least one, each half the size of the one before.
  package let levels: UnsafePointer<MipLevel>
  package let levelCount: Int
  /// A premultiplied colour that multiplies every pixel.
  package let tint: UInt32
  /// Whether the image counts as white, with its alpha.
  package let isStencil: Bool

  package init(
    map: PixelMap, u: ImageAxis, v: ImageAxis, levels: UnsafePointer<MipLevel>, levelCount: Int,
    tint: UInt32,
    isStencil: Bool
  ) {
    self.map = map
    self.u = u
    self.v = v
    self.levels = levels
    self.levelCount = levelCount
    self.tint = tint
    self.isStencil = isStencil
  }
}
