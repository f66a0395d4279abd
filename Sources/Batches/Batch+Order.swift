import AnimRenderKit
import Assets
import Diagnostics
import Errors
import Posix

/// The work on one order.
extension Batch {
  /// Protects the files that an order reads, and writes nothing.
  /// - Returns: Its outcome, if it has nothing left to do.
  func survey(_ order: Order) -> Outcome? {
    let source = order.source.snapshot
    let start = begin(order, source: source)
    guard start.needsReading || order.problem != nil else { return start.outcome }
    let files = SceneFile.files(namedBy: source, overrides: order.recipe.overrides)
    staging.inputs.add(files, readBy: order.source.name)
    return nil
  }

  /// What is known of an order before its scene is read.
  private struct Start {
    /// An output's status stays `failed` until it has been skipped, judged or written.
    var outcome: Outcome
    var cause: StampFolder.Cause?
    var needsReading = false
  }

  /// Consults the stamps. An output that is skipped repeats what was said when it was made.
  private func begin(_ order: Order, source: SceneSource) -> Start {
    staging.inputs.add(order.namedInputs.map { FilePath($0) }, readBy: order.source.name)
    var start = Start(outcome: Outcome(order: order, statuses: order.outputs.map { _ in .failed }))
    if let problem = order.problem {
      start.outcome.diagnostics = [problem]
      return start
    }
    start.cause = stamps?.cause(of: order, source: source)
    for (index, output) in order.outputs.enumerated() {
      guard !isForced, let cause = start.cause, let stamp = cause.currentStamp(of: output) else {
        start.needsReading = true
        continue
      }
      staging.inputs.add(cause.inputs(in: stamp), readBy: order.source.name)
      // From another working folder a file may be outside the project, which only reading can tell.
      let access = ReadAccess(root: order.recipe.overrides.root, sceneFolder: source.folder)
      let mayBeRefused = cause.inputs(in: stamp).contains {
        !AssetStore.isFontFile($0) && (try? access.check($0)) == nil
      }
      start.needsReading = start.needsReading || stamp.sceneHasWarnings || mayBeRefused
      start.outcome.statuses[index] = .unchanged
      start.outcome.diagnostics += stamp.messages.map {
        Diagnostic(severity: $0.severity, file: output.name, message: $0.text)
      }
      if !mode.isCheck, let stamps {
        staging.removeAbandonedFiles(beside: FilePath(output.path))
        staging.removeAbandonedFiles(beside: stamps.stampFile(of: output))
      }
    }
    return start
  }

  func carryOut(_ order: Order, pool: WorkerPool, progress: @escaping (Output, Double) -> Void)
    -> Outcome
  {
    let began = monotonicSeconds()
    let source = order.source.snapshot
    let start = begin(order, source: source)
    var outcome = start.outcome
    guard start.needsReading else { return outcome }

    let recipe = order.recipe
    let input = SceneFile(source, overrides: recipe.overrides, isStrict: recipe.settings.isStrict)
    staging.inputs.add(input.inputs.paths, readBy: order.source.name)
    outcome.diagnostics = input.diagnostics + outcome.diagnostics
    outcome.loadSeconds = monotonicSeconds() - began
    guard let scene = input.scene else {
      outcome.statuses = outcome.statuses.map { _ in .failed }
      return outcome
    }

    var job = RenderJob(scene: scene, settings: recipe.settings)
    job.jobs = jobs
    job.pool = pool
    job.progress = {
      progress($0, $1)
      return true
    }
    for (index, output) in order.outputs.enumerated()
    where mode.isCheck && outcome.statuses[index] == .failed {
      guard let missing = job.missingFile(of: output) else { continue }
      outcome.statuses[index] = .stale
      outcome.diagnostics.append(.stale(missing, "is missing"))
    }
    render(&outcome, with: job, of: input, cause: start.cause)
    outcome.seconds = monotonicSeconds() - began
    return outcome
  }

