import Drawing
import Errors
import Expressions
import Geometry
import PortableMath
import Posix
import SVG

/// What the nodes of one scene share while they are made.
struct LayerNodeSetup {
  /// Counts the pictures that are cached beforehand. Past a limit, no more are.
  let counter = FrameCounter()
  /// How many emitter cells have birth rates that are integrated.
  let integratedCells = Monitor(0)
  /// Whether the item of a layer without a name goes by its type, as in `(shape)`.
  var namesAllLayers = false
}

/// A layer, with the work that can be kept from frame to frame.
final class LayerNode: Sendable {
  /// The picture of a subtree that at most moves as a whole.
  private final class CachedPicture: Sendable {
    let rendered: RenderedLayer?
    /// The parent's size that it was laid out in.
    let parentSize: Point
    let slot: LayoutSlot?
    let count: DrawingCount

    init(_ rendered: RenderedLayer?, parentSize: Point, slot: LayoutSlot?, count: DrawingCount) {
      self.slot = slot
      self.rendered = rendered
      self.parentSize = parentSize
      self.count = count
    }
  }

  /// Each transition nests its old picture several groups deeper, and groups are drawn by recursion.
  private static var mostNestedTransitions: Int { Limits.nesting / 8 }

  private let layer: Layer
  private let name: String?
  private let sublayers: [LayerNode]
  private let mask: LayerNode?
  private let particles: ParticleSystem?
  private let hasTransitions: Bool
  private let text: TextDisplay?
  /// Written once, before any other thread can see the node.
  nonisolated(unsafe) private var cached: CachedPicture?

  /// - Parameter parent: As it is at time 0.
  private init(
    _ address: LayerAddress, in parent: Scope, among slots: [LayoutSlot]?, setup: LayerNodeSetup
  ) {
    layer = address.layer
    name = setup.namesAllLayers && !address.ancestors.isEmpty ? layer.nameOrType : layer.name
    let slot = layer.layout?.slot(at: Moment(0), among: slots)
    let countBefore = setup.counter.count
    var children: [LayerNode] = []
    if !layer.sublayers.isEmpty || layer.mask != nil {
      let scope = layer.timeline.presentation(at: Moment(0), in: parent, slot: slot).scope(
        in: parent)
      let inner = slot?.children
      children = address.children.map { LayerNode($0, in: scope, among: inner, setup: setup) }
    }
    mask = layer.mask == nil ? nil : children.removeFirst()
    sublayers = children
    particles = layer.type == .emitter ? ParticleSystem(address, setup: setup) : nil
    text = layer.type == .text ? TextDisplay(layer) : nil
    hasTransitions = !layer.timeline.scripted.transitions.history.isEmpty

    guard layer.isRigid, layer.type != .transformLayer else { return }
    // Rendering the layer counts its descendants again.
    setup.counter.count = countBefore
    let rendered = render(
      in: LayerContext(moment: Moment(0), scope: parent, counter: setup.counter), slot: slot)
    guard !setup.counter.hasFailed else { return }
    cached = CachedPicture(
      rendered, parentSize: parent.size, slot: slot, count: setup.counter.count - countBefore)
  }

  /// For a layer that has no parent.
  convenience init(_ layer: Layer, setup: LayerNodeSetup) {
    self.init(LayerAddress(root: layer), in: .nowhere, among: nil, setup: setup)
  }

  func draw(in parent: LayerContext, into stack: inout LayerStack) {
    let slot = layer.layout?.slot(at: parent.moment, among: parent.slots)
    if let cached, canUse(cached, in: parent, slot: slot) {
      guard parent.counter.add(cached.count) else { return }
      var rendered = cached.rendered
      if !layer.isStill || slot?.spans != cached.slot?.spans
        || parent.scope.size != cached.parentSize
      {
        rendered?.placement =
          layer.timeline.presentation(
            at: parent.moment.on(layer.clock), in: parent.scope, slot: slot
          ).placement
      }
      return stack.add(rendered, named: name, in: parent)
    }
    guard layer.type == .transformLayer else {
      return stack.add(
        hasTransitions
          ? renderWithTransition(in: parent, slot: slot) : render(in: parent, slot: slot),
        named: name, in: parent)
    }

    // It has no plane of its own, so its sublayers join its siblings.
    guard let state = presentation(in: parent, slot: slot) else { return }
    var inner = context(for: state, in: parent, slot: slot)
    inner.space = inner.space.then(state.placement).then(parent.space)
    inner.tint = parent.tint.faded(to: state.opacity)
    for node in sublayers { node.draw(in: inner, into: &stack) }
  }

