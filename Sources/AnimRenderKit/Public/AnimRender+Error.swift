import Diagnostics
import Errors

extension AnimRender {
  /// Why a scene could not be loaded or rendered. Each case holds all the problems that were found, of
  /// which at least one is an error.
  public enum Error: Swift.Error, CustomStringConvertible {
    /// An option is out of its range, or an output's extension names no format.
    case invalidOption([Problem])
    /// The scene's own file could not be read.
    case cannotRead([Problem])
    /// The scene has mistakes, is past a limit, or names a file that cannot be used.
    case invalidScene([Problem])
    /// A system library that this scene or format needs is not installed. The message names the package.
    case missingLibrary([Problem])
    /// The output could not be made as asked, as when it cannot fit its size limit.
    case cannotRender([Problem])
    /// The output could not be written, or may not be replaced.
    case cannotWrite([Problem])
    /// The work took longer than `Options.timeout`.
    case timedOut([Problem])
    /// The progress callback returned false.
    case cancelled([Problem])

    /// The problems of any case.
    public var problems: [Problem] {
      switch self {
      case .invalidOption(let problems), .cannotRead(let problems), .invalidScene(let problems),
        .missingLibrary(let problems), .cannotRender(let problems), .cannotWrite(let problems),
        .timedOut(let problems), .cancelled(let problems):
        problems
      }
    }

    /// Whether the caller asked for the render to stop.
    public var isCancellation: Bool {
      if case .cancelled = self { true } else { false }
    }

    /// As the command prints them.
    public var description: String { problems.map(\.description).joined(separator: "\n") }
  }
}

extension AnimRender.Error {
  /// - Parameter otherwise: The case for a failure that has no special reason.
  init(
    _ diagnostics: [Diagnostic], reason: Failure.Reason?, otherwise: ([AnimRender.Problem]) -> Self
  ) {
    let problems = diagnostics.map(AnimRender.Problem.init)
    self =
      switch reason {
      case .cannotRead: .cannotRead(problems)
      case .cannotWrite: .cannotWrite(problems)
      case .missingLibrary: .missingLibrary(problems)
      case .timedOut: .timedOut(problems)
      case .cancelled: .cancelled(problems)
      case .missingFile, .other, nil: otherwise(problems)
      }
  }

  /// - Parameter isValid: Nil for an option that was not given.
  static func requireOption(_ isValid: Bool?, in file: String, _ message: String) throws(Self) {
    guard isValid == false else { return }
    throw .invalidOption([AnimRender.Problem(Diagnostic(Failure(message), in: file))])
  }
}
