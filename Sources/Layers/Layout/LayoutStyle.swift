import Geometry

enum Axis: String, CaseIterable, Sendable {
  case vertical, horizontal
}

/// Where a stack puts a child across its axis.
enum StackAlignment: String, CaseIterable, Sendable {
  case center, leading, trailing, top, bottom, fill, firstBaseline
}

/// How a stack uses the room along its axis.
enum StackDistribution: String, CaseIterable, Sendable {
  case start, center, end, equalSpacing, fillEqually
}

struct Insets: Equatable, Sendable {
  var top = 0.0
  var left = 0.0
  var bottom = 0.0
  var right = 0.0

  var start: Point { Point(left, top) }
  var total: Point { Point(left + right, top + bottom) }
}

/// A layer's properties that only layout reads.
struct LayoutStyle: Equatable, Sendable {
  var padding = Insets()
  var minSize = Point.zero
  var maxSize = Point(.infinity, .infinity)
  /// Nil leaves it to the stack.
  var alignSelf: StackAlignment?

  var axis = Axis.vertical
  var spacing = 0.0
  var alignment = StackAlignment.center
  var distribution = StackDistribution.start
}

/// One value for x, and one for y.
struct PerAxis<Element> {
  var x: Element
  var y: Element

  subscript(axis: Axis) -> Element {
    get { axis == .horizontal ? x : y }
    set { if axis == .horizontal { x = newValue } else { y = newValue } }
  }
}

extension PerAxis {
  init(_ element: (Axis) -> Element) {
    self.init(x: element(.horizontal), y: element(.vertical))
  }
}

extension PerAxis: Equatable where Element: Equatable {}
extension PerAxis: Sendable where Element: Sendable {}

extension Point {
  init(_ coordinate: (Axis) -> Double) {
    self.init(coordinate(.horizontal), coordinate(.vertical))
  }

  subscript(axis: Axis) -> Double {
    get { axis == .horizontal ? x : y }
    set { if axis == .horizontal { x = newValue } else { y = newValue } }
  }
}
