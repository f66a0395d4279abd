import CPUProbe

/// The cores that this process may use.
package var coreCount: Int { Int(cpu_core_count()) }

/// The bytes of memory that this process may use.
package let memoryLimit = Int(clamping: cpu_memory_limit())

/// The bytes of address space that this process may reserve.
package let addressLimit = Int(clamping: cpu_address_limit())

/// A running thread.
package struct Thread {
  private let handle: pthread_t

  private final class ThreadBody {
    let run: @Sendable () -> Void
    init(_ run: @escaping @Sendable () -> Void) { self.run = run }
  }

  /// Fails if the system allows no more threads.
  package init?(running body: @escaping @Sendable () -> Void) {
    var attributes = pthread_attr_t()
    pthread_attr_init(&attributes)
    defer { pthread_attr_destroy(&attributes) }
    let stackBytes = 8 << 20  // As much as the main thread has, for deeply nested scenes.
    pthread_attr_setstacksize(&attributes, stackBytes)

    let work = Unmanaged.passRetained(ThreadBody(body))
    // The systems differ in which of these types are optional.
    #if canImport(Glibc)
      var started = pthread_t()
      typealias Argument = UnsafeMutableRawPointer?
    #else
      var started: pthread_t!
      typealias Argument = UnsafeMutableRawPointer
    #endif
    let status = pthread_create(
      &started, &attributes,
      { (argument: Argument) in
        unsafeBitCast(argument, to: Unmanaged<ThreadBody>.self).takeRetainedValue().run()
        return nil
      }, work.toOpaque())
    guard status == 0 else {
      work.release()
      return nil
    }
    cpu_send_elsewhere(started)
    handle = started
  }

  package func join() { pthread_join(handle, nil) }

  /// For a thread that nobody will wait for.
  package func detach() { pthread_detach(handle) }
}

/// State that threads share, with a way to wait for it to change.
package final class Monitor<State: Sendable>: @unchecked Sendable {
  private var state: State
  private let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
  private let changed = UnsafeMutablePointer<pthread_cond_t>.allocate(capacity: 1)

  package init(_ state: State) {
    self.state = state
    pthread_mutex_init(mutex, nil)
    pthread_cond_init(changed, nil)
  }

  deinit {
    pthread_mutex_destroy(mutex)
    pthread_cond_destroy(changed)
    mutex.deallocate()
    changed.deallocate()
  }

  /// Runs `body` with the state to itself, then wakes those who wait.
  package func update<Result, Thrown>(_ body: (inout State) throws(Thrown) -> Result) throws(Thrown)
    -> Result
  {
    pthread_mutex_lock(mutex)
    defer {
      pthread_mutex_unlock(mutex)
      pthread_cond_broadcast(changed)
    }
    return try body(&state)
  }

  /// Like `update`, but tries again after each change until `body` gives a result.
  package func wait<Result>(for body: (inout State) -> Result?) -> Result {
    pthread_mutex_lock(mutex)
    while true {
      if let result = body(&state) {
        pthread_mutex_unlock(mutex)
        pthread_cond_broadcast(changed)
        return result
      }
      pthread_cond_wait(changed, mutex)
    }
  }
}

extension Array where Element: Sendable {
  /// Like `map`, on several threads, of which the caller's is one.
  package func map<Output: Sendable>(
    threads: Int, _ transform: @escaping @Sendable (Element) -> Output
  ) -> [Output] {
    let state = Monitor((next: 0, outputs: [Output?](repeating: nil, count: count)))
    let work = { @Sendable in
      func takeIndex() -> Int {
        state.update {
          $0.next += 1
          return $0.next - 1
        }
      }
      while case let index = takeIndex(), index < count {
        let output = transform(self[index])
        state.update { $0.outputs[index] = output }
      }
    }
    let helpers = (0..<Swift.min(threads, count)).dropFirst().compactMap { _ in
      Thread(running: work)
    }
    work()
    for helper in helpers { helper.join() }
    return state.update { $0.outputs.compactMap(\.self) }
  }
}
