public protocol CAAnimationDelegate: NSObjectProtocol {
  func animationDidStart(_ animation: CAAnimation)
  func animationDidStop(_ animation: CAAnimation, finished: Bool)
}

extension CAAnimationDelegate {
  public func animationDidStart(_ animation: CAAnimation) {}
  public func animationDidStop(_ animation: CAAnimation, finished: Bool) {}
}

/// The layer that an animation is written for.
struct AnimationTarget {
  let layer: CALayer
  /// To write only the animations of one key, under another key path.
  var only: (key: String, keyPath: String)?
}

public protocol CAMediaTiming: AnyObject {
  var beginTime: CFTimeInterval { get set }
  var duration: CFTimeInterval { get set }
  var speed: Float { get set }
  var timeOffset: CFTimeInterval { get set }
  var repeatCount: Float { get set }
  var repeatDuration: CFTimeInterval { get set }
  var autoreverses: Bool { get set }
  var fillMode: CAMediaTimingFillMode { get set }
}

open class CAAnimation: KeyValueContainer, CAAction, CAMediaTiming {
  @KeyedProperty("duration") open var duration: CFTimeInterval = 0
  @KeyedProperty("beginTime") open var beginTime: CFTimeInterval = 0
  @KeyedProperty("timeOffset") open var timeOffset: CFTimeInterval = 0
  @KeyedProperty("speed") open var speed: Float = 1
  @KeyedProperty("repeatCount") open var repeatCount: Float = 0
  @KeyedProperty("repeatDuration") open var repeatDuration: CFTimeInterval = 0
  @KeyedProperty("autoreverses") open var autoreverses = false
  @KeyedProperty("fillMode") open var fillMode = CAMediaTimingFillMode.removed
  @KeyedProperty("removedOnCompletion") open var isRemovedOnCompletion = true
  @KeyedProperty("timingFunction") open var timingFunction: CAMediaTimingFunction? = nil
  @KeyedProperty("delegate") open var delegate: (any CAAnimationDelegate)? = nil
  open var preferredFrameRateRange = CAFrameRateRange.default

  public override init() {}
  public required init?(coder: NSCoder) { nil }

  open func copy() -> Any { duplicate() }

  open func run(forKey event: String, object: Any, arguments: [AnyHashable: Any]?) {
    let copy = duplicate()
    if let copy = copy as? CAPropertyAnimation { copy.keyPath = copy.keyPath ?? event }
    (object as? CALayer)?.add(copy, forKey: event)
  }

  func duplicate() -> CAAnimation {
    let copy = makeEmpty()
    copy.storage = storage
    return copy
  }

  // MARK: What each kind has of its own

  func makeEmpty() -> CAAnimation { CAAnimation() }

  /// Fills in, on a layer's own copy, what depends on the moment at which it was added.
  func prepare(for layer: CALayer) {}

  /// The keys of the layer's properties that it changes.
  var animatedKeys: Set<String> { [] }

  /// Those of them for which it does more than add to the value underneath for a while.
  var keysItHolds: Set<String> { animatedKeys }

  /// The scene's keys for what it animates. Nil if that is nothing.
  func contentJSON(for target: AnimationTarget) -> JSONObject? { nil }

  // MARK: Time

  /// There, and back if it reverses.
  var period: Double { autoreverses ? 2 * duration : duration }

  /// On its own clock. One that repeats for longer than the code is followed counts as endless.
  var activeDuration: Double {
    let total =
      repeatDuration > 0 ? repeatDuration : repeatCount > 0 ? period * Double(repeatCount) : period
    let isEndless = total > RecordingSession.current.horizon && (total > period || total > 1e6)
    return isEndless ? .infinity : total
  }

  /// As an animation of a scene, in which it begins at 0.
  func json(for target: AnimationTarget) -> JSONObject? {
    guard var json = contentJSON(for: target) else { return nil }
    if let timingFunction { json.set("timing", timingFunction.json, unless: "linear") }
    // Without one, a scene's group lasts as long as its children.
    json["duration"] = duration > 1e6 && self is CAAnimationGroup ? nil : JSON(duration)
    json.set("speed", JSON(speed), unless: 1)
    json.set("timeOffset", JSON(timeOffset), unless: 0)
    json.set("autoreverses", .bool(autoreverses), unless: false)
    if activeDuration != period, json["duration"] != nil {
      json.set(
        "repeatCount", activeDuration == .infinity ? "infinite" : JSON(activeDuration / period),
        unless: 1)
    }
    json["fillMode"] = .string(fillMode.rawValue)
    return json
  }
}

open class CAAnimationGroup: CAAnimation {
  @KeyedProperty("animations") open var animations: [CAAnimation]? = nil

  override func makeEmpty() -> CAAnimation { CAAnimationGroup() }

  override func prepare(for layer: CALayer) {
    animations = animations?.map { child in
      if child is CATransition {
        RecordingSession.fail("\(layer.displayName): a transition inside a group is not supported")
      }
      let copy = child.duplicate()
      if copy.duration <= 0 { copy.duration = duration }
      copy.prepare(for: layer)
      return copy
    }
  }

  override var animatedKeys: Set<String> { Set((animations ?? []).flatMap(\.animatedKeys)) }

  override func contentJSON(for target: AnimationTarget) -> JSONObject? {
    let children = (animations ?? []).compactMap { child in
      var json = child.json(for: target)
      json?.set("beginTime", JSON(child.beginTime), unless: 0)
      return json.map(JSON.object)
    }
    return children.isEmpty ? nil : ["animations": .array(children)]
  }
}

open class CATransition: CAAnimation {
  @KeyedProperty("type") open var type = CATransitionType.fade
  @KeyedProperty("subtype") open var subtype: CATransitionSubtype? = nil

  @KeyedProperty("startProgress") open var startProgress: Float = 0
  @KeyedProperty("endProgress") open var endProgress: Float = 1

  override func makeEmpty() -> CAAnimation { CATransition() }

  override func prepare(for layer: CALayer) {
    let isDelayed = beginTime > layer.convertTime(CACurrentMediaTime(), from: nil)
    if isDelayed || activeDuration != duration || startProgress != 0 || endProgress != 1 {
      RecordingSession.fail(
        "\(layer.displayName): a transition that waits, repeats or plays only in part is not supported"
      )
    }
  }

  /// The keys of a scene's step that time it.
  func stepJSON(clockSpeed: Double) -> JSONObject {
    let style = type.rawValue == "oglFlip" ? "flip" : type.rawValue
    if !["fade", "push", "moveIn", "reveal", "flip"].contains(style) {
      RecordingSession.fail("the transition \"\(style)\" is not supported")
    }
    var json: JSONObject = ["transition": .string(style)]
    if type != .fade {
      // Core Animation names these for a y that runs up.
      let flipped: [CATransitionSubtype?: CATransitionSubtype] = [
        .fromTop: .fromBottom, .fromBottom: .fromTop,
      ]
      json["subtype"] = (flipped[subtype] ?? subtype).map { .string($0.rawValue) }
      json["fades"] = style == "flip" ? nil : true
    }
    return json + [
      "duration": JSON(duration / (clockSpeed * Double(speed))),
      "timing": timingFunction?.json ?? "linear",
    ]
  }
}
