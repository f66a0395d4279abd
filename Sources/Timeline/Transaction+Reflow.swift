import Geometry
import Layers

/// Takes layers from one layout to the next.
///
/// A change gives a new layout at once. Each layer whose frame would jump then gets the difference as an
/// additive animation, as it would for a change to its own frame. So a reflow can be interrupted, paused and
/// reversed like any other change.
extension Transaction {
  private struct Reflow {
    /// The change that it takes its timing from.
    let cause: ChangedProperty
    let timing: AnimationTiming
    /// The numbers of each layer that have been written, and so are animated already.
    var written: [ObjectIdentifier: ComponentSet] = [:]
  }

  private static let sizeProperty = Property.named("size")
  private static let positionProperty = Property.named("position")

  /// Whether an edit may change the layout.
  var mayChangeLayout: Bool {
    edits.contains {
      $0.layer.layout != nil && ($0.written + $0.interrupted).contains(where: \.mayChangeLayout)
    }
  }

  /// A reflow that is paused has to give way when the change that it follows is overwritten.
  mutating func cancelHeldReflows() {
    for edit in edits {
      let held = simulation.takeReflows(following: edit.written, of: edit.layer) {
        $0.curve.end == .infinity
      }
      for reflow in held { cancel(reflow) }
    }
  }

  /// Ends the reflows that follow some key paths, whose own animations have been ended.
  /// - Returns: Whether there were any.
  @discardableResult
  func endReflows(following changes: [ChangedProperty]) -> Bool {
    let ended = changes.flatMap { simulation.takeReflows(following: [$0.property], of: $0.layer) }
    for reflow in ended { reflow.layer.edit(at: simulation.time) { $0.remove(tag: reflow.tag) } }
    return !ended.isEmpty
  }

  /// A text that counts up is as wide as the number that it shows at each moment, and not as its last. So
  /// such params are animated before the reflow, and are taken out of `written`. They then push the layout
  /// frame by frame, as explicit animations do.
  func startCounters(among written: inout [ChangedProperty], after old: LayoutSlot) {
    func isNumericParam(_ change: ChangedProperty) -> Bool {
      change.property.root == "params" && change.old.number != nil
    }
    guard written.contains(where: isNumericParam),
      let new = simulation.root.slot(at: simulation.time)
    else { return }
    var holders: Set<ObjectIdentifier> = []
    forEachChangedSlot(inside: simulation.root, from: old, to: new) { layer, old, new in
      guard layer.timeline.passes > 0, !new.hasSameText(as: old) else { return }
      holders.formUnion(layer.lineage.map(ObjectIdentifier.init))
    }
    for index in written.indices where isNumericParam(written[index]) {
      written[index].isCounter = holders.contains(ObjectIdentifier(written[index].layer))
      if written[index].isCounter { animate(written[index]) }
    }
    written.removeAll(where: \.isCounter)
  }

  /// - Parameters:
  ///   - old: The root's slot before the changes were made.
  ///   - written: The key paths whose model values have changed.
  ///   - interrupted: Those on which an animation was added or removed.
  func reflow(from old: LayoutSlot, written: [ChangedProperty], interrupted: [ChangedProperty] = [])
  {
    guard let new = simulation.root.slot(at: simulation.time), !new.hasSameContents(as: old),
      let (cause, resolved) = leadingChange(among: written + interrupted)
    else { return }
    guard let timing = resolved.action.timing, timing.totalDuration > 0 else {
      endReflows(following: written)
      return
    }
    var reflow = Reflow(cause: cause, timing: timing.onSceneClock(of: cause.layer))
    for change in written {
      reflow.written[ObjectIdentifier(change.layer), default: ComponentSet()]
        .insert(change.property.components)
    }
    let first = animator.animations.count
    forEachChangedSlot(inside: simulation.root, from: old, to: new) { layer, old, new in
      if !new.hasSameFrame(as: old) { animateFrame(of: layer, from: old, to: new, reflow) }
    }
    guard first < animator.animations.count else { return }
    animator.animations[first].row = simulation.record(
      "layout", of: cause.layer.recordedPath, until: animator.animations[first].end, in: animator,
      action: resolved.source)
    simulation.reflows[ObjectIdentifier(cause.layer), default: []] += animator.animations[first...]
  }

