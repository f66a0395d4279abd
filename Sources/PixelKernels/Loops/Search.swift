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
func findRuns(_ job: RunJob) -> Int {
  let current = job.current
  let previous = job.previous
  let runs = job.runs
  var start = 0
  var found = 0
  var wasSame = current[0] == previous[0] ? 1 : 0 as UInt32
  @inline(__always)
  func close(at end: Int) {
    let color = current[start]
    runs[found] = ColorRun(
      value: color == previous[start] ? 0 : color, length: UInt32(truncatingIfNeeded: end &- start))
    start = end
    found = found &+ 1
  }
  // A run ends where the next pixel starts or stops having changed, or has changed to another colour.
  for block in 0..<(job.count &+ 6) >> 3 {
    let x = block << 3 &+ 1
    let pixels = load(current + x)
    let same = equalLanes(pixels, load(previous + x))
    var ends =
      (same ^ (same << 1 | wasSame) | ~(same | equalLanes(pixels, load(current + x - 1)))) & 255
    wasSame = same >> 7
    while ends != 0, case let end = x &+ ends.trailingZeroBitCount, end < job.count {
      close(at: end)
      ends &= ends &- 1
    }
  }
  close(at: job.count)
  return found
}

@inline(never)
func findNearest(
  _ color: UInt32, among colors: Kernels.SourcePixels, count: Int, limit: UInt32,
  near: UnsafeMutableRawPointer
) -> Int {
  // The index is packed into the low byte of the distance, so that one minimum finds both.
  var best = Block(repeating: .max)
  var indices = Block(0, 1, 2, 3, 4, 5, 6, 7)
  for block in 0..<count >> 3 {
    let candidates = load(colors + block << 3)
    let distances = squaredDistances(candidates, Block(repeating: color))
    let isNear = equalLanes(minimum(distances, Block(repeating: limit)), distances)
    near.storeBytes(of: UInt8(truncatingIfNeeded: isNear), toByteOffset: block, as: UInt8.self)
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
