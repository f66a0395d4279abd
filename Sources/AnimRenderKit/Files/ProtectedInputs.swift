import Posix

/// The files that anything in one call reads, which none of its outputs may replace.
package final class ProtectedInputs: Sendable {
  /// The name of a scene that reads each, by its path without links.
  private let readers = Monitor([String: String]())

  package init() {}

  package func add(_ paths: [FilePath], readBy reader: String) {
    let places = paths.map(\.resolved.text)
    readers.update { readers in
      // Of several readers, messages name the same one whichever thread came first.
      for place in places { readers[place] = min(readers[place] ?? reader, reader) }
    }
  }

  /// - Parameter target: A path without links.
  func reader(of target: FilePath) -> String? { readers.update { $0[target.text] } }
}
