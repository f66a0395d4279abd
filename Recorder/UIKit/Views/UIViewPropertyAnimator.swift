public enum UIViewAnimatingState { case inactive, active, stopped }
public enum UIViewAnimatingPosition { case end, start, current }

/// Starts ordinary view animations. To pause, scrub or reverse, it replaces each with a linear copy, inside a group whose
/// timing covers the rest of the way.
open class UIViewPropertyAnimator: NSObject {
  /// A part of the way from 0, at the old values, to 1, at the new. It has no length while the animator is paused.
  private struct Stretch {
    var from = 0.0
    var to = 0.0
    var start = RecordingSession.current.events.now
    var duration = 0.0
    var curve = CAMediaTimingFunction(name: .linear)
  }

  public private(set) var state = UIViewAnimatingState.inactive
  public private(set) var isRunning = false
  public let duration: TimeInterval
  open var scrubsLinearly = true
  open var pausesOnCompletion = false
  open var isInterruptible = true
  open var isUserInteractionEnabled = true

  public private(set) var delay: TimeInterval = 0
  private let timingFunction: CAMediaTimingFunction
  private var changes: [ViewAnimation.Change] = []
  private var blocks: [() -> Void] = []
  private var completions: [(UIViewAnimatingPosition) -> Void] = []
  /// The animations that the blocks made, before any was replaced.
  private var originals: [(layer: CALayer, animation: CAAnimation)] = []
  private var installed: [AddedAnimation] = []
  private var stretch = Stretch()
  private var end: EventQueue.Event?

  public init(duration: TimeInterval, timingParameters: UITimingCurveProvider) {
    self.duration = timingParameters.ownDuration ?? duration
    timingFunction = timingParameters.timingFunction
  }

  /// Code uses it as a placeholder.
  public override convenience init() { self.init(duration: 0, curve: .easeInOut) }

  public convenience init(
    duration: TimeInterval, curve: UIView.AnimationCurve, animations: (() -> Void)? = nil
  ) {
    self.init(duration: duration, timingParameters: UICubicTimingParameters(animationCurve: curve))
    animations.map(addAnimations)
  }

  public convenience init(
    duration: TimeInterval, controlPoint1: CGPoint, controlPoint2: CGPoint,
    animations: (() -> Void)? = nil
  ) {
    self.init(
      duration: duration,
      timingParameters: UICubicTimingParameters(
        controlPoint1: controlPoint1, controlPoint2: controlPoint2))
    animations.map(addAnimations)
  }

  public convenience init(
    duration: TimeInterval, dampingRatio: CGFloat, animations: (() -> Void)? = nil
  ) {
    self.init(
      duration: duration, timingParameters: UISpringTimingParameters(dampingRatio: dampingRatio))
    animations.map(addAnimations)
  }

  @discardableResult public static func runningPropertyAnimator(
    withDuration duration: TimeInterval, delay: TimeInterval, options: UIView.AnimationOptions = [],
    animations: @escaping () -> Void, completion: ((UIViewAnimatingPosition) -> Void)? = nil
  ) -> UIViewPropertyAnimator {
    let animator = UIViewPropertyAnimator(
      duration: duration, curve: options.curve, animations: animations)
    completion.map(animator.addCompletion)
    animator.startAnimation(afterDelay: delay)
    return animator
  }

  open func addAnimations(_ block: @escaping () -> Void) {
    guard state == .active else { return blocks.append(block) }
    let reached = progress
    let wasRunning = isRunning
    run(block, lasting: duration * (1 - min(1, max(0, reached))))
    hold(at: reached)
    if wasRunning { resume() }
  }

  open func addAnimations(_ block: @escaping () -> Void, delayFactor: CGFloat) {
    addAnimations {
      RecordingSession.current.viewAnimation?.delayFactor = min(1, max(0, delayFactor))
      block()
      RecordingSession.current.viewAnimation?.delayFactor = 0
    }
  }

  open func addCompletion(_ completion: @escaping (UIViewAnimatingPosition) -> Void) {
    completions.append(completion)
  }

  open var isReversed = false { didSet { if isRunning, isReversed != oldValue { resume() } } }

  open var fractionComplete: CGFloat {
    get {
      // While it runs, this is the share of the time. Otherwise it is that of the way.
      guard isRunning, duration > 0 else { return isReversed ? 1 - progress : progress }
      return min(
        1,
        max(
          0, 1 - (stretch.start + stretch.duration - RecordingSession.current.events.now) / duration
        ))
    }
    set {
      activate()
      let fraction = min(1, max(0, Double(newValue)))
      let wasRunning = isRunning
      let shown =
        scrubsLinearly
        ? fraction
        : Self.value(of: timingFunction, after: fraction * duration, of: duration)
      hold(at: isReversed ? 1 - shown : shown)
      if wasRunning { resume() }
    }
  }

  open func startAnimation() { startAnimation(afterDelay: 0) }

