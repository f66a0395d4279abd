/// What a fill paints with: plain numbers, and pointers that outlive the job.
package enum Ink {
  case color(UInt32)
  case surface(SurfaceInk)
  case gradient(GradientInk)
  case image(ImageInk)
}

/// Pixels that were painted apart, on the same grid as the target.
package struct SurfaceInk {
  package enum Mixing {
    case normal, multiply, screen, overlay, darken, lighten, colorDodge, colorBurn, hardLight
    case softLight, difference, exclusion, hue, saturation, color, luminosity, plusLighter
    /// The pixels began as a copy of the target, and take its place.
    case replace
  }

  /// Laid out as the job's target is, but with their own stride.
  package let pixels: Kernels.Source
  /// Likewise.
  package let mask: Kernels.Source?
  /// Otherwise the mask's alpha counts.
  package var usesLuma = false
  package var invertsMask = false
  package let stride: Int
  /// Out of 255.
  package let opacity: UInt32
  package let mixing: Mixing

  package init(
    pixels: Kernels.Source, mask: Kernels.Source?, stride: Int, opacity: UInt32, mixing: Mixing
  ) {
    (self.pixels, self.mask, self.stride) = (pixels, mask, stride)
    (self.opacity, self.mixing) = (opacity, mixing)
  }
}

/// From a pixel's column and row to a paint's coordinates. Each of u, v and the weight that divides
/// them is `x × [0] + y × [1] + [2]`.
package struct PixelMap {
  package let u, v, weight: SIMD3<Float>
  package let isAffine: Bool

  package init(u: SIMD3<Float>, v: SIMD3<Float>, weight: SIMD3<Float>) {
    (self.u, self.v, self.weight) = (u, v, weight)
    isAffine = weight == SIMD3(0, 0, 1)
  }
}

@usableFromInline package struct GradientInk {
  package enum Measure { case axial, radial, conic }

  /// A change of colour between two locations. Colours have straight alpha, and run from 0 to 255.
  package struct Ramp {
    package let start, end, rate: Float
    package let from, change: SIMD4<Float>

    package init(start: Float, end: Float, from: SIMD4<Float>, to: SIMD4<Float>) {
      (self.start, self.end, rate) = (start, end, 1 / max(end - start, 1e-20))
      (self.from, change) = (from, to - from)
    }
  }

  /// A sudden change of colour in a conic gradient, such as the seam where its turn ends.
  package struct Step {
    /// With premultiplied colours.
    package let ramp: Ramp
    /// A pixel lies `x × [0] + y × [1] + [2]` pixels clockwise of the ramp's middle.
    package let line: SIMD3<Float>

    package init(ramp: Ramp, line: SIMD3<Float>) {
      self.ramp = ramp
      self.line = line
    }
  }

  /// The least that a conic measure can be, which puts it after any stop at 0.
  @inlinable package static var firstTurn: Float { 1e-7 }

  package let measure: Measure
  package let map: PixelMap
  /// At least one. Neither their starts nor their ends fall, but neighbours may overlap.
  package let ramps: UnsafePointer<Ramp>
  package let rampCount: Int
  package let dithers: Bool
  /// A radial measure gains this times u.
  package var lean: Float = 0
  package var steps = UnsafeBufferPointer<Step>(start: nil, count: 0)

  package init(
    measure: Measure, map: PixelMap, ramps: UnsafePointer<Ramp>, rampCount: Int, dithers: Bool
  ) {
    (self.measure, self.map, self.dithers) = (measure, map, dithers)
    (self.ramps, self.rampCount) = (ramps, rampCount)
  }
}

package struct ImageInk {
  /// A bitmap that may be read a row and three blocks past its last pixel.
  package struct Level {
    package let pixels: Kernels.Source
    package let stride: Int

    package init(pixels: Kernels.Source, stride: Int) {
      (self.pixels, self.stride) = (pixels, stride)
    }
  }

  /// One coordinate of the image, in pixels of its first level.
  package struct Axis {
    /// What may be read. It lies within the image, and is not empty.
    package let low, high: Float
    /// Between these, the coordinate gains `extra` more for each unit.
    package let start, end, extra: Float

    package init(low: Float, high: Float, start: Float, end: Float, extra: Float) {
      (self.low, self.high, self.start, self.end, self.extra) = (low, high, start, end, extra)
    }
  }

  package let map: PixelMap
  package let u, v: Axis
  /// At least one, each half the size of the one before.
  package let levels: UnsafePointer<Level>
  package let levelCount: Int
  /// A premultiplied colour that multiplies every pixel.
  package let tint: UInt32
  /// Whether the image counts as white, with its alpha.
  package let isStencil: Bool

  package init(
    map: PixelMap, u: Axis, v: Axis, levels: UnsafePointer<Level>, levelCount: Int, tint: UInt32,
    isStencil: Bool
  ) {
    (self.map, self.u, self.v, self.levels, self.levelCount) = (map, u, v, levels, levelCount)
    (self.tint, self.isStencil) = (tint, isStencil)
  }
}
