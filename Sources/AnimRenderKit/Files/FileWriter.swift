import Errors
import Posix

/// Opens a process's file transactions and keeps track of them, so that a signal can discard them all.
package final class FileWriter: Sendable {
  /// What none of the files may replace.
  package let inputs = ProtectedInputs()
  /// Nil once all has been discarded.
  private let transactions = Monitor<[FileTransaction]?>([])
  private let root: Root?

  package init(root: Root? = nil) {
    self.root = root
  }

  /// Whatever `body` has not committed when it returns is discarded.
  package func withTransaction<Result, Thrown>(
    scratch: FilePath? = nil, _ body: (FileTransaction) throws(Thrown) -> Result
  ) throws(Thrown) -> Result {
    let files = FileTransaction(scratch: scratch, root: root, protecting: inputs)
    transactions.update { if $0?.append(files) == nil { files.discard() } }
    defer {
      files.discard()
      transactions.update { $0?.removeAll { $0 === files } }
    }
    return try body(files)
  }

  /// Replaces one file in one step.
  package func save(_ bytes: some Collection<UInt8>, to path: FilePath) throws(Failure) {
    try withTransaction { files throws(Failure) in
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
    transactions.update { transactions in
      for files in (transactions ?? []).reversed() { files.discard() }
      transactions = nil
    }
  }
}
