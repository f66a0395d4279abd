/// Where a layer is: in the tree, in space and in time.
extension CALayer {
  /// The view that it belongs to.
  var view: UIView? { (delegate as? UIView).flatMap { $0.layer === self ? $0 : nil } }

  /// Itself first.
  var ancestors: some Sequence<CALayer> { sequence(first: self, next: \.parent) }

  var depth: Int { parent.map { $0.depth + 1 } ?? 0 }
  var isInWindow: Bool { parent?.isInWindow ?? (self === RecordingSession.current.window.layer) }

  var childrenAndMask: [CALayer] { mask.map { children + [$0] } ?? children }

  /// - Parameter index: One past the end puts it last.
  func attach(_ layer: CALayer, at index: Int) {
    guard !ancestors.contains(where: { $0 === layer }) else {
      return RecordingSession.fail(
        "\(layer.displayName) is added to itself, or to something inside it")
    }
    let isNew = layer.parent !== self
    layer.detach()
    children.insert(layer, at: min(max(0, index), children.count))
    layer.parent = self
    noteChange(.layout)
    if isNew { layer.runAction(layer.lookUpAction(forKey: kCAOnOrderIn), forKey: kCAOnOrderIn) }
  }

  func detach() {
    guard let parent else { return }
    parent.children.removeAll { $0 === self }
    parent.noteChange(.layout)
    self.parent = nil
    if parent.mask === self { parent.mask = nil }
  }

  /// The index that a sublayer will have once another has been taken out.
  func place(of sibling: CALayer?, without moved: CALayer) -> Int? {
    children.filter { $0 !== moved }.firstIndex { $0 === sibling }
  }

  // MARK: Space

  var transformToParent: CGAffineTransform {
    let bounds = bounds
    let position = position
    return CGAffineTransform(
      translationX: -bounds.origin.x - anchorPoint.x * bounds.width,
      y: -bounds.origin.y - anchorPoint.y * bounds.height
    ).concatenating(affineTransform()).concatenating(.init(translationX: position.x, y: position.y))
  }

  /// Sets the size and the position that give a frame.
  func place(in frame: CGRect) {
    let size = frame.size.applying(affineTransform().inverted())
    let newBounds = CGRect(
      origin: bounds.origin, size: CGSize(width: abs(size.width), height: abs(size.height)))
    position = CGPoint(
      x: frame.minX + anchorPoint.x * frame.width - transform.m41,
      y: frame.minY + anchorPoint.y * frame.height - transform.m42)
    bounds = newBounds
  }

  /// Nil stands for the window.
  private static func transform(from source: CALayer?, to target: CALayer?) -> CGAffineTransform {
    func toWindow(_ layer: CALayer?) -> CGAffineTransform {
      layer?.ancestors.reduce(.identity) { $0.concatenating($1.transformToParent) } ?? .identity
    }
    return toWindow(source).concatenating(toWindow(target).inverted())
  }

  public func convert(_ point: CGPoint, from layer: CALayer?) -> CGPoint {
    point.applying(Self.transform(from: layer, to: self))
  }
  public func convert(_ point: CGPoint, to layer: CALayer?) -> CGPoint {
    point.applying(Self.transform(from: self, to: layer))
  }
  public func convert(_ rect: CGRect, from layer: CALayer?) -> CGRect {
    rect.applying(Self.transform(from: layer, to: self))
  }
  public func convert(_ rect: CGRect, to layer: CALayer?) -> CGRect {
    rect.applying(Self.transform(from: self, to: layer))
  }

  // MARK: Time

  var clock: LayerClock {
    let outer = parent?.clock ?? LayerClock()
    return LayerClock(
      speed: outer.speed * Double(speed),
      start: (outer.start - beginTime) * Double(speed) + timeOffset)
  }

  public func convertTime(_ time: CFTimeInterval, from layer: CALayer?) -> CFTimeInterval {
    clock.localTime(
      at: (layer?.clock ?? LayerClock()).sceneTime(of: time) ?? RecordingSession.current.events.now)
  }

  public func convertTime(_ time: CFTimeInterval, to layer: CALayer?) -> CFTimeInterval {
    (layer?.clock ?? LayerClock()).localTime(
      at: clock.sceneTime(of: time) ?? RecordingSession.current.events.now)
  }

  /// When its `beginTime` comes, in the scene's time. Nil if it shows before that too.
  var timeOfAppearing: Double? {
    guard beginTime > 0, fillMode != .backwards, fillMode != .both else { return nil }
    return (parent?.clock ?? LayerClock()).sceneTime(of: beginTime)
  }

  func clockDidChange() { noteChange(.clock) }
}

/// How a layer's time follows the scene's. The scene's layers have no clocks of their own: each animation is written in the
/// scene's time.
struct LayerClock: Equatable {
  var speed = 1.0
  /// The layer's time when the scene starts.
  var start = EventQueue.mediaTimeAtStart

  func localTime(at sceneTime: Double) -> Double { start + sceneTime * speed }

  /// Nil if the clock stands still.
  func sceneTime(of localTime: Double) -> Double? { speed == 0 ? nil : (localTime - start) / speed }
}
