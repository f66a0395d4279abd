import AnimRenderKit
import JSONSource
import Posix

/// The work on one order.
extension Batch {
  func carryOut(_ order: Order, pool: WorkerPool, progress: @escaping (Output, Double) -> Void)
    -> Outcome
  {
    let (began, source) = (monotonicSeconds(), order.source.snapshot)
    let cause = stamps?.cause(of: order, source: source)
    var outcome = Outcome(
      order: order,
      statuses: order.outputs.map {
        !isForced && cause?.isCurrent($0) == true ? .unchanged : .failed
      })
    outcome.diagnostics = order.problem.map { [$0] } ?? []
    let due = order.outputs.indices.filter { outcome.statuses[$0] == .failed }
    guard !due.isEmpty else { return outcome }

    let (recipe, inputs) = (order.recipe, InputLog(root: order.recipe.overrides.root))
    let input = SceneFile(
      source, overrides: recipe.overrides, isStrict: recipe.settings.isStrict, inputs: inputs)
    (outcome.diagnostics, outcome.loadSeconds) = (input.diagnostics, monotonicSeconds() - began)
    guard let scene = input.scene else { return outcome }

    var job = RenderJob(scene: scene, settings: recipe.settings)
    (job.jobs, job.pool) = (jobs, pool)
    job.progress = {
      progress($0, $1)
      return true
    }
    var scratch: FilePath?
    if case .check = mode { scratch = .temporaryFolder }
    staging.withFiles(scratch: scratch) { files in
      let (summaries, diagnostics) = job.stage(due.map { order.outputs[$0] }, in: files)
      outcome.diagnostics += diagnostics
      guard let first = summaries.first else { return }
      let staged = Dictionary(files.entries.map { ($0.path.text, $0) }) { first, _ in first }
      let entries = summaries.map { $0.paths.compactMap { staged[$0] } }
      // Stamps leave out what the call names, so that is noted apart from what the scene does.
      let spared = InputLog()
      for path in inputs.entries.map(\.path) + order.namedInputs.map({ FilePath($0) }) {
        spared.note(path)
      }
      let statuses = entries.map {
        judge($0, in: files, for: order, sparing: spared, adding: &outcome.diagnostics)
      }
      do throws(Failure) {
        try claim(entries.joined())
        if scratch == nil {
          for (summary, entries) in zip(summaries, entries) {
            try cause?.stamp(summary.output, madeOf: entries, from: inputs, in: files)
          }
          try files.commit(sparing: spared)
        }
        for (index, status) in zip(due, statuses) { outcome.statuses[index] = status }
        outcome.summaries = zip(summaries, statuses).filter { $1 == .written }.map(\.0)
      } catch {
        outcome.diagnostics.append(
          Diagnostic(error, in: first.output.name))
      }
    }
    outcome.seconds = monotonicSeconds() - began
    return outcome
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
    _ entries: [StagedFiles.Entry], in files: StagedFiles, for order: Order,
    sparing inputs: InputLog, adding diagnostics: inout [Diagnostic]
  ) -> Outcome.Status {
    if case .write = mode { return .written }
    guard let changed = entries.first(where: { SHA256.of($0.path) != SHA256.of($0.staged) }) else {
      for entry in entries { files.withdraw(entry.path.text) }
      return .unchanged
    }
    guard case .check(let pictures) = mode else { return .written }
    func report(_ severity: Diagnostic.Severity, _ message: String) {
      diagnostics.append(Diagnostic(severity: severity, file: changed.path.text, message: message))
    }
    let isMissing = changed.path.kind == nil
    let state = isMissing ? "is missing" : "no longer matches \(order.name)"
    report(.error, "this \(state); run the same command without --check")
    guard let pictures, !isMissing else { return .stale }
    // Outputs of one name in different folders must not share a picture.
    let place =
      stamps.flatMap { changed.path.below($0.outputs) } ?? changed.path.relative(to: FilePath("."))
    let name = place.split(separator: "/").map { $0 == ".." ? "_" : $0 }.joined(separator: "/")
    let picture = pictures.appending(name + ".png").text
    do {
      try Difference(old: changed.path, new: changed.staged).figure().save(
        to: picture, staging: staging, sparing: inputs)
      report(.note, "\(picture) shows the difference")
    } catch {
      report(.note, "there is no picture of the difference: \(error.message)")
    }
    return .stale
  }
}

extension RenderJob.Summary {
  fileprivate var paths: [String] {
    output.isNumbered ? clip.frames.map(output.path(forFrame:)) : [output.path]
  }
}
