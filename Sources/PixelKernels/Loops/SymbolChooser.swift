#if SECOND_BUILD
  import PixelKernels
#endif

/// It goes over the row three times, because in one pass each block would wait for its own searches.
@inline(never)
func chooseSymbols(_ job: ChoiceJob) {
  var count = 0
  for block in job.changes.blocks where job.changes.masks[block] != 0 {
    let chooser = SymbolChooser(job: job, x: block &<< 3)
    job.freeBlocks[count] = UInt32(truncatingIfNeeded: chooser.x)
    count &+= chooser.findTargets(inLanes: UInt32(job.changes.masks[block])) ? 1 : 0
  }
  for index in 0..<count { findNearestEntries(job, from: Int(job.freeBlocks[index])) }
  for index in 0..<count { SymbolChooser(job: job, x: Int(job.freeBlocks[index])).choose() }
}

/// Replaces each colour of a block of `choices` with its nearest entry: that one's colour, and under it its symbol.
@inline(__always)
private func findNearestEntries(_ job: ChoiceJob, from x: Int) {
  let (entries, cache, colors) = (job.choices + x, job.cache, job.palette.colors)
  for lane in 0..<8 {
    let key = entries[lane]
    let slot = cache + Int((key &* 0x9E37_79B1) &>> UInt32(32 - ChoiceJob.cacheBits))
    // A slot holds a colour above its symbol, which is never 0.
    if _slowPath((slot.pointee ^ key) &- 1 >= 255) {
      slot.pointee =
        key | UInt32(truncatingIfNeeded: findNearest(key &>> 8 | 0xFF00_0000, in: job.palette))
    }
    let symbol = slot.pointee & 255
    entries[lane] = colors[Int(symbol)] &<< 8 | symbol
  }
}

/// Works on one block of a row.
///
/// Errors are diffused as in Floyd and Steinberg's dithering, but only downwards. So the pixels of a row do not wait for one
/// another, and the pattern has level stretches, which LZW compresses well.
private struct SymbolChooser {
  let job: ChoiceJob
  let x: Int

  @inline(__always)
  private var pixels: Block { load(job.rows.own + x) }

  /// Stores the flat symbols, the targets and their squared limits, and in `choices` the colours to search for.
  /// - Returns: Whether any of the lanes has a target.
  @inline(__always)
  func findTargets(inLanes changed: UInt32) -> Bool {
    let flat = flatSymbols
    store(flat, to: job.flatSymbols + x)
    let free = changed & equalLanes(flat, .zero)
    let isFlat = lanes(changed & ~free)
    store(select(isFlat, pixels, load(job.rows.shown + x)), to: job.rows.shown + x)
    guard free != 0 else {
      store(.zero, to: job.targets + x)
      return false
    }
    let contrast = contrast
    let targets = (job.limits.diffusesErrors ? corrected(at: contrast) : pixels) & lanes(free)
    store(targets, to: job.targets + x)
    let cell = job.limits.cellSize
    let middles = targets & ~((cell &- 1) &* 0x01_0101) | (cell &>> 1) &* 0x01_0101
    store(middles &<< 8, to: job.choices + x)
    let limits = select(
      stays, squared(job.limits.staying, at: contrast), squared(job.limits.moving, at: contrast))
    store(limits, to: job.squaredLimits + x)
    return true
  }

  /// Turns the nearest entries in `choices` into the bits of a `SymbolChoice`.
  @inline(__always)
  func choose() {
    let (targets, found) = (load(job.targets + x), load(job.choices + x))
    let (nearest, limit) = (found & 255, load(job.squaredLimits + x))
    let color = found &>> 8 | 0xFF00_0000
    let error = squaredDistances(targets, color)
    let widest = minimum(error &+ limit, Block(repeating: 0x7FFF))

    // A pixel that stays may be left only if what it shows is certain. Clear is farther off than any limit.
    let shown = load(job.rows.shown + x)
    let isDoubtful = stays & lessLanes(shown &>> 24, Block(repeating: 255))
    let errorIfLeft = squaredDistances(targets, shown & ~isDoubtful)
    let needsPaint = lessLanes(widest, errorIfLeft)
    let prefersPaint = needsPaint | lessLanes(error &+ (limit &* 3) &>> 3, errorIfLeft)
    let best = nearest & prefersPaint
    let second = select(needsPaint, nearest, nearest ^ best)
    store(best | second &<< 8 | widest &<< 16, to: job.choices + x)
    store(shown, to: job.shownBefore + x)
    store(
      select(prefersPaint & lessLanes(.zero, targets &>> 24), color, shown), to: job.rows.shown + x)
  }

