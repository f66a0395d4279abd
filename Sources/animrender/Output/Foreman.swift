import AnimRenderKit
import Batches
import Diagnostics
import Errors
import PortableMath
import Posix

/// Runs a call's batch, and tells the user how it goes: progress, problems, a tally and reports.
struct Foreman {
  var batch: Batch
  let staging: Staging
  private let arguments: Arguments
  private let bar = ProgressBar()
  /// The rows and variants of one scene share its problems, which are said once.
  private let said = Monitor(Set<[Diagnostic]>())

  /// - Parameter mode: What to do without `--check`.
  init(_ arguments: Arguments, mode: Batch.Mode = .write) throws(UsageError) {
    staging = Staging(root: try arguments.root())
    (self.arguments, batch) = (arguments, Batch(staging: staging))
    if arguments.has(.diff), !arguments.has(.check) { throw UsageError("--diff goes with --check") }
    if let odd = arguments.all(.report).first(where: {
      !["json", "xml"].contains(FilePath($0).fileExtension)
    }) {
      throw UsageError("--report must end in .json or .xml, not \(odd.quoted)")
    }
    let data = arguments.all(.data).map { FilePath($0).resolved }
    if let taken = arguments.all(.report).first(where: {
      SceneSource.isSceneOrLibrary(at: $0) || data.contains(FilePath($0).resolved)
    }) {
      throw UsageError("\(taken.quoted) is an input; write the report somewhere else")
    }
    batch.mode = arguments.has(.check) ? .check(pictures: try arguments.folder(of: .diff)) : mode
    batch.jobs = try arguments.integer(of: .jobs, in: 1...1024) ?? batch.jobs
    batch.stamps = try arguments.folder(of: .outDir).map(StampFolder.init)
    batch.isForced = arguments.has(.force)
    if Console.isInteractive, !arguments.has(.quiet) {
      batch.progress = { [bar] in bar.show($0, fraction: $1) }
    }
  }

  /// - Parameter others: More files that the call writes.
  func run(_ orders: [Order], alsoWriting others: [String] = []) throws(UsageError) -> [Outcome] {
    let shard = try arguments.shard()
    try UsageError.blaming { () throws(Failure) in
      try orders.refuseClashes(alsoWriting: others + arguments.all(.report))
    }
    exitOnSignals { [staging, bar] in
      staging.discardAll()
      bar.erase()
    }
    let warming = batch.jobs > 1 ? Thread(running: SceneFile.warmUp) : nil
    defer { warming?.join() }
    let share = orders.shard(shard.number, of: shard.count)
    let outcomes = batch.run(share.own, beside: share.others) { [self] outcome in
      bar.hide()
      tell(outcome)
    }
    bar.erase()
    let isBatch =
      orders.count != 1 || batch.stamps != nil
      || outcomes.allSatisfy { $0.summaries.isEmpty && !$0.statuses.contains(.failed) }
    if isBatch, !arguments.has(.quiet) { Console.message(outcomes.tally) }
    return outcomes
  }

  /// - Parameter problems: Those that belong to no order.
  func finish(_ outcomes: [Outcome], problems: [Diagnostic] = []) -> ExitStatus {
    tell(problems)
    let report = Report(outcomes, others: problems)
    var isSuccess = report.isSuccess
    for path in arguments.all(.report).map(FilePath.init) {
      let text = path.fileExtension == "xml" ? report.jUnit : report.json.text + "\n"
      let status = Console.attempt(on: path.text) { () throws(Failure) in
        try staging.save(text.utf8, to: path)
      }
      if status != .success { isSuccess = false }
    }
    if arguments.has(.json), Console.result(report.json.text) != .success { return .failure }
    return isSuccess ? .success : .failure
  }

  /// Says what has not been said yet.
  /// - Parameter keepingNotes: Whether notes are said even with `--quiet`.
  func tell(_ diagnostics: [Diagnostic], keepingNotes: Bool = false) {
    let showsNotes = keepingNotes || !arguments.has(.quiet)
    for group in diagnostics.withTheirNotes where said.update({ $0.insert(group).inserted }) {
      if showsNotes || group[0].severity != .note { group.forEach(Console.report) }
    }
  }

  private func tell(_ outcome: Outcome) {
    tell(outcome.diagnostics, keepingNotes: outcome.order.recipe.settings.sizeLimit != nil)
    for summary in outcome.summaries {
      if !arguments.has(.quiet) { Console.message(summary.line) }
      if arguments.has(.stats) {
        Console.message(summary.stageTable(loadSeconds: outcome.loadSeconds))
      }
    }
  }
}

extension [Diagnostic] {
  /// A note with a place explains the problem before it. One without stands alone.
  fileprivate var withTheirNotes: [[Diagnostic]] {
    reduce(into: []) { groups, diagnostic in
      if diagnostic.severity == .note, diagnostic.place != nil, !groups.isEmpty {
        groups[groups.count - 1].append(diagnostic)
      } else {
        groups.append([diagnostic])
      }
    }
  }
}

extension RenderJob.Summary {
  fileprivate var line: String {
    "\(output.name.printable): \(clip.width)x\(clip.height), "
      + "\(Console.count(clip.frames.count, "frame")), \(Console.count(bytes, "byte")), \(seconds.description(decimals: 3)) s"
      + (leftovers.isEmpty ? "" : "; \(Console.count(leftovers.count, "old frame")) removed")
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
