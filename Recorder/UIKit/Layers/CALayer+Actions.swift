/// Changing a property, and the implicit animation that answers it.
extension CALayer {
  /// The layer's `style`, then the `style` in that, and so on.
  var styles: some Sequence<[AnyHashable: Any]> {
    sequence(state: style) { next in
      defer { next = next?["style"] as? [AnyHashable: Any] }
      return next
    }
  }

  func change(_ key: String, to value: Any) {
    guard original == nil, let property = property(key) else {
      storage[key] = value
      return
    }
    let old = plainValue(forKey: key)
    if let json = property.kind.json(of: value), json == property.kind.json(of: old) {
      storage[key] = value
      return
    }
    let action = lookUpAction(forKey: key)
    storage[key] = value
    changedKeys.insert(key)
    noteChange(Self.needsDisplay(forKey: key) ? .display : [])
    if key == "contents", unwrapped(value) is CGImage { hasShownImage = true }
    runAction(action, forKey: key)
    if key == "bounds", let oldSize = (old as? CGRect)?.size, oldSize != bounds.size {
      noteChange(needsDisplayOnBoundsChange ? [.layout, .display] : .layout)
      view?.resizeSubviews(from: oldSize)
    }
  }

  /// A view animation goes ahead even where actions are disabled.
  func lookUpAction(forKey key: String) -> (any CAAction)? {
    CATransaction.disableActions() && (view == nil || RecordingSession.current.viewAnimation == nil)
      ? nil : action(forKey: key)
  }

  func runAction(_ action: (any CAAction)?, forKey key: String) {
    action?.run(forKey: key, object: self, arguments: nil)
  }

  func findAction(forKey key: String) -> (any CAAction)? {
    let tables = [actions] + styles.map { $0["actions"] as? [String: any CAAction] }
    var found = delegate?.action(for: self, forKey: key)
    for table in tables where found == nil { found = table?[key] }
    if found == nil { found = Self.defaultAction(forKey: key) }
    if found == nil { found = implicitAnimation(forKey: key) }
    return found is NSNull ? nil : found
  }

  private static let keysThatFade: Set = ["hidden", "contents", "string"]
  private static let keysThatJump: Set = [
    "path", "shadowPath", "contentsScale", "lineDashPattern", "instanceCount", "emitterPosition",
    "emitterSize", "birthRate", "lifetime", "velocity", "scale", "spin", "seed",
  ]

  private func implicitAnimation(forKey key: String) -> CAAnimation? {
    guard committed != nil, CATransaction.animationDuration() > 0 else { return nil }
    let animation: CAAnimation
    if Self.keysThatFade.contains(key) {
      animation = CATransition()
    } else if let kind = kind(ofKey: key), kind != .flag, kind != .name, hasInScene(key),
      !Self.keysThatJump.contains(key)
    {
      let basic = CABasicAnimation(keyPath: key)
      basic.fromValue = presentedValue(forKey: key) as Any
      basic.fillMode = .backwards
      animation = basic
    } else {
      return nil
    }
    animation.timingFunction =
      CATransaction.animationTimingFunction() ?? CAMediaTimingFunction(name: .default)
    return animation
  }

  // MARK: Adding and removing animations

  func start(_ animation: CAAnimation, forKey givenKey: String?) {
    let key = animation is CATransition ? kCATransition : givenKey
    // Before the old one goes, since the new one may start from what that shows.
    let added = AddedAnimation(animation, forKey: key, to: self)
    if let key { removeAnimations { $0.key == key } }
    animations.append(added)
    if added.animation.animatedKeys.contains("contents") { hasShownImage = true }
    noteChange()
  }

  func removeAnimations(where isRemoved: (AddedAnimation) -> Bool) {
    for animation in animations.filter(isRemoved) { animation.remove() }
  }
}
