import Diagnostics
import Layers
import Timing

/// A scene as `inspect` and the preview describe it.
extension Scene {
  package var movieFacts: [(key: String, names: [String])] {
    let movies = allLayers.compactMap(\.layer.embedded)
    return [
      ("slots", Set(movies.flatMap(\.slots)).sorted()), ("markers", movies.flatMap(\.markers)),
    ]
  }

  package var json: JSONOutput {
    func text(_ string: String?) -> JSONOutput { string.map(JSONOutput.string) ?? .null }
    func tree(_ layer: Layer) -> JSONOutput {
      .object([
        "name": text(layer.name), "type": .string(layer.type.rawValue),
        "mask": layer.mask.map(tree) ?? .null, "sublayers": .array(layer.sublayers.map(tree)),
      ])
    }
    let entries = timeline.map {
      JSONOutput.object([
        "layer": .string($0.layer), "keyPath": text($0.keyPath), "key": text($0.key),
        "depth": .integer($0.depth),
        "begin": .number($0.begin), "end": .number($0.end), "cause": text($0.cause),
        "action": text($0.action),
      ])
    }
    let facts = movieFacts
    return .object([
      "size": .numbers([size.x, size.y]), "width": .integer(viewport.width),
      "height": .integer(viewport.height),
      "fps": .number(playback.fps), "start": .number(playback.start),
      "duration": .number(playback.duration),
      "frames": .integer(playback.frameCount),
      "plays": playback.plays.count.map(JSONOutput.integer) ?? .string("forever"),
      "layers": .array(root.sublayers.map(tree)), "timeline": .array(entries),
      "slots": .array(facts[0].names.map(text)),
      "markers": .array(facts[1].names.map(text)),
    ])
  }
}
