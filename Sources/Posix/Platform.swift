import Errors

#if canImport(Glibc)
  @_exported import Glibc
#else
  @_exported import Darwin
#endif

extension Failure {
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
