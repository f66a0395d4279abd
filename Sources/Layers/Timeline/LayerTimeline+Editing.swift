import Timing

/// The edits that the simulator makes. Each takes effect at the time that the timeline was last advanced to,
/// or from the very start if it never was.
extension LayerTimeline {
  /// Moves on to a time, unless it is there already, and drops what can no longer be seen.
  package mutating func advance(to moment: Moment) {
    let time = moment.scene
    guard animations.now < time else { return }
    animations.advance(to: time)
    scripted.modelChanges.advance(to: time)
    scripted.additiveAnimations.advance(to: time)
    scripted.corrections.advance(to: time)
    scripted.transitions.advance(to: time)
    scripted.additiveAnimations.removeAll { $0.curve.isOver(at: time) }
    scripted.corrections.removeAll { $0.curve.isOver(at: time) }
    scripted.transitions.removeAll { $0.curve.isOver(at: time) }
    pruneAnimations(at: moment)
  }

  /// Removes whatever has a tag.
  package mutating func remove(tag: Int) {
    if animatesLayout { layoutRevision += 1 }
    scripted.additiveAnimations.removeAll { $0.tag == tag }
    scripted.corrections.removeAll { $0.tag == tag }
    scripted.transitions.removeAll { $0.tag == tag }
    removeAnimations { $0.tag == tag }
  }

  // MARK: Model values

  /// Sets a model value. The results of finished animations of its key path go underneath it.
  package mutating func set(_ setting: Setting, owner: Int?, at moment: Moment) {
    func overlaps(_ change: PropertyChange) -> Bool { change.property.overlaps(setting.property) }
    var results: [Animation] = []
    updateAnimations { added in
      guard added.isFinished(at: moment), let result = added.animation.filtered(overlaps) else {
        return .keep
      }
      results.append(result)
      return added.removingChanges(where: overlaps)
    }
    for result in results { scripted.modelChanges.append(.animationResult(result)) }

    var setting = setting
    if setting.property.mayChangeLayout { layoutRevision += 1 }
    scripted.lastSerial += 1
    setting.serial = scripted.lastSerial
    scripted.modelChanges.append(.setting(setting, owner: owner))
    pruneModelChanges()
  }

  /// Takes back an owner's model values.
  package mutating func removeSettings(owner: Int) {
    var mayChangeLayout = false
    scripted.modelChanges.removeAll { change in
      guard change.owner == owner else { return false }
      mayChangeLayout = mayChangeLayout || change.properties.contains(where: \.mayChangeLayout)
      return true
    }
    if mayChangeLayout { layoutRevision += 1 }
  }

  /// Makes an owner's model values final.
  package mutating func disownSettings(owner: Int) {
    for index in scripted.modelChanges.indices {
      if case .setting(let setting, owner) = scripted.modelChanges[index] {
        scripted.modelChanges[index] = .setting(setting, owner: nil)
      }
    }
  }

  // MARK: Animations

  package func currentAnimations(where matches: (LayerAnimation) -> Bool) -> [LayerAnimation] {
    animations.filter(matches)
  }

  package func currentAnimations(withKey key: String) -> [LayerAnimation] {
    hasEverHadAnimation(withKey: key) ? animations.filter { $0.animation.key == key } : []
  }

  package func hasEverHadAnimation(withKey key: String) -> Bool { animationKeys.contains(key) }

  /// Adds animations, in place of any earlier ones with their keys.
  package mutating func add(_ added: [Animation], tag: Int) {
    let replacedKeys = Set(added.lazy.compactMap(\.key)).intersection(animationKeys)
    if !replacedKeys.isEmpty {
      removeAnimations { $0.animation.key.map(replacedKeys.contains) == true }
    }
    for animation in added {
      if let key = animation.key { animationKeys.insert(key) }
      let resolved = animation.resolvingDefaultFill { property in
        animations.reversed().contains {
          let earlier = animation.pieces == nil ? $0.animation : $0.animation.pieces?.animation
          return earlier?.hasChange(of: property) == true
        }
      }
      append(LayerAnimation(tag: tag, resolved))
    }
  }

  /// Adds an animation just as it is, such as one that was removed earlier.
  package mutating func append(_ added: LayerAnimation) {
    animations.append(added)
    animatesPieces = animatesPieces || added.animation.pieces != nil
    if added.animation.hasChange(where: {
      $0.property.isReadByLayout || !$0.property.variables.isEmpty
    }) {
      animatesLayout = true
      layoutRevision += 1
    }
    if added.isPrunable { nextPruningTime = min(nextPruningTime, added.animation.timing.endTime) }
  }

