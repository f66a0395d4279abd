import Drawing
import Geometry
import PortableMath
import Timing

/// What keyframes can blend.
protocol Tweenable: Equatable, Sendable {
  /// - Parameter shares: One for each dimension.
  func lerp(to other: Self, shares: SIMD3<Double>) -> Self
  /// The steps of work for going through it once more, when a keyframe takes it over.
  var cost: Int { get }
}

extension Tweenable {
  var cost: Int { 0 }
}

/// A property's value at every frame.
struct Track<Value: Tweenable>: Sendable {
  /// From one keyframe to the next.
  struct Span: Sendable {
    let start: Double
    let end: Double
    let from: Value
    /// Nil if the value is held.
    var to: Value?
    /// One for all dimensions, or one for each; none is linear.
    var curves: [CubicBezier] = []
    /// A position's curved way, which it travels evenly by length.
    var route: (@Sendable (Double) -> Value)?

    var overshoots: [Double] { curves.flatMap(\.overshoots) }
  }

  let spans: [Span]
  /// After the last span.
  let last: Value

  init(_ value: Value) {
    (spans, last) = ([], value)
  }

  init(spans: [Span], last: Value) {
    self.spans = spans.allSatisfy { $0.from == last && $0.to == nil } ? [] : spans
    self.last = last
  }

  var isStill: Bool { spans.isEmpty }

  /// Those of its keyframes.
  var values: [Value] { spans.flatMap { [$0.from, $0.to ?? $0.from] } + [last] }

  /// The same, with the farthest that easings take it beyond them.
  var extremes: [Value] {
    values
      + spans.flatMap { span in
        span.overshoots.map {
          span.from.lerp(to: span.to ?? span.from, shares: SIMD3(repeating: $0))
        }
      }
  }

  subscript(frame: Double) -> Value {
    var (low, high) = (0, spans.count)
    while low < high {
      let middle = (low + high) / 2
      if spans[middle].end <= frame { low = middle + 1 } else { high = middle }
    }
    return low < spans.count ? spans[low].value(at: frame) : last
  }
}

extension Track.Span {
  fileprivate func value(at frame: Double) -> Value {
    guard frame > start, let to else { return from }
    let time = (frame - start) / (end - start)
    var shares = SIMD3(repeating: curves.first?.value(at: time) ?? time)
    for lane in curves.indices.dropFirst() { shares[lane] = curves[lane].value(at: time) }
    return route?(shares.x) ?? from.lerp(to: to, shares: shares)
  }
}

extension Track where Value == Path {
  /// How many plain shapes it costs as much as.
  var weight: Double { values.map(\.weight).max() ?? 1 }

  /// No blend is longer than this, which is found without making any.
  var greatestLength: Double {
    spans.reduce(last.controlLength) { greatest, span in
      let (from, to) = (span.from.controlLength, span.to?.controlLength ?? 0)
      return span.overshoots.reduce(max(greatest, from, to)) {
        max($0, abs(1 - $1) * from + abs($1) * to)
      }
    }
  }
}

extension Path {
  var weight: Double { max(1, Double(segments.count) / 16) }
}

extension Double: Tweenable {
  func lerp(to other: Double, shares: SIMD3<Double>) -> Double {
    lerp(to: other, by: shares.x)
  }
}

extension Point: Tweenable {
  func lerp(to other: Point, shares: SIMD3<Double>) -> Point {
    Point(x.lerp(to: other.x, by: shares.x), y.lerp(to: other.y, by: shares.y))
  }
}

extension SIMD3<Double>: Tweenable {
  func lerp(to other: Self, shares: SIMD3<Double>) -> Self { self + (other - self) * shares }
}

extension Color: Tweenable {
  func lerp(to other: Color, shares: SIMD3<Double>) -> Color {
    Color(channels: channels + (other.channels - channels) * SIMD4(shares, shares.x))
  }
}

extension Path: Tweenable {
  var cost: Int { segments.count / 4 }

  func lerp(to other: Path, shares: SIMD3<Double>) -> Path { lerp(to: other, by: shares.x) }
}

extension [Double]: Tweenable {
  var cost: Int { count / 32 }

  func lerp(to other: [Double], shares: SIMD3<Double>) -> [Double] {
    count == other.count ? zip(self, other).map { $0.lerp(to: $1, by: shares.x) } : self
  }
}

extension Double {
  /// Of this many degrees.
  var radians: Double { self * (.pi / 180) }
  /// Of this many per cent, from 0 to 1.
  var share: Double { (self / 100).clamped(to: 0...1) }
}
