/// Compares the layer tree with what the scene shows, after each time at which code has run, and writes the differences.
struct SceneWriter {
  private(set) var moments: [Repetition.Moment] = []
  private var hasTransitions = false
  private var root: SceneLayer?
  private var steps: [SceneStep] = []
  private var step = SceneStep(time: 0)
  private var layerNames = UniqueNames(reserving: ["self", "scene"])
  private var animationKeys = UniqueNames()

  /// The scene layers that are not retired, by their sources.
  private var live: [ObjectIdentifier: SceneLayer] = [:]
  private var emitterCount = 0
  private var endless: [(layer: SceneLayer, animation: AddedAnimation)] = []
  private(set) var hasEndlessAnimations = false

  /// - Parameter changed: The layers that have changed since the last call.
  mutating func write(_ window: CALayer, changed: [CALayer], at time: Double) {
    step = SceneStep(time: time)
    // What comes on screen only after the scene has started must be hidden until then.
    let root = root ?? makeLayer(for: window, clockStart: 0, isShownByStep: time > 0)
    self.root = root
    let layers = changed.compactMap { live[ObjectIdentifier($0)] }
    if layers.allSatisfy(keepsTree) {
      for layer in layers { updateValues(of: layer) }
    } else {
      update(root)
    }
    hasTransitions = hasTransitions || !step.transitions.isEmpty
    if time == 0, !moments.isEmpty, !hasTransitions {
      // Nothing shows the first picture, so the scene can start from this one.
      self = SceneWriter()
      return write(window, changed: [], at: time)
    }
    guard !step.isEmpty || moments.isEmpty else { return }
    steps.append(step)
    moments.append(Repetition.Moment(time: time, state: stateHash()))
  }

  /// Hashes the step and the running animations, so that `Repetition` can tell when they come round again.
  private mutating func stateHash() -> Int {
    var hasher = step.summary
    hasher.combine([live.count, RecordingSession.current.runningAnimationCount])
    // Particles never repeat.
    if emitterCount > 0 { hasher.combine(step.time) }
    endless.removeAll { $0.layer.isRetired || $0.animation.wasRemoved }
    for (layer, animation) in endless {
      hasher.combine((animation.phase(at: layer.clock.localTime(at: step.time)) * 1e3).rounded())
    }
    return hasher.finalize()
  }

  /// The scene's layers and timeline, without what happens from some time on.
  func body(before end: Double = .infinity) -> JSONObject {
    var body = JSONObject()
    guard let root else { return body }
    let isWindowNeeded = root.transitionCount > 0 || root.creationTime > 0
    let layers = isWindowNeeded ? [root] : root.sublayers.filter { $0.creationTime < end }
    body.setList("layers", layers.map { $0.json(before: end) })
    body.setList("timeline", steps.filter { $0.time < end }.flatMap(\.json))
    return body
  }

  // MARK: New layers

  /// - Parameter isShownByStep: Whether it must be hidden until now. It need not be inside a layer that is.
  private mutating func makeLayer(for source: CALayer, clockStart: Double, isShownByStep: Bool)
    -> SceneLayer
  {
    let layer = SceneLayer(
      source, name: layerNames.make(from: source.displayName), at: step.time,
      clockStart: min(clockStart, (source as? CAEmitterLayer)?.emissionStart ?? 0))
    layer.properties = source.sceneProperties
    layer.revision = source.revision
    layer.clock = source.clock
    layer.treeRevision = source.treeRevision
    source.changedKeys = []
    layer.animations = write(source.animations, of: layer, from: layer.clockStart)
    layer.initialAnimations = layer.animations
    layer.initialProperties = source.withoutSceneDefaults(layer.properties)
    // A layer that is made again and again has a new name each time, so it goes by its looks.
    layer.identity = step.time == 0 ? layer.name.hashValue : layer.initialProperties.hashValue
    step.summary.combine(layer.identity)
    live[ObjectIdentifier(source)] = layer
    if let emitter = source as? CAEmitterLayer {
      emitterCount += 1
      emitter.noteNewSceneLayer()
    }
    let hasTransition = writeTransition(of: layer)
    if isShownByStep || hasTransition, layer.properties["hidden"] != true {
      layer.initialProperties["hidden"] = true
      step.settings.append((layer.name, ["hidden": false]))
    }
    layer.mask = source.mask.map {
      makeLayer(for: $0, clockStart: layer.clockStart, isShownByStep: false)
    }
    layer.sublayers = source.children.map {
      makeLayer(for: $0, clockStart: layer.clockStart, isShownByStep: false)
    }
    return layer
  }

