import AnimRenderKit
import JSONSource
import Posix

/// Records what each output in a folder was made from, by hashes of contents.
///
/// Each output has a file of its own, so that shards can write into one folder at once, or be merged.
/// One that is missing, damaged or from another version only costs a render.
package final class StampFolder: Sendable {
  let outputs: FilePath
  /// Many scenes read the same fonts and images.
  private let known = Monitor([FilePath.Fingerprint: String?]())

  package init(for outputs: FilePath) {
    self.outputs = outputs
  }

  /// All that decides an order's outputs, but for the files that its scene reads.
  struct Cause {
    fileprivate let stamps: StampFolder
    fileprivate let hash: String
    fileprivate let sceneFolder: FilePath
  }

  /// Nil if the scene cannot be read, or if its author could have forged a stamp.
  func cause(of order: Order, source: SceneSource) -> Cause? {
    let overrides = order.recipe.overrides
    guard overrides.root?.holds(outputs) != true, let bytes = try? source.bytes() else {
      return nil
    }
    // A file that is named from outside may lie beside the scene, but does not move with it.
    let isAlone = overrides.params.isEmpty && overrides.paramsFile == nil && overrides.row == nil
    let parts = [AnimRender.version, isAlone ? "" : source.folder.text] + order.recipe.signature
    let words = JSONOutput.array(parts.map { .string($0) })
    return Cause(
      stamps: self, hash: SHA256.of(Array(words.text.utf8) + bytes), sceneFolder: source.folder)
  }

  fileprivate func hash(ofInput path: FilePath) -> String? {
    guard let fingerprint = path.fingerprint else { return nil }
    if let hash = known.update({ $0[fingerprint] }) { return hash }
    let hash = SHA256.of(path)
    known.update { $0[fingerprint] = hash }
    return hash
  }

  fileprivate func name(of path: String) -> String { FilePath(path).below(outputs) ?? path }

  fileprivate func stamp(of output: Output) -> FilePath {
    let key = SHA256.of(Array("\(output.format):\(name(of: output.path))".utf8))
    return outputs.appending(".animrender/" + key.prefix(24))
  }
}

extension StampFolder.Cause {
  func isCurrent(_ output: Output) -> Bool {
    guard case let file = stamps.stamp(of: output), file.kind == .regular,
      let bytes = try? file.contents(), let stamp = JSON.parse(SourceFile(name: "", bytes: bytes)),
      stamp["cause"]?.string == hash, stamp["wrote"]?.members?.isEmpty == false
    else { return false }
    func holds(_ key: String, in folder: FilePath, by hash: (FilePath) -> String?) -> Bool {
      stamp[key]?.members?.allSatisfy { hash(folder.finding($0.key)) == $0.value.string ?? "" }
        == true
    }
    return holds("beside", in: sceneFolder, by: stamps.hash)
      && holds("elsewhere", in: FilePath("."), by: stamps.hash)
      && holds("wrote", in: stamps.outputs, by: SHA256.of)
  }

  /// Adds an output's stamp to the staged files, unless an input was saved during the render.
  func stamp(
    _ output: Output, madeOf entries: [StagedFiles.Entry], from inputs: InputLog,
    in files: StagedFiles
  ) throws(Failure) {
    func member(_ name: String, _ hash: String?) -> (key: String, value: JSONOutput) {
      (name, hash.map(JSONOutput.string) ?? .null)
    }
    // Paths are kept relative, so that a stamp holds in another checkout.
    let read = inputs.entries.map {
      ($0.path, $0.path.below(sceneFolder), stamps.hash(ofInput: $0.path))
    }
    guard !entries.isEmpty, !inputs.entries.contains(where: \.hasChanged) else { return }
    let stamp = JSONOutput.object([
      "cause": .string(hash),
      "beside": .members(read.compactMap { _, name, hash in name.map { member($0, hash) } }),
      "elsewhere": .members(read.filter { $0.1 == nil }.map { member($0.0.text, $0.2) }),
      "wrote": .members(
        entries.map { member(stamps.name(of: $0.path.text), SHA256.of($0.staged)) }),
    ])
    try files.add(stamps.stamp(of: output).text, holding: (stamp.text + "\n").utf8)
  }
}
