import Assets
import JSONSource
import Layers
import Posix
import SceneFormat

/// The result of reading one file as a scene.
package struct SceneFile: Sendable {
  package let name: String
  package let inputs: InputLog
  /// Nil if any diagnostic is an error.
  package private(set) var scene: Scene?
  package private(set) var diagnostics: [Diagnostic] = []

  /// - Parameters:
  ///   - isStrict: Whether warnings count as errors.
  ///   - inputs: Told of every file that is read, now or while the scene is drawn.
  package init(
    _ source: SceneSource, overrides: SceneOverrides = SceneOverrides(), isStrict: Bool = false,
    inputs: InputLog? = nil
  ) {
    let inputs = inputs ?? InputLog(root: overrides.root)
    (name, self.inputs) = (source.name, inputs)
    if let file = source.file { inputs.note(file) }
    do {
      // Large images are decoded only once it is known that nothing else is wrong, in a second reading.
      let (bytes, trial) = (try source.bytes(), ImageBudget(decoded: 1 << 22))
      for budget in [trial, ImageBudget()]
      where budget === trial || (scene != nil && trial.allowsMoreDecoding) {
        let files = AssetStore(
          folder: source.folder, inputs: inputs, budget: budget,
          work: WorkBudget(limit: overrides.workLimit))
        let document = try Document(name: name, bytes: bytes, files: files)
        (scene, diagnostics) = Scene.read(document, overrides: overrides)
      }
    } catch {
      diagnostics = [Diagnostic(error, in: name)]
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

  /// Sets up what reading the first scene would wait for, so that another thread can do it meanwhile.
  @Sendable package static func warmUp() {
    _ = Property.named("opacity")
    TextPicture.loadLibraries()
  }
}

extension Diagnostic {
  package init(_ failure: Failure, in file: String) {
    self.init(severity: .error, file: file, message: failure.message)
  }

  /// When strict, a warning is an error.
  func made(strict: Bool) -> Diagnostic {
    var result = self
    if strict, severity == .warning { result.severity = .error }
    return result
  }
}
