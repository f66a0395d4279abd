import Errors

/// The files that one scene has asked for, whether or not they were there.
package final class InputLog: Sendable {
  package struct Entry: Sendable {
    package let path: FilePath
    /// As it was just before it was read.
    fileprivate let fingerprint: FilePath.Fingerprint?

    package var hasChanged: Bool { path.fingerprint != fingerprint }
  }

  private let noted = Monitor([String: Entry]())
  private let fontSearch = Monitor(false)
  private let permits: @Sendable (FilePath) -> Bool

  /// - Parameter permits: Whether the scene may read a file that it names.
  package init(permits: @escaping @Sendable (FilePath) -> Bool = { _ in true }) {
    self.permits = permits
  }

  /// Sorted by path.
  package var entries: [Entry] { noted.update { $0 }.sorted { $0.key < $1.key }.map(\.value) }

  package var paths: [FilePath] { entries.map(\.path) }

  /// Whether the installed fonts were searched, so that installing another could change the result.
  package var hasSearchedFonts: Bool { fontSearch.update { $0 } }

  package func noteFontSearch() { fontSearch.update { $0 = true } }

  package func note(_ path: FilePath) {
    noted.update {
      if $0[path.text] == nil { $0[path.text] = Entry(path: path, fingerprint: path.fingerprint) }
    }
  }

  package func request(_ path: FilePath) throws(Failure) {
    guard permits(path) else { throw Failure("it is outside the folder that may be read") }
    note(path)
  }
}
