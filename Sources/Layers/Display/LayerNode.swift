import Drawing
import Errors
import Expressions
import Geometry
import PortableMath
import Posix
import Text

/// What the nodes of one scene share while they are made.
struct LayerNodeSetup {
  /// Counts the pictures that are cached beforehand. Past a limit, no more are.
  let counter = FrameCounter()
  /// How many emitter cells have birth rates that are integrated.
  let integratedCells = Monitor(0)
}

/// A layer, with the work that can be kept from frame to frame.
final class LayerNode: Sendable {
  /// The picture of a subtree that at most moves as a whole.
  private final class CachedPicture: Sendable {
    let rendered: RenderedLayer?
    /// The parent's size that it was laid out in.
    let parentSize: Point
    let count: DrawingCount

    init(_ rendered: RenderedLayer?, parentSize: Point, count: DrawingCount) {
      self.rendered = rendered
      self.parentSize = parentSize
      self.count = count
    }
  }

  private struct TypesetText {
    let style: TextStyle
    let size: Point
    let picture: TextPicture
    let segmentCount: Int
  }

  /// Each transition nests its old picture several groups deeper, and groups are drawn by recursion.
  private static var mostNestedTransitions: Int { Limits.nesting / 8 }

  private let layer: Layer
  private let sublayers: [LayerNode]
  private let mask: LayerNode?
  private let particles: ParticleSystem?
  private let hasTransitions: Bool
  private let latestText: Monitor<TypesetText?>?
  /// Written once, before any other thread can see the node.
  nonisolated(unsafe) private var cached: CachedPicture?

  /// - Parameter parent: As it is at time 0.
  private init(_ address: LayerAddress, in parent: Scope, setup: LayerNodeSetup) {
    layer = address.layer
    let countBefore = setup.counter.count
    var children: [LayerNode] = []
    if !layer.sublayers.isEmpty || layer.mask != nil {
      let scope = layer.timeline.presentation(at: Moment(0), in: parent).scope(in: parent)
      children = address.children.map { LayerNode($0, in: scope, setup: setup) }
    }
    mask = layer.mask == nil ? nil : children.removeFirst()
    sublayers = children
    particles = layer.type == .emitter ? ParticleSystem(address, setup: setup) : nil
    latestText = layer.type == .text ? Monitor(nil) : nil
    hasTransitions = !layer.timeline.scripted.transitions.history.isEmpty

    guard layer.isRigid, layer.type != .transformLayer else { return }
    // Rendering the layer counts its descendants again.
    setup.counter.count = countBefore
    let rendered = render(
      in: LayerContext(moment: Moment(0), scope: parent, counter: setup.counter))
    guard !setup.counter.hasFailed else { return }
    cached = CachedPicture(
      rendered, parentSize: parent.size, count: setup.counter.count - countBefore)
  }

  /// For a layer that has no parent.
  convenience init(_ layer: Layer, setup: LayerNodeSetup) {
    self.init(LayerAddress(layer: layer, ancestors: []), in: .nowhere, setup: setup)
  }

  func draw(in parent: LayerContext, into stack: inout LayerStack) {
    if let cached, cached.parentSize == parent.scope.size || !layer.timeline.followsParent {
      guard parent.counter.add(cached.count) else { return }
      var rendered = cached.rendered
      if !layer.isStill {
        rendered?.placement =
          layer.timeline.presentation(at: parent.moment.on(layer.clock), in: parent.scope).placement
      }
      return stack.add(rendered, in: parent)
    }
    guard layer.type == .transformLayer else {
      return stack.add(
        hasTransitions ? renderWithTransition(in: parent) : render(in: parent), in: parent)
    }

    // It has no plane of its own, so its sublayers join its siblings.
    guard let state = presentation(in: parent) else { return }
    var inner = context(for: state, in: parent)
    inner.space = inner.space.then(state.placement).then(parent.space)
    inner.tint = parent.tint.faded(to: state.opacity)
    for node in sublayers { node.draw(in: inner, into: &stack) }
  }

