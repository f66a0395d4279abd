import AnimRenderKit
import Batches
import Diagnostics
import Errors
import PortableMath
import Posix

/// Runs a call's batch, and tells the user how it goes: progress, problems, a tally and reports.
struct BatchRunner {
  var batch: Batch
  let writer: FileWriter
  private let arguments: Arguments
  private let bar = ProgressBar()
  /// The variants of one scene share its problems, which are reported once.
  private let reported = Monitor(Set<[Diagnostic]>())

  /// - Parameter mode: What to do without `--check`.
  init(_ arguments: Arguments, mode: Batch.WriteMode = .write) throws(UsageError) {
    writer = FileWriter(root: try arguments.root())
    self.arguments = arguments
    batch = Batch(writer: writer)
    if arguments.has(.diff), !arguments.has(.check) { throw UsageError("--diff goes with --check") }
    if let other = arguments.all(.report).first(where: {
      !["json", "xml"].contains(FilePath($0).fileExtension)
    }) {
      throw UsageError("--report must end in .json or .xml, not \(other.quoted)")
    }
    let data = arguments.all(.data).map { FilePath($0).resolved }
    if let taken = arguments.all(.report).first(where: {
      SceneSource.isSceneOrLibrary(at: $0) || data.contains(FilePath($0).resolved)
    }) {
      throw UsageError("\(taken.quoted) is an input; write the report somewhere else")
    }
    batch.mode = arguments.has(.check) ? .check(pictures: try arguments.folder(of: .diff)) : mode
    batch.threadCount =
      try arguments.integer(of: .jobs, in: WorkerPool.threadCounts) ?? batch.threadCount
    if let folder = try arguments.folder(of: .outDir) {
      batch.stamps = try UsageError.wrapping { () throws(Failure) in try StampFolder(for: folder) }
    }
    batch.isForced = arguments.has(.force)
    if Console.isInteractive, !arguments.has(.quiet) {
      batch.progress = { [bar] in bar.show($0, fraction: $1) }
    }
  }

  /// - Parameter others: More files that the call writes.
  func run(_ jobs: [BatchJob], alsoWriting others: [String] = []) throws(UsageError) -> [JobResult]
  {
    let shard = try arguments.shard()
    try UsageError.wrapping { () throws(Failure) in
      try jobs.checkOutputPaths(alsoWriting: others + arguments.all(.report))
    }
    exitOnSignals { [writer, bar] in
      writer.discardAll()
      bar.erase()
    }
    let warming = batch.threadCount > 1 ? Thread(running: SceneFile.warmUp) : nil
    defer { warming?.join() }
    let share = jobs.shard(shard.number, of: shard.count)
    let results = batch.run(share.own, beside: share.others) { [self] result in
      bar.hide()
      report(result)
    }
    bar.erase()
    // Only now is it known which rows share a problem.
    let ofRows = results.filter { $0.job.options.overrides.row != nil }
    report(ofRows.flatMap(\.diagnostics).mergingRows, keepingNotes: arguments.has(.maxSize))
    let isBatch =
      jobs.count != 1 || batch.stamps != nil
      || results.allSatisfy { $0.summaries.isEmpty && !$0.statuses.contains(.failed) }
    if isBatch, !arguments.has(.quiet) { Console.message(results.tally) }
    return results
  }

  /// - Parameter problems: Those that belong to no job.
  func finish(_ results: [JobResult], problems: [Diagnostic] = []) -> ExitStatus {
    report(problems)
    let summary = BatchReport(results, others: problems)
    var isSuccess = summary.isSuccess
    for path in arguments.all(.report).map(FilePath.init) {
      let text = path.fileExtension == "xml" ? summary.jUnit : summary.json.text + "\n"
      let status = Console.attempt(on: path.text) { () throws(Failure) in
        try writer.save(text.utf8, to: path)
      }
      if status != .success { isSuccess = false }
    }
    if arguments.has(.json), Console.result(summary.json.text) != .success { return .failure }
    return isSuccess ? .success : .failure
  }

  /// The jobs of a plan for the call's scenes and its `--data`. There are none if that file has an error.
  func jobs(of plan: BatchPlan) throws(UsageError) -> (jobs: [BatchJob], problems: [Diagnostic]) {
    let found = try arguments.jobs(of: plan, for: arguments.sourcesToRender())
    report(found.problems)
    return found
  }

  /// Prints the diagnostics that have not been printed yet.
  /// - Parameter keepingNotes: Whether notes are reported even with `--quiet`.
  func report(_ diagnostics: [Diagnostic], keepingNotes: Bool = false) {
    let shown = keepingNotes || !arguments.has(.quiet) ? diagnostics : diagnostics.withoutLoneNotes
    for group in shown.withTheirNotes where reported.update({ $0.insert(group).inserted }) {
      group.forEach(Console.report)
    }
  }

  private func report(_ result: JobResult) {
    if result.job.options.overrides.row == nil {
      report(result.diagnostics, keepingNotes: result.job.options.settings.sizeLimit != nil)
    }
    for summary in result.summaries {
      if !arguments.has(.quiet) { Console.message(summary.line) }
      if arguments.has(.stats) {
        Console.message(summary.stageTable(loadSeconds: result.loadSeconds))
      }
    }
  }
}

extension OutputSummary {
  fileprivate var line: String {
    "\(output.name.printable): \(clip.width)x\(clip.height), "
      + "\(Console.count(clip.frames.count, "frame")), \(Console.count(bytes, "byte")), \(seconds.description(decimals: 3)) s"
      + (staleFrames.isEmpty ? "" : "; \(Console.count(staleFrames.count, "old frame")) removed")
  }

  fileprivate func stageTable(loadSeconds: Double) -> String {
    let stages = [
      ("load", loadSeconds, "reading the scene"),
      ("evaluate", times.evaluate, "layers to display lists, all threads"),
      ("rasterize", times.rasterize, "display lists to pixels, all threads"),
      ("encode", times.convert, "palettes, compression, colour conversion, all threads"),
      ("write", times.write, "in frame order: the container, the video codec, the file"),
      ("total", loadSeconds + seconds, "on the wall clock"),
    ]
    return Console.columns(stages.map { [$0, ($1 * 1000).description(decimals: 2) + " ms", $2] })
      .joined(separator: "\n")
  }
}
