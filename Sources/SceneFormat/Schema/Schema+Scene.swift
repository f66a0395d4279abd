import Diagnostics
import Layers

extension Scene {
  /// JSON Schema 2020-12 for scenes, and for the files that they include.
  package static var schema: JSONOutput {
    let definitions = Schema.valueDefinitions + Schema.layerDefinitions + Schema.motionDefinitions
    // A file with layers is a scene, which needs a size.
    let body = Schema.object(Schema.root).with([
      "dependentRequired": .object(["layers": .array([.string("size")])]),
      "$defs": .members(definitions.map { ($0.names[0], $0.schema.json) }),
    ])
    let head = Schema([
      "$schema": .string("https://json-schema.org/draft/2020-12/schema"),
      "title": .string("An animrender scene"),
      "description": .string(
        "Core Animation layers, their animations, and a script of states and gestures."),
    ])
    return .members(head.members + body.members)
  }
}

extension Schema {
  fileprivate static var root: Keys {
    [
      key(
        "version", is: count.with(["maximum": .integer(Scene.formatVersion)]),
        "The format's version."),
      key("size", is: Schema(.size), "Width and height, in points."),
      key("scale", is: number, "Pixels per point."),
      key("background", is: named("color"), "Behind the layers; clear or null keeps alpha."),
      key("appearance", is: choice(of: Appearance.self), "Chooses the form of adaptive colours."),
      key("fps", is: number, "Frames a second."),
      key("duration", is: time, "Inferred from the animations by default."),
      key("start", is: time, "The time of the first frame."),
      key("hold", is: time, "How long the end is shown, when the duration is inferred."),
      key("loop", is: either(flag, count), "Whether it loops, or the total count of plays."),
      key("layers", is: list(of: named("layer")), "From back to front."),
      key(
        "params", is: names(for: anything), "Values that expressions read and callers may override."
      ),
      key("include", is: either(text, list(of: text)), "Files of styles and components."),
      key("styles", is: names(for: named("layer")), "Layer keys to fall back on, by name."),
      key("components", is: names(for: named("layer")), "Layers to use, by name."),
      key("timeline", is: list(of: named("step")), "What happens, one step after another."),
      key("showsTouches", is: flag, "Whether the finger is drawn."),
    ].flatMap { $0 }
  }

  fileprivate static var layerDefinitions: Keys {
    let own = ["params\\.", "emitterCells\\."]
    let structure = [
      key("type", is: choice(of: LayerType.self), "What the layer draws."),
      key("name", is: text, "For states, steps and inspect to find it by."),
      key("sublayers", is: list(of: named("layer")), "From back to front."),
      key("mask", is: named("layer"), "A layer whose alpha lets this one through."),
      key("animations", is: list(of: named("animation")), "Those that run from the start."),
      key("emitterCells", is: list(of: named("cell")), "The kinds of particle."),
      key(
        "emitterDepth", "emitterZPosition", "preservesDepth", is: anything,
        "Ignored: particles stay in their layer's plane."),
      key("use", is: text, "The component that it is made from."),
      key("style", is: either(text, named("layer")), "Keys to fall back on."),
      key("params", is: names(for: anything), "Values for the expressions in it."),
      key("repeat", is: either(count, list(of: anything)), "A copy for each number or item."),
      key("as", is: text, "What expressions call the repeat's item."),
      key("states", is: names(for: named("state")), "Its states, by name."),
      key("state", is: text, "The state that it starts in."),
      key(
        "actions", is: names(for: named("action")),
        "By key path, by change of state, or for onOrderIn and onOrderOut."),
    ]
    let cell = [
      EmitterCell.table.flatMap { key($0.name, is: Schema($0.kind), $0.help) },
      key("name", is: text, "For key paths to find it by."),
      key("contents", is: either(text, named("layer")), "An image or a layer."),
      key("contentsRect", is: Schema(.rect), "The part of the image that is shown."),
      key("contentsScale", is: number, "The image's pixels per point."),
      key("emitterCells", is: list(of: named("cell")), "What each particle emits in turn."),
      key(
        "emissionLatitude", "zAcceleration", is: anything,
        "Ignored: particles stay in their layer's plane."),
    ]
    return [
      key(
        "layer", is: object(structure.flatMap { $0 } + keys(of: Property.all), prefixes: own),
        "A layer."),
      key(
        "values", is: object(keys(of: Property.all.filter(\.isAnimatable)), prefixes: own),
        "Values by key path."),
      key("cell", is: object(cell.flatMap { $0 }), "A kind of particle."),
    ].flatMap { $0 }
  }

  private static func keys(of properties: [Property]) -> Keys {
    properties.map { property in
      let owner = property.owner.map { " For \($0) layers." } ?? ""
      let part = property.name == property.root ? "" : "A part of `\(property.root)`. "
      return (
        property.spellings,
        Schema(property.kind).with(["description": .string(part + property.help + owner)])
      )
    }
  }
}

extension Property {
  var spellings: [String] { [name] + (alias.map { [$0] } ?? []) }
}
