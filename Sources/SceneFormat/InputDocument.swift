import Assets
import Diagnostics
import Errors
import JSONSource
import Layers
import Lottie
import Posix
import SVG

/// A file that holds a scene, a Lottie animation, SVG or a recording, unpacked if it is an archive.
package struct InputDocument {
  package enum InputKind: Equatable {
    case scene, lottie, svg, other
    case recording(FilePath)

    /// The type of layer that shows such a file, unless it is a scene or unknown.
    var layerType: LayerType? {
      switch self {
      case .lottie: .lottie
      case .svg: .svg
      case .recording: .video
      case .scene, .other: nil
      }
    }
  }

  let source: SourceFile
  /// Nil if it is not JSON, or could not be parsed.
  package let json: JSON?
  let assets: AssetStore
  /// Nil unless it came in a zip file.
  package private(set) var manifest: ManifestSettings?
  /// Nil for the files that are meant as JSON.
  private var otherKind: InputKind?

  /// - Parameter files: Finds the files that it names, unless it holds them itself.
  package init(
    name: String, bytes: [UInt8], files: AssetStore, choice: Archive.Choice = Archive.Choice()
  ) throws(Failure) {
    let archive = try Archive(bytes, choice: choice)
    guard !SVGDocument.recognizes(archive?.json ?? bytes) else {
      // XML names its own encoding, which is left to its parser.
      source = SourceFile(name: name, contents: SourceText(indexing: archive?.json ?? bytes))
      json = nil
      assets = files
      otherKind = .svg
      return
    }
    source = SourceFile(
      name: name + (archive?.name.map { "/" + $0 } ?? ""), bytes: archive?.json ?? bytes)
    assets = archive?.name == nil ? files : files.store(in: files.folder, archive: archive?.files)
    manifest = archive?.name == nil ? nil : archive?.manifest
    // Exporters do repeat keys, and players take the last.
    json = JSON.parse(source, allowsRepeats: LottieAnimation.recognizes)
    for omission in archive?.omissions ?? [] { source.warning(at: SourceFile.nowhere, omission) }
  }

  /// A recording may be far too large to hold, so it is read from its file as it plays.
  package init(recording path: FilePath, files: AssetStore) {
    source = SourceFile(name: path.text, bytes: [])
    json = nil
    assets = files
    otherKind = .recording(path)
  }

  /// The JSON in UTF-8, or the SVG.
  package var text: [UInt8] { source.text }

  package var title: String? { json?["title"]?.string }

  /// Whether it has more values than a file may have.
  package var isTooLarge: Bool { source.isTooLarge }

  /// Whether it was meant as one of the kinds, however faulty it is. Any other file may hold
  /// secrets, so nothing may quote it.
  package var isRecognized: Bool {
    if otherKind != nil { return true }
    guard let json else {
      return source.resemblesJSON(
        withKeys: Self.containerKeys + ["assets"], holdingContainers: true)
    }
    return kind != .other || json.shareOfKeys(like: Self.sceneKeys) > 0.5
  }

  private static let containerKeys = [
    "size", "layers", "timeline", "params", "styles", "components",
  ]
  /// The commonest keys at the top of a scene.
  static let sceneKeys = containerKeys + ["include", "duration", "fps", "background", "version"]

  /// Leaves it with one error, which quotes nothing.
  package func withholdText() {
    let fault = json == nil ? "it is not valid JSON from here on" : #"it has no "size" or "layers""#
    let reason =
      #"this is not a scene: \#(fault); a scene is an object such as {"size": [200, 200]}"#
    source.withholdText(saying: isTooLarge ? nil : reason)
  }

  package var diagnostics: [Diagnostic] { source.diagnostics }

  /// A scene's params or a Lottie file's slots, with their defaults as written; nil if it could not be
  /// parsed.
  package var params: [String: JSON?]? {
    guard let json else { return otherKind == nil ? nil : [:] }
    if kind == .lottie { return LottieAnimation.slots(in: json) }
    let members = json["params"]?.members ?? []
    return Dictionary(members.map { ($0.key, $0.value) }) { first, _ in first }
  }

  /// Judged by its top-level keys; nil if it could not be parsed and may be a scene.
  package var kind: InputKind? {
    if let otherKind { return otherKind }
    guard let json else {
      return isTooLarge && text.first { $0 > UInt8(ascii: " ") } == UInt8(ascii: "[") ? .other : nil
    }
    let hasSize = (json.members ?? []).contains { member in
      guard case .array = member.value.content else { return false }
      return member.key.lowercased() == "size"
    }
    return LottieAnimation.recognizes(json)
      ? .lottie : hasSize || json["layers"] != nil ? .scene : .other
  }
}
