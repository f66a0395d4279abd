/// Something that could not be done, worded for the user.
package struct Failure: Error, Equatable, Sendable {
  /// What a caller may want to tell apart. The library's errors have a case for each.
  package enum Reason: Sendable {
    case cannotRead, cannotWrite, missingFile, missingLibrary, timedOut, cancelled, other
  }

  package let message: String
  package let reason: Reason

  package init(_ message: String, reason: Reason = .other) {
    self.message = message
    self.reason = reason
  }

  package static let outOfMemory = Failure("out of memory")
  package static let cancelled = Failure("the render was stopped", reason: .cancelled)
  package static let timedOut = Failure(
    "the time ran out; raise the timeout, or ask for less", reason: .timedOut)
}
