#if canImport(Glibc)
  @_exported import Glibc
#else
  @_exported import Darwin
#endif

/// Something that could not be done, worded for the user.
package struct Failure: Error, Equatable, Sendable {
  package let message: String

  package init(_ message: String) {
    self.message = message
  }

  package static var outOfMemory: Failure { Failure("out of memory") }

  /// A failed system call: what was tried, and the system's reason.
  init(_ attempt: @autoclosure () -> String, code: Int32) {
    self.init("\(attempt()): \(String(cString: strerror(code)))")
  }
}

/// Seconds on a clock that never steps.
package func monotonicSeconds() -> Double {
  var time = timespec()
  clock_gettime(CLOCK_MONOTONIC, &time)
  return Double(time.tv_sec) + Double(time.tv_nsec) * 1e-9
}

package func environmentVariable(_ name: String) -> String? {
  getenv(name).map { String(cString: $0) }
}
