// The arguments of the kernels that turn a frame's changes into a palette's symbols.

/// Which pixels of a row have changed.
package struct RowChanges {
  /// For each block of the row, a bit for each pixel, the first lowest. Only those of `blocks` are valid.
  package let masks: UnsafeMutablePointer<UInt8>
  package let blocks: Range<Int>

  package init(masks: UnsafeMutablePointer<UInt8>, blocks: Range<Int>) {
    self.masks = masks
    self.blocks = blocks
  }
}

/// Changed pixels of one value, side by side in a row.
@usableFromInline package struct ColorRun: Sendable {
  @usableFromInline package var value: UInt32 = 0
  @usableFromInline package var start: UInt16 = 0
  @usableFromInline package var end: UInt16 = 0

  @inlinable package init() {}
}

/// The symbols that a changed pixel may be given. The symbol 0 leaves it as it is.
@usableFromInline package struct SymbolChoice {
  /// From the low end: a byte for each of the two symbols, and then the limit.
  @usableFromInline let bits: UInt32

  @inlinable package init(bits: UInt32) { self.bits = bits }

  @inlinable package var best: Int { Int(bits & 255) }
  /// It is the same as `best` if there is no other.
  @inlinable package var second: Int { Int(bits >> 8 & 255) }
  /// Any other symbol will do that is within this squared distance of the pixel's target.
  @inlinable package var limit: Int { Int(bits >> 16) }
}

/// A palette, as the kernels search it.
package struct PaletteTable {
  /// By symbol, in whole blocks. The symbol 0 and the padding repeat the first colour.
  package let colors: Kernels.SourcePixels
  package let count: Int

  package init(colors: Kernels.SourcePixels, count: Int) {
    self.colors = colors
    self.count = count
  }
}

/// A flat colour, and the symbol that stands for exactly that.
@usableFromInline package struct FlatEntry {
  /// The colour without its alpha, and under it the symbol.
  @usableFromInline package let bits: UInt32

  package init(color: UInt32, symbol: Int) { bits = color << 8 | UInt32(symbol) }

  @inlinable package var color: UInt32 { bits >> 8 | 0xFF00_0000 }
  @inlinable package var symbol: Int { Int(bits & 255) }
}

/// How far a pixel may be off. Distances are in RGB, and are not squared.
package struct ErrorLimits: Sendable {
  /// A distance that grows with the contrast around a pixel.
  package struct Limit: Sendable {
    package let base: Float
    package let perContrast: Float
    package let most: Float

    package init(base: Float, perContrast: Float, most: Float) {
      self.base = base
      self.perContrast = perContrast
      self.most = most
    }
  }

  /// For a pixel that changes again in the next frame.
  package let moving: Limit
  /// For one that does not.
  package let staying: Limit
  /// Whether errors are passed on to the row below.
  package let diffusesErrors: Bool
  /// The error in a channel that is too small for that.
  package let ignoredError: Float
  /// 1, 2 or 4. Colours in a cube of this side share one search for their nearest entry, so that a photo fits in the cache.
  package let cellSize: UInt32

  package init(
    moving: Limit, staying: Limit, diffusesErrors: Bool, ignoredError: Float, cellSize: UInt32
  ) {
    self.moving = moving
    self.staying = staying
    self.diffusesErrors = diffusesErrors
    self.ignoredError = ignoredError
    self.cellSize = cellSize
  }
}

/// Finds the symbols for the changed pixels of a row. Each pointer is to the first pixel of a row, and the pixel before that
/// must be readable.
@usableFromInline package struct ChoiceJob {
  package struct Rows {
    package let above, own, below: Kernels.SourcePixels
    /// This row in the next frame.
    package let next: Kernels.SourcePixels
    /// What a decoder shows. A colour that is not certain has an alpha under 255. The job paints each changed pixel of
    /// `shown` with its best symbol.
    package let shownAbove, shown: Kernels.TargetPixels

    package init(
      above: Kernels.SourcePixels, own: Kernels.SourcePixels, below: Kernels.SourcePixels,
      next: Kernels.SourcePixels, shownAbove: Kernels.TargetPixels, shown: Kernels.TargetPixels
    ) {
      self.above = above
      self.own = own
      self.below = below
      self.next = next
      self.shownAbove = shownAbove
      self.shown = shown
    }
  }

  @inlinable package static var cacheBits: Int { 16 }
  /// How many rows `memory` must have.
  package static var memoryRows: Int { 7 }

  package let rows: Rows
  package let changes: RowChanges
  package let palette: PaletteTable
  /// The frame's flat colours that the palette has.
  package let flats: UnsafePointer<FlatEntry>
  package let flatCount: Int
  package let limits: ErrorLimits
  /// Remembers nearest symbols. It must be cleared when the palette changes.
  package let cache: UnsafeMutablePointer<UInt32>

  /// The symbol of each changed pixel that has one of `flats`, and 0 for the other changed pixels.
  package let flatSymbols: Kernels.TargetPixels
  /// For each of those others, a `SymbolChoice`. While the kernel runs, it holds the colours to search for and then their entries.
  package let choices: Kernels.TargetPixels
  /// For each changed pixel, what was shown before the job.
  package let shownBefore: Kernels.TargetPixels
  /// For each changed pixel, its colour plus the error from above. The rest of a changed block is 0, and so must all other blocks be.
  package let targets, targetsAbove: Kernels.TargetPixels
  /// Only the kernel uses these two.
  package let squaredLimits, freeBlocks: Kernels.TargetPixels

  package init(
    row y: Int, rows: Rows, changes: RowChanges, palette: PaletteTable,
    flats: UnsafePointer<FlatEntry>, flatCount: Int, limits: ErrorLimits,
    cache: UnsafeMutablePointer<UInt32>, memory: Kernels.TargetPixels, stride: Int
  ) {
    self.rows = rows
    self.changes = changes
    self.palette = palette
    self.flats = flats
    self.flatCount = flatCount
    self.limits = limits
    self.cache = cache
    targets = memory + (y & 1) * stride
    targetsAbove = memory + (~y & 1) * stride
    flatSymbols = memory + 2 * stride
    choices = memory + 3 * stride
    squaredLimits = memory + 4 * stride
    freeBlocks = memory + 5 * stride
    shownBefore = memory + 6 * stride
  }
}
