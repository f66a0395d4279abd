import AnimRenderKit
import Assets
import Diagnostics
import Errors
import Posix

/// The work on one job.
extension Batch {
  /// Protects the files that a job reads, and writes nothing.
  /// - Returns: Its result, if it has nothing left to do.
  func collectInputs(of job: BatchJob) -> JobResult? {
    let overrides = job.options.overridesStartingNow()
    let source = job.source.snapshot
    let check = checkStamps(of: job, source: source)
    guard check.needsReading || job.problem != nil else { return check.result }
    writer.inputs.add(SceneFile.files(namedBy: source, overrides: overrides), readBy: source.name)
    guard job.problem == nil, overrides.deadline.hasPassed else { return nil }
    var result = JobResult(job: job, statuses: job.outputs.map { _ in .failed })
    result.diagnostics = [Diagnostic(.timedOut, in: source.name)]
    return result
  }

  /// What is known of a job before its scene is read.
  private struct StampCheck {
    /// An output's status stays `failed` until it has been skipped, compared or written.
    var result: JobResult
    var key: StampKey?
    var needsReading = false
  }

  /// Finds the outputs that can be skipped. Each repeats the messages that it had when it was made.
  private func checkStamps(of job: BatchJob, source: SceneSource) -> StampCheck {
    writer.inputs.add(job.namedInputs.map { FilePath($0) }, readBy: source.name)
    var check = StampCheck(result: JobResult(job: job, statuses: job.outputs.map { _ in .failed }))
    if let problem = job.problem {
      check.result.diagnostics = [problem]
      return check
    }
    check.key = stamps?.key(of: job, source: source)
    for (index, output) in job.outputs.enumerated() {
      guard !isForced, let key = check.key, let stamp = key.currentStamp(of: output) else {
        check.needsReading = true
        continue
      }
      writer.inputs.add(key.inputs(in: stamp), readBy: source.name)
      // From another working folder a file may be outside the project, which only reading can tell.
      let access = ReadAccess(root: job.options.overrides.root, sceneFolder: source.folder)
      let mayBeRefused = key.inputs(in: stamp).contains {
        !AssetStore.isFontFile($0) && (try? access.check($0)) == nil
      }
      check.needsReading = check.needsReading || stamp.sceneHasWarnings || mayBeRefused
      check.result.statuses[index] = .unchanged
      check.result.diagnostics += stamp.messages.map {
        Diagnostic(severity: $0.severity, file: output.name, message: $0.text)
      }
      if !mode.isCheck, let stamps {
        writer.removeAbandonedFiles(beside: FilePath(output.path))
        writer.removeAbandonedFiles(beside: stamps.stampFile(of: output))
      }
    }
    return check
  }

  func run(_ job: BatchJob, pool: WorkerPool, progress: @escaping (Output, Double) -> Void)
    -> JobResult
  {
    let began = monotonicSeconds()
    var overrides = job.options.overridesStartingNow()
    overrides.threadCount = threadCount
    let source = job.source.snapshot
    let check = checkStamps(of: job, source: source)
    var result = check.result
    guard check.needsReading else { return result }

    let input = SceneFile(source, overrides: overrides, isStrict: job.options.settings.isStrict)
    writer.inputs.add(input.inputs.paths, readBy: source.name)
    result.diagnostics = input.diagnostics + result.diagnostics
    result.loadSeconds = monotonicSeconds() - began
    guard let scene = input.scene else {
      result.statuses = result.statuses.map { _ in .failed }
      return result
    }

    var render = RenderJob(scene: scene, inputs: input.inputs, settings: job.options.settings)
    render.threadCount = threadCount
    render.pool = pool
    render.origin = (source, overrides)
    render.deadline = overrides.deadline
    render.progress = {
      progress($0, $1)
      return true
    }
    for (index, output) in job.outputs.enumerated()
    where mode.isCheck && result.statuses[index] == .failed {
      guard let missing = render.missingFile(of: output) else { continue }
      result.statuses[index] = .stale
      result.diagnostics.append(.stale(missing, "is missing"))
    }
    writeOutputs(&result, with: render, of: input, key: check.key)
    result.seconds = monotonicSeconds() - began
    return result
  }

