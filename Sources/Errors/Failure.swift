/// Something that could not be done, worded for the user.
package struct Failure: Error, Equatable, Sendable {
  package let message: String

  package init(_ message: String) {
    self.message = message
  }

  package static var outOfMemory: Failure { Failure("out of memory") }
}
