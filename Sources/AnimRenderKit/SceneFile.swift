import Assets
import Diagnostics
import Errors
import Layers
import Posix
import SceneFormat
import Text

/// The result of reading one file as a scene.
package struct SceneFile: Sendable {
  package let name: String
  package let inputs: InputLog
  /// Nil if any diagnostic is an error.
  package private(set) var scene: Scene?
  package private(set) var diagnostics: [Diagnostic] = []
  /// Why there is no scene, if the reason is not a mistake in it.
  package private(set) var failure: Failure?

  /// - Parameters:
  ///   - isStrict: Whether warnings count as errors.
  ///   - inputs: Told of every file that is read, now or while the scene is drawn.
  package init(
    _ source: SceneSource, overrides: SceneOverrides = SceneOverrides(), isStrict: Bool = false,
    inputs: InputLog = InputLog()
  ) {
    name = source.name
    self.inputs = inputs
    for file in source.files { inputs.note(file) }
    let source = source.snapshot
    (scene, diagnostics) = source.read(overrides: overrides, inputs: inputs)
    if case .failure(let error) = Result(catching: source.bytes) { failure = error }
    if overrides.deadline.hasPassed {
      // What a reading that was cut short has found may be false.
      failure = .timedOut
      diagnostics = [Diagnostic(.timedOut, in: name)]
    }
    diagnostics = diagnostics.map { $0.made(strict: isStrict) }
    if diagnostics.hasErrors { scene = nil }
  }

  /// - Parameter folder: Where the files that the scene names are found.
  package init(
    name: String, bytes: [UInt8], folder: FilePath = FilePath("."),
    overrides: SceneOverrides = SceneOverrides(), isStrict: Bool = false
  ) {
    self.init(
      SceneSource(name: name, stem: name, bytes: bytes, folder: folder), overrides: overrides,
      isStrict: isStrict)
  }

  /// The files that a scene names, found without decoding its images.
  package static func files(namedBy source: SceneSource, overrides: SceneOverrides) -> [FilePath] {
    let inputs = InputLog()
    let scene = source.read(overrides: overrides, inputs: inputs, decodesImages: false)
      .scene
    guard scene == nil else { return inputs.paths }

    // A mistake can hide the names that come after it, so every string that names a file counts.
    var texts = inputs.paths.filter { $0.fileExtension == "json" }.map {
      ($0.parent, try? $0.contents())
    }
    texts.append((source.folder, try? source.bytes()))
    var mentioned = texts.flatMap { folder, bytes in
      let strings = (bytes ?? []).split { $0 == UInt8(ascii: "\"") || $0 == UInt8(ascii: "'") }
      return Set(strings.filter { $0.count < Limits.nameBytes && $0.contains(UInt8(ascii: ".")) })
        .map { folder.finding(String(decoding: $0, as: UTF8.self)) }
    }
    mentioned += overrides.params.map { overrides.folder.finding($0.text) }
    if let row = overrides.row {
      mentioned += row.cells.compactMap(\.value.string).map(row.file.parent.finding)
    }
    return inputs.paths + mentioned.filter { $0.kind == .regular }
  }

  /// Builds the property table and loads the text libraries. A spare thread can do this while the
  /// first scene is being parsed.
  @Sendable package static func warmUp() {
    _ = Property.named("opacity")
    ShapedText.loadLibraries()
  }
}

extension SceneSource {
  /// The scene as a file in a folder would have to spell it, with the overrides written into it.
  func json(with overrides: SceneOverrides, in folder: FilePath) throws(Failure) -> (
    json: JSONOutput, warnings: [String]
  ) {
    let source = try recorded(overrides: overrides, inputs: InputLog()).source ?? self
    let input = try source.document(
      files: source.assetStore(overrides: overrides, inputs: InputLog()))
    return try Scene.json(of: input, overrides: overrides, in: folder)
  }

  /// The scene that Swift code makes, and what the compiler and the recorder have said. There is neither for any other source.
  private func recorded(overrides: SceneOverrides, inputs: InputLog) throws(Failure) -> (
    source: SceneSource?, diagnostics: [Diagnostic]
  ) {
    guard let swift else { return (nil, []) }
    let outcome = try swift.record(overrides: overrides, inputs: inputs)
    let source = outcome.scene.map {
      SceneSource(recorded: $0, name: name, folder: swift.playground.resources)
    }
    return (source, outcome.diagnostics)
  }

  private func assetStore(overrides: SceneOverrides, inputs: InputLog) -> AssetStore {
    AssetStore(
      folder: folder, access: ReadAccess(root: overrides.root, sceneFolder: folder), inputs: inputs,
      deadline: overrides.deadline)
  }

  fileprivate func read(overrides: SceneOverrides, inputs: InputLog, decodesImages: Bool = true)
    -> (scene: Scene?, diagnostics: [Diagnostic])
  {
    do {
      guard swift == nil else {
        let (source, diagnostics) = try recorded(overrides: overrides, inputs: inputs)
        let result = source?.read(
          overrides: overrides, inputs: inputs, decodesImages: decodesImages)
        return (result?.scene, diagnostics + (result?.diagnostics ?? []))
      }
      let document = try document(
        files: assetStore(overrides: overrides, inputs: inputs), choice: overrides.archiveChoice)
      guard mayQuote(document) else {
        document.withholdText()
        return (nil, document.diagnostics)
      }
      var overrides = overrides
      if isRecordedCode { overrides.isGenerated = true }
      let (scene, diagnostics) = Scene.read(
        document, overrides: overrides, decodesImages: decodesImages)
      return (scene, isRecordedCode ? diagnostics.withoutPlaces : diagnostics)
    } catch {
      return (nil, [Diagnostic(error, in: name)])
    }
  }
}

extension Diagnostic {
  package init(_ failure: Failure, in file: String) {
    self.init(severity: .error, file: file, message: failure.message)
  }
}
