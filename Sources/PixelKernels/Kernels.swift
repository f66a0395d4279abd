/// The inner loops, as built for one kind of CPU. Every set gives the same bytes.
///
/// The sources in `Loops` are compiled twice: here, and with AVX2 or NEON in `PixelKernelsSIMD`. They use
/// only pointers and inlined helpers, because the linker keeps one copy of any shared generic code
/// and might keep the AVX2 one. Pixels are premultiplied, with red in the lowest byte. A loop may
/// read up to a block past the count that it is given.
package struct Kernels: Sendable {
  package typealias SourcePixels = UnsafePointer<UInt32>
  package typealias TargetPixels = UnsafeMutablePointer<UInt32>

  /// The pixels that one vector holds.
  package static var blockWidth: Int { 8 }

  package let name: String
  package let fill: @Sendable (FillJob) -> Void
  /// Sets a count of pixels, in whole blocks, to one value.
  package let clear: @Sendable (TargetPixels, _ count: Int, _ value: UInt32) -> Void
  package let blurColumns: @Sendable (BlurJob) -> Void
  /// Copies pixels, giving them straight alpha.
  package let unpremultiply: @Sendable (SourcePixels, TargetPixels, _ count: Int) -> Void
  /// The span from the first to the last pixel in which two rows differ.
  package let findChange: @Sendable (SourcePixels, SourcePixels, _ count: Int) -> Range<Int>
  /// Sets the masks to the pixels in which two rows of some width differ.
  package let markChanges: @Sendable (SourcePixels, SourcePixels, _ width: Int, RowChanges) -> Void
  /// Returns how many runs it wrote. It needs room for one more than the row has pixels, and reads the pixel before the row.
  package let findRuns: @Sendable (SourcePixels, RowChanges, UnsafeMutablePointer<ColorRun>) -> Int
  /// The symbol of the nearest colour; the first on a tie.
  package let findNearest: @Sendable (_ color: UInt32, PaletteTable) -> Int
  package let chooseSymbols: @Sendable (ChoiceJob) -> Void
  package let steady: @Sendable (NoiseGateJob) -> Void
  package let convertToYUV: @Sendable (YUVJob) -> Void

  package init(
    name: String,
    fill: @escaping @Sendable (FillJob) -> Void,
    clear: @escaping @Sendable (TargetPixels, Int, UInt32) -> Void,
    blurColumns: @escaping @Sendable (BlurJob) -> Void,
    unpremultiply: @escaping @Sendable (SourcePixels, TargetPixels, Int) -> Void,
    findChange: @escaping @Sendable (SourcePixels, SourcePixels, Int) -> Range<Int>,
    markChanges: @escaping @Sendable (SourcePixels, SourcePixels, Int, RowChanges) -> Void,
    findRuns: @escaping @Sendable (SourcePixels, RowChanges, UnsafeMutablePointer<ColorRun>) -> Int,
    findNearest: @escaping @Sendable (UInt32, PaletteTable) -> Int,
    chooseSymbols: @escaping @Sendable (ChoiceJob) -> Void,
    steady: @escaping @Sendable (NoiseGateJob) -> Void,
    convertToYUV: @escaping @Sendable (YUVJob) -> Void
  ) {
    self.name = name
    self.fill = fill
    self.clear = clear
    self.unpremultiply = unpremultiply
    self.blurColumns = blurColumns
    self.findChange = findChange
    self.markChanges = markChanges
    self.findRuns = findRuns
    self.findNearest = findNearest
    self.chooseSymbols = chooseSymbols
    self.steady = steady
    self.convertToYUV = convertToYUV
  }

  /// The set that runs on any CPU.
  package static var baseline: Kernels { compiledKernels(named: "baseline") }
}
