import Drawing
import Geometry
import Text
import Timing

/// An animation that each line, word or character of a text plays in turn.
package final class PieceAnimation: Sendable {
  /// The properties that a piece has.
  package static let propertyNames = ["opacity", "foregroundColor", "transform", "blur"]

  package let animation: Animation
  package let kind: TextPieceKind
  /// The delay from each piece to the next. If it is negative, the last piece goes first.
  package let stagger: Double
  /// How many pieces the text had when the animation was added.
  package let count: Int

  package init(_ animation: Animation, per kind: TextPieceKind, stagger: Double, count: Int = 1) {
    self.animation = animation
    self.kind = kind
    self.stagger = stagger
    self.count = max(1, count)
  }

  /// Until the last piece is done.
  var duration: Double { max(0, animation.timing.endTime) + Double(count - 1) * abs(stagger) }

  func delay(ofPiece index: Int) -> Double {
    Double(stagger < 0 ? min(0, index - (count - 1)) : index) * stagger
  }
}

/// The animations of a text's pieces at one time.
struct PieceAnimator {
  /// Each with the time since it was added.
  private var running: [(pieces: PieceAnimation, time: Double)] = []

  init(_ timeline: LayerTimeline, at moment: Moment) {
    guard timeline.animatesPieces else { return }
    timeline.animations.forEach(at: moment.changeTime) { added in
      guard let pieces = added.animation.pieces,
        added.animation.staysAfterEnd || !added.isFinished(at: moment)
      else { return }
      running.append((pieces, added.time(at: moment) - added.animation.timing.clock.beginTime))
    }
  }

  /// The largest first.
  var kinds: [TextPieceKind] {
    TextPieceKind.allCases.filter { kind in running.contains { $0.pieces.kind == kind } }
  }

  /// A piece is animated as if it were a layer.
  func effect(on kind: TextPieceKind, index: Int, frame: Rect) -> PieceEffect {
    let running = running.filter { $0.pieces.kind == kind }
    func state(colored color: Color?) -> LayerState {
      var state = LayerState.blank
      state.bounds = frame
      state.position = frame.center
      state.foregroundColor = color
      for (pieces, time) in running {
        pieces.animation.apply(atParentTime: time - pieces.delay(ofPiece: index), to: &state)
      }
      return state
    }
    let plain = state(colored: nil)
    var effect = PieceEffect()
    effect.transform = plain.placement.flattened
    effect.opacity = plain.opacity
    effect.blur = plain.blur
    if running.contains(where: { $0.pieces.animation.hasChange { $0.property.kind == .color } }) {
      effect.recolor = { state(colored: $0).foregroundColor ?? .clear }
    }
    return effect
  }
}
