import Diagnostics
import Geometry
import Layers
import Text
import Timing

/// A basic, keyframe or group animation, as it is written.
final class AnimationElement: DocumentElement, KeyedElement {
  var keyPath: Field<String>?
  var from: PropertyField?
  var to: PropertyField?
  var by: PropertyField?
  var values: Field<[PropertyField]>?
  var path: Field<Path>?
  var keyTimes: Field<[Double]>?
  var timings: Field<[Field<Easing>]>?
  var calculationMode: Field<CalculationMode>?
  var rotationMode: Field<RotationMode>?
  var animations: Field<[Field<AnimationElement>]>?
  var additive: Field<Bool>?
  var cumulative: Field<Bool>?
  var duration: Field<Double>?
  var timing: Field<Easing>?
  var beginTime: Field<Double>?
  var speed: Field<Double>?
  var timeOffset: Field<Double>?
  var autoreverses: Field<Bool>?
  var repeatCount: Field<Double>?
  var repeatDuration: Field<Double>?
  var fillMode: Field<FillMode>?
  var isRemovedOnCompletion: Field<Bool>?
  var key: Field<String>?
  var per: Field<TextPieceKind>?
  var stagger: Field<Double>?

  static let type = FieldType<AnimationElement>.element(definedAs: "animation")
  static let list = FieldType.list(of: type, itemLabel: "an animation")

  static let keys = KeyTable<AnimationElement>([
    .key(
      "duration", in: \.duration, .nonNegativeTime,
      "How long one pass takes; by default 0.25 s, or a spring's settling time."),
    .key(
      "timing", "timingFunction", in: \.timing, .easing,
      "The curve or the spring; linear by default."),
    .key("keyPath", in: \.keyPath, animatedKeyPath, "What is animated."),
    valueKey("from", "fromValue", in: \.from, "The first value; the model's by default."),
    valueKey("to", "toValue", in: \.to, "The last value; the model's by default."),
    valueKey("by", "byValue", in: \.by, "The difference between them."),
    ElementKey(["values"], \.values, schema: { .list(of: .anything) }, summary: "The keyframes.") {
      Field($0, as: keyframes(of: $1.writtenKind))
    },
    .key("path", in: \.path, .path, "The way that a point takes."),
    .key(
      "keyTimes", in: \.keyTimes, .list(of: .number), "When each keyframe is reached, from 0 to 1."),
    .key(
      "timings", "timingFunctions", in: \.timings, .list(of: FieldType(.easing)),
      "One between each pair of keyframes."),
    .key("calculationMode", in: \.calculationMode, .choice, "How keyframes are joined."),
    .key("rotationMode", in: \.rotationMode, .choice, "Turns the layer along the path."),
    .key("animations", in: \.animations, list, "Makes this a group, on whose clock they run."),
    .key(
      "additive", "isAdditive", in: \.additive, .flag, "Adds to the value instead of replacing it."),
    .key(
      "cumulative", "isCumulative", in: \.cumulative, .flag,
      "Each repeat starts where the last one ended."),
    .key("beginTime", in: \.beginTime, .time, "When it starts."),
    .key("speed", in: \.speed, .number, "How fast its clock runs."),
    .key("timeOffset", in: \.timeOffset, .time, "Added to its clock."),
    .key("autoreverses", in: \.autoreverses, .flag, "Plays backwards after each pass."),
    .key("repeatCount", in: \.repeatCount, orInfinite(count), "How many times it plays."),
    .key(
      "repeatDuration", in: \.repeatDuration, orInfinite(.nonNegativeTime),
      "For how long it repeats."),
    .key(
      "fillMode", in: \.fillMode, .choice,
      "Whether it shows before it starts and after it ends. By default the last value stays."),
    .key(
      "isRemovedOnCompletion", "removedOnCompletion", in: \.isRemovedOnCompletion, .flag,
      "Whether the model shows again at its end."),
    .key("key", in: \.key, .name, "A name to replace or remove it by."),
    .key("per", in: \.per, .choice, "Plays it on each piece of a text."),
    .key("stagger", in: \.stagger, .time, "The delay from each piece to the next."),
  ])

  static var habits: [Habit] { Habit.ofAnimations }

  func fits(_ type: LayerType) -> Bool {
    guard let name = keyPath?.constant, !name.namesParamOrCell else { return true }
    return Property.named(name)?.belongs(to: type) == true
      && values?.constant?.contains(where: \.isMistake) != true
  }

  /// The type of its values, if its key path is written out and is not a param's or a cell's.
  private var writtenKind: ValueKind? {
    source.json["keyPath"]?.string.flatMap(Property.named)?.kind
  }

  @inline(__always)
  private static func valueKey(
    _ names: String..., in storage: ElementKey<AnimationElement>.Storage<PropertyField>,
    _ summary: String
  ) -> ElementKey<AnimationElement> {
    ElementKey(
      names, storage, schema: { .anything }, summary: summary,
      decode: { PropertyField($0, kind: $1.writtenKind) })
  }

  private static func keyframes(of kind: ValueKind?) -> FieldType<[PropertyField]> {
    FieldType("a list", schema: .anything) { list in
      list.json.elements?.map {
        PropertyField(SourceValue($0, label: list.label.item, in: list.origin), kind: kind)
      }
    } encode: {
      .array($0.map(\.output))
    }
  }

  private static var animatedKeyPath: ValueType<String> {
    ValueType(
      .either(
        .choice(Property.all.filter(\.isAnimatable).flatMap(\.names)),
        .text(matching: #"^(params|emitterCells)\."#))
    ) { $0.name() }
  }

  private static var count: ValueType<Double> {
    ValueType(.number) {
      $0.datum.number == nil
        ? $0.expected(#"a number or "infinite""#) : ValueType.nonNegativeNumber.decode($0)
    }
  }

  /// Swift code often says "for ever" with a huge number, so that counts as infinite too.
  private static func orInfinite(_ type: ValueType<Double>) -> ValueType<Double> {
    ValueType(.either(type.schema(), .choice(["infinite"]))) { value in
      value.datum.string?.folded == "infinite"
        ? .infinity : type.decode(value).map { $0 >= 1e18 ? .infinity : $0 }
    }
  }
}
