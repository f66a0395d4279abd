import PortableMath

package enum LineCap: String, CaseIterable, Sendable {
  case butt, round, square
}

package enum LineJoin: String, CaseIterable, Sendable {
  case miter, round, bevel
}

/// How a path is stroked, with CAShapeLayer's defaults.
package struct StrokeStyle: Equatable, Sendable {
  package var width = 1.0
  package var cap = LineCap.butt
  package var join = LineJoin.miter
  package var miterLimit = 10.0
  /// Lengths that are alternately drawn and skipped; none for a solid line.
  package var dashPattern: [Double] = []
  /// How far into the pattern each subpath starts.
  package var dashPhase = 0.0
  /// The part that is drawn, as fractions of the length of all subpaths together.
  package var start = 0.0
  package var end = 1.0

  package init() {}

  /// Up to this many dashes, a stroke draws every one. Beyond it, `Dasher` leaves out those that cannot
  /// be seen.
  package static var dashLimit: Double { 50_000 }

  /// About how many dashes a pattern makes of a line, up to `dashLimit`.
  package static func dashCount(of pattern: [Double], along length: Double) -> Double {
    let period = pattern.reduce(0, +)
    guard period > 0 else { return 0 }
    return (length / period * Double(pattern.count) / 2).clamped(to: 0...dashLimit)
  }

  /// The furthest that the stroke can lie from its path. A square cap's corner is √2 radii away.
  package var reach: Double { max(0, width) / 2 * max(1.5, join == .miter ? miterLimit : 0) }
}
