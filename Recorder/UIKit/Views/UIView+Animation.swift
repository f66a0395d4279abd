extension UIView {
  public enum AnimationCurve: Int {
    case easeInOut, easeIn, easeOut, linear

    var timingFunction: CAMediaTimingFunction {
      let names: [CAMediaTimingFunctionName] = [.easeInEaseOut, .easeIn, .easeOut, .linear]
      return CAMediaTimingFunction(name: names[rawValue])
    }
  }

  /// With Apple's raw values, since code converts between these and the options of keyframes.
  public struct AnimationOptions: OptionSet {
    public static let layoutSubviews = Self(rawValue: 1 << 0)
    public static let allowUserInteraction = Self(rawValue: 1 << 1)
    public static let beginFromCurrentState = Self(rawValue: 1 << 2)
    public static let `repeat` = Self(rawValue: 1 << 3)
    public static let autoreverse = Self(rawValue: 1 << 4)
    public static let overrideInheritedDuration = Self(rawValue: 1 << 5)
    public static let overrideInheritedCurve = Self(rawValue: 1 << 6)
    public static let allowAnimatedContent = Self(rawValue: 1 << 7)
    public static let showHideTransitionViews = Self(rawValue: 1 << 8)
    public static let overrideInheritedOptions = Self(rawValue: 1 << 9)
    public static let calculationModeLinear: Self = []
    public static let calculationModeDiscrete = Self(rawValue: 1 << 10)
    public static let calculationModePaced = Self(rawValue: 2 << 10)
    public static let calculationModeCubic = Self(rawValue: 3 << 10)
    public static let calculationModeCubicPaced = Self(rawValue: 4 << 10)
    public static let curveEaseInOut: Self = []
    public static let curveEaseIn = Self(rawValue: 1 << 16)
    public static let curveEaseOut = Self(rawValue: 2 << 16)
    public static let curveLinear = Self(rawValue: 3 << 16)
    public static let transitionFlipFromLeft = Self(rawValue: 1 << 20)
    public static let transitionFlipFromRight = Self(rawValue: 2 << 20)
    public static let transitionCurlUp = Self(rawValue: 3 << 20)
    public static let transitionCurlDown = Self(rawValue: 4 << 20)
    public static let transitionCrossDissolve = Self(rawValue: 5 << 20)
    public static let transitionFlipFromTop = Self(rawValue: 6 << 20)
    public static let transitionFlipFromBottom = Self(rawValue: 7 << 20)

    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }

    var curve: AnimationCurve { AnimationCurve(rawValue: Int(rawValue >> 16 & 3)) ?? .easeInOut }

    var calculationMode: CAAnimationCalculationMode {
      [1: .discrete, 2: .paced, 3: .cubic, 4: .cubicPaced][rawValue >> 10 & 7] ?? .linear
    }

    fileprivate var transition: CATransition? {
      // A transition's subtype has top and bottom the other way round.
      let kinds: [UInt: (String, CATransitionSubtype?)] = [
        1: ("flip", .fromLeft), 2: ("flip", .fromRight), 3: ("pageCurl", nil),
        4: ("pageUnCurl", nil),
        5: ("fade", nil), 6: ("flip", .fromBottom), 7: ("flip", .fromTop),
      ]
      return kinds[rawValue >> 20 & 7].map { type, subtype in
        let transition = CATransition()
        transition.type = CATransitionType(type)
        transition.subtype = subtype
        return transition
      }
    }
  }

  public typealias KeyframeAnimationOptions = AnimationOptions

  public static var inheritedAnimationDuration: TimeInterval {
    RecordingSession.current.viewAnimation?.duration ?? 0
  }

  public static var areAnimationsEnabled: Bool { RecordingSession.current.areViewAnimationsEnabled }
  public static func setAnimationsEnabled(_ isEnabled: Bool) {
    RecordingSession.current.areViewAnimationsEnabled = isEnabled
  }

  // These change the block that they are called in.
  public static func setAnimationCurve(_ curve: AnimationCurve) {
    RecordingSession.current.viewAnimation?.timingFunction = curve.timingFunction
  }
  public static func setAnimationRepeatCount(_ count: Float) {
    RecordingSession.current.viewAnimation?.repeatCount = count
  }

  public static func setAnimationRepeatAutoreverses(_ autoreverses: Bool) {
    if autoreverses { RecordingSession.current.viewAnimation?.options.insert(.autoreverse) }
  }

  public static func modifyAnimations(
    withRepeatCount count: CGFloat, autoreverses: Bool, animations: () -> Void
  ) {
    setAnimationRepeatCount(Float(count))
    setAnimationRepeatAutoreverses(autoreverses)
    animations()
  }

  public static func performWithoutAnimation(_ block: () -> Void) {
    let outer = RecordingSession.current.viewAnimation
    RecordingSession.current.viewAnimation = nil
    block()
    RecordingSession.current.viewAnimation = outer
  }

  public static func animate(withDuration duration: TimeInterval, animations: @escaping () -> Void)
  {
    animate(withDuration: duration, animations: animations, completion: nil)
  }

  public static func animate(
    withDuration duration: TimeInterval, animations: @escaping () -> Void,
    completion: ((Bool) -> Void)? = nil
  ) {
    animate(withDuration: duration, delay: 0, animations: animations, completion: completion)
  }

  public static func animate(
    withDuration duration: TimeInterval, delay: TimeInterval, options: AnimationOptions = [],
    animations: @escaping () -> Void, completion: ((Bool) -> Void)? = nil
  ) {
    collect(animations, duration, delay, options, options.curve.timingFunction).start(
      completion: completion)
  }

  public static func animate(
    withDuration duration: TimeInterval, delay: TimeInterval,
    usingSpringWithDamping dampingRatio: CGFloat,
    initialSpringVelocity velocity: CGFloat, options: AnimationOptions = [],
    animations: @escaping () -> Void,
    completion: ((Bool) -> Void)? = nil
  ) {
    let spring = UISpringTimingParameters(
      dampingRatio: dampingRatio, initialVelocity: CGVector(dx: velocity, dy: 0))
    collect(animations, duration, delay, options, spring.timingFunction).start(
      completion: completion)
  }

  public static func animate(
    springDuration duration: TimeInterval = 0.5, bounce: CGFloat = 0,
    initialSpringVelocity velocity: CGFloat = 0,
    delay: TimeInterval = 0, options: AnimationOptions = [], animations: () -> Void,
    completion: ((Bool) -> Void)? = nil
  ) {
    let spring = UISpringTimingParameters(
      duration: duration, bounce: bounce, initialVelocity: CGVector(dx: velocity, dy: 0))
    collect(animations, spring.ownDuration ?? duration, delay, options, spring.timingFunction)
      .start(completion: completion)
  }

  public static func animateKeyframes(
    withDuration duration: TimeInterval, delay: TimeInterval,
    options: KeyframeAnimationOptions = [],
    animations: @escaping () -> Void, completion: ((Bool) -> Void)? = nil
  ) {
    // Inside another block, such as that of a property animator, the keyframes divide that one's time.
    guard let outer = RecordingSession.current.viewAnimation,
      !options.contains(.overrideInheritedDuration)
    else {
      return animate(
        withDuration: duration, delay: delay, options: options, animations: animations,
        completion: completion)
    }
    animations()
    if let completion {
      DispatchQueue.main.asyncAfter(deadline: .now() + outer.delay + outer.duration) {
        completion(true)
      }
    }
  }

  public static func addKeyframe(
    withRelativeStartTime start: Double, relativeDuration: Double, animations: @escaping () -> Void
  ) {
    let animation = RecordingSession.current.viewAnimation
    animation?.keyframe = start...start + max(0, relativeDuration)
    animations()
    animation?.keyframe = nil
  }

  public static func transition(
    with view: UIView, duration: TimeInterval, options: AnimationOptions = [],
    animations: (() -> Void)?,
    completion: ((Bool) -> Void)? = nil
  ) {
    let transition = duration > 0 ? options.transition : nil
    let isAnimated = transition == nil || options.contains(.allowAnimatedContent)
    let block = { isAnimated ? animations?() ?? () : performWithoutAnimation(animations ?? {}) }
    let animation = collect(block, duration, 0, options, options.curve.timingFunction)
    animation.start(completion: completion) {
      if let transition { animation.add(transition, to: view.layer) }
    }
  }

  public static func transition(
    from old: UIView, to new: UIView, duration: TimeInterval, options: AnimationOptions = [],
    completion: ((Bool) -> Void)? = nil
  ) {
    let container = old.superview ?? old
    let exchange = {
      if options.contains(.showHideTransitionViews) {
        old.isHidden = true
        new.isHidden = false
        return
      }
      container.addSubview(new)
      old.removeFromSuperview()
    }
    transition(
      with: container, duration: duration, options: options, animations: exchange,
      completion: completion)
  }

  /// A block inside another takes that one's timing, unless its options say otherwise.
  private static func collect(
    _ block: () -> Void, _ duration: Double, _ delay: Double, _ options: AnimationOptions,
    _ timingFunction: CAMediaTimingFunction
  ) -> ViewAnimation {
    let animation = ViewAnimation(duration: max(0, duration), timingFunction: timingFunction)
    animation.delay = max(0, delay)
    animation.options = options
    if let outer = RecordingSession.current.viewAnimation {
      animation.delay += outer.delay
      if !options.contains(.overrideInheritedOptions) {
        animation.options.formUnion(outer.options.intersection([.repeat, .autoreverse]))
      }
      if !options.contains(.overrideInheritedDuration) { animation.duration = outer.duration }
      if !options.contains(.overrideInheritedCurve) {
        animation.timingFunction = outer.timingFunction
      }
    }
    animation.collect(block)
    return animation
  }
}
