import Geometry

/// CATransition: a change from the picture of a layer as it was to its picture as it is.
package struct Transition: Sendable {
  package enum Kind: String, CaseIterable, Sendable {
    case fade, push, moveIn, reveal
  }

  package enum Side: String, CaseIterable, Sendable {
    case fromLeft, fromRight, fromTop, fromBottom
  }

  package let tag: Int
  package var course: Course
  let kind: Kind
  private let side: Side
  /// The old picture leaves out what happened from this time on.
  package let start: Double

  package init(tag: Int, _ kind: Kind, from side: Side, start: Double, course: Course) {
    (self.tag, self.kind, self.side, self.start, self.course) = (tag, kind, side, start, course)
  }

  /// How far each picture is moved, in a layer of some size.
  func shifts(at progress: Double, size: Point) -> (old: Point, new: Point) {
    let way =
      switch side {
      case .fromLeft: Point(-size.x, 0)
      case .fromRight: Point(size.x, 0)
      case .fromTop: Point(0, -size.y)
      case .fromBottom: Point(0, size.y)
      }
    return (
      kind == .push || kind == .reveal ? way * -progress : .zero,
      kind == .push || kind == .moveIn ? way * (1 - progress) : .zero
    )
  }
}
