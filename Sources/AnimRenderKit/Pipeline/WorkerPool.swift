import Posix

/// Counts the threads that may yet be started, so that renders side by side share the cores.
package final class WorkerPool: Sendable {
  /// The counts of threads that a caller may ask for.
  package static let threadCounts = 1...1024

  private let idle: Monitor<Int>

  package init(idle count: Int) {
    idle = Monitor(count)
  }

  /// Starts a thread, if one is idle and the system allows it.
  package func start(_ work: @escaping @Sendable () -> Void) -> Thread? {
    let isGranted = idle.update { count in
      defer { count = max(0, count - 1) }
      return count > 0
    }
    guard isGranted else { return nil }
    return Thread { [self] in
      work()
      release()
    }
  }

  /// Gives up the calling thread's place.
  package func release() { idle.update { $0 += 1 } }
}
