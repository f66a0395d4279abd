/// The habits of animations, and of all else that has a timing.
extension Habit {
  package static let ofAnimations = changes + repeats + ofTimings

  private static let hasNoOtherValues = Condition.lacks(["values", "fromValue", "toValue"])

  private static let changes: [Habit] = [
    Habit("property|prop|attribute|attributeName|propertyName", means: "keyPath"),
    Habit("id|name", means: "key"),
    Habit(#""initial": $start, "animate": $framerTarget"#, #""from": $start, "*": $framerTarget"#),
    Habit(#""animate": $framerTarget"#, #""*": $framerTarget"#),
    Habit(#""transition": $object"#, #""*": $object"#),
    Habit(#""\#(timing)|animation|easing|curve": $swiftUIAnimation"#, #""*": $swiftUIAnimation"#),
    Habit(
      #""keyframes|keys|frames": $numberedKeyframes"#, #""*": $numberedKeyframes"#,
      if: .lacks(["duration"]),
      note: #"also give a "duration", which is the last frame's number divided by the frame rate"#),
    Habit(#""keyframes|keys|frames": $keyframes"#, #""*": $keyframes"#),
    Habit(#""keyframes": $lists"#, #""values": $lists"#, if: .lacks(["keyPath"])),
    Habit(
      "keyframes",
      advice: #"list the "values", and the "keyTimes" from 0 to 1 at which they are reached"#),
    Habit(#""options": $uiKitOptions"#, #""*": $uiKitOptions"#),
    Habit("times|offsets", means: "keyTimes"),
    Habit("easings", means: "timings"),
    Habit(#""delay|startTime|begin|at": $time"#, #""beginTime": $time"#),
    Habit("fill|animationFillMode", means: "fillMode"),
    Habit(#""fillMode": $constant"#, #""fillMode": $constant"#),
    Habit(#""fillMode": "none""#, #""fillMode": "removed""#),
    Habit(
      #""type|class": "basic|keyframe|keyframes|group|tween|CABasicAnimation|CAKeyframeAnimation|CAAnimationGroup""#,
      ""),
    Habit(
      #""type": "fadeIn""#, #""keyPath": "opacity", "from?": 0, "to?": 1"#, if: hasNoOtherValues),
    Habit(
      #""type": "fadeOut""#, #""keyPath": "opacity", "from?": 1, "to?": 0"#, if: hasNoOtherValues),
    Habit(#""type": "opacity|fade|fadeIn|fadeOut""#, #""keyPath": "opacity""#),
    Habit(#""type": "scale""#, #""keyPath": "scale""#),
    Habit(#""type": "rotate|rotation""#, #""keyPath": "rotation""#),
  ]

  private static let repeatKeys =
    "repeat|repeats|repeatCount|loop|iterations|iterationCount|animationIterationCount"

  private static let repeats: [Habit] = [
    Habit(
      #""\#(repeatKeys)": "infinity|.infinity|forever|cycle""#, #""repeatCount": "infinite""#),
    Habit(#""\#(repeatKeys)|repeatForever": true"#, #""repeatCount": "infinite""#),
    Habit(
      #""\#(repeatKeys)": "pingPong|yoyo""#, #""repeatCount": "infinite", "autoreverses": true"#),
    Habit(#""\#(repeatKeys)": -1"#, #""repeatCount": "infinite""#),
    Habit(
      #""repeatForever": {"autoreverses": $value}"#,
      #""repeatCount": "infinite", "autoreverses": $value"#),
    Habit(#""repeat|repeats|loop|repeatForever": false"#, ""),
    // CSS counts the way there and the way back as two iterations.
    Habit(
      #""iterations|iterationCount|animationIterationCount": $halved, "direction|animationDirection": "alternate""#,
      #""repeatCount": $halved, "autoreverses": true"#),
    Habit(
      "repeat", means: "repeatCount",
      note: "it counts every play, so add 1 to a count from GSAP or Framer Motion"),
    Habit("repeats|loop|iterations|iterationCount|animationIterationCount", means: "repeatCount"),
    Habit("yoyo|alternate|pingPong", means: "autoreverses"),
    Habit(
      #""direction|animationDirection|repeatType": "alternate|mirror""#, #""autoreverses": true"#),
    Habit(#""repeatType": "reverse""#, #""autoreverses": true"#),
    Habit(#""direction|animationDirection|repeatType": "normal|loop""#, ""),
  ]

  private static let timing = "timing|timingFunction"
  private static let springKeys = [
    "mass", "stiffness", "tension", "damping", "friction", "dampingRatio", "dampingFraction",
    "usingSpringWithDamping", "response", "bounce",
  ]

  static let ofTimings: [Habit] =
    [
      Habit("dur|withDuration", means: "duration"),
      Habit("easing|ease|curve|animation|animationTimingFunction", means: "timing"),
      Habit(#""options": [$constant]"#, #""timing": $constant"#, if: .lacks(springKeys)),
      Habit(#""type|class": "spring|CASpringAnimation""#, #""timing": "spring""#),
      Habit(#""spring": true"#, #""timing": "spring""#),
      Habit(#""\#(timing)|spring": $spring"#, #""timing": {"spring": $spring}"#),
      Habit(#""\#(timing)": {"controlPoints|cubicBezier|bezier": $value}"#, #""timing": $value"#),
      Habit(#""\#(timing)": $constant"#, #""timing": $constant"#),
      // Of all the forms of a spring, only this one fits a duration.
      Habit(
        #""\#(timing)": "spring", "duration": $value"#,
        #""timing": {"spring": {"dampingRatio": 0.7}}, "duration": $value"#, if: .lacks(springKeys)),
      Habit(
        #""\#(timing)": "spring""#, #""timing": {"spring": {"bounce": 0.3}}"#,
        if: .lacks(springKeys)),
      Habit(#""\#(timing)": "spring""#, #""timing": {"spring": {}}"#),
      Habit(
        #""bounce": $value, "duration": $time"#,
        #""timing": {"spring": {"duration": $time, "bounce": $value}}"#),
      Habit(
        #""response": $time, "dampingFraction|dampingRatio|damping": $fraction"#,
        #""timing": {"spring": {"response": $time, "dampingFraction": $fraction}}"#),
      Habit(
        #""damping|dampingRatio|usingSpringWithDamping": $fraction"#,
        #""timing": {"spring": {"dampingRatio": $fraction}}"#,
        if: .lacks(["stiffness", "tension", "mass"])),
      spring("mass", means: "mass"),
      spring("damping|friction", means: "damping"),
      spring("stiffness|tension", means: "stiffness"),
      spring("bounce", means: "bounce"),
      spring("response", means: "response"),
      spring("dampingFraction", means: "dampingFraction"),
      spring("initialVelocity|initialSpringVelocity|velocity", means: "initialVelocity"),

      // After Effects gives each end of an Easy Ease an influence of a third.
      curve("easyEase", "[0.33, 0, 0.67, 1]"),
      curve("hold", #""step-end""#),
      curve("none", #""linear""#),

      // The usual Bézier approximations of Robert Penner's curves, with GSAP's names for them.
      curve("easeInSine|sine.in", "[0.12, 0, 0.39, 0]"),
      curve("easeOutSine|sine.out", "[0.61, 1, 0.88, 1]"),
      curve("easeInOutSine|sine.inOut", "[0.37, 0, 0.63, 1]"),
      curve("easeInQuad|power1.in", "[0.11, 0, 0.5, 0]"),
      curve("easeOutQuad|power1.out", "[0.5, 1, 0.89, 1]"),
      curve("easeInOutQuad|power1.inOut", "[0.45, 0, 0.55, 1]"),
      curve("easeInCubic|power2.in", "[0.32, 0, 0.67, 0]"),
      curve("easeOutCubic|power2.out", "[0.33, 1, 0.68, 1]"),
      curve("easeInOutCubic|power2.inOut", "[0.65, 0, 0.35, 1]"),
      curve("easeInQuart|power3.in", "[0.5, 0, 0.75, 0]"),
      curve("easeOutQuart|power3.out", "[0.25, 1, 0.5, 1]"),
      curve("easeInOutQuart|power3.inOut", "[0.76, 0, 0.24, 1]"),
      curve("easeInQuint|power4.in", "[0.64, 0, 0.78, 0]"),
      curve("easeOutQuint|power4.out", "[0.22, 1, 0.36, 1]"),
      curve("easeInOutQuint|power4.inOut", "[0.83, 0, 0.17, 1]"),
      curve("easeInCirc|circ.in|circIn", "[0.55, 0, 1, 0.45]"),
      curve("easeOutCirc|circ.out|circOut", "[0, 0.55, 0.45, 1]"),
      curve("easeInOutCirc|circ.inOut|circInOut", "[0.85, 0, 0.15, 1]"),
      curve("easeInExpo|expo.in", "[0.7, 0, 0.84, 0]"),
      curve("easeOutExpo|expo.out", "[0.16, 1, 0.3, 1]"),
      curve("easeInOutExpo|expo.inOut", "[0.87, 0, 0.13, 1]"),
      curve("easeInBack|back.in|backIn", "[0.36, 0, 0.66, -0.56]"),
      curve("easeOutBack|back.out|back.out(1.7)|backOut", "[0.34, 1.56, 0.64, 1]"),
      curve("easeInOutBack|back.inOut|backInOut", "[0.68, -0.6, 0.32, 1.6]"),
    ]

  /// A key that belongs inside the spring.
  private static func spring(_ keys: String, means key: String) -> Habit {
    Habit(#""\#(keys)": $value"#, #""timing": {"spring": {"\#(key)": $value}}"#)
  }

  private static func curve(_ names: String, _ json: String) -> Habit {
    Habit(#""\#(timing)": "\#(names)""#, #""timing": \#(json)"#)
  }
}
