import Expressions
import Geometry
import Text

/// A text that does not fit where it stands.
package struct TextOverflow {
  package let address: LayerAddress
  package let string: String
  package let time: Double
  /// In points. A side that fits has 0.
  package let excess: Point
  /// The stack that it sticks out of, if it fits its own bounds.
  package let stack: LayerAddress?
}

/// Looks for texts that do not fit, at some times. It finds each layer at most once.
package struct OverflowFinder {
  /// The stack around a layer that has the least room to either side of it.
  private struct Clearance {
    var left = (room: Double.infinity, depth: 0)
    var right = (room: Double.infinity, depth: 0)
  }

  /// In points. Less than this is not seen.
  private static var tolerance: Double { 0.5 }
  /// A layer whose size changes by less than this many points in this many seconds is at rest.
  package static var rest: (points: Double, seconds: Double) { (0.01, 0.02) }

  package private(set) var found: [TextOverflow] = []
  private let root: Layer
  private var reported: Set<ObjectIdentifier> = []
  private var ancestors: [Layer] = []

  package init(in root: Layer) {
    self.root = root
  }

  package mutating func search(at time: Double) {
    visit(root, at: Moment(time), in: .nowhere, among: nil, clearance: Clearance())
  }

  private mutating func visit(
    _ layer: Layer, at outer: Moment, in parent: Scope, among slots: [LayoutSlot]?,
    clearance outside: Clearance
  ) {
    guard layer.textLayerCount > 0, layer.clock.hasBegun(atParentTime: outer.local) else { return }
    let moment = outer.on(layer.clock)
    let slot = layer.layout?.slot(at: moment, among: slots)
    let state = layer.timeline.presentation(at: moment, in: parent, slot: slot)
    guard state.isTouchable else { return }
    if layer.type == .text, !reported.contains(ObjectIdentifier(layer)) {
      check(layer, state, in: slot, at: moment.scene, clearance: outside)
    }
    let children = layer.children
    guard !children.isEmpty else { return }
    let scope = state.scope(in: parent)
    let inner = slot?.children
    // A stack that scrolls is meant to hold more than it shows.
    let scrolls = layer.type == .stack && layer.timeline.mayScroll
    ancestors.append(layer)
    for child in children {
      var clearance = Clearance()
      if let slot, !scrolls, let own = child.layout?.slot(at: moment, among: inner),
        slot.box.arranges(own.box), let place = own.spans.x.place
      {
        let depth = ancestors.count - 1
        clearance.left = (
          place.start + min(0, outside.left.room),
          outside.left.room < 0 ? outside.left.depth : depth
        )
        clearance.right = (
          slot.size.x - place.start - place.length + min(0, outside.right.room),
          outside.right.room < 0 ? outside.right.depth : depth
        )
      }
      visit(child, at: moment, in: scope, among: inner, clearance: clearance)
    }
    ancestors.removeLast()
  }

  private mutating func check(
    _ layer: Layer, _ state: LayerState, in slot: LayoutSlot?, at time: Double, clearance: Clearance
  ) {
    var excess = ownExcess(of: layer, state, in: slot)
    var watched = LayerAddress(layer: layer, ancestors: ancestors)
    let address = watched
    if excess == .zero {
      let padding = state.layout.padding
      let outside = Point(
        -clearance.left.room - padding.left, -clearance.right.room - padding.right)
      excess.x = max(0, outside.x) + max(0, outside.y)
      guard excess.x > Self.tolerance, slot?.spans.x.rule == .fit else { return }
      let depth = outside.x > outside.y ? clearance.left.depth : clearance.right.depth
      watched = LayerAddress(layer: ancestors[depth], ancestors: Array(ancestors[..<depth]))
    }
    // On its way to another size, a layer may be too small for a moment.
    let sizes = [time, time + Self.rest.seconds].map { watched.presentation(at: $0).bounds.size }
    guard (sizes[0] - sizes[1]).length < Self.rest.points, sizes[0].x > 0 else { return }
    reported.insert(ObjectIdentifier(layer))
    found.append(
      TextOverflow(
        address: address, string: state.text.content.string, time: time, excess: excess,
        stack: watched.layer === layer ? nil : watched))
  }

  /// Lines may be larger than the bounds, for as long as their letters are not. A side of no length is only
  /// something to align the text to.
  private func ownExcess(of layer: Layer, _ state: LayerState, in slot: LayoutSlot?) -> Point {
    guard state.text.truncation == .none else { return .zero }
    let layout = state.textLayout(in: slot, latest: layer.latestText)
    let room = state.roomForText(in: slot)
    let excess = layout.size - room
    guard max(excess.x, excess.y) > Self.tolerance else { return .zero }
    let ink = layout.inkBounds(in: room)
    return Point { axis in
      let overhang = max(-ink.low[axis], ink.high[axis] - room[axis])
      let isTooLarge = min(excess[axis], overhang) > Self.tolerance && state.bounds.size[axis] > 0
      return isTooLarge ? excess[axis] : 0
    }
  }
}

extension LayerTimeline {
  fileprivate var mayScroll: Bool {
    model.bounds.origin != .zero
      || mayChange { $0.name == "bounds" || $0.name.hasPrefix("bounds.origin") }
  }
}