  /// - Parameter origin: The time of the scene from which the written `beginTime` counts.
  private mutating func write(
    _ animations: [AddedAnimation], of layer: SceneLayer, from origin: Double
  ) -> [SceneLayer.Animation] {
    animations.compactMap { added in
      guard let json = added.json(on: layer.clock, at: step.time, from: origin) else { return nil }
      if added.animation.activeDuration == .infinity {
        hasEndlessAnimations = true
        endless.append((layer, added))
      }
      step.summary.combine(layer.identity)
      step.summary.combine(json.members.filter { $0.key != "beginTime" })
      return SceneLayer.Animation(added, json: json)
    }
  }

  /// A scene starts a transition when a value changes, so the layer gets a param that only counts them.
  private mutating func writeTransition(of layer: SceneLayer) -> Bool {
    guard let timing = nextTransition(of: layer) else { return false }
    layer.transitionCount += 1
    let count: JSON = ["params.transitions": JSON(Double(layer.transitionCount))]
    step.transitions.append(["set": [layer.name: count]] + timing)
    return true
  }

  /// The keys that time it. A transition that code has removed is ended by one that takes no time.
  private func nextTransition(of layer: SceneLayer) -> JSONObject? {
    if let (added, timing) = layer.source.takeNewTransition() {
      layer.transition = added
      return timing
    }
    guard layer.transition?.wasCutShort == true else { return nil }
    layer.transition = nil
    return ["transition": "fade", "duration": 0]
  }

  // MARK: Changed layers

  private mutating func updateSublayers(of parent: SceneLayer) {
    let places = Dictionary(
      uniqueKeysWithValues: parent.sublayers.enumerated().filter { !$1.isRetired }.map {
        (ObjectIdentifier($1.source), $0)
      })
    var result: [SceneLayer] = []
    var passed = 0
    /// Either a layer that has moved back or all that it has passed must be made anew, which restarts their emitters.
    func isWorthKeeping(_ place: Int) -> Bool {
      let overtaken = parent.sublayers[passed..<place].filter {
        !$0.isRetired && $0.source.parent === parent.source
      }
      return parent.sublayers[place].hasEmitter
        || (overtaken.count <= 1 && !overtaken.contains(where: \.hasEmitter))
    }
    for source in parent.source.children {
      guard let place = places[ObjectIdentifier(source)], place >= passed,
        place == passed || isWorthKeeping(place), canUpdate(parent.sublayers[place])
      else {
        result.append(makeLayer(for: source, clockStart: parent.clockStart, isShownByStep: true))
        continue
      }
      retire(parent.sublayers[passed..<place])
      update(parent.sublayers[place])
      result += parent.sublayers[passed...place]
      passed = place + 1
    }
    retire(parent.sublayers[passed...])
    parent.sublayers = result + parent.sublayers[passed...]
  }

  private mutating func retire(_ layers: ArraySlice<SceneLayer>) {
    for layer in layers where !layer.isRetired {
      forget(layer)
      step.summary.combine(layer.identity)
      if layer.properties["hidden"] != true { step.settings.append((layer.name, ["hidden": true])) }
    }
  }

  private mutating func forget(_ layer: SceneLayer) {
    layer.isRetired = true
    if layer.source is CAEmitterLayer { emitterCount -= 1 }
    if live[ObjectIdentifier(layer.source)] === layer { live[ObjectIdentifier(layer.source)] = nil }
    for inner in layer.sublayers + [layer.mask].compactMap(\.self) where !inner.isRetired {
      forget(inner)
    }
  }

