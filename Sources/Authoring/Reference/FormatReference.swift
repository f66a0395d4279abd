import AnimRenderKit
import Diagnostics
import Expressions
import Layers
import SceneFormat

/// The whole scene format as Markdown. All its keys come from the JSON Schema and the table of properties.
package enum FormatReference {
  package static var text: String {
    let schema = SchemaDescription(json: Scene.schema)
    let definitions = (schema["$defs"]?.members ?? []).filter {
      !["expression", "layer", "values"].contains($0.key)
    }
    let sections =
      [[introduction], ["## scene", ""] + lines(for: schema.keys)]
      + layerSections(from: schema["$defs"]?["layer"]?.keys ?? [])
      + definitions.map(section) + [[expressions]]
    return sections.map { $0.joined(separator: "\n") }.joined(separator: "\n\n")
  }

  private static var introduction: String {
    """
    # The scene format of animrender \(AnimRender.version)

    A scene is a JSON object, which may have comments and trailing commas. Its names are Core Animation's.

    ```json
    {
      "size": [200, 200],
      "layers": [{
        "name": "dot", "size": [40, 40], "position": [40, 100], "cornerRadius": 20, "backgroundColor": "systemBlue",
        "animations": [{ "keyPath": "position.x", "to": 160, "duration": 0.5, "timing": "easeOut" }]
      }],
      "timeline": [{ "at": 1, "set": { "dot": { "opacity": 0.3 } }, "timing": "smooth" }]
    }
    ```

    - Lengths are in points, from the parent's top left corner, with y downwards. A rectangle is [x, y, width, height].
    - `position` is a layer's centre. A layer without a size has its parent's, and one without a position is centred.
    - A key path is a layer property or a part of one, such as `position.x` or `transform.rotation.z`. It can be a key of a
      layer, an animation's `keyPath`, or a key of `values`, the object that `set` gives to a layer.
      `params.NAME` and `emitterCells.NAME.KEY` are key paths too.
    - Any value may be an expression, or null for its default.
    - `animrender validate` reports mistakes, `animrender check` looks at the motion, and `animrender sheet` draws frames.

    Below, `a | b` is either, `[a]` is a list, `[a × 2]` is a list of two, and `{name: a}` has keys of your own choosing.
    """
  }

  private static var expressions: String {
    """
    ## expression

    `"${…}"` stands for any value, or for a part of a string.

    - Values: `1.5`, `90deg`, `300ms`, `'text'`, `[1, 2]`, `true`, `false`, `null`, `pi`.
    - Names: params; `index` and `item` in a repeat; `width`, `height` and `cornerRadius` after `self.`, `parent.` or `scene.`.
    - Operators: `a.b`, `a[i]`, `+ - * / %`, `< <= > >= == !=`, `! && ||`, `a ? b : c`.
    - Functions: \(Function.named.map { "`\($0.call)`" }.joined(separator: ", ")).
    """
  }

  private static func section(_ name: String, _ definition: SchemaDescription) -> [String] {
    let form = definition.form == "object" ? "" : " It is \(definition.form)."
    let keys = lines(for: definition.keys)
    return ["## " + name, "", definition.summary + form] + (keys.isEmpty ? [] : [""] + keys)
  }

  private static func lines(for keys: [SchemaDescription.Key], indent: String = "") -> [String] {
    keys.flatMap { key in
      // The schema lists every key path, for an editor to complete.
      let form = key.names == ["keyPath"] ? "a key path" : key.value.form
      let names = key.names.map { "`\($0)`" }.joined(separator: ", ")
      return [
        "\(indent)- \(names): \(form)\(key.isRequired ? ", required" : ""). \(key.value.summary)"
      ]
        + lines(for: key.value.keys, indent: indent + "  ")
    }
  }

  /// The keys of all layers, and then those of each type.
  private static func layerSections(from keys: [SchemaDescription.Key]) -> [[String]] {
    let structure = keys.filter { Property.named($0.names[0]) == nil }
    let common = Property.table.filter { $0.owner == nil }
    let ofTypes = LayerType.allCases.compactMap { type -> [String]? in
      let own = Property.table.filter { $0.owner == type }
      let shared = Property.table.filter {
        $0.owner != nil && $0.owner != type && $0.belongs(to: type)
      }
      let sharing =
        shared.isEmpty
        ? []
        : [
          "- " + shared.map { "`\($0.name)`" }.joined(separator: ", ") + ": as for the types above."
        ]
      let showsFile = [.lottie, .svg, .video, .scene].contains(type)
      let lines =
        (showsFile ? ["- `contents`: string, required. The file."] : []) + own.map(line) + sharing
      return lines.isEmpty ? nil : [#"### "type": "\#(type)""#, ""] + lines
    }
    return [["## layer", ""] + lines(for: structure) + common.map(line)] + ofTypes
  }

  private static func line(for property: Property) -> String {
    let names = property.names.map { "`\($0)`" }.joined(separator: ", ")
    let form = SchemaDescription(json: property.schema.json).form
    let parts = Property.all.filter { $0.root == property.name && $0 !== property }.map {
      $0.name.dropFirst(property.name.count)
    }
    return "- \(names): \(form); default \(property.defaultText). \(property.help)"
      + (parts.isEmpty ? "" : " Parts: \(parts.joined(separator: " "))")
      + (property.isAnimatable ? "" : " It cannot be animated.")
  }
}

extension Property {
  /// Its default, as Markdown. Where that depends on other things, it is put into words.
  package var defaultText: String {
    switch name {
    case "frame", "size", "bounds", "locale": "the parent's"
    case "position": "centred"
    case "font": "`system`"
    case "foregroundColor": "`label`"
    case "maskedCorners", "visibleCharacters": "all"
    case "maxWidth", "maxHeight": "none"
    default: kind == .transform ? "none" : "`\(read(.blank).json.text)`"
    }
  }
}

extension Function {
  /// With names for its arguments.
  fileprivate var call: String {
    let arguments =
      switch self {
      case .min, .max: "a, b, …"
      case .clamp: "n, low, high"
      case .mix: "a, b, share"
      case .round: "n, decimals?"
      case .count, .sum: "list"
      case .prefix: "text, n"
      case .format: "n, '#,##0.0'"
      case .lighten, .darken, .alpha: "color, n"
      default: "n"
      }
    return "\(rawValue)(\(arguments))"
  }
}
