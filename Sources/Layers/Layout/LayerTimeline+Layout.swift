import Expressions
import Geometry

extension LayerTimeline {
  /// - Parameter guess: Gives expressions the sizes that are laid out.
  /// - Returns: The input, and what the expressions of the layers inside read.
  func layoutInput(
    at moment: Moment, in parent: Scope, level: EvaluationLevel, guess: LayoutSlot?,
    contents: (LayerState) -> LayoutInput.Contents
  ) -> (input: LayoutInput, scope: Scope) {
    let own = passes > 0 ? ownScope(at: moment, in: parent, slot: guess, level: level) : nil
    var state = evaluate(at: moment, in: own, parentSize: parent.size, slot: nil, level: level)
    var input = LayoutInput(state, contents: contents(state))
    if level == .target, animatesLayout {
      // Animations are linear in the value underneath, so two values tell what they do to any.
      let fromZero = animatedSize(at: moment, from: state, withSides: 0)
      let fromOne = animatedSize(at: moment, from: state, withSides: 1)
      for axis in Axis.allCases where input.sides[axis].rule != .fixed {
        input.sides[axis].scale = fromOne[axis] - fromZero[axis]
        input.sides[axis].offset = fromZero[axis]
      }
    }
    for axis in Axis.allCases {
      if let span = guess?.spans[axis], span.isLaidOut { state.bounds.size[axis] = span.length }
    }
    return (input, state.scope(in: parent))
  }

  private func animatedSize(at moment: Moment, from state: LayerState, withSides length: Double)
    -> Point
  {
    var state = state
    state.bounds.size = Point(length, length)
    applyAnimations(at: moment, level: .target, to: &state)
    return state.bounds.size
  }

  /// By how much its size and its position would jump back, if it were given an old slot in place of a new one.
  /// What its expressions make of that is left out, since they follow the values on screen.
  package func frameChange(
    from old: LayoutSlot, to new: LayoutSlot, at moment: Moment, in parent: Scope
  )
    -> (size: Point, position: Point)
  {
    let own = passes > 0 ? ownScope(at: moment, in: parent, slot: new, level: .resting) : nil
    let before = evaluate(at: moment, in: own, parentSize: parent.size, slot: old, level: .resting)
    let after = evaluate(at: moment, in: own, parentSize: parent.size, slot: new, level: .resting)
    return (before.bounds.size - after.bounds.size, before.position - after.position)
  }

  /// Whether what layout reads of it may differ from one time to another.
  var mayChangeLayout: Bool {
    mayChange(where: \.isReadByLayout)
      || scripted.modelChanges.history.contains {
        $0.start > -.infinity && $0.first.setting?.property.mayChangeLayout == true
      }
  }

  /// Whether it is a stack that may override the sizes that its children are given.
  package var mayFillEqually: Bool {
    model.layout.distribution == .fillEqually
      || settings.contains { $0.property.name == "distribution" }
      || (animatesLayout && mayChange { $0.name == "distribution" })
  }

  var readsSizesForLayout: Bool {
    passes > 0
      && currentSettings.contains { setting in
        setting.property.mayChangeLayout
          && setting.binding?.expression.references.contains {
            $0.variable == .width || $0.variable == .height
          } == true
      }
  }
}
