import Geometry
import Layers
import PortableMath

/// Taps and drags.
extension TimelineSimulator {
  /// The duration that a drag's own `timing` is offered when it snaps a key path.
  private static var snapDuration: Double { 0.5 }

  func tap(
    _ targets: [TouchLocation], lasting duration: Double, as animator: PropertyAnimator,
    location: any DiagnosticLocation
  ) {
    let time = simulation.time
    var receivers: [LayerBuilder] = []
    var seen: Set<ObjectIdentifier> = []
    for target in targets {
      guard simulation.count(changes: 1) else { return }
      let point = point(of: target)
      touches.add(TouchPath(points: [point], start: time, duration: duration))
      var hit: LayerBuilder?
      switch target {
      case .point: hit = simulation.root.hitTest(point, at: time)
      case .center(let layer) where layer.isTouchable(at: time): hit = layer
      case .center(let layer):
        location.warn(
          "\(layer.path.quoted) cannot be seen at \(time.description(decimals: 3)) s, so this tap misses it"
        )
      }
      let receiver = hit?.lineage.first { layer in
        guard let exits = simulation.activeState(of: layer)?.definition.exits else { return false }
        return ["touchDown", "touchUp", "tap"].contains { exits[$0] != nil }
      }
      simulation.record(
        "tap", of: (receiver ?? hit ?? simulation.root).recordedPath, until: time + duration,
        in: animator, action: receiver == nil ? "not handled" : nil)
      if let receiver, seen.insert(ObjectIdentifier(receiver)).inserted {
        receivers.append(receiver)
      }
    }
    func send(_ events: String...) {
      for event in events {
        transact(for: animator) { for receiver in receivers { $0.send(event, to: receiver) } }
      }
      reschedule(animator)
    }
    animator.earliestEnd = time + duration
    queue.add(at: animator.earliestEnd) { send("touchUp", "tap") }
    send("touchDown")
  }

  func perform(_ drag: Drag, as animator: PropertyAnimator, location: any DiagnosticLocation) {
    // The points may all name a repeat that made nothing.
    guard !drag.locations.isEmpty else { return reschedule(animator) }
    let path = TouchPath(
      points: drag.locations.map(point), start: simulation.time, duration: drag.duration)
    touches.add(path)
    animator.earliestEnd = path.end
    if drag.subjects.isEmpty {
      simulation.record("drag", of: simulation.root.recordedPath, until: path.end, in: animator)
    }
    for subject in drag.subjects {
      guard simulation.count(changes: 1) else { return }
      switch subject {
      case .keyPath(let layer, let property):
        drive(property, of: layer, by: drag, along: path, as: animator)
      case .fraction(let index):
        guard let target = takeControl(of: index, redoing: true, location: location) else { return }
        drive(target, by: drag, along: path, as: animator)
      }
    }
    reschedule(animator)
  }

  private func drive(
    _ property: Property, of layer: LayerBuilder, by drag: Drag, along path: TouchPath,
    as animator: PropertyAnimator
  ) {
    let time = simulation.time
    let oldLayout = simulation.root.slot(at: time)
    let frozen = layer.freeze(property, at: time, stopsAnimations: true)
    layer.noteWritten(property, tag: simulation.makeTag())
    // A value that is caught on its way gives the layout that is on screen already. Otherwise the layout may
    // change, since a layer that is dragged along its stack leaves the flow.
    let transaction = Transaction(in: simulation, for: animator)
    if let oldLayout, !transaction.endReflows(following: frozen) {
      transaction.reflow(from: oldLayout, written: frozen)
    }
    let state = layer.state(at: time, level: .resting)
    let start = property.read(state)
    let direction = drag.perPoint.normalized ?? Point(1, 0)
    let extent = Point(abs(direction.x), abs(direction.y)).dot(state.bounds.size)
    let motion = DragMotion(
      along: path, perPoint: drag.perPoint, from: start.number ?? 0, range: drag.range,
      scrollExtent: drag.release == .decelerate ? extent : nil)

    let rest = motion.value(at: motion.end)
    let additive = AdditiveAnimation(
      tag: simulation.makeTag(), property, from: start.with(number: 1), to: start.with(number: 0),
      curve: .draggedValue(motion, rest: rest))
    let moment = layer.moment(at: time)
    layer.edit(at: time) {
      $0.set(Setting(property, start.with(number: rest)), owner: nil, at: moment)
      $0.setAdditiveAnimation(additive, addsIfMissing: true)
    }
    animator.earliestEnd = max(animator.earliestEnd, motion.end)
    simulation.record(
      property.name, of: layer.recordedPath, until: motion.end, in: animator, action: "drag")
    guard drag.release == .snap else { return }
    queue.add(at: path.end) { [self] in
      transact(for: animator) { transaction in
        if drag.snapping != nil || simulation.actions(of: layer)?.entry(for: property) == nil {
          let timing = drag.snapping?.timing(lasting: Self.snapDuration) ?? motion.snapTiming
          transaction.actionOverride = { _, _ in (.blend(timing), "snap") }
        }
        transaction.set(
          Setting(property, start.with(number: motion.snapTarget)), on: layer, owner: nil)
      }
      reschedule(animator)
    }
  }

  private func drive(
    _ target: PropertyAnimator, by drag: Drag, along path: TouchPath, as animator: PropertyAnimator
  ) {
    func motion(from fraction: Double) -> DragMotion {
      DragMotion(
        along: path, perPoint: drag.perPoint, from: fraction, range: drag.range ?? 0...1,
        scrollExtent: drag.release == .decelerate ? 1 / drag.perPoint.length : nil)
    }
    // Each animation moves from its own fraction. The motion of the longest one decides where they all snap.
    let leading = motion(from: target.fractionComplete(at: simulation.time))
    target.scrub(at: simulation.time) { .dragged(motion(from: $0), isReversed: target.isReversed) }
    reschedule(target)
    animator.earliestEnd = max(animator.earliestEnd, leading.end)
    simulation.record(
      "fractionComplete", of: target.cause, until: leading.end, in: animator, action: "drag")
    guard drag.release == .snap else { return }
    queue.add(at: path.end) { [self, generation = target.generation] in
      guard target.generation == generation else { return }
      target.isReversed = target.isReversed == leading.snapsToUpperBound
      target.resume(at: simulation.time, durationFactor: 0) {
        drag.snapping?.timing(lasting: $0) ?? leading.snapTiming
      }
      target.followers.append(animator)
      animator.generation += 1
      reschedule(target)
    }
  }

  private func point(of location: TouchLocation) -> Point {
    switch location {
    case .point(let point): point
    case .center(let layer): layer.center(at: simulation.time)
    }
  }
}
