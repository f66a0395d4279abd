#if SECOND_BUILD
  import PixelKernels
#endif

@inline(never)
func fill(_ job: FillJob) {
  let coverage = CoverageCells(job)
  coverage.addEdges(of: job)
  if job.coverOpacity > 0 { coverage.discountCover(of: job) }
  if job.corrections.count > 0 { coverage.addCorrections(of: job) }
  switch job.paint {
  case .color(let color):
    sweep(coverage, job, with: SolidBlitter(color: color))
  case .gradient(let paint) where paint.isVertical:
    sweep(coverage, job, with: VerticalGradientBlitter(shader: GradientShader(paint: paint)))
  case .gradient(let paint) where paint.isHorizontal && job.rows.count > 8:
    withUnsafeTemporaryAllocation(of: UInt32.self, capacity: 4 &* job.window.count) { room in
      guard let rows = room.baseAddress else { return }
      let shader = HorizontalGradientShader(
        GradientShader(paint: paint), columns: job.window, in: rows)
      sweep(coverage, job, with: ShaderBlitter(shader: shader))
    }
  case .gradient(let paint):
    sweep(coverage, job, with: ShaderBlitter(shader: GradientShader(paint: paint)))
  case .image(let paint):
    if let blitter = AxisAlignedImageBlitter<Stencil>(paint) {
      sweep(coverage, job, with: blitter)
    } else if let blitter = AxisAlignedImageBlitter<FullColor>(paint) {
      sweep(coverage, job, with: blitter)
    } else {
      sweep(coverage, job, with: ShaderBlitter(shader: ImageShader(paint)))
    }
  case .surface(let paint):
    let surface = SurfaceShader(paint: paint, top: job.rows.lowerBound)
    if case .normal = paint.mode {
      sweep(coverage, job, with: ShaderBlitter(shader: surface, opacity: paint.opacity))
    } else {
      sweep(coverage, job, with: BlendingBlitter(surface: surface))
    }
  }
}

/// Sums each row's cells from left to right, painting as it goes and leaving zeros behind.
@inline(never)
private func sweep(_ coverage: CoverageCells, _ job: FillJob, with blitter: some Blitter) {
  let origin = job.edgeColumns.lowerBound
  let left = job.window.lowerBound &- origin
  let right = job.window.upperBound &- origin
  let rule = CoverageRule(isEvenOdd: job.isEvenOdd)
  for y in 0..<job.rows.count {
    let cells = coverage.cells + y &* coverage.cellsPerRow
    let row = job.target + y &* job.stride
    let canvasY = job.rows.lowerBound &+ y
    var sum = 0 as UInt32
    var painted = left

    @inline(__always)
    func paintGap(to end: Int) {
      guard sum != 0, painted < end else { return }
      let alpha = rule.alpha(of: Block(repeating: sum))[0]
      if alpha != 0 {
        blitter.blit(row, y: canvasY, from: origin &+ painted, to: origin &+ end, alpha: alpha)
      }
    }

    for group in 0..<coverage.groupsPerRow {
      var pending = coverage.takeMarks(inRow: y, group: group)
      while pending != 0 {
        let x = group << 8 | pending.trailingZeroBitCount << 3
        pending &= pending &- 1
        paintGap(to: min(x, right))
        let own = runningSum(load(cells + x))
        store(.zero, to: cells + x)
        if x >= left, x < right {
          blitter.blit(row, y: canvasY, at: origin &+ x, alphas: rule.alpha(of: own &+ sum))
        }
        sum = sum &+ own[7]
        painted = max(x &+ 8, left)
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

@inline(never)
func clear(_ target: Kernels.TargetPixels, count: Int, to value: UInt32) {
  for block in 0..<count >> 3 { store(Block(repeating: value), to: target + block << 3) }
}
