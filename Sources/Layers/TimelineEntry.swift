import Text
import Timing

/// One row of the table that `inspect` prints: an animation or a change, on the scene's clock.
package struct TimelineEntry: Sendable {
  package let layer: String
  /// Nil for a group.
  package let keyPath: String?
  package var key: String?
  /// How many groups enclose it. Inside one, the times are those of the group's first pass.
  package var depth = 0
  /// Not finite on a clock that is stopped.
  package let begin: Double
  /// Not finite if it never ends.
  package var end: Double
  /// The step or the change of state that made it; nil for a layer's own animations.
  package var cause: String?
  /// The action that animated the change.
  package var action: String?

  package init(layer: String, keyPath: String?, begin: Double, end: Double, cause: String?) {
    self.layer = layer
    self.keyPath = keyPath
    self.begin = begin
    self.end = end
    self.cause = cause
  }

  /// The rows for an animation and those inside it.
  /// - Parameter clock: Converts the scene's time to the time that the animation runs on.
  package static func rows(
    for animation: Animation, of layer: String, on clock: Clock, cause: String? = nil,
    depth: Int = 0
  ) -> [TimelineEntry] {
    let timing = animation.timing
    var keyPath: String?
    var innerRows: [TimelineEntry] = []
    switch animation.effect {
    case .change(let change): keyPath = change.property.name
    case .pieces(let pieces):
      let names = pieces.animation.properties.map(\.name).joined(separator: ", ")
      keyPath = "\(names) per \(pieces.kind.rawValue)"
    case .group(let children):
      innerRows = children.flatMap {
        rows(for: $0, of: layer, on: clock.driving(timing.clock), cause: cause, depth: depth + 1)
      }
    }
    var row = TimelineEntry(
      layer: layer, keyPath: keyPath, begin: clock.parentTime(atLocalTime: timing.clock.beginTime),
      end: clock.parentTime(atLocalTime: timing.endTime), cause: cause)
    row.key = animation.key
    row.depth = depth
    return [row] + innerRows
  }
}