  package mutating func removeAnimations(where matches: (LayerAnimation) -> Bool) {
    updateAnimations { matches($0) ? .remove : .keep }
  }

  /// Takes a key path out of all animations.
  package mutating func stopAnimating(_ property: Property) {
    updateAnimations { $0.removingChanges { $0.property.overlaps(property) } }
  }

  package mutating func controlAnimation(tag: Int, by control: AnimationControl) {
    updateAnimations { added in
      guard added.tag == tag else { return .keep }
      var controlled = added
      controlled.control = control
      return .replace(controlled)
    }
  }

  /// Puts a finished animation back on the layer's clock, and drops its tag so that it can be pruned.
  package mutating func releaseAnimation(tag: Int, at moment: Moment) {
    updateAnimations { added in
      guard added.tag == tag else { return .keep }
      let shift = min(0, moment.local - added.animation.timing.endTime)
      return .replace(LayerAnimation(added.animation.added(at: shift)))
    }
  }

  mutating func updateAnimations(_ edit: (LayerAnimation) -> ListEdit<LayerAnimation>) {
    guard animations.update(edit) else { return }
    nextPruningTime = -.infinity
    if animatesLayout { layoutRevision += 1 }
  }

  // MARK: Additive animations and corrections

  /// The key paths of the corrections that are paused, or otherwise have no end.
  package var heldCorrections: [Property] {
    scripted.corrections.filter { $0.curve.end == .infinity }.map(\.property)
  }

  /// Gives the additive animation with the same tag this one's curve.
  /// - Parameter addsIfMissing: Whether to add this one if there is no such animation.
  package mutating func setAdditiveAnimation(_ animation: AdditiveAnimation, addsIfMissing: Bool) {
    if animation.pushesLayout, animation.property.mayChangeLayout {
      animatesLayout = true
      layoutRevision += 1
    }
    scripted.additiveAnimations.setCurve(of: animation, addsIfMissing: addsIfMissing)
  }

  package mutating func setCorrection(_ correction: AdditiveAnimation, addsIfMissing: Bool) {
    scripted.corrections.setCurve(of: correction, addsIfMissing: addsIfMissing)
  }

  /// - Parameter onlyHeld: Whether to leave those that are running to their end.
  package mutating func cancelAdditiveAnimations(of property: Property, onlyHeld: Bool = false) {
    if animatesLayout, scripted.additiveAnimations.contains(where: \.pushesLayout) {
      layoutRevision += 1
    }
    scripted.additiveAnimations.cancel(property, onlyHeld: onlyHeld)
  }

  package mutating func cancelCorrections(of property: Property, onlyHeld: Bool = false) {
    scripted.corrections.cancel(property, onlyHeld: onlyHeld)
  }

  // MARK: Transitions

  package var currentTransition: Transition? { scripted.transitions.first }

  /// Updates the transition with the same tag.
  /// - Parameter addsIfMissing: Whether to add this one if the layer has no transition at all.
  package mutating func setTransition(_ transition: Transition, addsIfMissing: Bool) {
    scripted.transitions.update { $0.tag == transition.tag ? .replace(transition) : .keep }
    if addsIfMissing, scripted.transitions.isEmpty { scripted.transitions.append(transition) }
  }

  package mutating func removeTransition() {
    scripted.transitions.removeAll { _ in true }
  }
}

extension TimedList<AdditiveAnimation> {
  fileprivate mutating func setCurve(of animation: AdditiveAnimation, addsIfMissing: Bool) {
    let wasThere = update { present in
      guard present.tag == animation.tag else { return .keep }
      var changed = present
      changed.curve = animation.curve
      return .replace(changed)
    }
    if addsIfMissing, !wasThere { append(animation) }
  }

  /// One that covers more than the key path goes on with the rest.
  fileprivate mutating func cancel(_ property: Property, onlyHeld: Bool) {
    update { animation in
      guard animation.property.overlaps(property), !onlyHeld || animation.curve.end == .infinity
      else { return .keep }
      if animation.property.components.isSubset(of: property.components) { return .remove }
      if animation.exceptions.last === property { return .keep }
      var rest = animation
      rest.exceptions.append(property)
      return .replace(rest)
    }
  }
}
