import Assets
import Drawing
import Geometry
import PortableMath
import Posix

/// A layer, with the work that can be kept from frame to frame.
final class LayerNode: Sendable {
  /// A layer at one time: its picture, and where that goes.
  struct Look {
    let content: DisplayItem.Content
    let placement: Matrix3D
    let anchor: SIMD3<Double>
    let isDoubleSided: Bool
  }

  private let layer: Layer
  private let sublayers: [LayerNode]
  private let mask: LayerNode?
  private let particles: ParticleSystem?
  /// The latest text that was set.
  private let typeset: Monitor<(style: TextStyle, size: Point, picture: TextPicture)?>?
  /// The look of a subtree that never changes, and the parent's size that it is for. Written once,
  /// before any other thread can see the node.
  nonisolated(unsafe) private var fixed: (look: Look?, parentSize: Point)?

  /// - Parameter parentSize: What it will most likely be.
  init(_ layer: Layer, parentSize: Point) {
    self.layer = layer
    let size = layer.presentation(atLocalTime: 0, parentSize: parentSize).box.rect.size
    sublayers = layer.sublayers.map { LayerNode($0, parentSize: size) }
    mask = layer.mask.map { LayerNode($0, parentSize: size) }
    particles = layer.type == .emitter ? ParticleSystem(layer) : nil
    typeset = layer.type == .text ? Monitor(nil) : nil
    if layer.isStill, layer.type != .transformLayer {
      fixed = (look(in: LayerContext(time: 0, size: parentSize)), parentSize)
    }
  }

  func draw(in parent: LayerContext, into stack: inout LayerStack) {
    if let fixed, fixed.parentSize == parent.size || !layer.followsParent {
      return stack.add(fixed.look, in: parent)
    }
    guard layer.type == .transformLayer else { return stack.add(look(in: parent), in: parent) }

    // It has no plane of its own, so its sublayers join its siblings.
    guard case (let state, var inner)? = presentation(in: parent) else { return }
    inner.space = inner.space.then(state.placement).then(parent.space)
    inner.tint = parent.tint.faded(to: state.opacity)
    for node in sublayers { node.draw(in: inner, into: &stack) }
  }

  /// The layer's values, and the context of its sublayers; nil if it is not shown.
  private func presentation(in parent: LayerContext) -> (LayerState, LayerContext)? {
    guard layer.hasBegun(atParentTime: parent.time) else { return nil }
    let time = layer.clock.localTime(atParentTime: parent.time)
    let state = layer.presentation(atLocalTime: time, parentSize: parent.size)
    guard !state.isHidden, state.opacity > 0 else { return nil }
    return (
      state,
      LayerContext(
        time: time, size: state.box.rect.size, space: state.sublayerPlacement,
        allowance: parent.allowance)
    )
  }

  private func look(in parent: LayerContext) -> Look? {
    guard let (state, inner) = presentation(in: parent) else { return nil }
    var parts = LayerParts()
    parts.sublayers =
      layer.type == .replicator
      ? copies(of: state, in: inner) : LayerStack.items(of: sublayers, in: inner)
    if let mask {
      var context = inner
      context.space = Matrix3D()
      parts.mask = LayerStack.items(of: CollectionOfOne(mask), in: context)
    }
    parts.particles = particles?.items(of: state, in: inner, parentSize: parent.size) ?? []
    parts.text = textPicture(of: state.text, in: inner.size)
    return state.picture(of: layer.type, with: parts).map {
      Look(
        content: $0, placement: state.placement, anchor: state.anchor,
        isDoubleSided: state.isDoubleSided)
    }
  }

  private func copies(of state: LayerState, in context: LayerContext) -> [DisplayItem] {
    let replication = state.replication
    let room = context.allowance / max(1, layer.sublayers.reduce(0) { $0 + $1.expansion })
    let count = Int(replication.count.rounded().clamped(to: 0...Double(max(1, room))))
    let step = state.aboutAnchor(replication.transform)
    var (stack, copy) = (LayerStack(), context)
    copy.allowance /= max(1, count)
    for index in 0..<count {
      copy.time = context.time - Double(index) * replication.delay
      copy.tint = replication.tint(ofCopy: index).clamped
      for node in sublayers { node.draw(in: copy, into: &stack) }
      copy.space = step.then(copy.space)
    }
    return stack.backToFront
  }

  private func textPicture(of style: TextStyle, in size: Point) -> TextPicture? {
    guard let typeset else { return nil }
    if let last = typeset.update({ $0 }), last.style == style, last.size == size {
      return last.picture
    }
    let picture = TextPicture(style, in: size)
    typeset.update { $0 = (style, size, picture) }
    return picture
  }
}
