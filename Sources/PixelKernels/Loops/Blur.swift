#if SECOND_BUILD
  import PixelKernels
#endif

/// Works on eight columns at a time, and on one channel of them after another.
@inline(never)
func blurColumns(_ job: BlurJob) {
  let reach = BlurJob.boxes &* (job.radius &+ 1)
  let line = job.scratch.assumingMemoryBound(to: Lanes.self)
  let strip = UnsafeMutableRawPointer(line + (job.height &+ 2 &* reach))
    .assumingMemoryBound(to: Block.self)
  var x = 0
  while x < job.width {
    // Alpha comes first, because it limits the colours.
    var shift: UInt32 = 32
    repeat {
      shift &-= 8
      for y in 0..<job.height {
        line[reach &+ y] = channel(shift, of: load(job.source + (y &* job.sourceStride &+ x)))
      }
      let first = line[reach]
      let last = line[reach &+ job.height &- 1]
      for y in 0..<reach {
        line[y] = job.extendsEdges ? first : .zero
        line[reach &+ job.height &+ y] = job.extendsEdges ? last : .zero
      }
      for pass in 1..<BlurJob.boxes &+ 1 {
        smooth(line, count: job.height &+ 2 &* (reach &- pass &* (job.radius &+ 1)), by: job)
      }
      if job.contrast < 1 {
        let mean: Lanes = job.extendsEdges ? (first + last) * 0.5 : .zero
        for y in 0..<job.height { line[y] = mean + (line[y] - mean) * job.contrast }
      }
      for y in 0..<job.height {
        let level = rounded(clamp(line[y], 0, 255))
        strip[y] = shift == 24 ? level &<< 24 : strip[y] | minimum(level, strip[y] &>> 24) &<< shift
      }
    } while shift > 0 && !job.isAlphaOnly

    let pixels = UnsafeRawPointer(strip).assumingMemoryBound(to: UInt32.self)
    for lane in 0..<min(8, job.width &- x) {
      let row = job.target + (x &+ lane) &* job.targetStride
      for y in 0..<job.height { row[y] = pixels[y << 3 &+ lane] }
    }
    x &+= 8
  }
}

/// One box, in place. Each result is centred one more than the radius further down the line.
@inline(__always)
private func smooth(_ line: UnsafeMutablePointer<Lanes>, count: Int, by job: BlurJob) {
  let span = 2 &* job.radius &+ 2
  let weight = 1 / (Float(span &- 1) + 2 * job.endWeight)
  let endWeight = job.endWeight * weight
  var sum = Lanes.zero
  for index in 1..<span { sum += line[index] }
  for index in 0..<count {
    let ahead = line[index &+ span]
    line[index] = sum * weight + (line[index] + ahead) * endWeight
    sum += ahead - line[index &+ 1]
  }
}
