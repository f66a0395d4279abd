import Errors
import Expressions
import Geometry
import Posix

/// A layer that is laid out, or that has one inside it. A scene without layout has no nodes at all.
///
/// Layout reads the values that steps and states are heading for, and not those on screen. The simulator
/// animates the layers from one such layout to the next.
///
/// Nodes are changed only while the scene is read, on one thread.
package final class LayoutNode: @unchecked Sendable {
  /// The root's slot, and the moment that it is known to be right for.
  private struct LatestLayout {
    var slot: LayoutSlot?
    var moment: Moment?
  }

  /// Its place among the parent's `children`.
  package private(set) var index = 0
  private(set) unowned var parent: LayoutNode?
  let children: [LayoutNode]
  let role: LayoutBox.Role
  private let type: LayerType
  private let embeddedSize: Point?
  private(set) var timeline: () -> LayerTimeline
  /// Whether the input of this node, or of one inside it, may differ from one time to another.
  package private(set) var mayChange = false
  /// Whether an expression here or inside may read a size, and give a value that layout reads in turn.
  private(set) var readsSizes = false
  private lazy var latest = Monitor(LatestLayout())

  /// - Parameters:
  ///   - isLaidOut: False for a layer that only leads to others.
  ///   - timeline: Gives the layer's timeline as it is when it is asked.
  package init(
    type: LayerType, embeddedSize: Point?, isLaidOut: Bool, isMask: Bool, children: [LayoutNode],
    timeline: @escaping () -> LayerTimeline
  ) {
    self.type = type
    self.embeddedSize = embeddedSize
    self.children = children
    self.timeline = timeline
    role = !isLaidOut ? .ancestor : isMask ? .mask : .sublayer
    for (index, child) in children.enumerated() {
      child.index = index
      child.parent = self
    }
    mayChange = !timeline().isStill || children.contains(where: \.mayChange)
    readsSizes = timeline().readsSizesForLayout || children.contains(where: \.readsSizes)
  }

  package var isLaidOut: Bool { role != .ancestor }

  // MARK: While the scene is read

  /// The root's slot before anything moves.
  package func initialSlot() -> LayoutSlot { layOut(at: Moment(0), level: .model) }

  /// To be called when the layer's timeline has been edited in a way that layout may see.
  package func invalidate() {
    let reads = timeline().readsSizesForLayout
    for node in sequence(first: self, next: \.parent) {
      node.mayChange = true
      node.readsSizes = node.readsSizes || reads
      if node.parent == nil { node.latest.update { $0.moment = nil } }
    }
  }

  /// Takes the final timelines, once the root's slot is up to date with them.
  package func finish() {
    let final = timeline()
    timeline = { final }
    for child in children { child.finish() }
    mayChange = final.mayChangeLayout || children.contains(where: \.mayChange)
  }

  // MARK: Laying out

  /// - Parameters:
  ///   - moment: Only its time on the scene's clock counts.
  ///   - siblings: The slots of the parent's children at that moment, if the caller has them.
  package func slot(at moment: Moment, among siblings: [LayoutSlot]? = nil) -> LayoutSlot {
    if let parent { return (siblings ?? parent.slot(at: moment).children)[index] }
    let known = latest.update { $0 }
    if let slot = known.slot, let earlier = known.moment,
      !mayChange || (earlier.scene == moment.scene && earlier.cutoff == moment.cutoff)
    {
      return slot
    }
    var start = moment
    start.local = moment.scene
    return layOut(at: start, level: .target)
  }

  /// Expressions may read sizes that only layout can tell. They are given those of the last layout, and it is
  /// done again until nothing changes. Without a cycle, there is only one result that this can come to.
  private func layOut(at moment: Moment, level: LayerTimeline.EvaluationLevel) -> LayoutSlot {
    var slot = latest.update(\.slot)
    var rounds = 0
    while true {
      let box = box(at: moment, level: level, in: .nowhere, previous: slot?.box, guess: slot)
      let next = Self.slot(forRoot: box)
      rounds += 1
      if box === slot?.box || !readsSizes || rounds > Limits.nesting {
        latest.update { $0 = LatestLayout(slot: next, moment: level == .target ? moment : nil) }
        return next
      }
      slot = next
    }
  }

  /// The root lies in a parent that has no size.
  private static func slot(forRoot box: LayoutBox) -> LayoutSlot {
    let outside = LayoutInput(.blank, contents: .layers)
    return LayoutBox(outside, role: .ancestor, children: [box], previous: nil).slots(in: .zero)[0]
  }

  /// This is the previous box itself if nothing in it has changed.
  private func box(
    at parentMoment: Moment, level: LayerTimeline.EvaluationLevel, in parent: Scope,
    previous: LayoutBox?, guess: LayoutSlot?
  ) -> LayoutBox {
    if let previous, !mayChange { return previous }
    let timeline = timeline()
    let moment = parentMoment.on(timeline.clock)
    let (input, scope) = timeline.layoutInput(
      at: moment, in: parent, level: level, guess: guess, contents: contents)
    let guesses = children.contains(where: \.readsSizes) ? guess?.children : nil
    let boxes = children.map {
      $0.box(
        at: moment, level: level, in: scope, previous: previous?.children[$0.index],
        guess: guesses?[$0.index])
    }
    if let previous, previous.input == input, previous.children.elementsEqual(boxes, by: ===) {
      return previous
    }
    return LayoutBox(input, role: role, children: boxes, previous: previous)
  }

  private func contents(of state: LayerState) -> LayoutInput.Contents {
    guard isLaidOut else { return .layers }
    return switch type {
    case .stack: .stack
    case .text: .text(state.text)
    case .image where state.image.contents != nil: .picture(state.image.naturalSize)
    case .video: .picture((embeddedSize ?? .zero) * state.image.rect.size * (1 / state.image.scale))
    default: embeddedSize.map(LayoutInput.Contents.picture) ?? .layers
    }
  }
}
