import Assets
import Drawing
import Expressions
import Geometry
import PortableMath
import Posix
import Text

/// A layer, with the work that can be kept from frame to frame.
final class LayerNode: Sendable {
  /// A layer at one time: its picture, and where that goes.
  struct Look {
    var content: DisplayItem.Content
    var placement: Matrix3D
    let anchor: SIMD3<Double>
    let isDoubleSided: Bool
    let box: RoundedRect
    let isClipped: Bool
  }

  private let layer: Layer
  private let sublayers: [LayerNode]
  private let mask: LayerNode?
  private let particles: ParticleSystem?
  private let hasTransitions: Bool
  /// The latest text that was set.
  private let typeset: Monitor<(style: TextStyle, size: Point, picture: TextPicture)?>?
  /// The look of a subtree that at most moves as a whole, and the parent's size that it is for. Written once,
  /// before any other thread can see the node.
  nonisolated(unsafe) private var fixed: (look: Look?, parentSize: Point)?

  /// - Parameter parent: As it is at time 0.
  init(_ address: LayerAddress, in parent: Scope) {
    layer = address.layer
    let scope = layer.timeline.presentation(at: Moment(0), in: parent).scope(in: parent)
    sublayers = layer.sublayers.map { LayerNode(address.appending($0), in: scope) }
    mask = layer.mask.map { LayerNode(address.appending($0), in: scope) }
    particles = layer.type == .emitter ? ParticleSystem(address) : nil
    typeset = layer.type == .text ? Monitor(nil) : nil
    hasTransitions = layer.timeline.epochs.contains { $0.transition != nil }
    if layer.isRigid, layer.type != .transformLayer {
      fixed = (look(in: LayerContext(moment: Moment(0), scope: parent)), parent.size)
    }
  }

  /// For a layer that stands alone.
  convenience init(_ layer: Layer) {
    self.init(LayerAddress(layer: layer, ancestors: []), in: .nowhere)
  }

  func draw(in parent: LayerContext, into stack: inout LayerStack) {
    if let fixed, fixed.parentSize == parent.scope.size || !layer.timeline.followsParent {
      var look = fixed.look
      if !layer.isStill {
        look?.placement =
          layer.timeline.presentation(at: parent.moment.on(layer.clock), in: parent.scope).placement
      }
      return stack.add(look, in: parent)
    }
    guard layer.type == .transformLayer else {
      return stack.add(
        hasTransitions ? transitioningLook(in: parent) : look(in: parent), in: parent)
    }

    // It has no plane of its own, so its sublayers join its siblings.
    guard let state = presentation(in: parent) else { return }
    var inner = context(for: state, in: parent)
    inner.space = inner.space.then(state.placement).then(parent.space)
    inner.tint = parent.tint.faded(to: state.opacity)
    for node in sublayers { node.draw(in: inner, into: &stack) }
  }

  /// Nil if the layer is not shown.
  private func presentation(in parent: LayerContext) -> LayerState? {
    guard layer.clock.hasBegun(atParentTime: parent.moment.local) else { return nil }
    let state = layer.timeline.presentation(at: parent.moment.on(layer.clock), in: parent.scope)
    return state.isHidden || !(state.opacity > 0) ? nil : state
  }

  /// What the sublayers are drawn in.
  private func context(for state: LayerState, in parent: LayerContext) -> LayerContext {
    LayerContext(
      moment: parent.moment.on(layer.clock), scope: state.scope(in: parent.scope),
      space: state.sublayerPlacement, allowance: parent.allowance, share: parent.share)
  }

  private func look(in parent: LayerContext) -> Look? {
    guard let state = presentation(in: parent) else { return nil }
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
    parts.text = textPicture(of: state)
    parts.embedded = layer.embedded.map {
      ($0.displayItems(at: parent.moment.on(layer.clock).local), $0.size)
    }
    return state.picture(of: layer.type, with: parts).map {
      Look(
        content: $0, placement: state.placement, anchor: state.anchor,
        isDoubleSided: state.isDoubleSided,
        box: state.box, isClipped: state.masksToBounds)
    }
  }

  private func transitioningLook(in parent: LayerContext) -> Look? {
    let time = parent.moment.scene
    // Each transition that begins inside or during another doubles the pictures.
    guard
      let transition = layer.timeline.epochs[layer.timeline.epochIndex(at: parent.moment)]
        .transition,
      !transition.course.isOver(at: time), parent.allowance / 2 >= layer.expansion
    else { return look(in: parent) }
    var half = parent
    half.allowance /= 2
    let new = look(in: half)
    half.moment.cutoff = transition.start
    return transition.look(from: transitioningLook(in: half), to: new, at: time)
  }

  private func copies(of state: LayerState, in context: LayerContext) -> [DisplayItem] {
    let replication = state.replication
    let inside = max(1, layer.sublayers.reduce(0) { $0 + $1.expansion })
    let granted = max(
      Double(context.share / inside), layer.timeline.model.replication.count.rounded())
    let room = min(Double(context.allowance / inside), granted)
    let count = Int(replication.count.rounded().clamped(to: 0...max(1, room)))
    let step = state.aboutAnchor(replication.transform)
    var (stack, copy) = (LayerStack(), context)
    copy.allowance /= max(1, count)
    copy.share /= max(1, count)
    for index in 0..<count {
      let lag = Double(index) * replication.delay
      (copy.moment.local, copy.moment.scene) = (
        context.moment.local - lag, context.moment.scene - lag
      )
      copy.tint = replication.tint(ofCopy: index).clamped
      for node in sublayers { node.draw(in: copy, into: &stack) }
      copy.space = step.then(copy.space)
    }
    return stack.backToFront
  }

  private func textPicture(of state: LayerState) -> TextPicture? {
    guard let typeset else { return nil }
    let (style, size) = (state.text, state.box.rect.size)
    if let last = typeset.update({ $0 }), last.style == style, last.size == size {
      return last.picture
    }
    let picture = TextPicture(style, in: size)
    typeset.update { $0 = (style, size, picture) }
    return picture
  }
}

extension Transition {
  /// Both pictures, in the plane of the new one.
  fileprivate func look(from old: LayerNode.Look?, to new: LayerNode.Look?, at time: Double)
    -> LayerNode.Look?
  {
    guard var result = new ?? old else { return nil }
    let progress = course.progress(time)
    let shift = shifts(at: progress, size: result.box.rect.size)
    let share = progress.clamped(to: 0...1)
    func item(_ look: LayerNode.Look?, id: Int, shift: Point, opacity: Double) -> DisplayItem? {
      guard let look, let intoResult = result.placement.flattened.inverse else { return nil }
      let own =
        look.placement == result.placement ? .identity : look.placement.flattened.then(intoResult)
      // Added, two shares of an unchanged pixel make the whole of it.
      let faded = Group([DisplayItem(look.content)], opacity: opacity, blendMode: .plusLighter)
      return DisplayItem(
        id: id, kind == .fade ? .group(faded) : look.content,
        transform: own.then(Affine(translation: shift)))
    }
    let items = [
      item(old, id: 0, shift: shift.old, opacity: 1 - share),
      item(new, id: 1, shift: shift.new, opacity: share),
    ].compactMap { $0 }
    result.content = .group(
      Group(
        kind == .reveal ? items.reversed() : items,
        clip: result.isClipped && kind != .fade ? .box(result.box) : nil,
        isIsolated: kind == .fade))
    return result
  }
}