  open func startAnimation(afterDelay delay: TimeInterval) {
    guard !isRunning else { return }
    guard state == .inactive, !isReversed else { return resume() }
    self.delay = delay
    activate()
    begin(
      Stretch(
        to: 1, start: RecordingSession.current.events.now + delay, duration: duration,
        curve: timingFunction))
  }

  open func pauseAnimation() {
    activate()
    hold(at: progress)
  }

  open func continueAnimation(
    withTimingParameters parameters: UITimingCurveProvider?, durationFactor: CGFloat
  ) {
    resume(
      along: parameters?.timingFunction,
      lasting: parameters?.ownDuration ?? (durationFactor > 0 ? duration * durationFactor : nil))
  }

  open func stopAnimation(_ withoutFinishing: Bool) {
    guard state == .active else { return }
    RecordingSession.current.commit()
    let shown = changes.map { $0.layer.presentedValue(forKey: $0.key) }
    uninstall()
    setModel(to: shown)
    state = withoutFinishing ? .inactive : .stopped
  }

  open func finishAnimation(at position: UIViewAnimatingPosition) {
    uninstall()
    if position == .end { setModel(to: changes.map(\.new)) }
    if position == .start {
      for change in changes.reversed() { set(change, to: change.old) }
    }
    state = .inactive
    let waiting = completions
    completions = []
    originals = []
    changes = []
    for completion in waiting { completion(position) }
  }

  // MARK: The way from the old values to the new

  private var progress: Double {
    let elapsed = RecordingSession.current.events.now - stretch.start
    guard isRunning, elapsed > 0 else { return stretch.from }
    return stretch.from + (stretch.to - stretch.from)
      * Self.value(of: stretch.curve, after: elapsed, of: stretch.duration)
  }

  private static func value(
    of curve: CAMediaTimingFunction, after elapsed: Double, of duration: Double
  ) -> Double {
    let probe: JSON = [
      "keyPath": "zPosition", "to": 1, "timing": curve.json, "duration": JSON(duration),
      "beginTime": JSON(-elapsed),
    ]
    return RecordingSession.current.renderer.value(of: "zPosition", in: ["animations": [probe]])?
      .number
      ?? 1
  }

  /// Runs the blocks.
  private func activate() {
    guard state == .inactive else { return }
    state = .active
    run({ [blocks] in for block in blocks { block() } }, lasting: duration)
    blocks = []
    stretch = Stretch()
  }

  private func run(_ block: () -> Void, lasting time: Double) {
    let animation = ViewAnimation(duration: time, timingFunction: timingFunction)
    animation.delay = delay
    animation.collect(block)
    animation.start(completion: nil)
    changes += animation.changes
    installed += animation.added
    originals += animation.added.compactMap { added in
      added.layer.map { ($0, added.animation.duplicate()) }
    }
  }

  private func hold(at progress: Double) {
    install(from: progress, to: progress, lasting: nil, along: stretch.curve)
    stretch.from = progress
    stretch.to = progress
  }

  /// Without a curve or a duration, it goes on along what is left of its own.
  private func resume(along curve: CAMediaTimingFunction? = nil, lasting time: Double? = nil) {
    activate()
    let from = progress
    let to = isReversed ? 0.0 : 1.0
    let own = isReversed ? timingFunction.reversed : timingFunction
    let rest = own.remainder(after: 1 - abs(to - from))
    let time = max(1e-6, time ?? duration * rest.share)
    install(from: from, to: to, lasting: time, along: curve ?? rest.function)
    begin(Stretch(from: from, to: to, duration: time, curve: curve ?? rest.function))
  }

  private func begin(_ new: Stretch) {
    stretch = new
    isRunning = true
    end = RecordingSession.current.events.schedule(at: new.start + new.duration) { [self] in
      pausesOnCompletion ? hold(at: new.to) : finishAnimation(at: isReversed ? .start : .end)
    }
  }

  /// - Parameter time: Nil holds the values for ever.
  private func install(
    from: Double, to: Double, lasting time: Double?, along curve: CAMediaTimingFunction
  ) {
    uninstall()
    for (layer, original) in originals {
      let part = original.duplicate()
      part.beginTime = 0
      part.duration = time ?? 1
      // One with a delay factor covers only the last share of the way.
      let ends = [from, to].map { max(0, 1 - (1 - $0) * duration / original.duration) }
      part.timingFunction = CAMediaTimingFunction(linearFrom: ends[0], to: ends[1])
      let group = CAAnimationGroup()
      group.animations = [part]
      group.duration = part.duration
      group.timingFunction = curve
      group.speed = time == nil ? 0 : 1
      layer.add(group, forKey: nil)
      installed += layer.animations.suffix(1)
    }
  }

  private func uninstall() {
    for added in installed where !added.hasExpired { added.remove() }
    end?.cancel()
    installed = []
    isRunning = false
  }

  private func setModel(to values: [Any?]) {
    for (change, value) in zip(changes, values) { set(change, to: value) }
  }

  private func set(_ change: ViewAnimation.Change, to value: Any?) {
    UIView.performWithoutAnimation { change.layer.setValue(value, forKey: change.key) }
  }
}
