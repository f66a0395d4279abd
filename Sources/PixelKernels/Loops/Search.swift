#if SECOND_BUILD
  import PixelKernels
#endif

@inline(never)
func findChange(_ a: Kernels.Source, _ b: Kernels.Source, count: Int) -> Range<Int> {
  let start = firstStop(from: 0, before: count) { ~equalLanes(load(a + $0), load(b + $0)) }
  guard start < count else { return Range(uncheckedBounds: (0, 0)) }
  var end = count
  while end &- 8 > start, equalLanes(load(a + end - 8), load(b + end - 8)) == 255 { end &-= 8 }
  while a[end &- 1] == b[end &- 1] { end &-= 1 }
  return Range(uncheckedBounds: (start, end))
}

@inline(never)
func findRuns(_ job: RunJob) -> Int {
  let (current, previous) = (job.current, job.previous)
  var (x, found) = (0, 0)
  while x < job.count {
    var value = current[x]
    let same = Block(repeating: value)
    let end: Int
    if value == job.filler, found > 0 || value != previous[x] {
      end = firstStop(from: x, before: job.count) { ~equalLanes(load(current + $0), same) }
    } else if value == previous[x] {
      value = 0
      end = firstStop(from: x, before: job.count) {
        ~equalLanes(load(current + $0), load(previous + $0))
      }
    } else {
      end = firstStop(from: x, before: job.count) {
        ~equalLanes(load(current + $0), same) | equalLanes(load(previous + $0), same)
      }
    }
    job.runs[found] = Run(value: value, length: UInt32(truncatingIfNeeded: end &- x))
    (x, found) = (end, found &+ 1)
  }
  return found
}

@inline(never)
func findNearest(_ color: UInt32, among colors: Kernels.Source, count: Int) -> Int {
  @inline(__always)
  func squaredGap(_ candidates: Block, shift: UInt32) -> Block {
    let gap = candidates &>> shift & 255 &- color &>> shift & 255
    return gap &* gap
  }
  // With the index below the distance, one minimum finds both.
  var (best, indices) = (Block(repeating: .max), Block(0, 1, 2, 3, 4, 5, 6, 7))
  for block in 0..<count >> 3 {
    let candidates = load(colors + block << 3)
    let distances =
      squaredGap(candidates, shift: 0) &+ squaredGap(candidates, shift: 8)
      &+ squaredGap(candidates, shift: 16)
    best = minimum(best, distances &<< 8 | indices)
    indices &+= 8
  }
  var winner = best[0]
  for lane in 1..<8 { winner = min(winner, best[lane]) }
  return Int(winner & 255)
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
