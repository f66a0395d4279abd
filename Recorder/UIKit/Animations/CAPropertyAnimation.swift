open class CAPropertyAnimation: CAAnimation {
  @KeyedProperty("keyPath") open var keyPath: String? = nil
  @KeyedProperty("additive") open var isAdditive = false
  @KeyedProperty("cumulative") open var isCumulative = false
  @KeyedProperty("valueFunction") open var valueFunction: CAValueFunction? = nil

  public override init() { super.init() }
  public required init?(coder: NSCoder) { nil }

  public convenience init(keyPath: String?) {
    self.init()
    self.keyPath = keyPath
  }

  /// Nil if the layer has nothing like it, in which case Core Animation only lets the time pass.
  private(set) var resolvedKeyPath: LayerKeyPath?

  /// All the values that were given, by which the key path is told apart from its like.
  var givenValues: [Any] { [] }

  /// The scene's keys for the values. Nil if they cannot be used.
  func valuesJSON(_ convert: (Any) -> JSON?) -> JSONObject? { nil }

  override func prepare(for layer: CALayer) {
    guard var text = keyPath else { return }
    if let valueFunction { text += "." + valueFunction.name.rawValue }
    if text.hasPrefix("transform."), unwrapped(givenValues.first) is CATransform3D {
      text = "transform"
    }
    resolvedKeyPath = LayerKeyPath(text, of: layer)
    if resolvedKeyPath == nil {
      RecordingSession.warn(
        "\(layer.displayName): an animation of \"\(text)\" is ignored; it must name a property that Core Animation animates, or one that is @NSManaged"
      )
    }
  }

  override var animatedKeys: Set<String> { resolvedKeyPath.map { [$0.root] } ?? [] }

  override var keysItHolds: Set<String> { isAdditive && isRemovedOnCompletion ? [] : animatedKeys }

  override func contentJSON(for target: AnimationTarget) -> JSONObject? {
    guard let keyPath = resolvedKeyPath,
      target.only.map({ $0.key == keyPath.root }) ?? target.layer.hasInScene(keyPath.root)
    else { return nil }
    let values = valuesJSON { value in
      let json = keyPath.kind.json(of: value, isAnimated: true)
      if json == nil { target.layer.warnOfIgnored(unwrapped(value), forKeyPath: keyPath.text) }
      return json
    }
    guard var json = values else { return nil }
    json.set("additive", .bool(isAdditive), unless: false)
    json.set("cumulative", .bool(isCumulative), unless: false)
    return [
      "keyPath": .string(
        (target.only?.keyPath ?? keyPath.root) + keyPath.text.dropFirst(keyPath.root.count))
    ] + json
  }
}

open class CABasicAnimation: CAPropertyAnimation {
  open var fromValue: Any? {
    get { bridged(storage["fromValue"]) }
    set { storage["fromValue"] = newValue }
  }

  open var toValue: Any? {
    get { bridged(storage["toValue"]) }
    set { storage["toValue"] = newValue }
  }

  open var byValue: Any? {
    get { bridged(storage["byValue"]) }
    set { storage["byValue"] = newValue }
  }

  override func makeEmpty() -> CAAnimation { CABasicAnimation() }

  override var givenValues: [Any] { [fromValue, toValue, byValue].compactMap { $0 } }

  override func prepare(for layer: CALayer) {
    super.prepare(for: layer)
    for key in ["fromValue", "toValue"] {
      if let path = unwrapped(storage[key]) as? CGPath { storage[key] = path.copy() }
    }
    guard givenValues.isEmpty, let keyPath = resolvedKeyPath else { return }
    fromValue = keyPath.part(of: layer.presentedValue(forKey: keyPath.root))
  }

  override func valuesJSON(_ convert: (Any) -> JSON?) -> JSONObject? {
    var json = JSONObject()
    json["from"] = fromValue.flatMap(convert)
    json["to"] = toValue.flatMap(convert)
    if json.members.count < 2 { json["by"] = byValue.flatMap(convert) }
    return json.isEmpty ? nil : json
  }
}

open class CASpringAnimation: CABasicAnimation {
  @KeyedProperty("mass") open var mass: CGFloat = 1
  @KeyedProperty("stiffness") open var stiffness: CGFloat = 100
  @KeyedProperty("damping") open var damping: CGFloat = 10
  @KeyedProperty("initialVelocity") open var initialVelocity: CGFloat = 0
  @KeyedProperty("allowsOverdamping") open var allowsOverdamping = false

