import Drawing
import Expressions
import Geometry
import Text
import Timing

/// A layer that shows nothing at any time, and nor does any layer inside it.
package struct UnseenLayer {
  /// From the furthest from being seen to the nearest. A layer has the nearest that it ever comes to.
  package enum Reason: Comparable {
    /// Its `beginTime` has not come.
    case notBegun
    case transparent
    /// It has no colour, path, text or image.
    case empty
    /// Its size or its scale is 0.
    case collapsed
    case outsideCanvas
    /// It is outside a layer around it that masks to its bounds.
    case clipped
  }

  package let address: LayerAddress
  package let reason: Reason
}

/// Looks for layers that are never seen. Each layer stays a candidate until some frame shows it.
///
/// It judges by bounds and draws nothing. Where it cannot be sure, it takes a layer as seen.
package enum UnseenLayerFinder {
  /// After the first frame that it looks at, it evaluates no more layers than this.
  private static var mostEvaluations: Int { 3000 }

  /// - Returns: The outermost of those that no frame shows.
  package static func unseenLayers(in root: Layer, during playback: Playback) -> [UnseenLayer] {
    let canvas = Bounds(Rect(size: root.timeline.model.bounds.size))
    var candidate = Candidate(root)
    var evaluations = 0
    var frames = spreadOut(root.isStill ? 1 : playback.frameCount).makeIterator()
    var evaluationLimit: Int?
    while evaluations < evaluationLimit ?? .max, !candidate.isWhollySeen {
      guard let frame = frames.next() else {
        return candidate.unseen(inside: LayerAddress(root: root), hasSeenAllFrames: true)
      }
      let moment = Moment(playback.time(ofFrame: frame))
      candidate.look(in: ParentState(moment: moment, canvas: canvas), counting: &evaluations)
      evaluationLimit = evaluationLimit ?? evaluations + mostEvaluations
    }
    return candidate.unseen(inside: LayerAddress(root: root), hasSeenAllFrames: false)
  }

  /// All the numbers under a count: the last, and then others ever closer together. So a few frames show most layers.
  private static func spreadOut(_ count: Int) -> some Sequence<Int> {
    let strides = (0..<Int.bitWidth - count.leadingZeroBitCount).reversed().map { 1 << $0 }
    let later = strides.lazy.flatMap { stride(from: count - 1 - $0, through: 0, by: -2 * $0) }
    return [AnySequence([count - 1]), AnySequence(later)].joined()
  }
}

/// What a layer gets from its parent.
private struct ParentState {
  var moment: Moment
  var scope = Scope.nowhere
  var slots: [LayoutSlot]?
  /// From the space that the layer is placed in to the parent's, and from that to the canvas.
  var space = Matrix3D()
  var toCanvas = Projection.identity
  /// Nil where a layer may lie outside it: as a row of a list, in a replicator, in 3D, and under its parent's shadow.
  var canvas: Bounds?
  var clip = Bounds.everywhere
  var isInStack = false
}

/// A layer that may be unseen, or that holds one that may be.
private struct Candidate {
  let layer: Layer
  /// Why it has not been seen so far. Nil once it, or a layer inside it, has been.
  private var reason: UnseenLayer.Reason? = .notBegun
  /// The sublayers that are still candidates.
  private var children: [Candidate]

  init(_ layer: Layer) {
    self.layer = layer
    children = layer.embedded == nil ? layer.children.map(Candidate.init) : []
  }

  var isWhollySeen: Bool { reason == nil && children.isEmpty }

