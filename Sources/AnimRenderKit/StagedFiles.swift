import Posix

/// Outputs that are written beside their places, and moved there only when all are whole.
///
/// Until `commit`, the old files are untouched, and `discard` leaves nothing behind. Either may be
/// called from any thread at any moment.
package final class StagedFiles: Sendable {
  package struct Entry: Sendable {
    /// As it was asked for.
    package let path: FilePath
    package let staged: FilePath
    package let target: FilePath
  }

  private struct State: Sendable {
    var files: [Entry] = []
    var targets: Set<String> = []
    /// Outermost first.
    var madeFolders: [FilePath] = []
    var isDiscarded = false
  }

  private let state = Monitor(State())
  private let scratch: FilePath?
  private let root: Root?

  /// - Parameter scratch: For files that will only be looked at: a folder to write them in instead.
  package init(scratch: FilePath? = nil, root: Root? = nil) {
    (self.scratch, self.root) = (scratch, root)
  }

  package var entries: [Entry] { state.update(\.files) }

  /// Opens a file that will become `path`, making any folders that are missing.
  func create(_ path: String) throws(Failure) -> File {
    try root?.refuseEscape(FilePath(path))
    switch FilePath(path).kind {
    case .folder: throw Failure("it is a folder; name a file in it")
    case .other where scratch != nil: throw Failure("it is not a regular file")
    // A pipe or a device has no old contents to protect, and must not be replaced.
    case .other: return try File.device(path)
    case .regular, nil: break
    }
    // Through a link, it is the file at the other end that is replaced.
    guard let target = FilePath(path).destination else {
      throw Failure("cannot write it: its path is too long, has too many links or is not UTF-8")
    }
    return try state.update { state throws(Failure) in
      guard !state.isDiscarded else { throw Failure.stopped }
      guard state.targets.insert(target.text).inserted else {
        throw Failure("\(path) would be written twice; name each output once")
      }
      let staged = (scratch ?? target.parent).appending(
        ".animrender-\(String(UInt64.random(in: 0 ... .max), radix: 36)).tmp")
      func open() throws(Failure) -> File {
        let missing = sequence(first: staged.parent, next: \.parent).prefix {
          $0.kind == nil && $0.parent != $0
        }
        for folder in missing.reversed() where try folder.makeFolder() {
          state.madeFolders.append(folder)
        }
        return try File.creating(staged.text, name: path)
      }
      // A render that fails beside this one may have just taken back the folder that it made.
      let file = if let first = try? open() { first } else { try open() }
      state.files.append(Entry(path: FilePath(path), staged: staged, target: target))
      return file
    }
  }

  package func add(_ path: String, holding bytes: some Collection<UInt8>) throws(Failure) {
    let file = try create(path)
    try file.write(Array(bytes))
    try file.close()
  }

  /// Takes back the file that would have become `path`, if there is one.
  package func withdraw(_ path: String) {
    let target = FilePath(path).resolved
    state.update { state in
      for file in state.files where file.target == target { file.staged.removeQuietly() }
      state.files.removeAll { $0.target == target }
      state.targets.remove(target.text)
    }
  }

  /// - Parameter inputs: What the files were made from, and so must not replace.
  package func commit(sparing inputs: InputLog? = nil) throws(Failure) {
    let read = Set(inputs?.entries.map(\.path.resolved.text) ?? [])
    if let clash = entries.first(where: { read.contains($0.target.text) }) {
      throw Failure("the scene reads \(clash.path.text); write somewhere else")
    }
    try state.update { state throws(Failure) in
      guard !state.isDiscarded else { throw Failure.stopped }
      for file in state.files { try file.staged.replace(file.target) }
      state = State()
    }
  }

  package func discard() {
    state.update { state in
      for file in state.files { file.staged.removeQuietly() }
      for folder in state.madeFolders.reversed() { folder.removeQuietly() }
      state = State(isDiscarded: true)
    }
  }
}

extension Failure {
  static var stopped: Failure { Failure("the render was stopped") }
}
