/// What is left of a change that has already been made to the model.
///
/// As in UIKit, the old value is not animated to the new one. The new one is set at once, and the
/// difference is added and fades away. Later changes add their own, so value and velocity carry on
/// through any interruption.
package struct Offset: Sendable {
  private enum Memory {
    case difference(Value)
    /// What cannot be added is blended from how it looked.
    case look(Value)
  }

  package let tag: Int
  package let property: Property
  package var course: Course
  /// Parts of the property that something else has taken over since.
  package var exceptions: [Property] = []
  private let memory: Memory

  package init(tag: Int, _ property: Property, from old: Value, to new: Value, course: Course) {
    (self.tag, self.property, self.course) = (tag, property, course)
    memory = old.displaced(by: new, times: -1).map(Memory.difference) ?? .look(old)
  }

  func apply(at time: Double, to state: inout LayerState) {
    guard !course.isOver(at: time) else { return }
    let (progress, now) = (course.progress(time), property.read(state))
    let kept = exceptions.map { ($0, $0.read(state)) }
    switch memory {
    case .difference(let difference):
      property.write(now.displaced(by: difference, times: 1 - progress) ?? now, &state)
    case .look(let old):
      // What cannot be blended either changes as soon as the change is under way.
      let isBlended = old.lerp(to: now, by: 0.25) != old
      property.write(
        isBlended ? old.lerp(to: now, by: progress) : progress > 0 ? now : old, &state)
    }
    for (part, value) in kept { part.write(value, &state) }
  }
}