  mutating func look(in outer: ParentState, counting evaluations: inout Int) {
    evaluations += 1
    guard layer.clock.isRunning(atParentTime: outer.moment.local, for: layer.duration) else {
      return
    }
    var inner = outer
    inner.moment = outer.moment.on(layer.clock)
    let slot = layer.layout?.slot(at: inner.moment, among: outer.slots)
    let state = layer.timeline.presentation(at: inner.moment, in: outer.scope, slot: slot)
    // `hidden` says that it is meant, and a recording may be there for its sound.
    if state.isHidden || (layer.type == .video && state.opacity == 0) {
      reason = nil
      children = []
    }
    guard !state.isHidden, state.opacity > 0 else { return note(.transparent) }
    inner.toCanvas = state.placement.then(outer.space).flattened.then(outer.toCanvas)
    if reason != nil { note(ownReason(state, slot: slot, placedBy: inner.toCanvas, in: outer)) }
    guard !children.isEmpty else { return }

    inner.scope = state.scope(in: outer.scope)
    inner.slots = slot?.children
    inner.space = state.sublayerPlacement
    inner.isInStack = layer.type == .stack
    let isOnCanvas =
      outer.canvas?.intersection(inner.toCanvas.apply(to: Bounds(state.box.rect))).isEmpty != true
    let holdsRows = isOnCanvas && (layer.type == .stack || layer.timeline.mayScroll)
    if holdsRows || state.shadow.opacity > 0 || [.replicator, .transformLayer].contains(layer.type)
    {
      inner.canvas = nil
    }
    if layer.type == .transformLayer { inner.toCanvas = .identity }
    if state.masksToBounds {
      inner.clip = outer.clip.intersection(inner.toCanvas.apply(to: Bounds(state.box.rect)))
    }
    for index in children.indices {
      children[index].look(in: inner, counting: &evaluations)
      note(children[index].reason)
    }
    children.removeAll(where: \.isWhollySeen)
  }

  private mutating func note(_ new: UnseenLayer.Reason?) {
    reason = reason.flatMap { old in new.map { max(old, $0) } }
  }

  /// Why its own picture is not seen; nil if it is.
  private func ownReason(
    _ state: LayerState, slot: LayoutSlot?, placedBy toCanvas: Projection, in outer: ParentState
  ) -> UnseenLayer.Reason? {
    let isSpacer = outer.isInStack && layer.sublayers.isEmpty && layer.type == .layer
    guard state.cells.isEmpty else { return nil }
    func reason(for own: Bounds) -> UnseenLayer.Reason? {
      let placed = toCanvas.apply(to: own)
      // A line that is only filled has no area either.
      guard placed.hasArea else {
        return layer.type == .shape && !own.hasArea ? .empty : .collapsed
      }
      guard let canvas = outer.canvas else { return nil }
      guard placed.intersection(canvas).hasArea else { return .outsideCanvas }
      return placed.intersection(canvas).intersection(outer.clip).hasArea ? nil : .clipped
    }
    let box = Bounds(state.box.rect)
    let hasLetters = layer.type == .text && !state.text.content.string.isEmpty
    if hasLetters, reason(for: box) != nil {
      // Letters may stick out of their layer.
      let room = state.boxForText(in: slot)
      let ink = state.textLayout(in: slot, latest: layer.latestText).inkBounds(in: room.size)
      let origin = state.contentRect.origin + room.origin
      return reason(for: box.union(Projection(Affine(translation: origin)).apply(to: ink)))
    }
    if hasLetters || layer.embedded != nil { return reason(for: box) }
    guard let picture = state.picture(of: layer.type, with: LayerParts()) else {
      return isSpacer ? nil : .empty
    }
    return reason(for: picture.bounds)
  }

  /// - Parameter hasSeenAllFrames: If not, only a layer that never changes can be judged.
  func unseen(inside address: LayerAddress, hasSeenAllFrames: Bool) -> [UnseenLayer] {
    guard hasSeenAllFrames || (layer.timeline.isStill && layer.layout == nil) else { return [] }
    return children.flatMap { child -> [UnseenLayer] in
      let address = address.appending(child.layer)
      guard let reason = child.reason else {
        return child.unseen(inside: address, hasSeenAllFrames: hasSeenAllFrames)
      }
      let isCertain = hasSeenAllFrames || (child.layer.isStill && reason != .notBegun)
      return isCertain ? [UnseenLayer(address: address, reason: reason)] : []
    }
  }
}
