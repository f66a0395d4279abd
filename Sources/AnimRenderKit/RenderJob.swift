import Drawing
import Encoders
import JSONSource
import Layers
import PortableMath
import Posix
import Raster
import Timing

/// Renders one scene to any number of outputs: all of them, or none.
package struct RenderJob {
  package enum Extent: Sendable {
    case whole
    /// One picture, at a time on the scene's clock.
    case moment(Double)
    /// Counted at each output's own frame rate.
    case frames(ClosedRange<Int>)
  }

  /// What was written for one output.
  package struct Summary: Sendable {
    package let output: Output
    package let clip: Clip
    package let bytes: Int
    package let seconds: Double
    package let times: StageTimes
  }

  package var extent = Extent.whole
  /// The colour that the output will be shown on, for formats with little or no alpha.
  package var matte: Color?
  /// From 1 to 100; nil leaves it to each format.
  package var quality: Int?
  package var codec = VideoCodec.h264
  /// In bytes, for each output.
  package var sizeLimit: Int?
  /// How many moments are averaged in each frame.
  package var samplesPerFrame = 1
  package var jobs = coreCount
  /// Whether warnings count as errors.
  package var isStrict = false
  package var raster = Rasterizer.Options()
  /// Told the output being written and the share of it that is done.
  package var progress: (Output, Double) -> Void = { _, _ in }

  private let scene: Scene

  package init(scene: Scene) {
    self.scene = scene
  }

  /// There are no summaries if any diagnostic is an error; no file has changed then.
  package func run(_ outputs: [Output], staging files: StagedFiles = StagedFiles()) -> (
    summaries: [Summary], diagnostics: [Diagnostic]
  ) {
    var (summaries, diagnostics) = ([Summary](), [Diagnostic]())
    var hasFailed: Bool { diagnostics.contains { $0.severity == .error } }
    let display = SceneDisplay(scene)
    for (index, output) in outputs.enumerated() where !hasFailed {
      func report(_ severity: Diagnostic.Severity, _ message: String) {
        let name = output.isStandardOutput ? File.standardOutput.name : output.path
        diagnostics.append(
          Diagnostic(severity: severity, file: name, message: message).made(strict: isStrict))
      }
      do {
        let settings = try settings(for: output, showing: display, staging: files, report: report)
        summaries.append(
          try write(
            output, with: settings, showing: display,
            to: StagedDestination(output: output, files: files), report: report))
        if index == outputs.count - 1, !hasFailed { try files.commit() }
      } catch {
        report(.error, error.message)
      }
    }
    if hasFailed { files.discard() }
    return (hasFailed ? [] : summaries, diagnostics)
  }

  private typealias Report = (Diagnostic.Severity, String) -> Void

  /// What was asked for, or the best that stays within the limit on size.
  private func settings(
    for output: Output, showing display: some DisplaySource, staging files: StagedFiles,
    report: Report
  ) throws(Failure) -> Fidelity {
    let limits = output.format.encoder(matte: matte, quality: quality, codec: codec).limits
    let asked = Fidelity(
      quality: quality, fps: min(scene.playback.fps, limits.largestFPS), viewport: scene.viewport)
    guard let sizeLimit else { return asked }
    var isMoving = !output.isStill && scene.playback.duration > 0
    if case .whole = extent {} else { isMoving = false }
    let fitted = try asked.lowered(toFit: sizeLimit, isLossy: limits.isLossy, isMoving: isMoving) {
      trial throws(Failure) in
      defer { files.withdraw(output.path) }
      let destination = StagedDestination(output: output, files: files, isTrial: true)
      return try write(output, with: trial, showing: display, to: destination) { _, _ in }.bytes
    }
    if let losses = fitted.losses(from: asked) {
      report(.note, "to stay within \(sizeLimit) bytes, \(losses)")
    }
    return fitted
  }

  private func write(
    _ output: Output, with fidelity: Fidelity, showing display: some DisplaySource,
    to destination: StagedDestination,
    report: Report
  ) throws(Failure) -> Summary {
    let began = monotonicSeconds()
    let encoder = output.format.encoder(matte: matte, quality: fidelity.quality, codec: codec)
    let viewport = viewport(fidelity.viewport, within: encoder.limits, report: report)
    let background = background(within: encoder.limits, report: report)
    let (playback, frames) = try frames(
      of: output, at: fidelity.fps, within: encoder.limits, report: report)
    let clip = Clip(
      width: viewport.width, height: viewport.height, playback: playback, frames: frames,
      background: background.pixel())

    let pipeline = Pipeline(
      clip: clip, options: raster, jobs: jobs, samplesPerFrame: samplesPerFrame,
      progress: { progress(output, $0) },
      displayList: {
        viewport.displayList(of: display.displayItems(at: $0), over: background)
      })
    for warning in try encoder.encode(pipeline, to: destination) { report(.warning, warning) }
    return Summary(
      output: output, clip: clip, bytes: destination.bytesWritten,
      seconds: monotonicSeconds() - began, times: pipeline.times)
  }

  // MARK: Fitting the scene to a format

  private func viewport(_ own: Viewport, within limits: FormatLimits, report: Report) -> Viewport {
    let even = own.evenSided
    guard limits.needsEvenSides, own != even else { return own }
    report(
      .note,
      "video needs even sides, so \(own.width)x\(own.height) is padded to \(even.width)x\(even.height) with the background"
    )
    return even
  }

  private func background(within limits: FormatLimits, report: Report) -> Color {
    guard limits.needsOpaqueFrames, !scene.background.pixel().isOpaque else {
      return scene.background
    }
    if matte == nil {
      let shown = scene.appearance == .light ? "white" : "black"
      report(
        .warning,
        "this format has no alpha, so the scene is shown on \(shown); choose the colour with --matte"
      )
    }
    return scene.background.over(matte ?? scene.appearance.backdrop)
  }

  private func frames(
    of output: Output, at fps: Double, within limits: FormatLimits, report: Report
  )
    throws(Failure) -> (Playback, Range<Int>)
  {
    var playback = scene.playback
    playback.fps = fps
    switch extent {
    case .moment(let time):
      (playback.start, playback.duration) = (time, 0)
    case .whole where output.isStill:
      (playback.start, playback.duration) = (0, 0)
    case .whole:
      if case .count(let plays) = playback.plays, plays > 1, !limits.storesPlays {
        report(.note, "this format stores no count of plays, so it holds one of the \(plays)")
      }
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