  /// All ones in each lane whose bit is set.
  @inline(__always)
  private func lanes(_ bits: UInt32) -> Block {
    lessLanes(.zero, Block(1, 2, 4, 8, 16, 32, 64, 128) & bits)
  }

  /// 0 for a pixel that has none of the flat colours.
  @inline(__always)
  private var flatSymbols: Block {
    let colors = pixels &<< 8
    var best = Block(repeating: 256)
    for index in 0..<job.flatCount {
      best = minimum(best, colors ^ Block(repeating: job.flats[index].bits))
    }
    return best & 255
  }

  @inline(__always)
  private var stays: Block { lessLanes((pixels ^ load(job.rows.next + x)) & 0xFF_FFFF, .one) }

  /// The distance to the nearer neighbour, sideways or else up and down. An edge on only one side hides no error.
  @inline(__always)
  private var contrast: Lanes {
    @inline(__always)
    func nearer(_ first: Kernels.SourcePixels, _ second: Kernels.SourcePixels) -> Block {
      minimum(squaredDistances(pixels, load(first + x)), squaredDistances(pixels, load(second + x)))
    }
    let rows = job.rows
    return squareRoot(
      floats(maximum(nearer(rows.own - 1, rows.own + 1), nearer(rows.above, rows.below))))
  }

  @inline(__always)
  private func squared(_ limit: ErrorLimits.Limit, at contrast: Lanes) -> Block {
    let distance = smaller(
      limit.base + contrast * limit.perContrast, Lanes(repeating: limit.most))
    return rounded(distance * distance)
  }

  /// The pixels, each with a share of the errors of the three above it.
  @inline(__always)
  private func corrected(at contrast: Lanes) -> Block {
    // Each channel has 16 bits, and 256 is added to keep it positive.
    var redAndBlue = Block.zero
    var green = Block.zero
    @inline(__always)
    func addError(at place: Int, doubled: UInt32) {
      let target = load(job.targetsAbove + place)
      let shown = load(job.rows.shownAbove + place) & lessLanes(.zero, target &>> 24)
      let wantedRedAndBlue: Block = (target & 0xFF_00FF) &+ 0x100_0100
      let wantedGreen: Block = (target &>> 8 & 255) &+ 256
      let shownGreen: Block = shown &>> 8 & 255
      redAndBlue &+= (wantedRedAndBlue &- (shown & 0xFF_00FF)) &<< doubled
      green &+= (wantedGreen &- shownGreen) &<< doubled
    }
    addError(at: x &- 1, doubled: 0)
    addError(at: x, doubled: 1)
    addError(at: x &+ 1, doubled: 0)

    // On an edge, dithering would cost bytes and not be seen. The bound keeps an edge's error out of smooth areas.
    let share = 6.75 / (contrast + 30)
    let bound = contrast * 0.3 + 2.5
    @inline(__always)
    func level(_ shift: UInt32, by sum: Block) -> Block {
      let error = (floats(sum) - 1024) * share
      let passed = error - clamp(error, -job.limits.ignoredError, job.limits.ignoredError)
      let wanted = channel(shift, of: pixels) + smaller(larger(passed, 0 - bound), bound)
      return rounded(clamp(wanted, 0, 255)) &<< shift
    }
    let reds = level(0, by: redAndBlue & 0xFFFF)
    return reds | level(8, by: green) | level(16, by: redAndBlue &>> 16) | 0xFF00_0000
  }
}
