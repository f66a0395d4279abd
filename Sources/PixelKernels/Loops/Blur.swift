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
      if shift == 24 {
        for y in 0..<job.height { strip[y] = level(line[y], upTo: Block(repeating: 255)) &<< 24 }
      } else {
        for y in 0..<job.height {
          strip[y] = strip[y] | level(line[y], upTo: strip[y] &>> 24) &<< shift
        }
      }
    } while shift > 0 && !job.isAlphaOnly

    write(strip, columns: min(8, job.width &- x), asRowsFrom: x, for: job)
    x &+= 8
  }
}

@inline(__always)
private func level(_ values: Lanes, upTo highest: Block) -> Block {
  minimum(rounded(larger(values, .zero)), highest)
}

@inline(__always)
private func write(
  _ strip: UnsafePointer<Block>, columns: Int, asRowsFrom firstRow: Int, for job: BlurJob
) {
  let stride = job.targetStride
  let corner = job.target + firstRow &* stride
  var y = 0
  while columns == 8 && y &+ 4 <= job.height {
    // The two halves of each block are four pixels of a column, and of the fourth column after it.
    @inline(__always)
    func storeHalves(_ block: Block, column: Int) {
      let start = UnsafeMutableRawPointer(corner + (column &* stride &+ y))
      start.storeBytes(of: block.lowHalf, as: SIMD4<UInt32>.self)
      start.storeBytes(of: block.highHalf, toByteOffset: 16 &* stride, as: SIMD4<UInt32>.self)
    }
    let turned = transposed(strip[y], strip[y &+ 1], strip[y &+ 2], strip[y &+ 3])
    storeHalves(turned.0, column: 0)
    storeHalves(turned.1, column: 1)
    storeHalves(turned.2, column: 2)
    storeHalves(turned.3, column: 3)
    y &+= 4
  }
  let pixels = UnsafeRawPointer(strip).assumingMemoryBound(to: UInt32.self)
  for column in 0..<columns {
    let row = corner + column &* stride
    for rest in y..<job.height { row[rest] = pixels[rest << 3 &+ column] }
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
