import Diagnostics
import Encoders
import Errors
import Export
import Layers
import Posix
import Timing

/// The outputs that are not made of frames.
extension RenderJob {
  /// Writes the scene as JSON.
  func writeDocument(to output: Output, in files: FileTransaction, report: Reporter)
    throws(Failure)
    -> OutputSummary
  {
    let began = monotonicSeconds()
    guard case .whole = settings.extent, settings.sizeLimit == nil, let origin else {
      throw Failure("a JSON file holds the whole scene; leave out --time, --frames and --max-size")
    }
    let (json, warnings) = try origin.source.json(
      with: origin.overrides, in: FilePath(output.path).parent)
    for warning in warnings { report(.warning, warning) }
    return try write(
      Array((json.indentedText() + "\n").utf8), of: scene.playback, to: output, in: files,
      since: began)
  }

  /// Writes the scene as vectors.
  func export(
    _ display: SceneDisplay, to output: Output, in files: FileTransaction, report: Reporter
  ) throws(Failure) -> OutputSummary {
    let began = monotonicSeconds()
    var (playback, frames) = try frames(of: output, at: scene.playback.fps)
    if case .frames = settings.extent {
      playback.start = playback.time(ofFrame: frames.lowerBound)
      playback.duration = Double(frames.count) / playback.fps
    }
    let failuresBefore = inputs.failures.count
    let source = scene.exportSource(during: playback) { time throws(Failure) in
      let items = display.displayItems(at: time)
      try display.problems.throwFirstError()
      return items
    }
    let export = try Export(source, as: output.format == .svg ? .svg : .lottie, deadline: deadline)
    { progress(output, $0) }
    let bytes =
      switch output.format {
      case .svg: try export.svg(comment: settings.comment)
      case .lottie: try export.dotLottie()
      default: try export.lottie()
      }
    try checkInputs(failuresBefore: failuresBefore)
    if let limit = settings.sizeLimit, bytes.count > limit {
      throw Failure(
        "it has \(bytes.count) bytes, and vectors cannot be made to fit \(limit); export less of the scene"
      )
    }
    let unkept = [(!scene.sounds.isEmpty, "sound"), (settings.samplesPerFrame > 1, "motion blur")]
      .filter(\.0).map { "this format has no \($1)" }
    for warning in export.warnings + unkept + display.problems.map(\.message) + inputs.warnings {
      report(.warning, warning)
    }
    for note in export.notes { report(.note, note) }
    if output.format != .svg, !scene.touches.isEmpty {
      report(.note, #"the finger is drawn too; for an app, give the scene "showsTouches": false"#)
    }
    return try write(bytes, of: playback, to: output, in: files, since: began)
  }

  private func write(
    _ bytes: [UInt8], of playback: Playback, to output: Output, in files: FileTransaction,
    since began: Double
  ) throws(Failure) -> OutputSummary {
    let destination = OutputDestination(output: output, files: files)
    try destination.file(forFrame: 0).write(bytes)
    let clip = Clip(
      width: scene.viewport.width, height: scene.viewport.height, playback: playback,
      frames: 0..<playback.frameCount, background: scene.background.pixel())
    return OutputSummary(
      output: output, clip: clip, bytes: destination.bytesWritten,
      seconds: monotonicSeconds() - began, times: StageTimes())
  }
}
