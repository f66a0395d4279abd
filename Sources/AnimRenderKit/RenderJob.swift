import Diagnostics
import Drawing
import Encoders
import Errors
import Layers
import PortableMath
import Posix
import Raster
import SceneFormat
import Timing

/// Renders one scene to any number of outputs: all of them, or none.
package struct RenderJob {
  package var threadCount = coreCount
  /// Nil if the job has its threads to itself.
  package var pool: WorkerPool?
  package var raster = Rasterizer.Configuration()
  package var deadline = Deadline.never
  /// What the scene was read from, and how. A JSON output needs it.
  package var origin: (source: SceneSource, overrides: SceneOverrides)?
  /// Told the output being written and the share of it that is done; returns whether to go on.
  package var progress: (Output, Double) -> Bool = { _, _ in true }

  let scene: Scene
  let inputs: InputLog
  let settings: RenderSettings
  private let matte: Color?

  /// - Parameter inputs: The log that the scene was read with.
  package init(
    scene: Scene, inputs: InputLog = InputLog(), settings: RenderSettings = RenderSettings()
  ) {
    self.scene = scene
    self.inputs = inputs
    self.settings = settings
    matte = settings.matte.flatMap { try? Color($0, appearance: scene.appearance) }
  }

  /// Writes the outputs, for the caller to commit. There are no summaries if any diagnostic is an error.
  /// - Returns: With them, the failure that ended the job, if one did.
  package func write(_ outputs: [Output], in files: FileTransaction) -> (
    summaries: [OutputSummary], diagnostics: [Diagnostic], failure: Failure?
  ) {
    var summaries: [OutputSummary] = []
    var diagnostics: [Diagnostic] = []
    var failure: Failure?
    let display = SceneDisplay(scene)
    for output in outputs where !diagnostics.hasErrors {
      func report(_ severity: Diagnostic.Severity, _ message: String) {
        diagnostics.append(
          Diagnostic(severity: severity, file: output.name, message: message)
            .made(strict: settings.isStrict))
      }
      do {
        guard let makeEncoder = output.format.encoder(matte: matte, codec: settings.codec) else {
          summaries.append(
            output.format == .json
              ? try writeDocument(to: output, in: files, report: report)
              : try export(display, to: output, in: files, report: report))
          continue
        }
        let quality = try fittedQuality(
          of: output, for: makeEncoder, showing: display, in: files, report: report)
        var summary = try encode(
          output, with: makeEncoder, at: quality, showing: display,
          to: OutputDestination(output: output, files: files), report: report)
        summary.staleFrames = staleFrames(after: summary, in: files, report: report)
        files.remove(summary.staleFrames)
        summaries.append(summary)
      } catch {
        failure = error
        report(.error, error.message)
      }
    }
    return (diagnostics.hasErrors ? [] : summaries, diagnostics, failure)
  }

  /// The first of an output's files that is not there, found without drawing anything.
  package func missingFile(of output: Output) -> FilePath? {
    var frames = 0..<1
    // A limit on size may lower the frame rate, so then only the first frame is certain.
    if output.isNumbered {
      guard let all = try? self.frames(of: output, at: scene.playback.fps).range else { return nil }
      frames = settings.sizeLimit == nil ? all : all.prefix(1)
    }
    return frames.lazy.map { FilePath(output.path(forFrame: $0)) }.first { $0.kind == nil }
  }

  typealias Reporter = (Diagnostic.Severity, String) -> Void

  /// Tags the frames of a numbered output, and finds those of an earlier render that follow them.
  private func staleFrames(
    after summary: OutputSummary, in files: FileTransaction, report: Reporter
  )
    -> [FilePath]
  {
    guard summary.output.isNumbered else { return [] }
    let tag = SequenceTag(of: summary.output)
    let paths = Set(summary.paths)
    for entry in files.entries where paths.contains(entry.path.text) {
      tag.apply(to: entry.temporary)
    }

    // A render that stops short of the scene's end may be one of the pieces of a sequence.
    let end = summary.clip.frames.upperBound
    if case .moment = settings.extent { return [] }
    guard end == summary.clip.playback.frameCount else { return [] }
    let frames = tag.frames(from: end).filter { files.inputs.reader(of: $0.resolved) == nil }
    if case let next = FilePath(summary.output.path(forFrame: end)), next.kind != nil,
      next != frames.first
    {
      report(
        .warning,
        "\(next.text) would be read as the next frame, but it is not known to be one of this "
          + "sequence, so it stays; remove it, or write somewhere else")
    }
    return frames
  }

  /// - Parameter part: Some of the output's frames, in place of all.
  func encode(
    _ output: Output, part: Range<Int>? = nil, with makeEncoder: EncoderFactory,
    at quality: OutputQuality,
    showing display: SceneDisplay, to destination: OutputDestination, report: Reporter
  ) throws(Failure) -> OutputSummary {
    let began = monotonicSeconds()
    let encoder = makeEncoder(quality.quality)
    let viewport = viewport(quality.viewport, within: encoder.limits, report: report)
    let backdrop = backdrop(within: encoder.limits, report: report)
    let background = { @Sendable [scene] (time: Double) in
      backdrop.map(scene.background(at: time).over) ?? scene.background(at: time)
    }
    let (playback, frames) = try frames(of: output, at: quality.fps)
    if case .whole = settings.extent, case .count(let plays) = playback.plays, plays > 1,
      !output.isStill, !encoder.limits.storesPlays
    {
      report(.note, "this format stores no count of plays, so it holds one of the \(plays)")
    }
    var clip = Clip(
      width: viewport.width, height: viewport.height, playback: playback, frames: part ?? frames,
      background: (backdrop.map(scene.background.over) ?? scene.background).pixel())
    clip.comment = settings.comment
    clip.sounds = scene.sounds
    clip.showsRecording = scene.recordingPixels > 0
    let failuresBefore = inputs.failures.count

    let pipeline = Pipeline(
      clip: clip, options: raster, threadCount: threadCount, pool: pool,
      samplesPerFrame: settings.samplesPerFrame, recordingPixels: scene.recordingPixels,
      deadline: deadline,
      progress: {
        progress(output, $0) && !display.problems.contains(where: \.isError)
          && inputs.failures.count == failuresBefore
      },
      displayList: {
        viewport.displayList(of: display.displayItems(at: $0), over: background($0))
      })
    let encoded = Result { () throws(Failure) in try encoder.encode(pipeline, to: destination) }
    // A frame that is past a limit or lacks a file stops the pipeline, so that error comes before the pipeline's own.
    try display.problems.throwFirstError()
    try checkInputs(failuresBefore: failuresBefore)
    for message in try encoded.get() {
      switch message {
      case .note(let text): report(.note, text)
      case .warning(let text): report(.warning, text)
      }
    }
    for problem in display.problems { report(.warning, problem.message) }
    try deadline.check()
    for warning in pipeline.warnings + inputs.warnings { report(.warning, warning) }
    return OutputSummary(
      output: output, clip: clip, bytes: destination.bytesWritten,
      seconds: monotonicSeconds() - began, times: pipeline.times)
  }

  /// Throws if an input has turned out to be unreadable since the log held some count of failures.
  func checkInputs(failuresBefore: Int) throws(Failure) {
    let failures = inputs.failures
    if failures.count != failuresBefore { throw Failure(failures.latest) }
  }

  // MARK: Fitting the scene to a format

  private func viewport(_ own: Viewport, within limits: FormatLimits, report: Reporter) -> Viewport
  {
    let even = own.evenSided
    guard limits.needsEvenSides, own != even else { return own }
    report(
      .note,
      "video needs even sides, so \(own.width)x\(own.height) is padded to \(even.width)x\(even.height) with the background"
    )
    return even
  }

  /// What a background that is not opaque is shown on; nil if its alpha is kept.
  private func backdrop(within limits: FormatLimits, report: Reporter) -> Color? {
    guard limits.alpha != .full, !scene.background.pixel().isOpaque else { return nil }
    if matte == nil, let standard = scene.defaultMatte { return standard }
    guard limits.alpha == .opaque else { return nil }
    if matte == nil {
      let shown = scene.appearance == .light ? "white" : "black"
      report(
        .warning,
        "this format has no alpha, so the scene is shown on \(shown); choose the colour with --matte"
      )
    }
    return matte ?? scene.appearance.backdrop
  }

  func frames(of output: Output, at fps: Double) throws(Failure)
    -> (playback: Playback, range: Range<Int>)
  {
    var playback = scene.playback
    playback.fps = fps
    switch settings.extent {
    case .moment(let time):
      playback.start = time
      playback.duration = 0
    case .whole:
      if output.isStill { playback.duration = 0 }
    case .frames(let range):
      guard range.upperBound < playback.frameCount else {
        throw Failure(
          "there is no frame \(range.upperBound); at \(playback.fps.shortDescription) fps the frames are 0 to \(playback.frameCount - 1)"
        )
      }
      return (playback, Range(range))
    }
    return (playback, 0..<playback.frameCount)
  }
}