  /// Makes the outputs that have no other status than `failed` yet: all of them, or none.
  private func render(
    _ outcome: inout Outcome, with job: RenderJob, of input: SceneFile, cause: StampFolder.Cause?
  ) {
    let order = outcome.order
    let due = order.outputs.indices.filter { outcome.statuses[$0] == .failed }
    guard !due.isEmpty else { return }
    staging.withFiles(scratch: mode.isCheck ? .temporaryFolder : nil) { files in
      let (summaries, diagnostics) = job.stage(due.map { order.outputs[$0] }, in: files)
      outcome.diagnostics += diagnostics
      guard let first = summaries.first else { return }
      // Drawing may have read more.
      staging.inputs.add(input.inputs.paths, readBy: order.source.name)
      let staged = Dictionary(files.entries.map { ($0.path.text, $0) }) { first, _ in first }
      let entries = summaries.map { $0.paths.compactMap { staged[$0] } }
      let statuses = zip(summaries, entries).map {
        judge($1, leftovers: $0.leftovers, in: files, for: order, adding: &outcome.diagnostics)
      }
      do throws(Failure) {
        try claim(entries.joined())
        if !mode.isCheck {
          for (summary, entries) in zip(summaries, entries) {
            try cause?.stamp(summary, madeOf: entries, from: input, saying: diagnostics, in: files)
          }
          try files.commit()
        }
        for (index, status) in zip(due, statuses) { outcome.statuses[index] = status }
        outcome.summaries = zip(summaries, statuses).filter { $1 == .written }.map(\.0)
      } catch {
        outcome.diagnostics.append(Diagnostic(error, in: first.output.name))
      }
    }
  }

  /// Which files a pattern such as `%d.png` stands for is not known up front.
  private func claim(_ entries: some Sequence<StagedFiles.Entry>) throws(Failure) {
    try claimed.update { claimed throws(Failure) in
      for entry in entries where !claimed.insert(entry.target.text).inserted {
        throw Failure(
          "\(entry.path.text.quoted) would be written twice; give each output a name of its own")
      }
    }
  }

  /// Compares one output's new files with the old ones, if the mode calls for that.
  private func judge(
    _ entries: [StagedFiles.Entry], leftovers: [FilePath], in files: StagedFiles, for order: Order,
    adding diagnostics: inout [Diagnostic]
  ) -> Outcome.Status {
    if case .write = mode { return .written }
    let changed = entries.first { SHA256.of($0.path) != SHA256.of($0.staged) }
    if changed == nil, leftovers.isEmpty {
      files.withdraw(entries.map(\.path.text))
      return .unchanged
    }
    guard case .check(let pictures) = mode else { return .written }
    guard let changed else {
      diagnostics.append(.stale(leftovers[0], "is past the end of \(order.name)"))
      return .stale
    }
    diagnostics.append(.stale(changed.path, "no longer matches \(order.name)"))
    guard let pictures else { return .stale }
    func note(_ message: String) {
      diagnostics.append(Diagnostic(severity: .note, file: changed.path.text, message: message))
    }
    // Outputs of one name in different folders must not share a picture.
    let place =
      stamps.flatMap { changed.path.below($0.outputs) } ?? changed.path.relative(to: FilePath("."))
    let name = place.split(separator: "/").map { $0 == ".." ? "_" : $0 }.joined(separator: "/")
    let picture = pictures.appending(name + ".png").text
    do {
      try Difference(old: changed.path, new: changed.staged).figure().save(
        to: picture, staging: staging)
      note("\(picture) shows the difference")
    } catch {
      note("there is no picture of the difference: \(error.message)")
    }
    return .stale
  }
}

extension Diagnostic {
  fileprivate static func stale(_ file: FilePath, _ state: String) -> Diagnostic {
    Diagnostic(
      severity: .error, file: file.text,
      message: "this \(state); run the same command without --check")
  }
}
