import Errors

/// The files that one scene has asked for, whether or not they were there, and what went wrong with them.
///
/// Every input file is recorded, to skip unchanged renders, reload the preview and avoid overwriting an input.
package final class InputLog: Sendable {
  package struct InputFile: Sendable {
    package let path: FilePath
    /// As it was just before it was read.
    fileprivate let fingerprint: FilePath.Fingerprint?

    package var hasChanged: Bool { path.fingerprint != fingerprint }
  }

  private let files = Monitor([String: InputFile]())
  private let requests = Monitor(Set<String>())
  private let fontSearch = Monitor(false)
  private let drawingWarnings = Monitor(Set<String>())
  private let drawingFailures = Monitor((count: 0, latest: ""))
  private let recordingUse = Monitor(false)
  private let expressionUse = Monitor(false)
  private let missingLibrary = Monitor(false)
  private let permits: @Sendable (FilePath) -> Bool

  /// - Parameter permits: Whether the scene may read a file that it names.
  package init(permits: @escaping @Sendable (FilePath) -> Bool = { _ in true }) {
    self.permits = permits
  }

  /// Sorted by path.
  package var entries: [InputFile] { files.update { $0 }.sorted { $0.key < $1.key }.map(\.value) }

  package var paths: [FilePath] { entries.map(\.path) }

  /// Whether the installed fonts were searched, so that installing another could change the result.
  package var hasSearchedFonts: Bool { fontSearch.update { $0 } }

  package func noteFontSearch() { fontSearch.update { $0 = true } }

  /// Problems that show only in drawing, such as with a font or a Lottie merge, sorted. Drawing itself cannot fail, so a
  /// render reports them when it ends.
  package var warnings: [String] { drawingWarnings.update { $0.sorted() } }

  package func warn(_ message: String) { drawingWarnings.update { _ = $0.insert(message) } }

  /// How often a frame has needed a file that could not be used, and why it was the last time. Such a frame is
  /// incomplete, so whoever draws must look at the count before and after.
  package var failures: (count: Int, latest: String) { drawingFailures.update { $0 } }

  package func noteFailure(_ message: String) {
    drawingFailures.update { $0 = ($0.count + 1, message) }
  }

  /// Whether a recording or a sound was read, so that another build of libav could change the result.
  package var hasReadMedia: Bool { recordingUse.update { $0 } }

  package func noteMedia() { recordingUse.update { $0 = true } }

  /// Whether a Lottie file has expressions, so that another JavaScriptCore, or none, could change the result.
  package var hasExpressions: Bool { expressionUse.update { $0 } }

  package func noteExpressions() { expressionUse.update { $0 = true } }

  /// Whether a file could not be read because the system library for it is not installed.
  package var isMissingLibrary: Bool { missingLibrary.update { $0 } }

  package func noteMissingLibrary() { missingLibrary.update { $0 = true } }

  package func note(_ path: FilePath) {
    files.update {
      if $0[path.text] == nil {
        $0[path.text] = InputFile(path: path, fingerprint: path.fingerprint)
      }
    }
  }

  package func request(_ path: FilePath) throws(Failure) {
    guard permits(path) else { throw Failure("it is outside the folder that may be read") }
    note(path)
    requests.update { _ = $0.insert(path.text) }
  }

  /// The files that the scene has named, which leaves out installed fonts. Sorted by path.
  package var requestedPaths: [FilePath] { requests.update { $0 }.sorted().map { FilePath($0) } }
}