  /// Whether the layer has the size that it had in a cached picture.
  private func canUse(_ cached: CachedPicture, in parent: LayerContext, slot: LayoutSlot?) -> Bool {
    guard slot?.size == cached.slot?.size else { return false }
    return cached.parentSize == parent.scope.size || !layer.timeline.followsParent
      || layer.layout?.isLaidOut == true
  }

  /// Counts the layer. The result is nil if it is not shown.
  private func presentation(in parent: LayerContext, slot: LayoutSlot?) -> LayerState? {
    guard parent.counter.add(DrawingCount(layers: 1)),
      layer.clock.isRunning(atParentTime: parent.moment.local, for: layer.duration)
    else { return nil }
    let state = layer.timeline.presentation(
      at: parent.moment.on(layer.clock), in: parent.scope, slot: slot)
    return state.isHidden || !(state.opacity > 0) ? nil : state
  }

  /// What the sublayers are drawn in.
  private func context(for state: LayerState, in parent: LayerContext, slot: LayoutSlot?)
    -> LayerContext
  {
    LayerContext(
      moment: parent.moment.on(layer.clock), scope: state.scope(in: parent.scope),
      slots: slot?.children, space: state.sublayerPlacement,
      currentColor: layer.type == .svg ? state.image.tint ?? .black : parent.currentColor,
      transitionDepth: parent.transitionDepth,
      counter: parent.counter)
  }

  private func render(in parent: LayerContext, slot: LayoutSlot?) -> RenderedLayer? {
    guard var state = presentation(in: parent, slot: slot) else { return nil }
    var count =
      layer.type == .image
      ? state.image.contents?.svg?.drawingCount ?? DrawingCount() : DrawingCount()
    // The layers of a scene count themselves.
    if layer.type != .scene, let file = layer.embedded { count = file.drawingCount }
    count.segments += Double(state.shadow.path.segments.count)
    if layer.type == .shape {
      count.segments += DrawingCount.segments(of: state.path, dashPattern: state.stroke.dashPattern)
    }
    guard parent.counter.add(count) else { return nil }

    var parts = LayerParts()
    if !sublayers.isEmpty || mask != nil || particles != nil {
      var inner = context(for: state, in: parent, slot: slot)
      parts.sublayers =
        layer.type == .replicator
        ? copies(of: state, in: inner) : LayerStack.items(of: sublayers, in: inner)
      inner.space = Matrix3D()
      parts.mask = mask.map { LayerStack.items(of: CollectionOfOne($0), in: inner) }
      parts.particles = particles?.items(of: state, in: inner) ?? []
    }
    parts.text = text?.content(
      of: state, in: slot, at: parent.moment.on(layer.clock), counter: parent.counter)
    if let file = layer.embedded { show(file, in: parent, state: &state, parts: &parts) }
    return state.picture(of: layer.type, with: parts).map {
      RenderedLayer(
        content: $0, placement: state.placement, anchor: state.anchor,
        isDoubleSided: state.isDoubleSided, box: state.box, isClipped: state.masksToBounds)
    }
  }

  private func show(
    _ file: EmbeddedFile, in parent: LayerContext, state: inout LayerState, parts: inout LayerParts
  ) {
    let time = parent.moment.on(layer.clock).local
    switch file {
    case .lottie(let animation): parts.embedded = (animation.displayItems(at: time), animation.size)
    case .scene(let embedded, _):
      parts.embedded = (
        embedded.displayItems(at: file.position(at: time), counter: parent.counter),
        embedded.scene.size
      )
    case .recording(let player, _):
      state.image.contents = .bitmap(player.image(at: file.position(at: time)))
    case .svgPart(let part):
      parts.sublayers = part.items(
        of: state, sublayers: parts.sublayers, currentColor: parent.currentColor)
      // The part has drawn the shape.
      state.path = Path()
    case .svg(let document):
      parts.sublayers = parts.sublayers.map { document.tinted($0, with: state.image.tint) }
    }
  }

  /// The old picture of a transition may itself be in the middle of an earlier one.
  private func renderWithTransition(in parent: LayerContext, slot: LayoutSlot?) -> RenderedLayer? {
    let new = render(in: parent, slot: slot)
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
    let old = renderWithTransition(in: earlier, slot: layer.layout?.slot(at: earlier.moment))
    return transition.render(from: old, to: new, at: time)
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
      if lag != 0 { copy.slots = nil }
      copy.tint = replication.tint(ofCopy: index).clamped
      for node in sublayers { node.draw(in: copy, into: &stack) }
      copy.space = step.then(copy.space)
    }
    return stack.backToFront
  }
}
