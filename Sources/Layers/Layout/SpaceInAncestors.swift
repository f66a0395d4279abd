import Geometry
import Text

/// The room that the layers around a layer leave it. Each measure has the depth of the layer that leaves least.
struct SpaceInAncestors {
  var left = (room: Double.infinity, depth: 0)
  var right = (room: Double.infinity, depth: 0)
  /// A list may run off the end of its stack, so only a text that is too tall by itself counts.
  var height = (room: Double.infinity, depth: 0)

  init() {}

  /// - Parameter outside: The space that the parent has in its own ancestors.
  init(of child: LayoutSlot, in parent: LayoutSlot, depth: Int, outside: SpaceInAncestors) {
    if let place = child.spans.x.place {
      let spare = parent.size.x - place.start - place.length
      left =
        outside.left.room < 0
        ? (place.start + outside.left.room, outside.left.depth) : (place.start, depth)
      right =
        outside.right.room < 0 ? (spare + outside.right.room, outside.right.depth) : (spare, depth)
    }
    if child.spans.y.place != nil, parent.size.y > 0 {
      height = outside.height.room < parent.size.y ? outside.height : (parent.size.y, depth)
    }
  }

  /// By how much a text that fits its own bounds sticks out. Its padding may.
  func excess(of slot: LayoutSlot, padding: Insets) -> (points: Point, depth: Int)? {
    let sides = (left: -left.room - padding.left, right: -right.room - padding.right)
    let wide = max(0, sides.left) + max(0, sides.right)
    if wide > OverflowFinder.tolerance, slot.spans.x.rule == .fit {
      return (Point(wide, 0), sides.left > sides.right ? left.depth : right.depth)
    }
    // One line may be taller than a tight box without any letter sticking out.
    let tall = slot.size.y - padding.total.y - height.room
    guard let style = slot.box.text?.style, tall > style.size / 2, slot.spans.y.rule == .fit else {
      return nil
    }
    return (Point(0, tall), height.depth)
  }
}
