import AnimRenderKit
import Diagnostics
import Posix
import SceneFormat

/// Runs jobs side by side. A job that fails does not stop the others.
package struct Batch: Sendable {
  package enum WriteMode: Sendable {
    case write
    /// Leaves alone the files that already have the right bytes.
    case update
    /// Writes no output, but may draw how the stale ones differ, in a folder.
    case check(pictures: FilePath?)

    package var isCheck: Bool {
      if case .check = self { true } else { false }
    }
  }

  package var mode = WriteMode.write
  package var threadCount = coreCount
  /// Without them, nothing is skipped.
  package var stamps: StampFolder?
  /// Whether to render even what the stamps say is current.
  package var isForced = false
  /// Told what is being made, and the share of it that is done.
  package var progress: @Sendable (_ title: String, Double) -> Void = { _, _ in }
  let writer: FileWriter
  /// Every file that a job has written, without links.
  let writtenPaths = Monitor(Set<String>())

  package init(writer: FileWriter) {
    self.writer = writer
  }

  private struct OrderedResults {
    var waiting: [Int: JobResult] = [:]
    var results: [JobResult] = []
  }

  /// - Parameters:
  ///   - others: The jobs of the call's other shards, whose inputs are protected too.
  ///   - report: Gets each result as soon as those before it are in, one at a time.
  package func run(
    _ jobs: [BatchJob], beside others: [BatchJob] = [],
    report: @escaping @Sendable (JobResult) -> Void
  ) -> [JobResult] {
    let finished = collectInputs(jobs, beside: others)
    let ordered = Monitor(OrderedResults())
    forEach(upTo: jobs.count) { index, pool in
      var result =
        finished[index]
        ?? run(jobs[index], pool: pool) { output, share in
          if jobs.count == 1 { progress(output.path, share) }
        }
      result.diagnostics = result.diagnostics.naming(result.job.options.overrides.row)
      ordered.update { ordered in
        ordered.waiting[index] = result
        while let next = ordered.waiting.removeValue(forKey: ordered.results.count) {
          ordered.results.append(next)
          report(next)
        }
        let done = ordered.results.count + ordered.waiting.count
        if done < jobs.count {
          progress("\(done) of \(jobs.count)", Double(done) / Double(jobs.count))
        }
      }
    }
    return ordered.update(\.results)
  }

  /// Finds the files that the jobs read before any of them writes, so that what is refused does not
  /// depend on which thread comes first.
  /// - Returns: By their indices, the results of the jobs that have nothing left to do.
  private func collectInputs(_ jobs: [BatchJob], beside others: [BatchJob]) -> [Int: JobResult] {
    // A single job learns its own inputs before it writes anything.
    guard jobs.count + others.count > 1 else { return [:] }
    let finished = Monitor([Int: JobResult]())
    forEach(upTo: jobs.count) { index, _ in
      let result = collectInputs(of: jobs[index])
      finished.update { $0[index] = result }
    }
    let results = finished.update { $0 }
    // Reading every shard's scenes is worth its time only if a file could be lost.
    let mayReplace = jobs.indices.contains { index in
      results[index] == nil
        && jobs[index].outputs.contains { $0.isNumbered || FilePath($0.path).kind != nil }
    }
    if !others.isEmpty, mayReplace, !mode.isCheck {
      forEach(upTo: others.count) { index, _ in _ = collectInputs(of: others[index]) }
    }
    return results
  }

  /// Shares some work among the threads, in rising order. A thread with none left to start goes back to
  /// the pool, to help with the frames of others.
  private func forEach(upTo count: Int, _ body: @escaping @Sendable (Int, WorkerPool) -> Void) {
    let pool = WorkerPool(idle: threadCount - 1)
    let remaining = Monitor(0..<count)
    let work = { @Sendable in
      while let index = remaining.update({ $0.popFirst() }) { body(index, pool) }
    }
    let threads = (0..<min(count, threadCount)).dropFirst().compactMap { _ in pool.start(work) }
    work()
    pool.release()
    for thread in threads { thread.join() }
  }
}
