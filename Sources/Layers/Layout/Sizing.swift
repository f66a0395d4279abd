import Geometry

/// Where the width or the height of a layer comes from.
package enum SizeRule: String, Sendable {
  case unspecified, fixed, fit, fill
}

/// A size of which at least one side is `fit` or `fill`.
package struct AutomaticSize: Equatable, Sendable {
  let rules: PerAxis<SizeRule>
  /// For a side that is fixed.
  let points: Point

  /// Each side, as a number or as the name of its rule.
  package var sides: [Value] {
    [Axis.horizontal, .vertical].map {
      rules[$0] == .fixed ? .number(points[$0]) : .choice(rules[$0].rawValue)
    }
  }
}

/// What a scene has said about a layer's frame, as opposed to what it has left to the parent.
struct Sizing: Equatable, Sendable {
  var rules = PerAxis(x: SizeRule.unspecified, y: .unspecified)
  var hasPosition = PerAxis(x: false, y: false)
}

extension LayerState {
  /// Notes that some of the frame is being set. The numbers of a plain value are left to its property.
  mutating func noteSetting(of components: PropertyComponents, to value: Value) {
    func note(_ axis: Axis) {
      if components.overlaps(.position(along: axis)) { sizing.hasPosition[axis] = true }
      guard components.overlaps(.side(axis)) else { return }
      guard case .automaticSize(let size) = value else {
        sizing.rules[axis] = .fixed
        return
      }
      sizing.rules[axis] = size.rules[axis]
      if size.rules[axis] == .fixed { bounds.size[axis] = size.points[axis] }
    }
    note(.horizontal)
    note(.vertical)
  }
}
