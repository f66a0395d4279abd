import Errors
import Posix

/// A file that has been written under a temporary name, and is not yet in its place.
package struct PendingFile: Sendable {
  /// As it was asked for.
  package let path: FilePath
  package let temporary: FilePath
  /// The same as `path`, without links.
  package let target: FilePath
}

/// Outputs that are written beside their places, and moved there only when all are whole.
///
/// Until `commit`, the old files are untouched, and `discard` leaves nothing behind. Either may be
/// called from any thread at any moment.
package final class FileTransaction: Sendable {
  /// The monitor guards the temporary files too.
  private struct TransactionState: @unchecked Sendable {
    var files: [PendingFile] = []
    var targets: Set<String> = []
    var removals: [FilePath] = []
    /// One for each output.
    var temporaries: [TemporaryFiles] = []
    /// Outermost first.
    var madeFolders: [FilePath] = []
    var isDiscarded = false
  }

  package let inputs: ProtectedInputs
  private let state = Monitor(TransactionState())
  private let scratch: FilePath?
  private let root: Root?

  /// - Parameter scratch: A folder to write in instead, for files that are compared and never committed.
  package init(
    scratch: FilePath? = nil, root: Root? = nil,
    protecting inputs: ProtectedInputs = ProtectedInputs()
  ) {
    self.scratch = scratch
    self.root = root
    self.inputs = inputs
  }

  package var entries: [PendingFile] { state.update(\.files) }

  /// Opens a file that will become `path`, making any folders that are missing.
  /// - Parameter isNextFrame: Whether it belongs to the same output as the file before.
  func create(_ path: String, isNextFrame: Bool = false) throws(Failure) -> File {
    try root?.refuseEscape(FilePath(path))
    switch FilePath(path).kind {
    case .folder: throw Failure("it is a folder; name a file in it", reason: .cannotWrite)
    case .other where scratch != nil:
      throw Failure("it is not a regular file", reason: .cannotWrite)
    // A pipe or a device has no old contents to protect, and must not be replaced.
    case .other: return try File.device(path)
    case .regular, nil: break
    }
    // Through a link, it is the file at the other end that is replaced.
    guard let target = FilePath(path).realPath else {
      throw Failure(
        "cannot write it: its path is too long, has too many links or is not UTF-8",
        reason: .cannotWrite)
    }
    try refuseInput(FilePath(path), at: target)
    let folder = scratch ?? target.parent
    TemporaryFiles.removeAbandoned(in: folder)
    return try state.update { state throws(Failure) in
      guard !state.isDiscarded else { throw .cancelled }
      guard state.targets.insert(target.text).inserted else {
        throw Failure("\(path) would be written twice; name each output once", reason: .cannotWrite)
      }
      // A sequence may have a folder for each frame, and cannot keep a lock open in them all.
      let previous = isNextFrame ? state.temporaries.popLast() : nil
      let temporaries =
        previous.flatMap { $0.folder == folder ? $0 : nil } ?? TemporaryFiles(in: folder)
      state.temporaries.append(temporaries)
      func open() throws(Failure) -> (path: FilePath, file: File) {
        let missing = sequence(first: folder, next: \.parent).prefix {
          $0.kind == nil && $0.parent != $0
        }
        for folder in missing.reversed() where try folder.makeFolder() {
          state.madeFolders.append(folder)
        }
        return try temporaries.create(for: path)
      }
      // Another render that has just failed may have removed the folder, so there is a second try.
      let created = if let first = try? open() { first } else { try open() }
      state.files.append(PendingFile(path: FilePath(path), temporary: created.path, target: target))
      return created.file
    }
  }

  package func add(_ path: String, holding bytes: some Collection<UInt8>) throws(Failure) {
    let file = try create(path)
    try file.write(Array(bytes))
    try file.close()
  }

  /// Has `commit` remove some files.
  func remove(_ paths: [FilePath]) { state.update { $0.removals += paths } }

  /// Removes the pending files for these paths, so that `commit` leaves the old ones alone.
  package func withdraw(_ paths: [String]) {
    let targets = Set(paths.map { FilePath($0).resolved.text })
    state.update { state in
      for file in state.files.reversed() where targets.contains(file.target.text) {
        file.temporary.removeQuietly()
      }
      state.files.removeAll { targets.contains($0.target.text) }
      state.targets.subtract(targets)
    }
  }

  package func commit() throws(Failure) {
    try state.update { state throws(Failure) in
      guard !state.isDiscarded else { throw .cancelled }
      // An expression may have named one of these files as an input while frames were drawn.
      for file in state.files { try refuseInput(file.path, at: file.target) }
      if let path = (state.files.map(\.path) + state.removals).first(where: \.isReadOnly) {
        throw Failure(
          "\(path.text) is read-only; make it writable, or write somewhere else",
          reason: .cannotWrite)
      }
      // The first temporary file of an output holds the lock for the rest, so it goes last.
      for file in state.files.reversed() { try file.temporary.replace(file.target) }
      for path in state.removals { path.removeQuietly() }
      state = TransactionState()
    }
  }

  package func discard() {
    state.update { state in
      for file in state.files.reversed() { file.temporary.removeQuietly() }
      for folder in state.madeFolders.reversed() { folder.removeQuietly() }
      state = TransactionState(isDiscarded: true)
    }
  }

  private func refuseInput(_ path: FilePath, at target: FilePath) throws(Failure) {
    guard let reader = inputs.reader(of: target) else { return }
    throw Failure("\(reader) reads \(path.text); write somewhere else", reason: .cannotWrite)
  }
}
