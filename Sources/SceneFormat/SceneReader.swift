import Assets
import Diagnostics
import Drawing
import Errors
import Geometry
import JSONSource
import Layers
import PortableMath
import Posix
import Timing

/// Values that take the place of a scene's own.
package struct SceneOverrides: Sendable {
  package var fps: Double?
  package var duration: Double?
  package var sizing: Viewport.Sizing?
  /// A colour's text, which is read in the scene's appearance.
  package var background: String?
  package var appearance: Appearance?
  package var plays: Plays?
  /// The time of the still that is wanted, if one is.
  package var moment: Double?
  /// The part of a Lottie file to play.
  package var marker: String?
  /// Where the params file, and files that `params` name, are found.
  package var folder = FilePath(".")
  /// Whether `params` may name a file outside the project. Those of the caller may, but not those that a
  /// page gives.
  package var paramsNameAnyFile = true
  /// Holds all the files that the scene may name. Without it, that is the scene's project.
  package var root: Root?
  /// Reading gives up when it has passed, and returns no scene.
  package var deadline = Deadline.never
  /// A JSON file of values for the scene's params.
  package var paramsFile: String?
  /// Values that win over the file's.
  package var row: DataRow?
  /// Values for params, as text. They win over all others.
  package var params: [(name: String, text: String)] = []

  package init() {}
}

extension Scene {
  /// The version of the format that this program reads.
  package static var formatVersion: Int { 1 }

  /// Reads a scene. Any error makes it nil.
  package static func read(_ document: InputDocument, overrides: SceneOverrides = SceneOverrides())
    -> (scene: Scene?, diagnostics: [Diagnostic])
  {
    let reading = Reading(document.source, within: document.assets.work)
    reading.sceneAssets = document.assets
    defer { reading.close() }
    let context = Context(reading, source: document.source, assets: document.assets)
    let root = document.json.map { Node(json: $0, label: "a scene", context: context) }
    let scene =
      document.kind == .lottie
      ? root?.lottieScene(overrides: overrides) : root?.scene(overrides: overrides)
    // Work may also run out where there is nobody to report it.
    root?.afford(0)
    return (reading.hasErrors ? nil : scene, reading.diagnostics)
  }
}

extension Fields {
  fileprivate mutating func scene(_ names: Names, overrides: SceneOverrides) -> Scene? {
    pass(over: ["version", "appearance", "params", "include", "styles", "components"])
    let (root, reading) = (names.draft, node.context.reading)
    node.declareSceneParams(overrides: overrides)
    let sizeNode = require("size", example: "[320, 240]")
    let size = sizeNode?.size()
    let frame = [Setting.frame(Rect(size: size ?? Point(1, 1)))]
    names.define(frame)
    names.settleParams()
    names.define(frame)
    reading.library.add(node)
    root.sublayers = take("layers")?.layers(in: names) ?? []

    let own = take("background", keepingNull: true).flatMap { $0.json.isNull ? .clear : $0.color() }
    let live = overrides.background == nil ? node["background"]?.backgroundBinding() : nil
    let background =
      node.background(override: overrides.background) ?? own ?? node.appearance.backdrop
    let scale = take("scale")?.positiveNumber() ?? 1
    let script = script()
    let timing = sceneTiming(overrides: overrides)
    guard let sizeNode, let size else { return nil }
    guard size.x > 0, size.y > 0 else {
      return sizeNode.fail(#"both sides of "size" must be above 0"#)
    }
    guard let viewport = sizeNode.viewport(size: size, sizing: overrides.sizing ?? .scale(scale))
    else { return nil }

    // What follows from a faulty scene would only add false problems.
    let performance =
      reading.hasErrors
      ? nil : script.simulate(on: root, until: timing.end, deadline: overrides.deadline)
    let layer = names.finishedLayer(blaming: node["layers"] ?? node)
    guard let performance, !reading.hasErrors,
      let playback = timing.playback(
        of: Activity(of: layer, lastStep: performance.end))
    else { return nil }
    if let excess = layer.exceededLimit(until: playback.start + playback.duration) {
      let location = reading.names(ofFinished: excess.layer)?.locate?(excess.key)
      return (location ?? node["layers"] ?? node).fail(excess.message)
    }
    reading.checkBindings(during: playback, and: overrides.moment)
    var scene = Scene(
      root: layer, viewport: viewport, playback: playback, background: background,
      appearance: node.appearance)
    (scene.touches, scene.history) = (performance.touches, performance.history)
    if let live { scene.bindBackground(to: live) }
    scene.liveAssets = node.assets.live
    scene.hasChosenFrameRate = overrides.fps != nil || node["fps"] != nil
    return scene
  }
}

extension Node {
  fileprivate func scene(overrides: SceneOverrides) -> Scene? {
    if overrides.marker != nil {
      report("--marker chooses a part of a Lottie file, and this is a scene")
    }
    guard hasKnownVersion() else { return nil }
    // Colours are resolved as they are read, so the appearance comes before everything else.
    var appearance = self["appearance"]
    if appearance?.hasExpression == true {
      let early = seen(from: context.reading.makeNames(inside: nil))
      early.declareSceneParams(overrides: overrides)
      guard !context.reading.hasErrors else { return nil }
      appearance = early["appearance"]?.evaluated()
    }
    let named = appearance?.choice(of: Appearance.self)
    context.reading.appearance = overrides.appearance ?? named ?? .light
    let names = context.reading.makeNames(inside: nil)
    return Fields.read(seen(from: names), as: #"an object such as {"size": [200, 200]}"#) {
      $0.scene(names, overrides: overrides)
    }
  }

  /// Nil unless this is an expression that reads something.
  fileprivate func backgroundBinding() -> Binding? {
    guard hasExpression, let expression = expression().expression, !expression.references.isEmpty
    else { return nil }
    return binding(expression, as: .color)
  }

  func background(override text: String?) -> Color? {
    text.flatMap {
      raw(JSON(content: .string($0), range: json.range), label: "--background").color()
    }
  }

  func viewport(size: Point, sizing: Viewport.Sizing) -> Viewport? {
    Viewport(size: size, sizing: sizing)
      ?? fail(
        "the picture would be over \(Viewport.largestSide) pixels on a side; lower the size or the scale"
      )
  }

  func hasKnownVersion() -> Bool {
    guard let node = self["version"] else { return true }
    guard
      let version = node.number("a whole number from 1", where: { $0 >= 1 && $0 == $0.rounded() })
    else { return false }
    guard version > Double(Scene.formatVersion) else { return true }
    node.report(
      "this scene is in format version \(version.shortDescription), and this animrender reads "
        + "version \(Scene.formatVersion); use a newer animrender")
    return false
  }
}
