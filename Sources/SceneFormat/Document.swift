import Assets
import JSONSource
import Lottie
import Posix

/// A file that holds a scene or a Lottie animation, unpacked if it is an archive.
package struct Document {
  package enum Kind {
    case scene, lottie, other
  }

  let source: SourceFile
  /// Nil if it could not be parsed.
  package let json: JSON?
  let assets: AssetStore

  /// - Parameter folder: Where the files that it names are found.
  package init(
    name: String, bytes: [UInt8], folder: FilePath, inputs: InputLog = InputLog(),
    budget: ImageBudget = ImageBudget()
  )
    throws(Failure)
  {
    let archive = try Archive(bytes)
    source = SourceFile(
      name: name + (archive?.name.map { "/" + $0 } ?? ""), bytes: archive?.json ?? bytes)
    assets = AssetStore(
      folder: folder, inputs: inputs, archive: archive?.name == nil ? nil : archive?.files,
      budget: budget)
    // Exporters do repeat keys, and players take the last.
    json = JSON.parse(source, allowsRepeats: LottieMovie.recognizes)
    for omission in archive?.omissions ?? [] { source.warning(at: SourceFile.nowhere, omission) }
  }

  /// The JSON, in UTF-8.
  package var text: [UInt8] { source.text }

  /// Judged by its top-level keys; nil if it could not be parsed.
  package var kind: Kind? {
    guard let json else { return nil }
    let hasSize = (json.members ?? []).contains { member in
      guard case .array = member.value.content else { return false }
      return member.key.lowercased() == "size"
    }
    return LottieMovie.recognizes(json)
      ? .lottie : hasSize || json["layers"] != nil ? .scene : .other
  }
}
