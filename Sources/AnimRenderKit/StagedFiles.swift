import Posix

/// Outputs that are written beside their places, and moved there only when all are whole.
///
/// Until `commit`, the old files are untouched, and `discard` leaves nothing behind. Either may be
/// called from any thread at any moment.
package final class StagedFiles: Sendable {
  private struct State: Sendable {
    var files: [(staged: FilePath, target: FilePath)] = []
    var targets: Set<String> = []
    /// Outermost first.
    var madeFolders: [FilePath] = []
    var isDiscarded = false
  }

  private let state = Monitor(State())

  package init() {}

  /// Opens a file that will become `path`, making any folders that are missing.
  func create(_ path: String) throws(Failure) -> File {
    switch FilePath(path).kind {
    case .folder: throw Failure("it is a folder; name a file in it")
    // A pipe or a device has no old contents to protect, and must not be replaced.
    case .other: return try File.device(path)
    case .regular, nil: break
    }
    // Through a link, it is the file at the other end that is replaced.
    let target = FilePath(path).resolved
    return try state.update { state throws(Failure) in
      guard !state.isDiscarded else { throw Failure("the render was stopped") }
      guard state.targets.insert(target.text).inserted else {
        throw Failure("\(path) would be written twice; name each output once")
      }
      let missing = sequence(first: target.parent, next: \.parent).prefix {
        $0.kind == nil && $0.parent != $0
      }
      for folder in missing.reversed() where try folder.makeFolder() {
        state.madeFolders.append(folder)
      }

      let staged = target.parent.appending(
        ".animrender-\(String(UInt64.random(in: 0 ... .max), radix: 36)).tmp")
      let file = try File.creating(staged.text, name: path)
      state.files.append((staged, target))
      return file
    }
  }

  /// Takes back the file that would have become `path`, if there is one.
  func withdraw(_ path: String) {
    let target = FilePath(path).resolved
    state.update { state in
      for file in state.files where file.target == target { file.staged.removeQuietly() }
      state.files.removeAll { $0.target == target }
      state.targets.remove(target.text)
    }
  }

  func commit() throws(Failure) {
    try state.update { state throws(Failure) in
      guard !state.isDiscarded else { throw Failure("the render was stopped") }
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
