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
  /// The layer around it that it sticks out of, if it fits its own bounds.
  package let container: LayerAddress?
}

/// Looks for texts that do not fit, at some times. It finds each layer at most once.
package struct OverflowFinder {
  /// In points. Less than this is not seen.
  static var tolerance: Double { 0.5 }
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
    visit(root, at: Moment(time), in: .nowhere, among: nil, space: SpaceInAncestors())
  }

  private mutating func visit(
    _ layer: Layer, at outer: Moment, in parent: Scope, among slots: [LayoutSlot]?,
    space outside: SpaceInAncestors
  ) {
    guard layer.textLayerCount > 0,
      layer.clock.isRunning(atParentTime: outer.local, for: layer.duration)
    else { return }
    let moment = outer.on(layer.clock)
    let slot = layer.layout?.slot(at: moment, among: slots)
    let state = layer.timeline.presentation(at: moment, in: parent, slot: slot)
    guard state.isTouchable else { return }
    if layer.type == .text, !reported.contains(ObjectIdentifier(layer)) {
      check(layer, state, in: slot, at: moment.scene, space: outside)
    }
    let children = layer.children
    guard !children.isEmpty else { return }
    let scope = state.scope(in: parent)
    let inner = slot?.children
    // A layer that scrolls is meant to hold more than it shows.
    let holdsChildren = slot != nil && !layer.timeline.mayScroll
    let showsBox = state.backgroundColor != nil || state.borderWidth > 0 || state.masksToBounds
    ancestors.append(layer)
    for child in children {
      var space = SpaceInAncestors()
      if let slot, holdsChildren, let own = child.layout?.slot(at: moment, among: inner),
        slot.box.arranges(own.box)
          || (showsBox && child !== layer.mask && !child.timeline.mayTravel)
      {
        space = SpaceInAncestors(of: own, in: slot, depth: ancestors.count - 1, outside: outside)
      }
      visit(child, at: moment, in: scope, among: inner, space: space)
    }
    ancestors.removeLast()
  }

  private mutating func check(
    _ layer: Layer, _ state: LayerState, in slot: LayoutSlot?, at time: Double,
    space: SpaceInAncestors
  ) {
    var excess = ownExcess(of: layer, state, in: slot)
    var watched = LayerAddress(layer: layer, ancestors: ancestors)
    let address = watched
    if excess == .zero {
      guard let slot,
        let (outside, depth) = space.excess(of: slot, padding: state.layout.padding)
      else { return }
      excess = outside
      watched = LayerAddress(layer: ancestors[depth], ancestors: Array(ancestors[..<depth]))
    }
    // On its way to another size, a layer may be too small for a moment.
    let sizes = [time, time + Self.rest.seconds].map { watched.presentation(at: $0).bounds.size }
    guard (sizes[0] - sizes[1]).length < Self.rest.points, sizes[0].x > 0 else { return }
    reported.insert(ObjectIdentifier(layer))
    found.append(
      TextOverflow(
        address: address, string: state.text.content.string, time: time, excess: excess,
        container: watched.layer === layer ? nil : watched))
  }

  /// Lines may be larger than the bounds, for as long as their letters are not. A side of no length is only
  /// something to align the text to.
  private func ownExcess(of layer: Layer, _ state: LayerState, in slot: LayoutSlot?) -> Point {
    guard state.text.truncation == .none || !state.text.isWrapped else { return .zero }
    let layout = state.textLayout(in: slot, latest: layer.latestText)
    let room = state.roomForText(in: slot)
    let excess = layout.size - room
    guard max(excess.x, excess.y) > Self.tolerance else { return .zero }
    let ink = layout.inkBounds(in: room)
    return Point { axis in
      let overhang = max(-ink.low[axis], ink.high[axis] - room[axis])
      let isTooLarge = min(excess[axis], overhang) > Self.tolerance && state.bounds.size[axis] > 0
      let isTruncated = axis == .horizontal && state.text.truncation != .none
      return isTooLarge && !isTruncated ? excess[axis] : 0
    }
  }
}

extension LayerTimeline {
  /// As a ticker or rolling credits do.
  fileprivate var mayTravel: Bool {
    mayChange { $0.root == "position" || $0.name.hasPrefix("transform.translation") }
  }

  var mayScroll: Bool {
    model.bounds.origin != .zero
      || mayChange { $0.name == "bounds" || $0.name.hasPrefix("bounds.origin") }
  }
}