  /// Whether its changes concern no other layer.
  private func keepsTree(_ layer: SceneLayer) -> Bool {
    let source = layer.source
    return source.treeRevision == layer.treeRevision && source.clock == layer.clock
      && canUpdate(layer)
      && !source.ancestors.contains(where: \.delaysItsCopies)
  }

  private func canUpdate(_ layer: SceneLayer) -> Bool {
    let source = layer.source
    guard source.mask === layer.mask?.source, layer.mask.map(canUpdate) != false,
      source.revision == layer.revision || source.sceneStructure == layer.structure
    else { return false }
    // In a scene, a copy that lags would see a step late. In Core Animation it sees only animations late.
    return !source.delaysItsCopies || hasOnlyGainedAnimationsInside(layer)
  }

  private func hasOnlyGainedAnimationsInside(_ parent: SceneLayer) -> Bool {
    let sublayers = parent.sublayers.filter { !$0.isRetired }
    return sublayers.map(\.source) == parent.source.children
      && sublayers.allSatisfy { layer in
        let source = layer.source
        return (source.revision == layer.revision || source.sceneProperties == layer.properties)
          && source.clock == layer.clock && !layer.animations.contains(where: \.source.wasRemoved)
          && hasOnlyGainedAnimationsInside(layer)
      }
  }

  private mutating func update(_ layer: SceneLayer) {
    updateValues(of: layer)
    layer.treeRevision = layer.source.treeRevision
    if let mask = layer.mask { update(mask) }
    if !layer.sublayers.isEmpty || !layer.source.children.isEmpty { updateSublayers(of: layer) }
  }

  private mutating func updateValues(of layer: SceneLayer) {
    let source = layer.source
    guard source.revision != layer.revision || source.clock != layer.clock else { return }
    let changes = source.changedSceneProperties.members.filter {
      layer.properties[$0.key] != $0.value
    }
    for change in changes { layer.properties[change.key] = change.value }
    if !changes.isEmpty {
      step.settings.append((layer.name, .object(JSONObject(changes.map { ($0.key, $0.value) }))))
      step.summary.combine(layer.identity)
      step.summary.combine(changes)
    }
    layer.revision = source.revision
    source.changedKeys = []
    updateAnimations(of: layer, changedKeys: Set(changes.map { LayerKeyPath.root(of: $0.key) }))
    _ = writeTransition(of: layer)
  }

  private mutating func updateAnimations(of layer: SceneLayer, changedKeys: Set<String>) {
    let source = layer.source
    // One that ran to its end has ended in the scene too.
    let written = layer.animations.filter { !$0.source.hasExpired }
    var kept = written.filter { !$0.source.wasRemoved }
    // In a scene, setting a value takes over from its animations, and in Core Animation it does not. So they are added
    // again, and all the others with them, to keep their order.
    let isTakenOver = kept.contains {
      !$0.source.animation.keysItHolds.isDisjoint(with: changedKeys)
    }
    if isTakenOver || source.clock != layer.clock { kept = [] }
    if source.clock != layer.clock, layer.transition?.hasStopped == false {
      RecordingSession.fail(
        "\(source.displayName): pausing or retiming a transition is not supported")
    }
    layer.clock = source.clock

    let keptSources = Set(kept.map { ObjectIdentifier($0.source) })
    let removed = written.filter { !keptSources.contains(ObjectIdentifier($0.source)) }
    for animation in removed {
      animation.key = animationKeys.make(from: animation.source.key ?? "animation")
    }
    if !removed.isEmpty {
      step.removals.append((layer.name, .array(removed.compactMap(\.key).map(JSON.string))))
    }
    let new = source.animations.filter { !keptSources.contains(ObjectIdentifier($0)) }
    let added = write(new, of: layer, from: step.time)
    if !added.isEmpty { step.additions.append((layer.name, added)) }
    layer.animations = kept + added
  }
}