  public convenience init(perceptualDuration: CFTimeInterval, bounce: CGFloat) {
    self.init()
    stiffness = pow(2 * .pi / perceptualDuration, 2)
    damping = 4 * .pi * (bounce < 0 ? 1 / (1 + bounce) : 1 - bounce) / perceptualDuration
    allowsOverdamping = true
    duration = settlingDuration
  }

  open var settlingDuration: CFTimeInterval {
    RecordingSession.current.renderer.settlingDuration(of: spring.json)
  }

  var spring: CAMediaTimingFunction {
    var json: JSONObject = [
      "mass": JSON(mass), "stiffness": JSON(stiffness), "damping": JSON(damping),
    ]
    json.set("initialVelocity", JSON(initialVelocity), unless: 0)
    json.set("allowsOverdamping", .bool(allowsOverdamping), unless: false)
    return CAMediaTimingFunction(spring: json)
  }

  override func makeEmpty() -> CAAnimation { CASpringAnimation() }

  /// A scene would hurry a spring to its target, and Core Animation cuts it off. A group does that too, and it takes the
  /// timing function.
  override func contentJSON(for target: AnimationTarget) -> JSONObject? {
    guard var json = super.contentJSON(for: target) else { return nil }
    json["timing"] = spring.json
    let settling = settlingDuration
    if timingFunction == nil, duration > settling - 1e-6 { return json }
    if settling == .infinity { json["duration"] = JSON(2 * duration) }
    if duration < settling { json["repeatDuration"] = JSON(duration) }
    return ["animations": [.object(json + ["fillMode": "both"])]]
  }
}

open class CAKeyframeAnimation: CAPropertyAnimation {
  @KeyedProperty("values") open var values: [Any]? = nil
  @KeyedProperty("path") open var path: CGPath? = nil
  @KeyedProperty("keyTimes") open var keyTimes: [NSNumber]? = nil
  @KeyedProperty("timingFunctions") open var timingFunctions: [CAMediaTimingFunction]? = nil
  @KeyedProperty("calculationMode") open var calculationMode = CAAnimationCalculationMode.linear
  @KeyedProperty("rotationMode") open var rotationMode: CAAnimationRotationMode? = nil

  override func makeEmpty() -> CAAnimation { CAKeyframeAnimation() }

  override var givenValues: [Any] { values ?? [] }

  override func prepare(for layer: CALayer) {
    super.prepare(for: layer)
    path = path?.copy()
  }

  override func valuesJSON(_ convert: (Any) -> JSON?) -> JSONObject? {
    let isPaced = calculationMode == .paced || calculationMode == .cubicPaced
    var times = isPaced ? [] : (keyTimes ?? []).map { JSON($0.doubleValue) }
    var timings = isPaced ? [] : (timingFunctions ?? []).map(\.json)
    var json = JSONObject()
    let segmentCount: Int
    if let path {
      json["path"] = .string(path.svgData)
      json["rotationMode"] = rotationMode.map { .string($0.rawValue) }
      segmentCount = path.segmentCount
    } else {
      var values = givenValues.compactMap(convert)
      guard !values.isEmpty, values.count == givenValues.count else { return nil }
      fit(&values, to: &times, &timings)
      json["values"] = .array(values)
      segmentCount = values.count - 1
    }
    json.setList("keyTimes", times)
    if !timings.isEmpty, calculationMode != .discrete {
      json.setList(
        "timings", (0..<segmentCount).map { $0 < timings.count ? timings[$0] : "linear" })
    }
    json.set("calculationMode", .string(calculationMode.rawValue), unless: "linear")
    return json
  }

  /// A scene wants a time for each value, from 0 to 1. Core Animation pairs up as many as there are, and holds the first and the
  /// last value outside their times.
  private func fit(_ values: inout [JSON], to times: inout [JSON], _ timings: inout [JSON]) {
    if !times.isEmpty {
      let count = min(values.count, times.count)
      values = Array(values[..<count])
      times = times[..<count].map { JSON(min(1, max(0, $0.number ?? 0))) }
    }
    if let first = times.first, first != 0 {
      values = [values[0]] + values
      times = [0] + times
      timings = timings.isEmpty ? [] : ["linear"] + timings
    }
    if values.count == 1 || (times.last ?? 1) != 1 {
      values += values.suffix(1)
      if !times.isEmpty { times.append(1) }
    }
  }
}
