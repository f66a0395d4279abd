import Assets
import Diagnostics
import Drawing
import Errors
import Expressions
import JSONSource
import Layers
import Posix
import Timing

extension Scene {
  /// A scene as a file that renders the same with no options: its document, with the caller's overrides
  /// written into it.
  /// - Parameter folder: Where the new file will be.
  package static func json(of input: InputDocument, overrides: SceneOverrides, in folder: FilePath)
    throws(Failure) -> JSONOutput
  {
    guard input.kind != .lottie else {
      throw Failure(
        #"only a scene can be written as JSON; show this file in a "lottie" layer of one"#)
    }
    let builder = SceneBuilder(input, overrides: overrides)
    guard let document = builder.decodeDocument(), let scene = builder.scene(from: document),
      !builder.hasFailed
    else {
      try overrides.deadline.check()
      throw Failure("a file that the scene names has changed since it was read")
    }

    document.set("fps", overrides.fps.map(JSON.Content.number))
    document.set("duration", overrides.duration.map(JSON.Content.number))
    document.set("background", overrides.background.map(JSON.Content.string))
    document.set("appearance", overrides.appearance.map { .string($0.rawValue) })
    document.set(
      "loop", overrides.plays.map { $0.count.map { .number(Double($0)) } ?? .bool(true) })
    if overrides.sizing != nil { document.set("scale", .number(try scene.pixelsPerPoint())) }
    if !builder.givenParams.isEmpty { document.set("params", builder.params(of: document)) }

    let base = builder.sceneAssets.folder.resolved
    document.base = nil
    if builder.sceneAssets.inputs.hasRequests, base != folder.resolved {
      document.set("base", .string(base.relative(to: folder)))
    }
    return document.output
  }

  private func pixelsPerPoint() throws(Failure) -> Double {
    let scale = viewport.transform.xAxis.x
    guard Viewport(size: size, sizing: .scale(scale)) == viewport else {
      throw Failure("a scene has no margins; give a width or a height, but not both")
    }
    return scale
  }
}

extension SceneDocument {
  /// Gives a key a new value, if there is one. A key that the scene did not have comes before its others.
  fileprivate func set(_ name: String, _ content: JSON.Content?) {
    guard let content, let key = Self.keys[name] else { return }
    let place = key.field(self)?.source.keyOffset ?? source.json.range.lowerBound
    let json = JSON(content: content, range: place..<place)
    key.store(SourceValue(json, label: Label(key: name), in: source.origin), self)
  }
}

extension SceneBuilder {
  /// The scene's params, with the caller's values as their defaults.
  fileprivate func params(of document: SceneDocument) -> JSON.Content {
    let members = (document.params?.constant ?? []).map { field in
      let given = givenParams.last { $0.name == field.source.key }
      let value = given?.value.map {
        literal(
          JSON($0, range: field.source.json.range, appearance: appearance), from: given?.assets)
      }
      return JSON.Member(
        key: field.source.key, keyOffset: field.source.keyOffset, value: value ?? field.source.json)
    }
    return .object(members)
  }

  /// A value from outside as the scene has to spell it: `${` is escaped, and a file's name starts from the
  /// scene's folder.
  /// - Parameter assets: Where the value's file names started from.
  private func literal(_ json: JSON, from assets: AssetStore?) -> JSON {
    let content: JSON.Content
    switch json.content {
    case .string(var text):
      if let path = assets?.path(named: text), sceneAssets.inputs.wasRequested(path) {
        text = path.resolved.relative(to: sceneAssets.folder.resolved)
      }
      content = .string(
        text.split(separator: "${", omittingEmptySubsequences: false).joined(separator: "$${"))
    case .array(let items): content = .array(items.map { literal($0, from: assets) })
    case .object(let members):
      content = .object(
        members.map {
          JSON.Member(key: $0.key, keyOffset: $0.keyOffset, value: literal($0.value, from: assets))
        })
    case .null, .bool, .number: content = json.content
    }
    return JSON(content: content, range: json.range)
  }
}
