import FuzzReaders
import Geometry

typealias SeededRandom = FuzzReaders.SeededRandom

extension SeededRandom {
  mutating func number(_ range: ClosedRange<Double>) -> Double { .random(in: range, using: &self) }
  mutating func integer(_ range: ClosedRange<Int>) -> Int { .random(in: range, using: &self) }
  mutating func chance(_ probability: Double) -> Bool { number(0...1) < probability }
  mutating func pick<Choice>(_ choices: [Choice]) -> Choice {
    choices[integer(0...choices.count - 1)]
  }

  /// A path around a square canvas that crosses itself and the canvas's sides, and has zero
  /// lengths, retraced lines, level lines and, with curves, cusps and collapsed handles.
  mutating func awkwardPath(side: Double, hasCurves: Bool) -> Path {
    func point() -> Point {
      let point = Point(number(-0.2...1.2), number(-0.2...1.2)) * side
      return chance(0.2) ? Point(point.x.rounded(), point.y.rounded()) : point
    }
    var path = Path()
    for _ in 0..<integer(1...2) {
      var run: [Segment] = []
      let start = point()
      for _ in 0..<integer(1...5) {
        let (pen, a, b, end) = (run.last?.p3 ?? start, point(), point(), point())
        switch integer(0...(hasCurves ? 10 : 4)) {
        case 0: run.append(Segment(lineFrom: pen, to: pen))
        case 1: run.append(Segment(lineFrom: pen, to: run.last?.p0 ?? end))
        case 2: run.append(Segment(lineFrom: pen, to: Point(end.x, pen.y)))
        case 3, 4: run.append(Segment(lineFrom: pen, to: end))
        // The velocity at one half is 3/4 of (p3 + p2 - p1 - p0), so this has a cusp there.
        case 5: run.append(Segment(pen, a, pen + a - end, end))
        case 6: run.append(Segment(pen, pen, b, end))
        case 7: run.append(Segment(pen, a, b, pen))
        default: run.append(Segment(pen, a, b, end))
        }
      }
      path.addSubpath(run, closed: chance(0.5))
    }
    return path
  }
}
