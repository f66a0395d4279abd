import Diagnostics
import Expressions
import Geometry
import Layers

/// A layer, a style or a component, as it is written.
final class LayerElement: DocumentElement, KeyedElement {
  var type: Field<LayerType>?
  var name: Field<String>?
  var sublayers: Field<[Field<LayerElement>]>?
  var mask: Field<LayerElement>?
  var loop: Field<Bool>?
  var duration: Field<Double>?
  var animations: Field<[Field<AnimationElement>]>?
  var emitterCells: Field<[Field<CellElement>]>?
  var emitterDepth: Field<Datum>?
  var emitterZPosition: Field<Datum>?
  var preservesDepth: Field<Datum>?
  var use: Field<String>?
  var style: Field<LayerOrName>?
  var params: Field<[Field<Datum>]>?
  var repeating: Field<Datum>?
  var itemName: Field<String>?
  var states: Field<[Field<StateElement>]>?
  var state: Field<String>?
  var actions: Field<[Field<ActionElement>]>?

  static let type = FieldType<LayerElement>.element("a layer", definedAs: "layer")
  static let list = FieldType.list(of: type, itemLabel: "a layer")
  static let params = FieldType.dictionary(
    #"an object such as {"tint": "red"}"#, of: FieldType(.anything))

  static let keys = KeyTable<LayerElement>(
    [
      .key("type", in: \.type, .choice, "What the layer draws."),
      .key("name", in: \.name, layerName, "For states, steps and inspect to find it by."),
      .key("sublayers", in: \.sublayers, list, "From back to front."),
      .key("mask", in: \.mask, type, "A layer whose alpha lets this one through."),
      .key("loop", in: \.loop, .flag, "Whether a video or a scene starts again at its end."),
      .key(
        "duration", in: \.duration, .positiveTime, "How long a video or a scene layer is there."),
      .key("animations", in: \.animations, AnimationElement.list, "Those that run from the start."),
      .key("emitterCells", in: \.emitterCells, CellElement.list, "The kinds of particle."),
      .key("emitterDepth", in: \.emitterDepth, .anything, ignoredDepthHelp),
      .key("emitterZPosition", in: \.emitterZPosition, .anything, ignoredDepthHelp),
      .key("preservesDepth", in: \.preservesDepth, .anything, ignoredDepthHelp),
      .key("use", in: \.use, .name, "The component that it is made from."),
      .key("style", in: \.style, LayerOrName.type, "Keys to fall back on."),
      .key("params", in: \.params, params, "Values for the expressions in it."),
      .key(
        "repeat", in: \.repeating, ValueType(.either(.count, .list(of: .anything))) { $0.datum },
        "A copy for each number or item."),
      .key("as", in: \.itemName, .name, "What expressions call the repeat's item."),
      .key(
        "states", in: \.states,
        .dictionary(#"an object such as {"off": {}, "on": {}}"#, of: StateElement.type),
        "Its states, by name."),
      .key("state", in: \.state, .name, "The state that it starts in; the first by default."),
      .key(
        "actions", in: \.actions,
        .dictionary(#"an object such as {"opacity": {"duration": 0.2}}"#, of: ActionElement.type),
        "How changes are animated: by key path, by change of state (off->on, *->*), or for onOrderIn and onOrderOut."
      ),
    ],
    keyPaths: .init(described: { Property.all }, prefixes: keyPathPrefixes) {
      let property = Property.named($0.key)
      return property != nil || $0.key.namesParamOrCell ? PropertyField($0, of: property) : nil
    })

  static var habits: [Habit] { Habit.ofLayers }

  private static var layerName: ValueType<String> {
    ValueType(.text) { value in
      guard let name = value.name() else { return nil }
      return name == "self" || name == "scene"
        ? value.fail("the name \(name.quoted) is reserved; choose another") : name
    }
  }
}

/// A layer's `style`, which is a style's name or the style itself, or a cell's `contents`, which is an
/// image's name or a layer.
enum LayerOrName {
  case name(Field<String>)
  case layer(LayerElement)

  private static let string = FieldType(.string)

  static let type = FieldType<LayerOrName>(
    "a string", schema: .either(.text, .named("layer"))
  ) { source in
    LayerElement.decode(source).map(LayerOrName.layer) ?? .name(Field(source, as: string))
  } encode: {
    switch $0 {
    case .name(let name): name.output
    case .layer(let layer): layer.output
    }
  }
}

/// One kind of particle, as it is written. Its `properties` are those of `EmitterCell.table`.
final class CellElement: DocumentElement, KeyedElement {
  var name: Field<String>?
  var contents: Field<LayerOrName>?
  var contentsRect: Field<Rect>?
  var contentsScale: Field<Double>?
  var emitterCells: Field<[Field<CellElement>]>?
  var emissionLatitude: Field<Datum>?
  var zAcceleration: Field<Datum>?

  static let list = FieldType<[Field<CellElement>]>.list(
    "a list of cells", of: .element(definedAs: "cell"), itemLabel: "a cell")

  static let keys = KeyTable<CellElement>(
    [
      .key("name", in: \.name, .name, "For key paths to find it by."),
      .key("contents", in: \.contents, LayerOrName.type, "An image or a layer."),
      .key("contentsRect", in: \.contentsRect, .rect, "The part of the image that is shown."),
      .key("contentsScale", in: \.contentsScale, .number, "The image's pixels per point."),
      .key("emitterCells", in: \.emitterCells, list, "What each particle emits in turn."),
      .key("emissionLatitude", in: \.emissionLatitude, .anything, ignoredDepthHelp),
      .key("zAcceleration", in: \.zAcceleration, .anything, ignoredDepthHelp),
    ],
    keyPaths: .init(described: { EmitterCell.table }) { value in
      EmitterCell.table.first { $0.name == value.key }.map { PropertyField(value, kind: $0.kind) }
    })

  static var habits: [Habit] { Habit.ofCells }
}

/// New values for one layer's key paths, as `set` gives them.
final class SettingsElement: DocumentElement, KeyedElement {
  static let keys = KeyTable<SettingsElement>(
    [],
    keyPaths: .init(
      described: { Property.all.filter(\.isAnimatable) },
      prefixes: keyPathPrefixes
    ) { KeyNames.isRemark($0.key) ? nil : PropertyField($0, of: Property.named($0.key)) })

  static var habits: [Habit] { Habit.ofKeyPaths }

  func fits(_ type: LayerType) -> Bool {
    properties.allSatisfy { $0.property?.belongs(to: type) ?? $0.source.key.namesParamOrCell }
  }
}

private let ignoredDepthHelp = "Ignored: particles stay in their layer's plane."
private let keyPathPrefixes = ["params\\.", "emitterCells\\."]

extension String {
  /// Whether it is a key path that only some one layer can have.
  var namesParamOrCell: Bool { hasPrefix("params.") || hasPrefix("emitterCells.") }
}

extension Property: KeyDeclaration {
  package var names: [String] { [name] + (alias.map { [$0] } ?? []) }
  package var schema: Schema { Schema(settingKind) }

  package var summary: String {
    let part = name == root ? "" : "A part of `\(root)`. "
    return part + help + (owner.map { " For \($0) layers." } ?? "")
  }
}

extension EmitterCell.CellProperty: KeyDeclaration {
  package var names: [String] { [name] }
  package var schema: Schema { Schema(kind) }
  package var summary: String { help }
}
