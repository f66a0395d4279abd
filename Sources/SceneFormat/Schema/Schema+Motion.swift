import Layers
import Timeline
import Timing

/// Animations, states, actions and steps.
extension Schema {
  static var motionDefinitions: Keys {
    let state = changes + key("on", is: names(for: text), "The state that each event leads to.")
    return [
      key("animation", is: object(animation), "A basic, keyframe or group animation."),
      key(
        "action",
        is: either(
          object(animation + transition + key("delay", is: time, "Before it starts.")),
          list(of: named("animation"))),
        "How a change is animated; null makes it jump."),
      key("state", is: object(state), "What changes on entering a state, and the ways out of it."),
      key("step", is: object(step), "A transaction, a command to an animator, or a gesture."),
    ].flatMap { $0 }
  }

  private static var pace: Keys {
    key("duration", is: time, "How long one pass takes.")
      + key("timing", "timingFunction", is: named("timing"), "The curve or the spring.")
  }

  private static var transition: Keys {
    key(
      "transition", is: choice(of: Transition.Kind.self), "Replaces the old picture with the new.")
      + key("subtype", is: choice(of: Transition.Side.self), "Where the new picture comes from.")
  }

  private static var animation: Keys {
    let keyPaths = either(
      choice(Property.all.filter(\.isAnimatable).flatMap(\.spellings)),
      text(matching: #"^(params|emitterCells)\."#))
    let endless = choice(["infinite"])
    return [
      pace,
      key("keyPath", is: keyPaths, "What is animated."),
      key("from", "fromValue", is: anything, "The first value; the model's by default."),
      key("to", "toValue", is: anything, "The last value; the model's by default."),
      key("by", "byValue", is: anything, "The difference between them."),
      key("values", is: list(of: anything), "The keyframes."),
      key("path", is: named("path"), "The way that a point takes."),
      key("keyTimes", is: list(of: number), "When each keyframe is reached, from 0 to 1."),
      key(
        "timings", "timingFunctions", is: list(of: named("timing")),
        "One between each pair of keyframes."),
      key("calculationMode", is: choice(of: CalculationMode.self), "How keyframes are joined."),
      key("rotationMode", is: choice(of: RotationMode.self), "Turns the layer along the path."),
      key(
        "animations", is: list(of: named("animation")),
        "Makes this a group, on whose clock they run."),
      key("additive", "isAdditive", is: flag, "Adds to the value instead of replacing it."),
      key("cumulative", "isCumulative", is: flag, "Each repeat starts where the last one ended."),
      key("beginTime", is: time, "When it starts."),
      key("speed", is: number, "How fast its clock runs."),
      key("timeOffset", is: time, "Added to its clock."),
      key("autoreverses", is: flag, "Plays backwards after each pass."),
      key("repeatCount", is: either(number, endless), "How many times it plays."),
      key("repeatDuration", is: either(time, endless), "For how long it repeats."),
      key(
        "fillMode", is: choice(of: FillMode.self),
        "Whether it shows before it starts and after it ends."),
      key(
        "isRemovedOnCompletion", "removedOnCompletion", is: flag,
        "Whether the model shows again at its end."),
      key("key", is: text, "A name to replace or remove it by."),
    ].flatMap { $0 }
  }

  private static var changes: Keys {
    key("set", is: names(for: named("values")), "New model values, by layer.")
      + key(
        "add", is: names(for: either(named("animation"), list(of: named("animation")))),
        "Animations to add, by layer.")
  }

  private static var step: Keys {
    let (layers, spot) = (either(text, list(of: text)), either(text, Schema(.point)))
    let drag = [
      key("points", is: list(of: spot), "Where the finger goes."),
      key("drives", is: names(for: text), "A key path by layer, or fractionComplete by step."),
      key("release", is: choice(of: Drag.Release.self), "What happens when the finger lifts."),
      key("perPoint", is: Schema(.point), "How far the value moves for each point along x and y."),
      key(
        "range", is: list(of: named("angle"), counts: 2...2), "The lowest and the highest value."),
    ]
    return [
      pace, transition, changes,
      key("id", is: text, "A name for other steps to use."),
      key("at", is: time, "Starts it at this time."),
      key("with", is: text, "Starts it with another step."),
      key("after", is: text, "Starts it when another step is complete."),
      key("delay", is: time, "Added to its start."),
      key("state", is: names(for: text), "The state to enter, by layer."),
      key("send", is: names(for: text), "An event, by layer."),
      key("remove", is: names(for: layers), "Keys of animations, by layer."),
      key("show", "hide", is: layers, "Layers to order in or out."),
      key("animated", is: flag, "False makes every change jump."),
      key("paused", is: flag, "Waits to be scrubbed or continued."),
      key(
        "pause", "reverse", "continue", "stop", "scrub", is: text, "The id of the step to control."),
      key("to", is: number, "The fraction to scrub to."),
      key("durationFactor", is: number, "The share of the original duration that is left."),
      key("tap", is: spot, "A layer or a point to tap."),
      key(
        "drag", is: object(drag.flatMap { $0 }, requiring: ["points"]),
        "A finger that drives values."),
    ].flatMap { $0 }
  }
}