  /// Makes the outputs whose status is still `failed`: all of them, or none.
  private func writeOutputs(
    _ result: inout JobResult, with render: RenderJob, of input: SceneFile, key: StampKey?
  ) {
    let job = result.job
    let due = job.outputs.indices.filter { result.statuses[$0] == .failed }
    guard !due.isEmpty else { return }
    writer.withTransaction(scratch: mode.isCheck ? .temporaryFolder : nil) { files in
      let (summaries, diagnostics, _) = render.write(due.map { job.outputs[$0] }, in: files)
      result.diagnostics += diagnostics
      guard let first = summaries.first else { return }
      // Expressions may have named more files while the frames were drawn.
      writer.inputs.add(input.inputs.paths, readBy: job.source.name)
      let byPath = Dictionary(files.entries.map { ($0.path.text, $0) }) { first, _ in first }
      let pending = summaries.map { $0.paths.compactMap { byPath[$0] } }
      let statuses = zip(summaries, pending).map {
        compare($1, staleFrames: $0.staleFrames, in: files, for: job, adding: &result.diagnostics)
      }
      do throws(Failure) {
        try reserve(pending.joined())
        if !mode.isCheck {
          for (summary, pending) in zip(summaries, pending) {
            try key?.addStamp(for: summary, madeOf: pending, from: input, diagnostics, to: files)
          }
          try files.commit()
        }
        for (index, status) in zip(due, statuses) { result.statuses[index] = status }
        result.summaries = zip(summaries, statuses).filter { $1 == .written }.map(\.0)
      } catch {
        result.diagnostics.append(Diagnostic(error, in: first.output.name))
      }
    }
  }

  /// Fails if another job has written one of these files. That cannot be checked up front for a
  /// pattern such as `%d.png`.
  private func reserve(_ files: some Sequence<PendingFile>) throws(Failure) {
    try writtenPaths.update { paths throws(Failure) in
      for file in files where !paths.insert(file.target.text).inserted {
        throw Failure(
          "\(file.path.text.quoted) would be written twice; give each output a name of its own")
      }
    }
  }

  /// Compares one output's new files with the old ones, if the mode calls for that.
  private func compare(
    _ pending: [PendingFile], staleFrames: [FilePath], in files: FileTransaction, for job: BatchJob,
    adding diagnostics: inout [Diagnostic]
  ) -> OutputStatus {
    if case .write = mode { return .written }
    let changed = pending.first { !$0.path.hasSameContents(as: $0.temporary) }
    if changed == nil, staleFrames.isEmpty {
      files.withdraw(pending.map(\.path.text))
      return .unchanged
    }
    guard case .check(let pictures) = mode else { return .written }
    if let changed {
      diagnostics.append(.stale(changed.path, "no longer matches \(job.name)"))
      if let pictures { diagnostics.append(drawDifference(of: changed, in: pictures)) }
    } else {
      diagnostics.append(.stale(staleFrames[0], "is past the end of \(job.name)"))
    }
    return .stale
  }

  /// - Returns: A note that says where the picture is, or why there is none.
  private func drawDifference(of file: PendingFile, in folder: FilePath) -> Diagnostic {
    // Outputs of one name in different folders must not share a picture.
    let place =
      stamps.flatMap { file.path.below($0.outputs) } ?? file.path.relative(to: FilePath("."))
    let name = place.split(separator: "/").map { $0 == ".." ? "_" : $0 }.joined(separator: "/")
    let picture = folder.appending(name + ".png").text
    var message = "\(picture) shows the difference"
    do {
      let difference = try ImageDifference(old: file.path, new: file.temporary)
      try difference.image().save(to: picture, writer: writer)
    } catch {
      message = "there is no picture of the difference: \(error.message)"
    }
    return Diagnostic(severity: .note, file: file.path.text, message: message)
  }
}

extension Diagnostic {
  fileprivate static func stale(_ file: FilePath, _ state: String) -> Diagnostic {
    Diagnostic(
      severity: .error, file: file.text,
      message: "this \(state); run the same command without --check and --diff")
  }
}
