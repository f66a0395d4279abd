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
  /// - Returns: With it, any ways in which it will not render the same.
  package static func json(of input: InputDocument, overrides: SceneOverrides, in folder: FilePath)
    throws(Failure) -> (json: JSONOutput, warnings: [String])
  {
    if let type = input.kind?.layerType {
      throw Failure(
        #"only a scene can be written as JSON; show this file in a layer of the type "\#(type)""#)
    }
    defer { input.assets.shared.finishReading() }
    let builder = SceneBuilder(input, overrides: overrides)
    guard let document = builder.decodeDocument(), let scene = builder.scene(from: document),
      !builder.hasFailed
    else {
      try overrides.deadline.check()
      throw Failure("a file that the scene names has changed since it was read")
    }

    document.set("fps", overrides.fps.map(JSON.Payload.number))
    document.set("duration", overrides.duration.map(JSON.Payload.number))
    document.set("background", overrides.background.map(JSON.Payload.string))
    document.set("appearance", overrides.appearance.map { .string($0.rawValue) })
    document.set(
      "loop", overrides.plays.map { $0.count.map { .number(Double($0)) } ?? .bool(true) })
    var warnings: [String] = []
    if let scale = overrides.sizing?.scale(for: scene.size) {
      document.set("scale", .number(scale))
      let scaled = Viewport(size: scene.size, sizing: .scale(scale))
      guard scaled?.width == scene.viewport.width, scaled?.height == scene.viewport.height else {
        throw Failure("a scene has no margins; give a width or a height, but not both")
      }
      if scaled?.transform != scene.viewport.transform {
        warnings.append(
          "a scene has one scale, so it is not stretched to whole pixels as this size was; its "
            + "pictures differ by under half a pixel")
      }
    }
    try builder.checkThatRenamedFilesAreNotShown()
    if !builder.givenParams.isEmpty { document.set("params", builder.params(of: document)) }

    let base = builder.sceneAssets.folder.resolved
    let files = builder.sceneAssets.inputs.requestedPaths
    document.base = nil
    if !files.isEmpty, base != folder.resolved {
      document.set("base", .string(base.relative(to: folder)))
    }
    let access = ReadAccess(root: overrides.root, sceneFolder: folder)
    if let outside = files.first(where: { (try? access.check($0)) == nil }) {
      warnings.append(
        "\(outside.text) is outside the new scene's project, so rendering it needs --root")
    }
    return (document.output, warnings)
  }
}

extension SceneDocument {
  /// Gives a key a new value, if there is one. A key that the scene did not have comes before its others.
  fileprivate func set(_ name: String, _ content: JSON.Payload?) {
    guard let content, let key = Self.keys[name] else { return }
    let place = key.field(self)?.source.keyOffset ?? source.json.range.lowerBound
    let json = JSON(content: content, range: place..<place)
    key.store(SourceValue(json, label: Label(key: name), in: source.origin), self)
  }
}

extension SceneBuilder {
  /// A file that a value from outside has named, as the scene has to name it.
  private func sceneName(ofFile name: String, in assets: AssetStore) -> String {
    assets.path(named: name).resolved.relative(to: sceneAssets.folder.resolved)
  }

  /// One param cannot hold both a file's new name and the old one that a text shows.
  fileprivate func checkThatRenamedFilesAreNotShown() throws(Failure) {
    for param in givenParams {
      let texts = textsOfGivenParams.filter { $0.assets === param.assets }.map(\.text)
      for name in param.assets.requestedNames.sorted() {
        let newName = sceneName(ofFile: name, in: param.assets)
        guard newName != name, texts.contains(where: { $0.contains(name) }) else { continue }
        throw Failure(
          "the param \(param.name.quoted) names the file \(name.quoted), which the scene has to call "
            + "\(newName.quoted), and that would change a text too; give the text a param of its own"
        )
      }
    }
  }

  /// The scene's params, with the caller's values as their defaults.
  fileprivate func params(of document: SceneDocument) -> JSON.Payload {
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
    let content: JSON.Payload
    switch json.content {
    case .string(var text):
      if let assets, assets.requestedNames.contains(text) {
        text = sceneName(ofFile: text, in: assets)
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
