/// The fading difference between a key path's old value and the new one that it already has.
///
/// As in UIKit, the old value is not animated to the new one. The new one is set at once, and the
/// difference is added and fades away. Later changes add their own, so value and velocity carry on
/// through any interruption.
package struct AdditiveAnimation: Sendable {
  package enum OldValue: Sendable {
    /// The old value less the new one.
    case difference(Value)
    /// The old value itself, if values of its kind cannot be subtracted. It is blended with the present one.
    case whole(Value)
  }

  /// Identifies it to the step that controls it.
  package let tag: Int
  package let property: Property
  package let old: OldValue
  package var curve: ProgressCurve
  /// Parts of the property that it leaves alone, because a later change has taken them over.
  package internal(set) var exceptions: [Property] = []

  /// Whether it is that of a number which a laid-out text shows.
  package var isCounter = false

  package init(tag: Int, _ property: Property, from old: Value, to new: Value, curve: ProgressCurve)
  {
    self.tag = tag
    self.property = property
    self.old = old.displaced(by: new, times: -1).map(OldValue.difference) ?? .whole(old)
    self.curve = curve
  }

  /// Whether layout follows its value frame by frame, and does not go straight to where it is heading.
  var pushesLayout: Bool { if case .draggedValue = curve { true } else { isCounter } }

  func apply(at time: Double, to state: inout LayerState) {
    guard !curve.isOver(at: time) else { return }
    let progress = curve.progress(at: time)
    let present = property.read(state)
    let kept = exceptions.map { ($0, $0.read(state)) }
    switch old {
    case .difference(let difference):
      property.write(present.displaced(by: difference, times: 1 - progress) ?? present, &state)
    case .whole(let old):
      // Values that cannot be blended are still the old one a quarter of the way. Those switch as soon as
      // the change is under way.
      let canBlend = old.lerp(to: present, by: 0.25) != old
      property.write(
        canBlend ? old.lerp(to: present, by: progress) : progress > 0 ? present : old, &state)
    }
    for (part, value) in kept { part.write(value, &state) }
  }
}
