import Drawing
import PortableMath

extension Bitmap {
  /// Covers all that lies within a distance of a pixel that is not clear.
  ///
  /// The nearest such pixel is found as by Felzenszwalb and Huttenlocher ("Distance transforms of sampled functions",
  /// 2012): first within each column, and then along each row. Its alpha tells where in it the edge lies.
  func outline(within distance: Double) {
    let source = copy()
    // Each pixel first holds the row of the nearest one in its column, plus 1, or else 0.
    for y in 0..<height {
      for x in 0..<width {
        row(y)[x] = source.row(y)[x] != 0 ? UInt32(y + 1) : y > 0 ? row(y - 1)[x] : 0
      }
    }
    for y in (0..<height).reversed().dropFirst() {
      let own = row(y)
      let below = row(y + 1)
      for x in 0..<width where own[x] == 0 || abs(Int(below[x]) - y - 1) < y + 1 - Int(own[x]) {
        own[x] = below[x]
      }
    }

    // The candidates of a row, each with the x from which on it is the nearest.
    var nearest: [(x: Int, y: Int, start: Double)] = []
    for y in 0..<height {
      let pixels = row(y)
      func squaredDistance(fromRowStartTo x: Int, _ other: Int) -> Double {
        Double(x * x + (other - y) * (other - y))
      }
      nearest.removeAll(keepingCapacity: true)
      for x in 0..<width where pixels[x] != 0 {
        let other = Int(pixels[x]) - 1
        var start = -Double.infinity
        while let last = nearest.last {
          let lead =
            squaredDistance(fromRowStartTo: x, other)
            - squaredDistance(fromRowStartTo: last.x, last.y)
          start = lead / Double(2 * (x - last.x))
          guard start <= last.start else { break }
          nearest.removeLast()
        }
        nearest.append((x, other, start))
      }
      var index = 0
      for x in 0..<width where !nearest.isEmpty {
        while index + 1 < nearest.count, nearest[index + 1].start <= Double(x) { index += 1 }
        let found = nearest[index]
        let gap = Double((found.x - x) * (found.x - x) + (found.y - y) * (found.y - y)).squareRoot()
        let coverage = distance + Double(source[found.x, found.y].alpha) / 255 - gap
        pixels[x] = UInt32(coverage.clamped(to: 0...1) * 255 + 0.5) << 24
      }
    }
  }
}
