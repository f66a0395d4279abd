import AnimRenderKit
import Posix

/// Carries out orders side by side. One that fails does so alone.
package struct Batch: Sendable {
  package enum Mode: Sendable {
    case write
    /// Leaves alone the files that already have the right bytes.
    case update
    /// Writes no output, but may draw how the stale ones differ, in a folder.
    case check(pictures: FilePath?)

    package var isCheck: Bool {
      if case .check = self { true } else { false }
    }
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
    var waiting: [Int: Outcome] = [:]
    var outcomes: [Outcome] = []
  }

  /// - Parameters:
  ///   - others: The orders of the call's other shards, whose inputs are spared too.
  ///   - report: Gets each outcome as soon as those before it are in, one at a time.
  package func run(
    _ orders: [Order], beside others: [Order] = [], report: @escaping @Sendable (Outcome) -> Void
  ) -> [Outcome] {
    let skipped = survey(orders, beside: others)
    let ledger = Monitor(Ledger())
    forEach(upTo: orders.count) { index, pool in
      let outcome =
        skipped[index]
        ?? carryOut(orders[index], pool: pool) { output, share in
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
    return ledger.update(\.outcomes)
  }

  /// Finds the files that the orders read before any of them writes, so that what is refused does not
  /// depend on which thread comes first.
  /// - Returns: By their indices, the outcomes of the orders that have nothing left to do.
  private func survey(_ orders: [Order], beside others: [Order]) -> [Int: Outcome] {
    // An order that is alone learns what it reads in time.
    guard orders.count + others.count > 1 else { return [:] }
    let skipped = Monitor([Int: Outcome]())
    forEach(upTo: orders.count) { index, _ in
      let outcome = survey(orders[index])
      skipped.update { $0[index] = outcome }
    }
    let outcomes = skipped.update { $0 }
    // Reading every shard's scenes is worth its time only if a file could be lost.
    let mayReplace = orders.indices.contains { index in
      outcomes[index] == nil
        && orders[index].outputs.contains { $0.isNumbered || FilePath($0.path).kind != nil }
    }
    if !others.isEmpty, mayReplace, !mode.isCheck {
      forEach(upTo: others.count) { index, _ in _ = survey(others[index]) }
    }
    return outcomes
  }

  /// Shares some work among the threads, in rising order. A thread with none left to start goes back to
  /// the pool, to help with the frames of others.
  private func forEach(upTo count: Int, _ body: @escaping @Sendable (Int, WorkerPool) -> Void) {
    let pool = WorkerPool(idle: jobs - 1)
    let remaining = Monitor(0..<count)
    let work = { @Sendable in
      while let index = remaining.update({ $0.popFirst() }) { body(index, pool) }
    }
    let threads = (0..<min(count, jobs)).dropFirst().compactMap { _ in pool.start(work) }
    work()
    pool.release()
    for thread in threads { thread.join() }
  }
}
