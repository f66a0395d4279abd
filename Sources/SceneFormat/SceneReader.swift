import Assets
import Drawing
import Geometry
import JSONSource
import Layers
import PortableMath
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

  package init() {}
}

extension Scene {
  /// The version of the format that this program reads.
  package static var formatVersion: Int { 1 }

  /// Reads a scene. Problems go to the source's diagnostics, and any error makes the result nil.
  package static func read(
    _ json: JSON, in source: SourceFile, assets: AssetStore,
    overrides: SceneOverrides = SceneOverrides()
  ) -> Scene? {
    var root = Node(json: json, label: "a scene", source: source, assets: assets)
    if Kind(of: json) == .lottie {
      return root.fail("this is a Lottie file, and reading those is not built yet")
    }
    if let version = json["version"], !version.isNull,
      root.child(version, label: #""version""#).version() == nil
    {
      return nil
    }
    // Colours are resolved as they are read, so the appearance comes before everything else.
    let named = json["appearance"].flatMap {
      $0.isNull ? nil : root.child($0, label: #""appearance""#).choice(of: Appearance.self)
    }
    root.appearance = overrides.appearance ?? named ?? .light
    let scene = Fields.read(root, as: #"an object such as {"size": [200, 200]}"#) {
      $0.scene(overrides: overrides)
    }
    return source.errorCount == 0 ? scene : nil
  }

  /// What a JSON file is, judged by its top-level keys.
  package enum Kind {
    case scene, lottie, other

    package init(of json: JSON) {
      let isLottie = json["size"] == nil && ["layers", "fr", "op"].allSatisfy { json[$0] != nil }
      var hasSize = false
      if case .array = json["size"]?.content { hasSize = true }
      self = isLottie ? .lottie : hasSize || json["layers"] != nil ? .scene : .other
    }
  }
}

extension Fields {
  fileprivate mutating func scene(overrides: SceneOverrides) -> Scene? {
    _ = (take("version"), take("appearance"))
    refuse(Unbuilt.sceneKeys, because: Unbuilt.message)
    let layers = take("layers")?.layers() ?? []
    let background = background(override: overrides.background)
    let playback = playback(of: layers, overrides: overrides)
    let scale = take("scale")?.positiveNumber() ?? 1
    guard let sizeNode = require("size", example: "[320, 240]"), let size = sizeNode.size() else {
      return nil
    }
    guard size.x > 0, size.y > 0 else {
      return sizeNode.fail(#"both sides of "size" must be above 0"#)
    }
    guard let viewport = Viewport(size: size, sizing: overrides.sizing ?? .scale(scale)) else {
      return sizeNode.fail(
        "the picture would be over \(Viewport.largestSide) pixels on a side; lower the size or the scale"
      )
    }
    return playback.map {
      Scene(
        size: size, viewport: viewport, playback: $0, background: background,
        appearance: node.appearance, layers: layers)
    }
  }

  private mutating func background(override: String?) -> Color {
    let own = take("background", keepingNull: true).flatMap { $0.json.isNull ? .clear : $0.color() }
    do {
      return try override.map { text throws(TextError) in
        try Color(text, appearance: node.appearance)
      } ?? own ?? node.appearance.backdrop
    } catch {
      node.report(error.message)
      return .clear
    }
  }

  private mutating func playback(of layers: [Layer], overrides: SceneOverrides) -> Playback? {
    let range = Playback.fpsRange
    let fps = take("fps")?.number(
      "from \(range.lowerBound) to \(range.upperBound.shortDescription)", where: range.contains)
    let plays = take("loop")?.plays()
    let (start, hold) = (take("start")?.time() ?? 0, take("hold")?.nonNegativeTime() ?? 1)
    let durationNode = take("duration")
    let given = durationNode?.positiveTime()

    // What is inferred from a faulty scene would only add false problems.
    guard node.source.errorCount == 0 else { return nil }
    guard
      let span = (overrides.duration ?? given).map({ (start: start, duration: $0) })
        ?? Activity(of: layers).span(from: start, hold: hold)
    else {
      return node.fail(
        "the endless animations do not line up within \(Activity.longestLoop.shortDescription) s; "
          + #"give the scene a "duration", or make their periods divide one another"#)
    }
    let playback = Playback(
      fps: overrides.fps ?? fps ?? 60, start: span.start, duration: span.duration,
      plays: overrides.plays ?? plays ?? .forever)
    guard playback.frameCount <= Playback.largestFrameCount, playback.start.isFinite else {
      return (durationNode ?? node).fail(
        #"the scene would have over \#(Playback.largestFrameCount) frames; give it a shorter "duration""#
      )
    }
    return playback
  }
}

extension Node {
  fileprivate func version() -> Double? {
    guard let version = number("a whole number from 1", where: { $0 >= 1 && $0 == $0.rounded() })
    else { return nil }
    guard version > Double(Scene.formatVersion) else { return version }
    return fail(
      "this scene is in format version \(version.shortDescription), and this animrender reads "
        + "version \(Scene.formatVersion); use a newer animrender")
  }

  fileprivate func plays() -> Plays? {
    switch json.content {
    case .bool(let loops): loops ? .forever : .count(1)
    case .number(let count)
    where count == count.rounded() && (1...Double(Plays.largestCount)).contains(count):
      .count(Int(count))
    default: expected("true, false or a count of plays from 1 to \(Plays.largestCount)")
    }
  }
}
