import Diagnostics

/// The version of this build, and the types that report problems.
public enum AnimRender {
  /// The version of the library and the command.
  public static let version = "0.2.0"

  /// An error, a warning or a note about a file.
  public struct Problem: Equatable, Sendable, CustomStringConvertible {
    private let diagnostic: Diagnostic

    init(_ diagnostic: Diagnostic) {
      self.diagnostic = diagnostic
    }

    /// False for a warning or a note.
    public var isError: Bool { diagnostic.severity == .error }
    /// The scene, a file that it names, or the output.
    public var file: String { diagnostic.file }
    /// From 1; nil if the problem is with the file as a whole.
    public var line: Int? { diagnostic.place?.line }
    /// From 1, in Unicode scalars.
    public var column: Int? { diagnostic.place?.column }
    /// The cause and, if one is known, the remedy.
    public var message: String { diagnostic.message }
    /// As the command prints it, with the source line and a caret.
    public var description: String { diagnostic.text }
  }
}
