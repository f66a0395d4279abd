import Diagnostics
import Drawing
import Expressions
import Geometry
import Layers
import PortableMath
import Timing

/// A scene file as typed data, with the place of every value. It holds what the file says: styles,
/// components, repeats and expressions are still as they were written. `SceneBuilder` turns it into layers,
/// and `output` back into JSON.
final class SceneDocument: DefinitionsElement, KeyedElement {
  var base: Field<String>?
  var size: Field<Point>?
  var scale: Field<Double>?
  var background: PropertyField?
  var appearance: Field<Appearance>?
  var locale: PropertyField?
  var fps: Field<Double>?
  var duration: Field<Double>?
  var start: Field<Double>?
  var hold: Field<Double>?
  var loop: Field<Plays>?
  var layers: Field<[Field<LayerElement>]>?
  var params: Field<[Field<Datum>]>?
  var timeline: Field<[Field<StepElement>]>?
  var showsTouches: Field<Bool>?
  var audio: Field<[Field<AudioElement>]>?

  static let keys = KeyTable<SceneDocument>(
    sharedKeys() + [
      .key("base", in: \.base, .string, "The folder that the scene's file names start from."),
      .key("size", in: \.size, .size, "Width and height, in points."),
      .key("scale", in: \.scale, .positiveNumber, "Pixels per point."),
      ElementKey(
        ["background"], \.background, schema: { .named("color") },
        summary: "Behind the layers; clear or null keeps alpha."
      ) { value, _ in PropertyField(value, kind: .color) },
      .key("appearance", in: \.appearance, .choice, "Chooses the form of adaptive colours."),
      ElementKey(
        ["locale"], \.locale, schema: { Schema(.locale) },
        summary: "The language of all its layers, such as de or pt-BR."
      ) { value, _ in PropertyField(value, kind: .locale) },
      .key("fps", in: \.fps, frameRate, "Frames a second; 60 by default."),
      .key("duration", in: \.duration, .positiveTime, "Inferred from the animations by default."),
      .key("start", in: \.start, .time, "The time of the first frame."),
      .key(
        "hold", in: \.hold, .nonNegativeTime,
        "How long the end is shown, when the duration is inferred; 1 s by default."),
      .key(
        "loop", in: \.loop, plays,
        "Whether it loops, as it does by default, or the total count of plays."),
      .key("layers", in: \.layers, LayerElement.list, "From back to front."),
      .key(
        "params", in: \.params, LayerElement.params,
        "Values that expressions read and callers may override."),
      .key(
        "timeline", in: \.timeline,
        .list("a list of steps", of: StepElement.type, itemLabel: "a step"),
        "What happens, one step after another."),
      .key("audio", in: \.audio, AudioElement.list, "Sounds, for MP4, MOV and WebM."),
      .key("showsTouches", in: \.showsTouches, .flag, "Whether the finger is drawn."),
    ])

  static var habits: [Habit] { Habit.ofScenes }

  private static var frameRate: ValueType<Double> {
    let range = Playback.fpsRange
    return .number.limited(to: "from \(range.lowerBound) to \(range.upperBound.shortDescription)") {
      range.contains($0)
    }
  }

  private static var plays: ValueType<Plays> {
    ValueType(.either(.flag, .count)) { value in
      switch value.datum {
      case .bool(let loops): loops ? .forever : .count(1)
      case .number(let count)
      where count == count.rounded() && (1...Double(Plays.largestCount)).contains(count):
        .count(Int(count))
      default: value.expected("true, false or a count of plays from 1 to \(Plays.largestCount)")
      }
    }
  }
}

/// A file that a scene includes.
final class IncludedDocument: DefinitionsElement, KeyedElement {
  static let keys = KeyTable<IncludedDocument>(sharedKeys())
}

/// What a scene and an included file have in common.
class DefinitionsElement: DocumentElement {
  var version: Field<Double>?
  var include: Field<[Field<String>]>?
  var styles: Field<[Field<LayerElement>]>?
  var components: Field<[Field<LayerElement>]>?

  fileprivate static func sharedKeys<Owner: DefinitionsElement>() -> [ElementKey<Owner>] {
    let version = ValueType(.count.with(["maximum": .integer(Scene.formatVersion)])) {
      $0.check($0.number(), is: "a whole number from 1") { $0 >= 1 && $0 == $0.rounded() }
    }
    let definition = FieldType<LayerElement>.element("an object of layer keys", definedAs: "layer")
    return [
      .key("version", in: \.version, version, "The format's version."),
      .key(
        "include", in: \.include, .list(of: FieldType(.string), allowsOne: true),
        "Files of styles and components."),
      .key(
        "styles", in: \.styles, .dictionary("an object of named styles", of: definition),
        "Layer keys to fall back on, by name."),
      .key(
        "components", in: \.components,
        .dictionary("an object of named components", of: definition),
        "Layers to use, by name."),
    ]
  }
}

extension Scene {
  /// The version of the format that this program reads.
  package static var formatVersion: Int { 1 }

  /// JSON Schema 2020-12 for scenes, and for the files that they include.
  package static var schema: JSONOutput {
    let elements: [(name: String, schema: Schema, help: String)] = [
      ("timing", Easing.schema, "A name, a CSS easing function, a cubic Bézier or a spring."),
      ("layer", LayerElement.keys.schema, "A layer."),
      ("values", SettingsElement.keys.schema, "Values by key path."),
      ("cell", CellElement.keys.schema, "A kind of particle."),
      ("animation", AnimationElement.keys.schema, "A basic, keyframe or group animation."),
      ("action", ActionElement.schema, "How a change is animated; null makes it jump."),
      ("state", StateElement.keys.schema, "What changes in a state, and the ways out of it."),
      ("step", StepElement.keys.schema, "A transaction, a command to an animator, or a gesture."),
    ]
    let definitions = Schema.valueDefinitions + elements.map { ($0, $1.described(as: $2)) }
    let head = Schema([
      "$schema": .string("https://json-schema.org/draft/2020-12/schema"),
      "title": .string("An animrender scene"),
      "description": .string(
        "Core Animation layers, their animations, and a script of states and gestures."),
    ])
    let body = SceneDocument.keys.schema.with([
      // A file with layers is a scene, which needs a size.
      "dependentRequired": .object(["layers": .array([.string("size")])]),
      "$defs": .members(definitions.map { ($0.name, $0.schema.json) }),
    ])
    return .members(head.members + body.members)
  }
}
