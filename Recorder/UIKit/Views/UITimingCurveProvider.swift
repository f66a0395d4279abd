/// On iOS this is a protocol, which only these two subclasses adopt.
public class UITimingCurveProvider: NSObject {
  let timingFunction: CAMediaTimingFunction
  /// Set for a spring that takes no notice of the duration that it is given.
  var ownDuration: Double?

  init(_ timingFunction: CAMediaTimingFunction) { self.timingFunction = timingFunction }
}

public final class UICubicTimingParameters: UITimingCurveProvider {
  public init() { super.init(CAMediaTimingFunction(name: .default)) }
  public init(animationCurve: UIView.AnimationCurve) { super.init(animationCurve.timingFunction) }
  public init(controlPoint1: CGPoint, controlPoint2: CGPoint) {
    super.init(CAMediaTimingFunction(controlPoint1, controlPoint2))
  }
}

/// Of a velocity, only `dx` counts.
public final class UISpringTimingParameters: UITimingCurveProvider {
  private init(_ spring: JSONObject, velocity: CGVector) {
    var spring = spring
    spring.set("initialVelocity", JSON(velocity.dx), unless: 0)
    super.init(CAMediaTimingFunction(spring: spring))
    if spring["dampingRatio"] == nil {
      ownDuration = RecordingSession.current.renderer.settlingDuration(of: timingFunction.json)
    }
  }

  public convenience init() {
    self.init(mass: 3, stiffness: 1000, damping: 500, initialVelocity: .zero)
  }

  public convenience init(dampingRatio: CGFloat, initialVelocity: CGVector = .zero) {
    self.init(["dampingRatio": JSON(min(1, max(0.01, dampingRatio)))], velocity: initialVelocity)
  }

  public convenience init(
    mass: CGFloat, stiffness: CGFloat, damping: CGFloat, initialVelocity: CGVector
  ) {
    self.init(
      ["mass": JSON(mass), "stiffness": JSON(stiffness), "damping": JSON(damping)],
      velocity: initialVelocity)
  }

  public convenience init(
    duration: TimeInterval, bounce: CGFloat, initialVelocity: CGVector = .zero
  ) {
    self.init(["duration": JSON(duration), "bounce": JSON(bounce)], velocity: initialVelocity)
  }
}
