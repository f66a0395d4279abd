import Geometry

/// A slow, plainly correct filler. It cuts each row into thin strips, sorts where the outline
/// crosses each strip's middle, and adds up the exact widths that are inside.
struct ReferenceFiller {
  private(set) var coverage: [Double]

  init(_ path: Path, rule: FillRule, side: Int) {
    coverage = Array(repeating: 0, count: side * side)
    let lines = Self.polylines(path).flatMap { zip($0, $0.dropFirst() + $0.prefix(1)) }
    let strips = 128
    for row in 0..<side {
      let near = lines.filter {
        max($0.y, $1.y) >= Double(row) && min($0.y, $1.y) <= Double(row + 1)
      }
      for strip in 0..<strips {
        let y = Double(row) + (Double(strip) + 0.5) / Double(strips)
        let crossings = near.filter { ($0.y <= y) != ($1.y <= y) }.map {
          (x: $0.x + (y - $0.y) / ($1.y - $0.y) * ($1.x - $0.x), sign: $1.y > $0.y ? 1 : -1)
        }
        var (left, winding) = (0.0, 0)
        for crossing in crossings.sorted(by: { $0.x < $1.x }) + [(Double(side), 0)] {
          let right = min(max(crossing.x, 0), Double(side))
          let isInside = rule == .nonZero ? winding != 0 : !winding.isMultiple(of: 2)
          for column in Int(left)..<Int(right.rounded(.up)) where right > left + 1e-9 {
            let (index, width) = (
              row * side + column, min(right, Double(column + 1)) - max(left, Double(column))
            )
            if isInside { coverage[index] += width / Double(strips) }
          }
          (left, winding) = (right, winding + crossing.sign)
        }
      }
    }
  }

  /// Each subpath as points, 400 to a curve, straight from the Bernstein polynomials.
  static func polylines(_ path: Path) -> [[Point]] {
    path.subpaths.map { subpath in
      path.segments[subpath.indices].flatMap { curve -> [Point] in
        if curve.isLine { return [curve.p0, curve.p3] }
        return (0...400).map { step in
          let (t, s) = (Double(step) / 400, 1 - Double(step) / 400)
          let (early, late) = (curve.p0 * s + curve.p1 * (3 * t), curve.p2 * (3 * s) + curve.p3 * t)
          return early * (s * s) + late * (t * t)
        }
      }
    }
  }
}
