import Geometry

/// CATransition: a change from the picture of a layer as it was to its picture as it is.
package struct Transition: Sendable {
  package enum Style: String, CaseIterable, Sendable {
    case fade, push, moveIn, reveal
  }

  package enum Side: String, CaseIterable, Sendable {
    case fromLeft, fromRight, fromTop, fromBottom
  }

  /// Identifies it to the step that controls it.
  package let tag: Int
  package let kind: Style
  package let side: Side
  /// The old picture leaves out what happened from this time on.
  package let start: Double
  package var curve: ProgressCurve

  package init(tag: Int, _ kind: Style, from side: Side, start: Double, curve: ProgressCurve) {
    self.tag = tag
    self.kind = kind
    self.side = side
    self.start = start
    self.curve = curve
  }

  /// How far each picture is moved, in a layer of some size.
  func shifts(at progress: Double, size: Point) -> (old: Point, new: Point) {
    let entry =
      switch side {
      case .fromLeft: Point(-size.x, 0)
      case .fromRight: Point(size.x, 0)
      case .fromTop: Point(0, -size.y)
      case .fromBottom: Point(0, size.y)
      }
    return (
      kind == .push || kind == .reveal ? entry * -progress : .zero,
      kind == .push || kind == .moveIn ? entry * (1 - progress) : .zero
    )
  }
}
