#if SECOND_BUILD
  import PixelKernels
#endif

@inline(never)
func fill(_ job: FillJob) {
  let coverage = CoverageCells(job)
  coverage.addEdges(of: job)
  if let source = job.source {
    sweep(coverage, job, with: PicturePaint(pixels: source, opacity: job.color >> 24))
  } else {
    sweep(coverage, job, with: SolidPaint(color: job.color))
  }
}

/// Sums each row's cells from left to right, painting as it goes and leaving zeros behind.
@inline(__always)
private func sweep(_ coverage: CoverageCells, _ job: FillJob, with paint: some Paint) {
  let origin = job.reach.lowerBound
  let (left, right) = (job.window.lowerBound &- origin, job.window.upperBound &- origin)
  let rule = CoverageRule(isEvenOdd: job.isEvenOdd)
  for y in 0..<job.rows.count {
    let cells = coverage.cells + y &* coverage.cellsPerRow
    let marks = coverage.marks + y &* coverage.wordsPerRow
    let offset = y &* job.stride &+ origin
    var (sum, painted) = (0 as UInt32, left)

    @inline(__always)
    func paintGap(to end: Int) {
      guard sum != 0, painted < end else { return }
      let alpha = rule.alpha(of: Block(repeating: sum))[0]
      if alpha != 0 {
        paint.paint(job.target, from: offset &+ painted, to: offset &+ end, alpha: alpha)
      }
    }

    for word in 0..<coverage.wordsPerRow {
      var pending = marks[word]
      marks[word] = 0
      while pending != 0 {
        let x = word << 9 | pending.trailingZeroBitCount << 3
        pending &= pending &- 1
        paintGap(to: min(x, right))
        let own = runningSum(load(cells + x))
        store(.zero, to: cells + x)
        if x >= left, x < right {
          paint.paint(job.target, at: offset &+ x, alphas: rule.alpha(of: own &+ sum))
        }
        (sum, painted) = (sum &+ own[7], max(x &+ 8, left))
      }
    }
    paintGap(to: right)
  }
}

/// Turns a signed area into an alpha: clamped for the non-zero rule, folded for even-odd.
private struct CoverageRule {
  let mask: UInt32

  @inline(__always)
  init(isEvenOdd: Bool) {
    mask = isEvenOdd ? CoverageCells.whole &* 2 &- 1 : .max
  }

  @inline(__always)
  func alpha(of areas: Block) -> Block {
    // The smaller of an area and its negative: in 32 bits that is its magnitude, and modulo two
    // whole pixels it is the even-odd zigzag.
    let covered = minimum(
      minimum(areas & mask, (0 &- areas) & mask), Block(repeating: CoverageCells.whole))
    return (covered &<< 8 &- covered &+ CoverageCells.whole / 2) &>> 17
  }
}

/// Both methods round alike, so a pixel is the same whichever of them reaches it.
private protocol Paint {
  func paint(_ target: Kernels.Target, at index: Int, alphas: Block)
  func paint(_ target: Kernels.Target, from start: Int, to end: Int, alpha: UInt32)
}

private struct SolidPaint: Paint {
  let color: UInt32

  @inline(__always)
  func paint(_ target: Kernels.Target, at index: Int, alphas: Block) {
    let source = scale(Block(repeating: color), by: alphas)
    store(blend(source, over: load(target + index)), to: target + index)
  }

  @inline(__always)
  func paint(_ target: Kernels.Target, from start: Int, to end: Int, alpha: UInt32) {
    var index = start
    if alpha & color >> 24 == 255 {
      while index < end {
        store(Block(repeating: color), to: target + index)
        index &+= 8
      }
      return
    }
    let source = scale(Block(repeating: color), by: Block(repeating: alpha))
    while index < end {
      store(blend(source, over: load(target + index)), to: target + index)
      index &+= 8
    }
  }
}

private struct PicturePaint: Paint {
  let pixels: Kernels.Source
  let opacity: UInt32

  @inline(__always)
  func paint(_ target: Kernels.Target, at index: Int, alphas: Block) {
    let source = scale(load(pixels + index), by: scale(alphas, by: Block(repeating: opacity)))
    store(blend(source, over: load(target + index)), to: target + index)
  }

  @inline(__always)
  func paint(_ target: Kernels.Target, from start: Int, to end: Int, alpha: UInt32) {
    var index = start
    while index < end {
      if alpha & opacity == 255 {
        store(blend(load(pixels + index), over: load(target + index)), to: target + index)
      } else {
        paint(target, at: index, alphas: Block(repeating: alpha))
      }
      index &+= 8
    }
  }
}

@inline(never)
func clear(_ target: Kernels.Target, count: Int, to value: UInt32) {
  for block in 0..<count >> 3 { store(Block(repeating: value), to: target + block << 3) }
}
