import Assets
import Diagnostics
import Drawing
import Errors
import JSONSource
import Layers
import Lottie
import Media
import Posix
import Timing

/// What a scene gets from the layer that shows it.
struct SceneHost {
  /// Each has its param's name as its key.
  let params: [SourceValue]
  /// For a scene that names none.
  let appearance: Appearance
  /// How deep the layer is nested, and the files of the scenes that it is in.
  let depth: Int
  let openFiles: [FilePath]
}

struct PlayerKey: Hashable {
  let path: String
  let clock: [Double]
}

/// Reads the Lottie files, scenes and recordings that layers show.
extension SceneBuilder {
  /// Building a scene takes as much of the stack as this many lists and objects do.
  private static var depthOfScene: Int { 8 }

  private static func key(for path: FilePath, params: [SourceValue]) -> String {
    params.reduce(path.resolved.text) {
      $0 + "\0\($1.key)\0\($1.json.output.text)\0\(ObjectIdentifier($1.origin.assets).hashValue)"
    }
  }

  /// Builds a scene once for each set of params. Nil if its mistakes have been reported.
  func embeddedScene(at path: FilePath, assets: AssetStore, params: [SourceValue], depth: Int)
    throws(Failure) -> EmbeddedScene?
  {
    let openFiles = host?.openFiles ?? []
    guard !openFiles.contains(path.resolved) else { throw Failure("it shows itself, in a circle") }
    guard depth + Self.depthOfScene < Limits.nesting else {
      throw Failure("scenes are nested too deep here")
    }
    let file = try sceneFile(at: path, assets: assets)
    let params = params.filter { file.params?[$0.key] != nil }
    let key = Self.key(for: path, params: params)
    if let known = embeddedScenes[key] { return known.scene }

    var inherited = SceneOverrides()
    inherited.appearance = overrides.appearance
    inherited.deadline = overrides.deadline
    let host = SceneHost(
      params: params, appearance: appearance, depth: depth + Self.depthOfScene,
      openFiles: openFiles + [path.resolved])
    let inner = SceneBuilder(file, overrides: inherited, host: host)
    inner.layerCount = layerCount
    inner.valueCount = valueCount
    let scene = inner.hasFailed ? nil : inner.decodeDocument().flatMap(inner.scene)
    layerCount = inner.layerCount
    valueCount = inner.valueCount
    for source in inner.sources.dropFirst() { add(source) }
    let embedded = scene.map(EmbeddedScene.init)
    embeddedScenes[key] = (embedded, inner)
    return embedded
  }

  private func sceneFile(at path: FilePath, assets: AssetStore) throws(Failure) -> InputDocument {
    if let known = sceneFiles[path.resolved.text] { return known }
    let files = assets.store(in: path.parent)
    let file =
      RecordingFormat(ofFile: path) != nil
      ? InputDocument(recording: path, files: files)
      : try InputDocument(name: path.text, bytes: path.contents(), files: files)
    if let type = file.kind?.layerType {
      throw Failure(#"it is not a scene; give the layer the type "\#(type)""#)
    }
    guard file.isRecognized else { throw Failure("it is not a scene") }
    add(file.source)
    sceneFiles[path.resolved.text] = file
    return file
  }

  /// - Parameter clock: That of the layer, from the scene's time.
  func player(of recording: Recording, at path: FilePath, on clock: Clock) -> RecordingPlayer {
    let key = PlayerKey(
      path: path.resolved.text, clock: [clock.speed, clock.localTime(atParentTime: 0)])
    let player =
      players[key]
      ?? RecordingPlayer(recording, in: sceneAssets.shared.players, inputs: sceneAssets.inputs)
    players[key] = player
    return player
  }

  /// Tells a scene of the recordings in it, and of their sounds.
  func addMedia(to scene: inout Scene) {
    let own = players.values.map { Int($0.recording.size.x * $0.recording.size.y) }
    scene.recordingPixels =
      (own + embeddedScenes.values.compactMap(\.scene?.scene.recordingPixels)).max() ?? 0
    scene.sounds += scene.soundsOfLayers
  }

  /// Reads a file once for each set of values, and never again after it has failed.
  /// - Parameter slots: Each has its slot's id as its key.
  func lottieFile(at path: FilePath, assets: AssetStore, slots: [SourceValue])
    throws(Failure) -> (any EmbeddedAnimation)?
  {
    let failureKey = path.resolved.text + "\0"
    let key = Self.key(for: path, params: slots)
    if let known = lottieFiles[failureKey] ?? lottieFiles[key] { return known }
    var animation: LottieAnimation?
    defer { _ = lottieFiles.updateValue(animation, forKey: animation == nil ? failureKey : key) }

    let file = try InputDocument(
      name: path.text, bytes: path.contents(), files: assets.store(in: path.parent))
    guard file.kind != .svg, file.isRecognized || file.isTooLarge else {
      throw Failure("it is not a Lottie file")
    }
    if !file.isRecognized { file.withholdText() }
    add(file.source)
    guard let json = file.json else { return nil }
    guard file.kind == .lottie else { throw Failure("it is not a Lottie file") }
    var options = lottieOptions(slots: slots)
    options.insistsOnSlots = false
    options.manifest = file.manifest ?? ManifestSettings()
    animation = LottieAnimation(json, in: file.source, files: file.assets, options: options)
    return animation
  }

  func lottieOptions(slots: [SourceValue]) -> LottieOptions {
    var options = LottieOptions { [appearance] in Color(ifSpelled: $0, appearance: appearance) }
    options.slots = slots.map { ($0.key, $0.json, $0.origin.file, $0.origin.assets) }
    return options
  }
}
