/// The values that are on screen, which the renderer works out.
extension CALayer {
  /// As of the last commit.
  func presentedValue(forKey key: String) -> Any? {
    let model =
      committed.map { $0.storage[key].map(unwrapped) ?? unsetValue(forKey: key) }
      ?? plainValue(forKey: key)
    let running = (committed?.animations ?? []).filter {
      !$0.hasExpired && $0.animation.animatedKeys.contains(key)
    }
    guard !running.isEmpty, let kind = kind(ofKey: key) else { return model }

    // A subclass's own property is unknown to the renderer, but can be one of the layer's params.
    let keyPath = hasInScene(key) ? key : "params.\(key)"
    var layer: JSONObject = hasInScene(key) ? [:] : ["params": [key: kind.json(of: model) ?? 0]]
    layer["type"] = .string(sceneType)
    if hasInScene(key) { layer[key] = kind.json(of: model) }
    let now = RecordingSession.current.events.now
    layer["animations"] = .array(
      running.compactMap { $0.json(on: clock, at: now, from: now, of: (key, keyPath)) }.map(
        JSON.object))
    return RecordingSession.current.renderer.value(of: keyPath, in: layer).flatMap(kind.value)
      ?? model
  }

  private func unsetValue(forKey key: String) -> Any? {
    unwrapped(styleOrDefaultValue(forKey: key) ?? property(key)?.standard)
  }

  func makePresentationLayer() -> CALayer? {
    guard original == nil else { return self }
    guard let committed else { return nil }
    let copy = LayerFactory.makeLayer(of: Self.self, copying: self)
    copy.original = self
    copy.style = style
    copy.storage = committed.storage
    for key in Set(committed.animations.flatMap(\.animation.animatedKeys)) {
      copy.storage[key] = presentedValue(forKey: key) as Any
    }
    return copy
  }
}

/// Makes a layer of a class that is known only at run time.
///
/// Swift allows that only through a `required` initializer, which every subclass would then have to declare, and on iOS none
/// does. An override has the same entry in a class's table of methods as what it overrides. So this class's required overrides
/// are called on the other class, and reach that one's own initializers.
open class LayerFactory: CALayer {
  public required override init() { super.init() }
  public required override init(layer: Any) { super.init(layer: layer) }
  public required init?(coder: NSCoder) { nil }

  static func makeLayer(of type: CALayer.Type, copying original: CALayer? = nil) -> CALayer {
    let factory = unsafeBitCast(type, to: LayerFactory.Type.self)
    return original.map { factory.init(layer: $0) } ?? factory.init()
  }
}
