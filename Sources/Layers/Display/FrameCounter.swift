import Errors

/// Something that kept a frame from being drawn as its scene asks.
package struct DrawingProblem: Equatable, Sendable {
  /// After an error the frame is incomplete, and must not be used. After a warning it is an approximation.
  package let isError: Bool
  package let message: String

  package static func error(_ message: String) -> DrawingProblem {
    DrawingProblem(isError: true, message: message)
  }

  package static func warning(_ message: String) -> DrawingProblem {
    DrawingProblem(isError: false, message: message)
  }
}

extension [DrawingProblem] {
  package func throwFirstError() throws(Failure) {
    if let error = first(where: \.isError) { throw Failure(error.message) }
  }
}

/// Counts what one frame draws against the limits, and collects its problems.
final class FrameCounter {
  @exclusivity(unchecked) var count = DrawingCount()
  @exclusivity(unchecked) private(set) var hasFailed = false
  private(set) var problems: [DrawingProblem] = []

  /// False from the first time that the frame is over a limit. Nothing more should be drawn then.
  func add(_ more: DrawingCount) -> Bool {
    count = count + more
    return allows(DrawingCount())
  }

  /// Asks beforehand for what is going to be added bit by bit.
  func allows(_ more: DrawingCount) -> Bool {
    if !hasFailed, case let total = count + more, !total.isWithinLimits {
      hasFailed = true
      problems.append(.error(total.excessMessage))
    }
    return !hasFailed
  }

  func warn(_ message: String) {
    let warning = DrawingProblem.warning(message)
    if !problems.contains(warning) { problems.append(warning) }
  }
}
