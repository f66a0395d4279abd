import Geometry
import Layers
import PortableMath
import Timing

extension Director {
  func tap(_ spots: [Spot], lasting duration: Double, as run: Run, location: any DiagnosticLocation)
  {
    let (time, events) = (stage.time, ["touchDown", "touchUp", "tap"])
    var receivers: [LayerBuilder] = []
    for spot in spots {
      // Each finger is compared with those before it.
      guard stage.work.afford(Cost.finger + spots.count / 8) else { return }
      let point = place(of: spot)
      touches.add(Stroke(points: [point], start: time, duration: duration), within: stage.work)
      var hit: LayerBuilder?
      switch spot {
      case .point: hit = stage.root.hit(by: point, at: time)
      case .middle(let layer) where layer.isTouchable(at: time): hit = layer
      case .middle(let layer):
        location.warn(
          "\(layer.path.quoted) cannot be seen at \(time.description(decimals: 3)) s, so this tap misses it"
        )
      }
      let receiver = hit?.lineage.first { layer in
        events.contains { stage.visit(of: layer)?.state.exits[$0] != nil }
      }
      stage.record(
        "tap", of: (receiver ?? hit ?? stage.root).path, until: time + duration, in: run,
        action: receiver == nil ? "not handled" : nil)
      if let receiver, !receivers.contains(where: { $0 === receiver }) {
        receivers.append(receiver)
      }
    }
    func send(_ events: ArraySlice<String>) {
      for event in events {
        transact(for: run) { for receiver in receivers { $0.send(event, to: receiver) } }
      }
      plan(run)
    }
    run.earliestEnd = time + duration
    agenda.add(at: run.earliestEnd) { send(events[1...]) }
    send(events[..<1])
  }

  func perform(_ drag: Drag, as run: Run, location: any DiagnosticLocation) {
    // The points may all name a repeat that made nothing.
    guard !drag.spots.isEmpty else { return plan(run) }
    let stroke = Stroke(points: drag.spots.map(place), start: stage.time, duration: drag.duration)
    touches.add(stroke, within: stage.work)
    run.earliestEnd = stroke.end
    if drag.subjects.isEmpty {
      stage.record("drag", of: stage.root.path, until: stroke.end, in: run)
    }
    for subject in drag.subjects where stage.work.afford(Cost.finger + Cost.resumption) {
      switch subject {
      case .keyPath(let layer, let property):
        drive(property, of: layer, by: drag, along: stroke, as: run)
      case .fraction(let index):
        guard let target = takeControl(of: index, redoing: true, location: location) else { return }
        drive(target, by: drag, along: stroke, as: run)
      }
    }
    plan(run)
  }

  private func drive(
    _ property: Property, of layer: LayerBuilder, by drag: Drag, along stroke: Stroke, as run: Run
  ) {
    stage.hold(property, of: layer, catchingAnimations: true)
    layer.noteWritten(property, tag: stage.makeTag())
    let (time, state) = (stage.time, layer.state(at: stage.time, depth: .resting))
    let (kind, way) = (property.read(state), drag.perPoint.normalized ?? Point(1, 0))
    let motion = DragMotion(
      drag, along: stroke, from: kind.number ?? 0,
      range: drag.range,
      extent: Point(abs(way.x), abs(way.y)).dot(state.bounds.size))

    // The model takes the value that it will rest at, and an offset of 1 is scaled to the rest.
    let rest = motion.value(at: motion.end)
    let course = Course(end: motion.end) { 1 - (motion.value(at: $0) - rest) }
    let offset = Offset(
      tag: stage.makeTag(), property, from: kind.with(number: 1), to: kind.with(number: 0),
      course: course)
    let moment = layer.moment(at: time)
    layer.edit(at: time) {
      $0.write(Setting(property, kind.with(number: rest)), owner: nil, at: moment)
      $0.offsets.append(offset)
    }
    run.earliestEnd = max(run.earliestEnd, motion.end)
    stage.record(property.name, of: layer.path, until: motion.end, in: run, action: "drag")
    guard drag.release == .snap else { return }
    agenda.add(at: stroke.end) { [self] in
      transact(for: run) { transaction in
        if drag.snapping != nil
          || stage.actions[ObjectIdentifier(layer)]?.entry(for: property, or: []) == nil
        {
          transaction.answer = { _, _ in (.blend(drag.snapping?(0.5) ?? motion.snapPace), "snap") }
        }
        transaction.set(
          Setting(property, kind.with(number: motion.snapGoal)), on: layer, owner: nil)
      }
      plan(run)
    }
  }

  private func drive(_ target: Run, by drag: Drag, along stroke: Stroke, as run: Run) {
    func motion(from start: Double) -> DragMotion {
      DragMotion(
        drag, along: stroke, from: start, range: drag.range ?? 0...1,
        extent: 1 / drag.perPoint.length)
    }
    let lead = motion(from: target.fractionComplete(at: stage.time))
    target.scrub(at: stage.time) { start in { [own = motion(from: start)] in own.value(at: $0) } }
    plan(target)
    run.earliestEnd = max(run.earliestEnd, lead.end)
    stage.record("fractionComplete", of: target.cause, until: lead.end, in: run, action: "drag")
    guard drag.release == .snap else { return }
    agenda.add(at: stroke.end) { [self, plan = target.plan] in
      guard target.plan == plan, stage.work.afford(Cost.resumption * target.strands.count) else {
        return
      }
      target.isReversed = target.isReversed == lead.isHeadingUp
      target.resume(
        at: stage.time, retiming: drag.snapping ?? { _ in lead.snapPace }, durationFactor: 0)
      target.followers.append(run)
      run.plan += 1
      self.plan(target)
    }
  }

  private func place(of spot: Spot) -> Point {
    switch spot {
    case .point(let point): point
    case .middle(let layer): layer.middle(at: stage.time)
    }
  }
}
