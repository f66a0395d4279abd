import Expressions
import Geometry
import JSONSource
import Layers
import Timeline

/// One step of the timeline, as it is written. Which keys go together is checked when it is built.
final class StepElement: TimedElement, KeyedElement {
  var id: Field<String>?
  var at: Field<Double>?
  var with: Field<String>?
  var after: Field<String>?
  var delay: Field<Double>?

  // A transaction.
  var set: Field<StateElement.Settings>?
  var add: Field<StateElement.Additions>?
  var state: Field<[Field<String>]>?
  var send: Field<[Field<String>]>?
  var remove: Field<[Field<[WrittenName]>]>?
  var show: Field<[WrittenName]>?
  var hide: Field<[WrittenName]>?
  var animated: Field<Bool>?
  var paused: Field<Bool>?

  // A command to an earlier step.
  var pause: Field<String>?
  var reverse: Field<String>?
  var resume: Field<String>?
  var stop: Field<String>?
  var scrub: Field<String>?
  var to: Field<Double>?
  var durationFactor: Field<Double>?

  // A gesture.
  var tap: Field<TouchTarget>?
  var drag: Field<DragElement>?

  static let type = FieldType<StepElement>.element(
    #"an object such as {"tap": "button"}"#, definedAs: "step")

  static let keys = KeyTable<StepElement>(
    timingKeys() + [
      .key("id", in: \.id, .name, "A name for other steps to use."),
      .key(
        "at", in: \.at, .nonNegativeTime,
        "Starts it at this time. By default it starts when the step before completes."),
      .key("with", in: \.with, .name, "Starts it with another step."),
      .key("after", in: \.after, .name, "Starts it when another step is complete."),
      .key("delay", in: \.delay, .nonNegativeTime, "Added to its start."),
      .key("set", in: \.set, StateElement.settings, "New model values, by layer."),
      .key("add", in: \.add, StateElement.additions, "Animations to add, by layer."),
      .key(
        "state", in: \.state, byLayer(#"{"wifi": "on"}"#, .name), "The state to enter, by layer."),
      .key("send", in: \.send, byLayer(#"{"loader": "finish"}"#, .name), "An event, by layer."),
      .key(
        "remove", in: \.remove, byLayer(#"{"dot": "spin"}"#, .names(of: "a string")),
        "Keys of animations, by layer."),
      .key("show", in: \.show, .layerNames, "Layers to show. By default they fade in."),
      .key("hide", in: \.hide, .layerNames, "Layers to hide. By default they fade out."),
      .key("animated", in: \.animated, .flag, "False makes every change jump."),
      .key("paused", in: \.paused, .flag, "Waits to be scrubbed or continued."),
      .key("pause", in: \.pause, .name, "The id of the step to pause."),
      .key("reverse", in: \.reverse, .name, "The id of the step to turn around."),
      .key("continue", in: \.resume, .name, "The id of the step to set going again."),
      .key("stop", in: \.stop, .name, "The id of the step to end where it is."),
      .key("scrub", in: \.scrub, .name, "The id of the step to move by hand."),
      .key(
        "to", in: \.to, .number.limited(to: "from 0 to 1") { (0...1).contains($0) },
        "The fraction to scrub to."),
      .key(
        "durationFactor", in: \.durationFactor, .nonNegativeNumber,
        "The share of the original duration that is left."),
      .key("tap", in: \.tap, .touchTarget, "A layer or a point to tap."),
      .key(
        "drag", in: \.drag, .element(#"an object with "points" and "drives""#),
        "A finger that drives values."),
    ])

  static var habits: [Habit] { Habit.ofSteps }

  fileprivate static func byLayer<Content>(_ example: String, _ type: ValueType<Content>)
    -> FieldType<[Field<Content>]>
  {
    .dictionary("an object such as \(example)", of: FieldType(type))
  }
}

/// A step's `drag`, as it is written.
final class DragElement: DocumentElement, KeyedElement {
  var points: Field<[Field<TouchTarget>]>?
  var drives: Field<[Field<String>]>?
  var release: Field<Drag.Release>?
  var perPoint: Field<Point>?
  var range: Field<ClosedRange<Double>>?

  static let keys = KeyTable<DragElement>([
    .key(
      "points", in: \.points, .list("a list of two or more points", of: FieldType(.touchTarget)),
      "Where the finger goes.", requiredLike: "[[300, 80], [120, 80]]"),
    .key(
      "drives", in: \.drives, StepElement.byLayer(#"{"list": "bounds.origin.x"}"#, .name),
      "A key path by layer, or fractionComplete by step."),
    .key("release", in: \.release, .choice, "What happens when the finger lifts."),
    .key(
      "perPoint", in: \.perPoint, .point, "How far the value moves for each point along x and y."),
    .key(
      "range", in: \.range, valueRange,
      "The lowest and the highest value, as plain numbers or as angles."),
  ])

  private static var valueRange: ValueType<ClosedRange<Double>> {
    ValueType(.list(of: .named("angle"), counts: 2...2)) { value in
      guard value.datum.list?.count == 2 else { return value.expected("[lowest, highest]") }
      return value.list { $0.numberOrAngle() }.map { min($0[0], $0[1])...max($0[0], $0[1]) }
    }
  }
}

/// Where a finger goes: to a point, or to the middle of each layer that a name means.
enum TouchTarget {
  case point(Point)
  case layers(WrittenName)
}

/// A name that is yet to be looked up.
struct WrittenName {
  let text: String
  /// Where to report that nothing has it.
  let place: JSON
}

extension ValueType<TouchTarget> {
  fileprivate static var touchTarget: Self {
    Self(.either(.text, Schema(.point))) { value in
      if value.datum.string != nil {
        return value.name().map { .layers(WrittenName(text: $0, place: value.json)) }
      }
      return value.numbers("a layer's name or [x, y]", counts: 2...2).map {
        .point(Point($0[0], $0[1]))
      }
    }
  }
}

extension ValueType<[WrittenName]> {
  static var layerNames: Self { names(of: "a layer's name") }

  /// One name or a list of them. Expressions may give lists inside the list.
  fileprivate static func names(of wanted: String) -> Self {
    @Sendable func decode(_ value: ValueDecoder) -> [WrittenName]? {
      if value.datum.list != nil { return value.list(of: decode).map { Array($0.joined()) } }
      guard value.datum.string != nil || value.datum.number != nil else {
        return value.expected(wanted)
      }
      return value.name().map { [WrittenName(text: $0, place: value.json)] }
    }
    return Self(.either(.text, .list(of: .text)), decode: decode)
  }
}
