/// The inner loops, as built for one kind of CPU. Every set gives the same bytes.
///
/// The sources in `Loops` are compiled twice: here, and with AVX2 in `PixelKernelsAVX2`. They use
/// only pointers and inlined helpers, because the linker keeps one copy of any shared generic code
/// and might keep the AVX2 one. Pixels are premultiplied, with red in the lowest byte. A loop may
/// read up to a block past the count that it is given.
package struct Kernels: Sendable {
  package typealias Source = UnsafePointer<UInt32>
  package typealias Target = UnsafeMutablePointer<UInt32>

  /// The pixels that one vector holds.
  package static var blockWidth: Int { 8 }

  package let name: String
  package let fill: @Sendable (FillJob) -> Void
  /// Sets a count of pixels, in whole blocks, to one value.
  package let clear: @Sendable (Target, _ count: Int, _ value: UInt32) -> Void
  package let blurColumns: @Sendable (BlurJob) -> Void
  /// Copies pixels, giving them straight alpha.
  package let unpremultiply: @Sendable (Source, Target, _ count: Int) -> Void
  /// The span from the first to the last pixel in which two rows differ.
  package let findChange: @Sendable (Source, Source, _ count: Int) -> Range<Int>
  /// Returns how many runs it wrote.
  package let findRuns: @Sendable (RunJob) -> Int
  /// The index of the nearest of a count of colours, which fill whole blocks; the first on a tie.
  /// It sets a bit in `near` for each that is within a squared distance, and clears it for the others.
  package let findNearest:
    @Sendable (
      _ color: UInt32, Source, _ count: Int, _ limit: UInt32, _ near: UnsafeMutableRawPointer
    ) -> Int
  package let convertToYUV: @Sendable (YUVJob) -> Void

  package init(
    name: String,
    fill: @escaping @Sendable (FillJob) -> Void,
    clear: @escaping @Sendable (Target, Int, UInt32) -> Void,
    blurColumns: @escaping @Sendable (BlurJob) -> Void,
    unpremultiply: @escaping @Sendable (Source, Target, Int) -> Void,
    findChange: @escaping @Sendable (Source, Source, Int) -> Range<Int>,
    findRuns: @escaping @Sendable (RunJob) -> Int,
    findNearest: @escaping @Sendable (UInt32, Source, Int, UInt32, UnsafeMutableRawPointer) -> Int,
    convertToYUV: @escaping @Sendable (YUVJob) -> Void
  ) {
    (self.name, self.fill, self.clear, self.unpremultiply) = (name, fill, clear, unpremultiply)
    (self.blurColumns, self.findChange, self.findRuns) = (blurColumns, findChange, findRuns)
    (self.findNearest, self.convertToYUV) = (findNearest, convertToYUV)
  }

  /// The set that runs on any CPU.
  package static var baseline: Kernels { compiledKernels(named: "baseline") }
}
