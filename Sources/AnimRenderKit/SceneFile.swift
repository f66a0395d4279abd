import JSONSource
import Layers
import Posix
import SceneFormat

/// The result of reading one file as a scene.
package struct SceneFile: Sendable {
  package let name: String
  /// Nil if any diagnostic is an error.
  package private(set) var scene: Scene?
  package private(set) var diagnostics: [Diagnostic] = []
  /// False for well-formed JSON that is plainly something else, such as a package manifest.
  package private(set) var isMeantAsScene = true

  /// Reads a file, or standard input for `-`.
  /// - Parameter isStrict: Whether warnings count as errors.
  package init(path: String, overrides: SceneOverrides = SceneOverrides(), isStrict: Bool = false) {
    do {
      let file = path == "-" ? File.standardInput : try File.reading(path)
      self.init(
        name: file.name, bytes: try file.readAll(limit: Document.sizeLimit),
        folder: FilePath(path).parent,
        overrides: overrides, isStrict: isStrict)
    } catch {
      self.init(name: path, failure: error)
    }
  }

  /// - Parameter folder: Where the files that the scene names are found.
  package init(
    name: String, bytes: [UInt8], folder: FilePath = FilePath("."),
    overrides: SceneOverrides = SceneOverrides(),
    isStrict: Bool = false
  ) {
    self.name = name
    do {
      let document = try Document(name: name, bytes: bytes, folder: folder)
      isMeantAsScene = document.kind != .other
      (scene, diagnostics) = Scene.read(document, overrides: overrides)
    } catch {
      diagnostics = [Diagnostic(severity: .error, file: name, message: error.message)]
    }
    diagnostics = diagnostics.map { $0.made(strict: isStrict) }
    if diagnostics.contains(where: { $0.severity == .error }) { scene = nil }
  }

  private init(name: String, failure: Failure) {
    self.name = name
    diagnostics = [Diagnostic(severity: .error, file: name, message: failure.message)]
  }

  /// Reads a file, or the scenes in a folder at any depth. Hidden entries, links to folders and
  /// other JSON are passed over.
  package static func forEach(
    at path: FilePath, overrides: SceneOverrides, isStrict: Bool, _ body: (SceneFile) -> Void
  ) {
    guard path.kind == .folder else {
      return body(SceneFile(path: path.text, overrides: overrides, isStrict: isStrict))
    }
    do {
      for entry in try path.entries() where !entry.name.hasPrefix(".") {
        if entry.kind == .folder
          ? entry.linkTarget == nil
          : ["json", "tgs", "lottie"].contains(entry.fileExtension) && entry.kind != .other
        {
          forEach(at: entry, overrides: overrides, isStrict: isStrict) {
            if $0.isMeantAsScene { body($0) }
          }
        }
      }
    } catch {
      body(SceneFile(name: path.text, failure: error))
    }
  }
}

extension Diagnostic {
  /// When strict, a warning is an error.
  func made(strict: Bool) -> Diagnostic {
    var result = self
    if strict, severity == .warning { result.severity = .error }
    return result
  }
}