  /// The change with the longest action, among those that layout reads, or else among those that it may
  /// follow from.
  private func leadingChange(among changes: [ChangedProperty]) -> (ChangedProperty, ResolvedAction)?
  {
    let candidates = changes.filter { $0.layer.layout != nil && $0.property.mayChangeLayout }
    let changed = candidates.filter {
      !$0.property.read($0.layer.state(at: simulation.time, level: .target)).isClose(to: $0.old)
    }
    let direct = changed.filter(\.property.isReadByLayout)
    return (!direct.isEmpty ? direct : !changed.isEmpty ? changed : candidates)
      .map { ($0, action(for: $0)) }
      .max { $0.1.action.timing?.totalDuration ?? 0 < $1.1.action.timing?.totalDuration ?? 0 }
  }

  private func forEachChangedSlot(
    inside parent: LayerBuilder, from old: LayoutSlot, to new: LayoutSlot,
    _ visit: (LayerBuilder, _ old: LayoutSlot, _ new: LayoutSlot) -> Void
  ) {
    guard !new.hasSameContents(as: old), !simulation.mustStop else { return }
    let oldSlots = old.children
    let newSlots = new.children
    for layer in parent.children {
      guard let index = layer.layout?.index else { continue }
      visit(layer, oldSlots[index], newSlots[index])
      forEachChangedSlot(inside: layer, from: oldSlots[index], to: newSlots[index], visit)
    }
  }

  private func animateFrame(
    of layer: LayerBuilder, from old: LayoutSlot, to new: LayoutSlot, _ reflow: Reflow
  ) {
    let time = simulation.time
    let change = layer.timeline.frameChange(
      from: old, to: new, at: layer.moment(at: time), in: layer.parent?.scope(at: time) ?? .nowhere)
    let written = reflow.written[ObjectIdentifier(layer)] ?? ComponentSet()
    func animate(
      _ property: Property?, by jump: Point, x: PropertyComponents, y: PropertyComponents
    ) {
      let rest = Value.pair(
        Point(written.contains(x) ? 0 : jump.x, written.contains(y) ? 0 : jump.y))
      guard let property, !rest.isClose(to: .pair(.zero)), simulation.count(changes: 1) else {
        return
      }
      let tag = simulation.makeTag()
      let additive = AdditiveAnimation(
        tag: tag, property, from: rest, to: .pair(.zero), curve: .timed(reflow.timing, start: time))
      let animation = RunningAnimation(
        .reflow(additive, cause: (reflow.cause.layer, reflow.cause.property)), on: layer, tag: tag,
        timing: reflow.timing, start: time)
      animation.state = reflow.cause.state
      animator.animations.append(animation)
      layer.edit(at: time) { animation.install(in: &$0, addsIfMissing: true) }
    }
    animate(Self.sizeProperty, by: change.size, x: .width, y: .height)
    animate(Self.positionProperty, by: change.position, x: .positionX, y: .positionY)
  }
}

extension SimulationState {
  /// Finds the unfinished reflows that follow some key paths of a layer, and forgets them.
  fileprivate func takeReflows(
    following properties: [Property], of layer: LayerBuilder,
    where matches: (RunningAnimation) -> Bool = { _ in true }
  ) -> [RunningAnimation] {
    guard var running = reflows[ObjectIdentifier(layer)] else { return [] }
    // One that is over may still be reversed by its step, unless it has been superseded.
    running.removeAll { $0.curve.isOver(at: time) && $0.isSuperseded }
    func isTaken(_ reflow: RunningAnimation) -> Bool {
      !reflow.curve.isOver(at: time) && matches(reflow)
        && reflow.cause.map { properties.contains(where: $0.overlaps) } == true
    }
    reflows[ObjectIdentifier(layer)] = running.filter { !isTaken($0) }
    return running.filter(isTaken)
  }
}