  /// Counts the layer. The result is nil if it is not shown.
  private func presentation(in parent: LayerContext) -> LayerState? {
    guard parent.counter.add(DrawingCount(layers: 1)),
      layer.clock.hasBegun(atParentTime: parent.moment.local)
    else { return nil }
    let state = layer.timeline.presentation(at: parent.moment.on(layer.clock), in: parent.scope)
    return state.isHidden || !(state.opacity > 0) ? nil : state
  }

  /// What the sublayers are drawn in.
  private func context(for state: LayerState, in parent: LayerContext) -> LayerContext {
    LayerContext(
      moment: parent.moment.on(layer.clock), scope: state.scope(in: parent.scope),
      space: state.sublayerPlacement, transitionDepth: parent.transitionDepth,
      counter: parent.counter)
  }

  private func render(in parent: LayerContext) -> RenderedLayer? {
    guard let state = presentation(in: parent) else { return nil }
    let text = typesetText(of: state)
    var count = layer.embedded?.drawingCount ?? DrawingCount()
    count.segments += Double(state.shadow.path.segments.count + (text?.segmentCount ?? 0))
    if layer.type == .shape {
      count.segments += DrawingCount.segments(of: state.path, dashPattern: state.stroke.dashPattern)
    }
    guard parent.counter.add(count) else { return nil }

    var parts = LayerParts()
    if !sublayers.isEmpty || mask != nil || particles != nil {
      var inner = context(for: state, in: parent)
      parts.sublayers =
        layer.type == .replicator
        ? copies(of: state, in: inner) : LayerStack.items(of: sublayers, in: inner)
      inner.space = Matrix3D()
      parts.mask = mask.map { LayerStack.items(of: CollectionOfOne($0), in: inner) }
      parts.particles = particles?.items(of: state, in: inner) ?? []
    }
    parts.text = text?.picture
    parts.embedded = layer.embedded.map {
      ($0.displayItems(at: parent.moment.on(layer.clock).local), $0.size)
    }
    return state.picture(of: layer.type, with: parts).map {
      RenderedLayer(
        content: $0, placement: state.placement, anchor: state.anchor,
        isDoubleSided: state.isDoubleSided, box: state.box, isClipped: state.masksToBounds)
    }
  }

  /// The old picture of a transition may itself be in the middle of an earlier one.
  private func renderWithTransition(in parent: LayerContext) -> RenderedLayer? {
    let new = render(in: parent)
    let time = parent.moment.scene
    guard let transition = layer.timeline.transition(at: parent.moment),
      !transition.curve.isOver(at: time), !parent.counter.hasFailed
    else { return new }
    guard parent.transitionDepth < Self.mostNestedTransitions else {
      parent.counter.warn(
        "over \(Self.mostNestedTransitions) transitions run during one another, so the oldest jump to their ends; "
          + "shorten them")
      return new
    }
    var earlier = parent
    earlier.moment.cutoff = transition.start
    earlier.transitionDepth += 1
    return transition.render(from: renderWithTransition(in: earlier), to: new, at: time)
  }

  private func copies(of state: LayerState, in context: LayerContext) -> [DisplayItem] {
    let replication = state.replication
    let count = replication.count.rounded()
    guard count > 0, !sublayers.isEmpty,
      context.counter.allows(DrawingCount(layers: count * Double(sublayers.count)))
    else { return [] }
    let step = state.aboutAnchor(replication.transform)
    var stack = LayerStack()
    var copy = context
    for index in 0..<Int(count) {
      if context.counter.hasFailed { break }
      let lag = Double(index) * replication.delay
      copy.moment.local = context.moment.local - lag
      copy.moment.scene = context.moment.scene - lag
      copy.tint = replication.tint(ofCopy: index).clamped
      for node in sublayers { node.draw(in: copy, into: &stack) }
      copy.space = step.then(copy.space)
    }
    return stack.backToFront
  }

  private func typesetText(of state: LayerState) -> TypesetText? {
    guard let latestText else { return nil }
    let size = state.box.rect.size
    if let latest = latestText.update({ $0 }), latest.style == state.text, latest.size == size {
      return latest
    }
    let picture = TextPicture(state.text, in: size)
    var segmentCount = 0
    for case (.interior(let path, _), _) in picture.fills { segmentCount += path.segments.count }
    let text = TypesetText(
      style: state.text, size: size, picture: picture, segmentCount: segmentCount)
    latestText.update { $0 = text }
    return text
  }
}
