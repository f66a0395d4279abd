import AnimRenderKit
import JSONSource
import Posix

/// Carries out orders side by side. One that fails does so alone.
package struct Batch: Sendable {
  package enum Mode: Sendable {
    case write
    /// Leaves alone the files that already have the right bytes.
    case update
    /// Writes no output, but may draw how the stale ones differ, in a folder.
    case check(pictures: FilePath?)
  }

  package var mode = Mode.write
  package var jobs = coreCount
  /// Without them, nothing is skipped.
  package var stamps: StampFolder?
  /// Whether to render even what the stamps say is current.
  package var isForced = false
  /// Told what is being made, and the share of it that is done.
  package var progress: @Sendable (_ title: String, Double) -> Void = { _, _ in }
  let staging: Staging
  let claimed = Monitor(Set<String>())

  package init(staging: Staging) {
    self.staging = staging
  }

  private struct Ledger {
    var nextToStart = 0
    var waiting: [Int: Outcome] = [:]
    var outcomes: [Outcome] = []
  }

  /// - Parameter report: Gets each outcome as soon as those before it are in, one at a time.
  package func run(_ orders: [Order], report: @escaping @Sendable (Outcome) -> Void) -> [Outcome] {
    // A thread with no order left to start goes back to the pool, to help with the frames of others.
    let (pool, ledger) = (WorkerPool(idle: jobs - 1), Monitor(Ledger()))
    let work = { @Sendable in
      while let index = ledger.update({ ledger -> Int? in
        defer { ledger.nextToStart += 1 }
        return ledger.nextToStart < orders.count ? ledger.nextToStart : nil
      }) {
        let outcome = carryOut(orders[index], pool: pool) { output, share in
          if orders.count == 1 { progress(output.path, share) }
        }
        ledger.update { ledger in
          ledger.waiting[index] = outcome
          while let next = ledger.waiting.removeValue(forKey: ledger.outcomes.count) {
            ledger.outcomes.append(next)
            report(next)
          }
          let done = ledger.outcomes.count + ledger.waiting.count
          if done < orders.count {
            progress("\(done) of \(orders.count)", Double(done) / Double(orders.count))
          }
        }
      }
    }
    let threads = orders.prefix(jobs).dropFirst().compactMap { _ in pool.start(work) }
    work()
    pool.release()
    for thread in threads { thread.join() }
    return ledger.update(\.outcomes)
  }
}
