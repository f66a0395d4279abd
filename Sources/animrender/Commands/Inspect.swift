import AnimRenderKit
import Drawing
import JSONSource
import Layers
import PortableMath
import Timing

extension Option {
  fileprivate static let layer = Option(
    name: "layer", value: "NAME", help: "a layer's name, or a path such as card/dot")
  fileprivate static let key = Option(
    name: "key", value: "KEYPATH", help: "print its on-screen values as a JSON array")
  fileprivate static let times = Option(
    name: "time", value: "T,...", help: "the times to read them at; 0 by default")
}

extension Command {
  static var inspect: Command {
    Command(
      name: "inspect", synopsis: "SCENE [OPTIONS]",
      summary: "describe a scene, or print on-screen values",
      options: [.layer, .key, .times] + Option.shared,
      examples: [
        "inspect scene.json", "inspect scene.json --layer dot --key position.x --time 0,0.25,0.5",
      ], run: runInspect)
  }
}

private func runInspect(_ arguments: Arguments) throws(UsageError) -> ExitStatus {
  let (layer, key) = (arguments.all(.layer).first, arguments.all(.key).first)
  let times = try arguments.value(of: .times, "times such as 0,0.25,500ms") { text -> [Double]? in
    let pieces = text.split(separator: ",", omittingEmptySubsequences: false)
    let times = pieces.compactMap { Arguments.time($0.filter { $0 != " " }) }
    return times.count == pieces.count ? times : nil
  }
  if layer == nil || key == nil, layer != nil || key != nil || times != nil {
    throw UsageError("reading values needs both --layer and --key")
  }
  let input = try SceneFile(
    path: arguments.onlyScene(), overrides: arguments.sceneOverrides(),
    isStrict: arguments.has(.strict))
  input.diagnostics.forEach(Console.report)
  guard let scene = input.scene else { return .failure }
  guard let layer, let key else {
    return Console.result(arguments.has(.json) ? scene.json.text : scene.overview)
  }
  do {
    return Console.result(
      JSONOutput.array(try scene.values(ofLayer: layer, keyPath: key, at: times ?? [0]).map(\.json))
        .text)
  } catch {
    Console.report(Diagnostic(severity: .error, file: input.name, message: error.message))
    return .failure
  }
}

extension Scene {
  private var movieFacts: [(key: String, names: [String])] {
    let movies = allLayers.compactMap(\.layer.movie)
    return [
      ("slots", Set(movies.flatMap(\.slots)).sorted()), ("markers", movies.flatMap(\.markers)),
    ]
  }

  fileprivate var overview: String {
    func seconds(_ time: Double) -> String {
      time.isFinite ? time.description(decimals: 4) + " s" : "never"
    }
    let facts =
      [
        [
          "size",
          "\(size.x.shortDescription)x\(size.y.shortDescription) points, \(viewport.width)x\(viewport.height) pixels",
        ],
        ["duration", "\(seconds(playback.duration)), starting at \(seconds(playback.start))"],
        ["frames", "\(playback.frameCount) at \(playback.fps.shortDescription) fps"],
        ["plays", playback.plays.count.map(String.init) ?? "forever"],
      ] + movieFacts.filter { !$1.isEmpty }.map { [$0, $1.map(\.quoted).joined(separator: ", ")] }
    let tree = allLayers.map {
      [
        String(repeating: "  ", count: $0.ancestors.count - 1) + ($0.layer.name?.printable ?? "-"),
        $0.layer.type.rawValue + ($0.ancestors.last?.mask === $0.layer ? " (mask)" : ""),
      ]
    }
    let rows = timeline.map { entry in
      let subject = (entry.keyPath ?? "group") + (entry.key.map { " (\($0.printable))" } ?? "")
      return [
        seconds(entry.begin), seconds(entry.end), entry.layer.printable,
        String(repeating: "  ", count: entry.depth) + subject,
        entry.cause?.printable ?? "", entry.action?.printable ?? "",
      ]
    }
    let sections = [
      ("Scene", facts), ("Layers", tree),
      (
        "Timeline",
        rows.isEmpty
          ? []
          : [
            ["begins", "ends", "layer", "animates"]
              + (history.isEmpty ? ["", ""] : ["cause", "action"])
          ] + rows
      ),
    ]
    return sections.filter { !$1.isEmpty }.flatMap { [$0] + Console.columns($1) }.joined(
      separator: "\n")
  }

  fileprivate var json: JSONOutput {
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
    return .object([
      "size": .numbers([size.x, size.y]), "width": .integer(viewport.width),
      "height": .integer(viewport.height),
      "fps": .number(playback.fps), "start": .number(playback.start),
      "duration": .number(playback.duration),
      "frames": .integer(playback.frameCount),
      "plays": playback.plays.count.map(JSONOutput.integer) ?? .string("forever"),
      "layers": .array(root.sublayers.map(tree)), "timeline": .array(entries),
      "slots": .array(movieFacts[0].names.map(text)),
      "markers": .array(movieFacts[1].names.map(text)),
    ])
  }
}

extension Plays {
  fileprivate var count: Int? {
    if case .count(let count) = self { count } else { nil }
  }
}
