#if SECOND_BUILD
  import PixelKernels
#endif

@inline(never)
func findChange(_ a: Kernels.SourcePixels, _ b: Kernels.SourcePixels, count: Int) -> Range<Int> {
  let start = firstStop(from: 0, before: count) { ~equalLanes(load(a + $0), load(b + $0)) }
  guard start < count else { return Range(uncheckedBounds: (0, 0)) }
  var end = count
  while end &- 8 > start, equalLanes(load(a + end - 8), load(b + end - 8)) == allLanes { end &-= 8 }
  while a[end &- 1] == b[end &- 1] { end &-= 1 }
  return Range(uncheckedBounds: (start, end))
}

@inline(never)
func markChanges(
  _ a: Kernels.SourcePixels, _ b: Kernels.SourcePixels, width: Int, in changes: RowChanges
) {
  for block in changes.blocks {
    let x = block &<< 3
    changes.masks[block] = UInt8(truncatingIfNeeded: ~equalLanes(load(a + x), load(b + x)))
  }
  if changes.blocks.upperBound &<< 3 > width {
    changes.masks[width &>> 3] &= 1 &<< UInt8(truncatingIfNeeded: width & 7) &- 1
  }
}

@inline(never)
func findRuns(
  in row: Kernels.SourcePixels, changes: RowChanges, into runs: UnsafeMutablePointer<ColorRun>
) -> Int {
  var found = 0
  var endsChanged: UInt32 = 0
  for block in changes.blocks {
    let changed = UInt32(changes.masks[block])
    guard changed | endsChanged != 0 else { continue }
    let x = block &<< 3
    let changedBefore = (changed &<< 1 | endsChanged) & 255
    endsChanged = changed &>> 7
    var starts = (changed ^ changedBefore) | changed & ~equalLanes(load(row + x), load(row + x - 1))
    // A stretch of unchanged pixels is written too, and then written over, because a branch could not be predicted.
    while starts != 0 {
      let lane = starts.trailingZeroBitCount
      let place = UInt16(truncatingIfNeeded: x &+ lane)
      runs[found].end = place
      found &+= Int(changedBefore &>> UInt32(truncatingIfNeeded: lane) & 1)
      runs[found].start = place
      runs[found].value = row[x &+ lane]
      starts &= starts &- 1
    }
  }
  runs[found].end = UInt16(truncatingIfNeeded: changes.blocks.upperBound &<< 3)
  return found &+ Int(endsChanged)
}

@inline(never)
func findNearest(_ color: UInt32, in palette: PaletteTable) -> Int {
  // The symbol is packed into the low byte of the distance, so that one minimum finds both.
  var best = Block(repeating: .max)
  var symbols = Block(0, 1, 2, 3, 4, 5, 6, 7)
  for block in 0..<palette.count >> 3 {
    let distances = squaredDistances(load(palette.colors + block << 3), Block(repeating: color))
    best = minimum(best, distances &<< 8 | symbols)
    symbols &+= 8
  }
  var winner = best[0]
  for lane in 1..<8 { winner = min(winner, best[lane]) }
  return max(1, Int(winner & 255))
}

@inline(never)
func steady(_ job: NoiseGateJob) {
  for block in 0..<(job.width &+ 7) >> 3 {
    let x = block &<< 3
    let pixels = load(job.source + x)
    let places = Block(0, 1, 2, 3, 4, 5, 6, 7) &+ UInt32(truncatingIfNeeded: x)
    let width = Block(repeating: UInt32(truncatingIfNeeded: job.width))
    let distances = squaredDistances(pixels, load(job.target + x)) & lessLanes(places, width)
    // A codec's errors are larger beside an edge.
    let edges = squaredDistances(pixels, load(job.source + x + 1)) & lessLanes(places &+ 1, width)
    let isMoving = distances.wrappedSum() > job.noise &* (8 &+ edges.wrappedSum() &>> 11)
    if isMoving || job.isMoving[block] { store(pixels, to: job.target + x) }
    job.isMoving[block] = isMoving
  }
}

/// The first index for which `stops`, asked about a block at a time, sets that lane's bit.
@inline(__always)
private func firstStop(from start: Int, before end: Int, stops: (Int) -> UInt32) -> Int {
  var x = start
  while x < end {
    let lanes = stops(x) & 255
    if lanes != 0 { return min(x &+ lanes.trailingZeroBitCount, end) }
    x &+= 8
  }
  return end
}
