import Geometry
import PortableMath
import Text

/// All that layout needs to know of one layer at one time.
struct LayoutInput: Equatable, Sendable {
  /// What is known of the width or of the height.
  struct SideInput: Equatable, Sendable {
    var rule: SizeRule
    /// If the rule is `fixed`.
    var points = 0.0
    var bounds: ClosedRange<Double>
    var hasPosition: Bool
    /// An explicit animation turns the length that layout finds into `length × scale + offset`. One that goes
    /// from 0 to the model's value, for example, has its progress as the scale.
    var scale = 1.0
    var offset = 0.0

    func animating(_ length: Double) -> Double { max(0, length * scale + offset) }
  }

  enum Contents: Equatable, Sendable {
    /// Sublayers, which lie on top of one another.
    case layers
    case stack
    case text(TextStyle)
    /// An image or another file, with its own size.
    case picture(Point)
  }

  var sides: PerAxis<SideInput>
  let contents: Contents
  let style: LayoutStyle
  let isHidden: Bool
  let isRightToLeft: Bool

  init(_ state: LayerState, contents: Contents) {
    self.contents = contents
    style = state.layout
    isHidden = state.isHidden
    isRightToLeft = state.text.locale?.isRightToLeft == true
    sides = PerAxis { axis in
      let rule = state.sizing.rules[axis]
      let least = state.layout.minSize[axis].clamped(to: 0...Double.greatestFiniteMagnitude)
      let most = state.layout.maxSize[axis]
      return SideInput(
        rule: rule, points: rule == .fixed ? max(0, state.bounds.size[axis]) : 0,
        bounds: least...(most < least ? least : most.isNaN ? .infinity : most),
        hasPosition: state.sizing.hasPosition[axis])
    }
  }

  var isStack: Bool { if case .stack = contents { true } else { false } }
}
