import Assets
import Diagnostics
import Drawing
import Errors
import JSONSource
import Layers
import Media
import Posix
import Timeline
import Timing

/// Turns one `SceneDocument` into a `Scene`. It expands components, styles and repeats into layers,
/// resolves names, has the timeline simulated, and collects the diagnostics.
///
/// This class holds what the whole job shares. The work itself is in the extensions of `BuildContext`.
final class SceneBuilder {
  let input: InputDocument
  let overrides: SceneOverrides
  /// Nil unless a layer of another scene shows this one.
  let host: SceneHost?
  /// Holds the scene's appearance, and a decoder's mistakes until they are reported.
  let log = DecodingLog(appearance: .light)

  var definitions = DefinitionTable()
  var index = LayerIndex()
  /// Every layer so far, by the identity of its `LayerBuilder`.
  var layers: [ObjectIdentifier: ExpandedLayer] = [:]
  /// The layers with states or actions. Those name other layers, so they are built after the tree.
  var interactiveLayers: [ExpandedLayer] = []
  /// Every live expression, at the index that is its `origin`.
  var bindings: [(binding: Binding, location: BuildLocation, layer: LayerBuilder)] = []
  /// They can read styles for as long as the scene is being built.
  var runResources: [RunResources] = []
  /// The Lottie files that have been read, by their paths and the values for their slots.
  var lottieFiles: [String: (any EmbeddedAnimation)?] = [:]
  /// The inner scenes that have been read, with the builders that their later messages need.
  var embeddedScenes: [String: (scene: EmbeddedScene?, builder: SceneBuilder)] = [:]
  /// The files of those scenes, by their paths.
  var sceneFiles: [String: InputDocument] = [:]
  /// Layers that show the same recording at the same time share a player.
  var players: [PlayerKey: RecordingPlayer] = [:]
  /// The values that the caller has given to the scene's params.
  var givenParams: [LayerScope.Param] = []
  /// The texts that have been made from those values, each with the store of the value that it read.
  var textsOfGivenParams: [(text: String, assets: AssetStore)] = []
  /// Whether a param is given a value that is not plainly of the type that it had. An expression that
  /// reads it may then fail in a later frame.
  var hasLooseParams = false
  /// Rises with every expression that is evaluated.
  var evaluationCount = 0

  /// Finds the files that the scene itself names.
  private(set) var sceneAssets: AssetStore
  /// The scene, and then every file or option that it draws on.
  private(set) var sources: [SourceFile]
  /// These include the scenes around this one, and those inside it so far.
  var layerCount = 0
  var valueCount = 0
  private var errorCount = 0
  /// Set by a limit or by the deadline. Nothing more is built or reported after that.
  private(set) var isStopped = false

  init(_ input: InputDocument, overrides: SceneOverrides, host: SceneHost? = nil) {
    self.host = host
    self.input = input
    self.overrides = overrides
    sources = [input.source]
    sceneAssets = input.assets
  }

  var appearance: Appearance { log.appearance ?? .light }
  var hasFailed: Bool { isStopped || sources.contains { $0.errorCount > 0 } }
  var diagnostics: [Diagnostic] { sources.flatMap(\.diagnostics) }

  /// The whole input, as one value.
  var rootValue: SourceValue? {
    input.json.map {
      SourceValue($0, label: "a scene", in: SourceOrigin(input.source, assets: sceneAssets))
    }
  }

  func decodeDocument() -> SceneDocument? {
    if let base = input.json?["base"]?.string {
      sceneAssets = input.assets.store(in: input.assets.folder.finding(base))
    }
    guard let rootValue else { return nil }
    let context = BuildContext(builder: self)
    guard let document = SceneDocument.decode(rootValue) else {
      return context.expected(#"an object such as {"size": [200, 200]}"#, at: rootValue)
    }
    // The keys of a later version are not mistakes.
    let isLater = document.version?.constant ?? 0 > Double(Scene.formatVersion)
    return isLater ? document : context.corrected(document)
  }

  // MARK: Files

  @discardableResult
  func add(_ source: SourceFile) -> SourceFile {
    sources.append(source)
    return source
  }

  /// Reads another JSON file. Its own mistakes are reported in it, but only if it is of the expected
  /// kind. Any other file may hold secrets, so nothing quotes it.
  /// - Parameter otherKind: The reason to give for a file of another kind.
  /// - Returns: Nil if the file's mistakes have been reported.
  func parse(_ path: FilePath, ifItIs isExpected: (SourceFile, JSON?) -> Bool, otherKind: String)
    throws(Failure) -> (json: JSON, file: SourceFile)?
  {
    let file = SourceFile(name: path.text, bytes: try path.contents())
    let json = JSON.parse(file)
    if !isExpected(file, json) {
      guard file.isTooLarge || !file.isDecoded else { throw Failure(otherKind) }
      file.withholdText(saying: nil)
    }
    add(file)
    return file.isQuotable ? json.map { ($0, file) } : nil
  }

  // MARK: Limits

  /// How many more layers the scene may have.
  var roomForLayers: Int { Limits.layers - layerCount }

  /// Counts a layer that is about to be made.
  func countLayer(at place: some Located, in context: BuildContext) -> Bool {
    guard hasRoom(forLayers: 1, at: place, in: context) else { return false }
    layerCount += 1
    return true
  }

  func hasRoom(forLayers count: Int, at place: some Located, in context: BuildContext) -> Bool {
    if count > roomForLayers {
      stop(at: place, in: context, "this makes the scene pass the limit of \(Limits.layers) layers")
    }
    return !isStopped
  }

  /// Counts values that are about to be used, and asks the deadline now and then.
  func countValues(_ count: Int, at place: some Located, in context: BuildContext) -> Bool {
    let valuesBetweenClockReads = 64
    let before = valueCount
    valueCount += count
    if valueCount > Limits.expandedValues {
      stop(
        at: place, in: context,
        "with its repeats and components written out, the scene passes the limit of "
          + "\(Limits.expandedValues) values here")
    } else if before / valuesBetweenClockReads != valueCount / valuesBetweenClockReads {
      return !checkDeadline()
    }
    return !isStopped
  }

  /// Whether the work is stopped, now that the clock has been read.
  func checkDeadline() -> Bool {
    isStopped = isStopped || overrides.deadline.hasPassed
    return isStopped
  }

  /// A repeat can make the same mistake without end, and each takes time to word. So building stops
  /// while there is still room to say so.
  func countError(in file: SourceFile, at offset: Int) {
    errorCount += 1
    guard errorCount == SourceFile.mostProblems / 2 else { return }
    file.error(at: offset, "reading stops here; mend the other errors first")
    isStopped = true
  }

  private func stop(at place: some Located, in context: BuildContext, _ message: String) {
    context.error(at: place, message)
    isStopped = true
  }
}

/// A layer that has been made, with what it was made from.
struct ExpandedLayer {
  let scope: LayerScope
  /// Nil for the scene's root, and for a part of an SVG file.
  let cascade: StyleCascade?
}
