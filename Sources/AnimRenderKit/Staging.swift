import Errors
import Posix

/// Keeps track of all the staged files of a process, so that a signal can take them back.
package final class Staging: Sendable {
  /// What none of the files may replace.
  package let inputs = ProtectedInputs()
  /// Nil once all has been discarded.
  private let live = Monitor<[StagedFiles]?>([])
  private let root: Root?

  package init(root: Root? = nil) {
    self.root = root
  }

  /// Whatever `body` has not committed when it returns is discarded.
  package func withFiles<Result, Thrown>(
    scratch: FilePath? = nil, _ body: (StagedFiles) throws(Thrown) -> Result
  ) throws(Thrown) -> Result {
    let files = StagedFiles(scratch: scratch, root: root, sparing: inputs)
    live.update { if $0?.append(files) == nil { files.discard() } }
    defer {
      files.discard()
      live.update { $0?.removeAll { $0 === files } }
    }
    return try body(files)
  }

  /// Replaces one file in one step.
  package func save(_ bytes: some Collection<UInt8>, to path: FilePath) throws(Failure) {
    try withFiles { files throws(Failure) in
      try files.add(path.text, holding: bytes)
      try files.commit()
    }
  }

  /// Removes the temporary files that a killed run has left beside a file. Writing the file would too.
  package func removeAbandonedFiles(beside path: FilePath) {
    if let root, (try? root.refuseEscape(path)) == nil { return }
    TemporaryFiles.removeAbandoned(in: path.resolved.parent)
  }

  package func discardAll() {
    live.update { live in
      for files in (live ?? []).reversed() { files.discard() }
      live = nil
    }
  }
}
