import Drawing
import Geometry
import PixelKernels
import PortableMath

/// A paint as the kernels take it, with the memory that it points to.
struct PreparedPaint {
  let kernelPaint: KernelPaint
  /// Whether nothing shows through it anywhere.
  let isOpaque: Bool
  private var storage: Storage?
  private var hardStopStorage: Storage?

  private final class Storage {
    let mipmaps: Mipmaps?
    let memory: UnsafeMutableRawBufferPointer

    /// The elements must hold no references.
    init<Element>(_ elements: [Element], keeping mipmaps: Mipmaps? = nil) {
      self.mipmaps = mipmaps
      memory = .allocate(byteCount: MemoryLayout<Element>.stride * elements.count, alignment: 16)
      _ = memory.initializeMemory(as: Element.self, fromContentsOf: elements)
    }

    deinit { memory.deallocate() }

    func first<Element>() -> UnsafePointer<Element>? {
      UnsafePointer(memory.baseAddress?.assumingMemoryBound(to: Element.self))
    }
  }

  private init?(_ color: Color) {
    guard case let pixel = color.pixel(), pixel.alpha > 0 else { return nil }
    kernelPaint = .color(pixel.bits)
    isOpaque = color.isOpaque
  }

  /// Nil if nothing would show.
  init?(_ paint: Paint, toCanvas: Projection) {
    switch paint {
    case .color(let color): self.init(color)
    case .gradient(let gradient): self.init(gradient, toCanvas: toCanvas)
    case .image(let image): self.init(image, toCanvas: toCanvas)
    }
  }

  init?(_ paint: ImagePaint, toCanvas: Projection) {
    guard let toImage = toCanvas.inverse?.then(paint.map),
      let mipmaps = paint.image.source.mipmaps(for: paint.resolution(under: toCanvas))
    else { return nil }
    let storage = Storage(
      mipmaps.levels.map { KernelImage.MipLevel(pixels: $0.row(0), stride: $0.stride) },
      keeping: mipmaps)
    guard let levels: UnsafePointer<KernelImage.MipLevel> = storage.first() else { return nil }
    // The kernels measure in the pixels that were decoded, which may be fewer than the image's own.
    let scale = mipmaps.size / paint.image.size
    func axis(_ lane: (Point) -> Double, _ stretch: ImagePaint.Stretch) -> KernelImage.ImageAxis {
      let side = lane(mipmaps.size)
      let low = lane(paint.source.low * scale).clamped(to: 0...side - 1)
      let high = lane(paint.source.high * scale).clamped(to: low + 1...side)
      return KernelImage.ImageAxis(
        low: Float(low), high: Float(high), start: Float(stretch.start * lane(scale)),
        end: Float(stretch.end * lane(scale)), extra: Float(stretch.rate - 1))
    }
    self.storage = storage
    isOpaque = mipmaps.isOpaque && paint.tint.isOpaque
    kernelPaint = .image(
      KernelImage(
        map: PixelMap(toImage.then(Affine(scale: scale))), u: axis(\.x, paint.stretchX),
        v: axis(\.y, paint.stretchY), levels: levels, levelCount: mipmaps.levels.count,
        tint: paint.tint.pixel().bits, isStencil: paint.isTemplate))
  }

  private init?(_ gradient: Gradient, toCanvas: Projection) {
    guard let map = toCanvas.inverse?.then(gradient.map),
      let center = Projection(gradient.map).inverse?.apply(to: .zero)
    else { return nil }
    // How far the measure moves from one pixel to the next. A conic one's has no single answer.
    let local = map.derivative(at: toCanvas.apply(to: center))
    let perPixel =
      switch gradient.kind {
      case .axial: Point(local.xAxis.x, local.yAxis.x).length
      case .radial: local.largestScale * (1 - abs(gradient.focalOffset))
      case .conic: 0.0
      }

    var dithers = false
    let stops = gradient.stops.count > 1 ? gradient.stops : gradient.stops + gradient.stops
    let ramps = zip(stops, stops.dropFirst()).map { a, b in
      let from = a.color.clamped.channels * 255
      let to = b.color.clamped.channels * 255
      let levels = pointwiseMax(to - from, from - to).max()
      // Bands of up to three pixels cannot be seen, and dither would only swell the file.
      if levels > 0, b.location - a.location > 3 * perPixel * levels { dithers = true }
      // No ramp is narrower than a pixel, which antialiases a hard edge.
      let middle = (a.location + b.location) / 2
      return KernelGradient.ColorRamp(
        start: Float(min(a.location, middle - perPixel / 2).clamped(to: -1e30...1e30)),
        end: Float(max(b.location, middle + perPixel / 2).clamped(to: -1e30...1e30)),
        from: SIMD4<Float>(from), to: SIMD4<Float>(to))
    }
    let storage = Storage(ramps)
    guard let first: UnsafePointer<KernelGradient.ColorRamp> = storage.first() else { return nil }
    self.storage = storage
    var kernelPaint = KernelGradient(
      measure: gradient.kind == .axial ? .axial : gradient.kind == .radial ? .radial : .conic,
      map: PixelMap(map), ramps: first, rampCount: ramps.count, dithers: dithers)
    kernelPaint.focalOffset = Float(gradient.focalOffset)
    if gradient.spread != .pad,
      case let length = stops[stops.count - 1].location - stops[0].location,
      length > 0
    {
      kernelPaint.period = KernelGradient.Period(
        start: Float(stops[0].location), length: Float(length),
        reflects: gradient.spread == .reflect)
    }
    if gradient.kind == .conic {
      let hardStops = KernelGradient.HardStop.all(in: ramps, map: kernelPaint.map)
      hardStopStorage = Storage(hardStops)
      kernelPaint.hardStops = UnsafeBufferPointer(
        start: hardStopStorage?.first(), count: hardStops.count)
    }
    isOpaque = stops.allSatisfy(\.color.isOpaque)
    self.kernelPaint = .gradient(kernelPaint)
  }
}

extension PixelMap {
  /// A pixel is measured at its centre.
  fileprivate init(_ fromCanvas: Projection) {
    let map = Projection(Affine(translation: Point(0.5, 0.5))).then(fromCanvas)
    let x = map.affine.xAxis
    let y = map.affine.yAxis
    let origin = map.affine.translation
    self.init(
      u: SIMD3(Float(x.x), Float(y.x), Float(origin.x)),
      v: SIMD3(Float(x.y), Float(y.y), Float(origin.y)),
      weight: SIMD3(Float(map.slope.x), Float(map.slope.y), Float(map.weight)))
  }
}
