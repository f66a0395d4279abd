import Diagnostics
import Expressions
import Layers
import Timing

/// How a change to a key is animated, as it is written. An action that is `null` makes the value jump.
enum ActionElement {
  /// The change itself is animated, or is shown with a transition.
  case timing(ActionTimingElement)
  /// The value jumps, and these play.
  case animations([Field<AnimationElement>])

  static let type = FieldType<ActionElement>(
    #"null, or an object such as {"duration": 0.2}"#, schema: .named("action")
  ) { source in
    let keysOfAnimations = [
      "from", "fromValue", "to", "toValue", "by", "byValue", "values", "path", "animations",
    ]
    guard
      source.json.elements != nil || keysOfAnimations.contains(where: { source.json[$0] != nil })
    else { return ActionTimingElement.decode(source).map(ActionElement.timing) }
    return Field(source, as: AnimationElement.oneOrList).constant.map(ActionElement.animations)
  } encode: {
    switch $0 {
    case .timing(let timing): timing.output
    case .animations(let animations): .array(animations.map(\.output))
    }
  }

  static var schema: Schema {
    .either(ActionTimingElement.keys.schema, AnimationElement.oneOrList.schema)
  }
}

extension AnimationElement {
  static let oneOrList = FieldType.list(of: type, itemLabel: "an animation", allowsOne: true)
}

/// An action that gives only a timing.
final class ActionTimingElement: TimedElement, KeyedElement {
  var delay: Field<Double>?

  static let keys = KeyTable<ActionTimingElement>(
    timingKeys() + [.key("beginTime", "delay", in: \.delay, .nonNegativeTime, "Before it starts.")])

  static var habits: [Habit] { Habit.ofActions }
}

/// The keys that an action and a step have in common.
class TimedElement: DocumentElement {
  var duration: Field<Double>?
  var timing: Field<Easing>?
  var transition: Field<Transition.Style>?
  var subtype: Field<Transition.Side>?
  var fades: Field<Bool>?

  static func timingKeys<Owner: TimedElement>() -> [ElementKey<Owner>] {
    [
      .key(
        "duration", in: \.duration, .nonNegativeTime,
        "How long the change takes; 0.25 s by default."),
      .key("timing", "timingFunction", in: \.timing, .easing, "The curve or the spring."),
      .key("transition", in: \.transition, .choice, "Replaces the old picture with the new."),
      .key("subtype", in: \.subtype, .choice, "Where the new picture comes from."),
      .key("fades", in: \.fades, .flag, "Whether a picture that slides also fades."),
    ]
  }
}

/// One of a layer's states, as it is written.
final class StateElement: DocumentElement, KeyedElement {
  /// By the name of the layer that each is for.
  typealias Settings = [Field<SettingsElement>]
  typealias Additions = [Field<[Field<AnimationElement>]>]

  var set: Field<Settings>?
  var add: Field<Additions>?
  var on: Field<[Field<String>]>?

  static let type = FieldType<StateElement>.element(
    #"an object with "set", "add" or "on""#, definedAs: "state")

  static let settings = FieldType<Settings>.dictionary(
    #"an object such as {"dot": {"opacity": 0}}"#,
    of: .element(#"an object such as {"opacity": 0}"#, definedAs: "values"))

  static let additions = FieldType<Additions>.dictionary(
    #"an object such as {"dot": [{"keyPath": "opacity", "to": 0}]}"#, of: AnimationElement.oneOrList
  )

  static let keys = KeyTable<StateElement>([
    .key("set", in: \.set, settings, "New model values, by layer."),
    .key("add", in: \.add, additions, "Animations to add, by layer."),
    .key(
      "on", in: \.on, .dictionary(#"an object such as {"tap": "on"}"#, of: FieldType(.name)),
      "The state that each event leads to: tap, touchDown, touchUp, done, or one that a step sends."
    ),
  ])
}
