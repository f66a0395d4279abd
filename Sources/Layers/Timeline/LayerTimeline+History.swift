/// Questions about a whole timeline.
extension LayerTimeline {
  /// The layer's own settings that are applied afresh for each frame, and so are not final in `model`.
  package var ownSettings: [Setting] { liveSettings + frameParts }
  package var modelChangeHistory: [TimedRecord<ModelChange>] {
    scripted.modelChanges.orderedHistory
  }
  package var additiveAnimationHistory: [TimedRecord<AdditiveAnimation>] {
    scripted.additiveAnimations.orderedHistory
  }
  package var animationHistory: [TimedRecord<LayerAnimation>] { animations.orderedHistory }
  package var correctionHistory: [TimedRecord<AdditiveAnimation>] {
    scripted.corrections.orderedHistory
  }
  package var transitionHistory: [TimedRecord<Transition>] { scripted.transitions.orderedHistory }

  /// Every setting that is not final in `model`.
  package var settings: [Setting] {
    ownSettings + scripted.modelChanges.history.compactMap(\.first.setting)
  }

  /// The settings that are in effect at a time.
  package func settings(at moment: Moment) -> [Setting] {
    ownSettings + scripted.modelChanges.elements(at: moment.changeTime).compactMap(\.setting)
  }

  func transition(at moment: Moment) -> Transition? {
    scripted.transitions.elements(at: moment.changeTime).first
  }

  /// Whether a state or a step changes it after the start.
  var hasLaterChanges: Bool { animations.now > -.infinity }

  /// When what states and steps did to it is over, apart from the animations that they added.
  var endOfChanges: Double? {
    guard hasLaterChanges else { return nil }
    let curves =
      scripted.additiveAnimations.map(\.curve) + scripted.corrections.map(\.curve)
      + scripted.transitions.map(\.curve)
    return curves.map(\.end).filter(\.isFinite).reduce(animations.now, max)
  }

  /// Every key path that is animated, or is set after the start, in the order of their first changes.
  package var changingProperties: [Property] {
    let written = scripted.modelChanges.history.filter {
      hasLaterChanges || $0.first.setting == nil
    }
    let changes =
      Array(written.map { (start: $0.start, properties: $0.first.properties) })
      + animations.history.map { (start: $0.start, properties: $0.first.animation.properties) }
    var seen: Set<String> = []
    return changes.sorted { $0.start < $1.start }.flatMap(\.properties).filter {
      seen.insert($0.name).inserted
    }
  }

  /// Whether a key path that passes a test is animated, set after the start, or bound to an expression.
  func mayChange(where matches: (Property) -> Bool) -> Bool {
    changingProperties.contains(where: matches)
      || settings.contains { $0.binding != nil && matches($0.property) }
  }

  var isStill: Bool { !hasLaterChanges && animations.isEmpty && passes == 0 }

  /// Whether nothing changes but the layer's position and transform.
  var onlyMoves: Bool {
    guard passes == 0, !animatesPieces else { return false }
    guard hasLaterChanges else {
      return !animations.contains { $0.animation.hasChange { !$0.property.onlyMovesLayer } }
    }
    return scripted.transitions.history.isEmpty && changingProperties.allSatisfy(\.onlyMovesLayer)
      && scripted.additiveAnimations.history.allSatisfy(\.first.property.onlyMovesLayer)
      && scripted.corrections.history.allSatisfy(\.first.property.onlyMovesLayer)
  }

  /// The model value of a key path, and every other that it is set to or that an animation names.
  package func values(of keyPath: String) -> [Value] {
    guard let property = Property.named(keyPath) else { return [] }
    var values = [property.read(model)]
    values += settings.filter { $0.property.name == property.name }.map(\.value)
    // A state adds the same animations each time that it is entered.
    var seen: Set<ObjectIdentifier> = []
    for change in animations.history.flatMap(\.first.animation.changes)
    where change.property.name == property.name && seen.insert(ObjectIdentifier(change)).inserted {
      values += change.namedValues
    }
    return values
  }
}
