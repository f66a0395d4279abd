import Errors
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

  /// The monitor guards the temporary files too.
  private struct State: @unchecked Sendable {
    var files: [Entry] = []
    var targets: Set<String> = []
    var removals: [FilePath] = []
    /// One for each output.
    var temporaries: [TemporaryFiles] = []
    /// Outermost first.
    var madeFolders: [FilePath] = []
    var isDiscarded = false
  }

  package let inputs: ProtectedInputs
  private let state = Monitor(State())
  private let scratch: FilePath?
  private let root: Root?

  /// - Parameter scratch: For files that will only be looked at: a folder to write them in instead.
  package init(
    scratch: FilePath? = nil, root: Root? = nil, sparing inputs: ProtectedInputs = ProtectedInputs()
  ) {
    self.scratch = scratch
    self.root = root
    self.inputs = inputs
  }

  package var entries: [Entry] { state.update(\.files) }

  /// Opens a file that will become `path`, making any folders that are missing.
  /// - Parameter isNextFrame: Whether it belongs to the same output as the file before.
  func create(_ path: String, isNextFrame: Bool = false) throws(Failure) -> File {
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
    try refuseInput(FilePath(path), at: target)
    let folder = scratch ?? target.parent
    TemporaryFiles.removeAbandoned(in: folder)
    return try state.update { state throws(Failure) in
      guard !state.isDiscarded else { throw Failure.stopped }
      guard state.targets.insert(target.text).inserted else {
        throw Failure("\(path) would be written twice; name each output once")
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
      // A render that fails beside this one may have just taken back the folder that it made.
      let staged = if let first = try? open() { first } else { try open() }
      state.files.append(Entry(path: FilePath(path), staged: staged.path, target: target))
      return staged.file
    }
  }

  package func add(_ path: String, holding bytes: some Collection<UInt8>) throws(Failure) {
    let file = try create(path)
    try file.write(Array(bytes))
    try file.close()
  }

  /// Has `commit` remove some files.
  func remove(_ paths: [FilePath]) { state.update { $0.removals += paths } }

  /// Takes back the files that would have become `paths`, where there are any.
  package func withdraw(_ paths: [String]) {
    let targets = Set(paths.map { FilePath($0).resolved.text })
    state.update { state in
      for file in state.files.reversed() where targets.contains(file.target.text) {
        file.staged.removeQuietly()
      }
      state.files.removeAll { targets.contains($0.target.text) }
      state.targets.subtract(targets)
    }
  }

  package func commit() throws(Failure) {
    try state.update { state throws(Failure) in
      guard !state.isDiscarded else { throw Failure.stopped }
      // A scene may have come to read a file while it was drawn.
      for file in state.files { try refuseInput(file.path, at: file.target) }
      if let path = (state.files.map(\.path) + state.removals).first(where: \.isReadOnly) {
        throw Failure("\(path.text) is read-only; make it writable, or write somewhere else")
      }
      // The first temporary file of an output holds the lock for the rest, so it goes last.
      for file in state.files.reversed() { try file.staged.replace(file.target) }
      for path in state.removals { path.removeQuietly() }
      state = State()
    }
  }

  package func discard() {
    state.update { state in
      for file in state.files.reversed() { file.staged.removeQuietly() }
      for folder in state.madeFolders.reversed() { folder.removeQuietly() }
      state = State(isDiscarded: true)
    }
  }

  private func refuseInput(_ path: FilePath, at target: FilePath) throws(Failure) {
    guard let reader = inputs.reader(of: target) else { return }
    throw Failure("\(reader) reads \(path.text); write somewhere else")
  }
}

extension Failure {
  static var stopped: Failure { Failure("the render was stopped") }
}
