import Errors

#if canImport(Glibc)
  @_exported import Glibc
#else
  @_exported import Darwin
#endif

extension Failure {
  /// A failed system call: what was tried, and the system's reason.
  init(_ attempt: @autoclosure () -> String, code: Int32, reason: Reason = .other) {
    self.init("\(attempt()): \(String(cString: strerror(code)))", reason: reason)
  }

  static func cannotRead(_ code: Int32) -> Failure {
    Failure("cannot read it", code: code, reason: .cannotRead)
  }

  static func cannotWrite(_ code: Int32) -> Failure {
    Failure("cannot write it", code: code, reason: .cannotWrite)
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
