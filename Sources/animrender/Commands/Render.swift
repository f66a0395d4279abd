import AnimRenderKit
import Encoders
import JSONSource
import PortableMath
import Posix

extension Option {
  fileprivate static let matte = Option(
    name: "matte", value: "COLOR", help: "what a clear GIF or MP4 will be shown on")
  fileprivate static let quality = Option(
    name: "quality", value: "1-100", help: "trade size against fidelity; 80 by default")
  fileprivate static let maxSize = Option(
    name: "max-size", value: "SIZE", help: "such as 500KB; gives up quality, frames and then pixels"
  )
  fileprivate static let motionBlur = Option(
    name: "motion-blur", value: "N", help: "samples for each frame")
  fileprivate static let codec = Option(
    name: "codec", value: "NAME", help: "for MP4: h264, hevc or av1")
  fileprivate static let jobs = Option(
    name: "jobs", letter: "j", value: "N", help: "threads; all cores by default")
  fileprivate static let stats = Option(name: "stats", help: "time each stage")
}

extension Command {
  static var render: Command {
    Command(
      name: "render", synopsis: "SCENE [-o FILE]... [OPTIONS]",
      summary: "render a scene; without -o, to a GIF beside it",
      options: [
        .output, .format, .time, .frames, .matte, .quality, .maxSize, .motionBlur, .codec, .jobs,
        .stats,
      ] + Option.shared,
      examples: [
        "scene.json -o out.gif -o out.mp4", "scene.json -o still.png --time 0.5 --scale 2",
        "scene.json -o 'frames/%04d.png' --background clear",
      ], run: runRender)
  }
}

private func runRender(_ arguments: Arguments) throws(UsageError) -> ExitStatus {
  let path = try arguments.onlyScene()
  if FilePath(path).kind == .folder { throw UsageError(unbuilt: "rendering a folder") }
  let (outputs, extent) = try (arguments.outputs(for: path), arguments.extent())
  let (overrides, jobs) = try (
    arguments.sceneOverrides(), arguments.integer(of: .jobs, in: 1...1024)
  )
  if try arguments.color(of: .matte, appearance: .light)?.pixel().isOpaque == false {
    throw UsageError("--matte must be an opaque colour")
  }
  let (quality, samples) = try (
    arguments.integer(of: .quality, in: Quality.range),
    arguments.integer(of: .motionBlur, in: 1...256)
  )
  let sizeLimit = try arguments.value(
    of: .maxSize, "a size such as 500KB, 2MB or 1.5MiB", parse: Int.init(byteCount:))
  let codec = try arguments.value(of: .codec, "h264, hevc or av1") {
    VideoCodec(rawValue: $0.lowercased())
  }
  if codec != nil, !outputs.contains(where: { $0.format == .mp4 }) {
    throw UsageError("--codec goes with an .mp4 output")
  }

  let (files, bar) = (StagedFiles(), ProgressBar())
  exitOnSignals {
    files.discard()
    bar.erase()
  }
  let began = monotonicSeconds()
  let input = SceneFile(path: path, overrides: overrides, isStrict: arguments.has(.strict))
  let loadSeconds = monotonicSeconds() - began
  input.diagnostics.forEach(Console.report)

  var result: (summaries: [RenderJob.Summary], diagnostics: [Diagnostic]) = ([], [])
  if let scene = input.scene {
    var job = RenderJob(scene: scene)
    (job.extent, job.jobs, job.isStrict) = (extent, jobs ?? job.jobs, arguments.has(.strict))
    (job.quality, job.codec, job.sizeLimit, job.samplesPerFrame) = (
      quality, codec ?? job.codec, sizeLimit, samples ?? 1
    )
    job.matte = try arguments.color(of: .matte, appearance: scene.appearance)
    if Console.isInteractive, !arguments.has(.quiet) {
      job.progress = { bar.show($0.path, fraction: $1) }
    }
    result = job.run(outputs, staging: files)
    bar.erase()
  }

  result.diagnostics.filter { $0.severity != .note || !arguments.has(.quiet) || sizeLimit != nil }
    .forEach(
      Console.report)
  for summary in result.summaries {
    if !arguments.has(.quiet) { Console.message(summary.line) }
    if arguments.has(.stats) { Console.message(summary.stageTable(loadSeconds: loadSeconds)) }
  }
  let status: ExitStatus = result.summaries.isEmpty ? .failure : .success
  guard arguments.has(.json) else { return status }
  let json = JSONOutput.object([
    "ok": .bool(status == .success), "outputs": .array(result.summaries.map(\.json)),
    "diagnostics": .array((input.diagnostics + result.diagnostics).map(\.json)),
  ])
  return Console.result(json.text) == .success ? status : .failure
}

extension Int {
  /// A kilobyte is 1,000 bytes, which is the safer reading of someone else's limit.
  fileprivate init?(byteCount text: String) {
    let unit = text.lowercased().drop { !$0.isLetter }
    let units = [
      "": 1, "b": 1, "k": 1e3, "kb": 1e3, "m": 1e6, "mb": 1e6, "g": 1e9, "gb": 1e9, "kib": 0x1p10,
      "mib": 0x1p20, "gib": 0x1p30,
    ]
    guard let factor = units[String(unit)],
      let number = Double(decimal: text.dropLast(unit.count).filter { $0 != " " }),
      (1...1e15).contains(number * factor)
    else { return nil }
    self.init(number * factor)
  }
}

extension RenderJob.Summary {
  fileprivate var line: String {
    "\(output.isStandardOutput ? File.standardOutput.name : output.path.printable): \(clip.width)x\(clip.height), "
      + "\(Console.count(clip.frames.count, "frame")), \(Console.count(bytes, "byte")), \(seconds.description(decimals: 3)) s"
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

  fileprivate var json: JSONOutput {
    .object([
      "file": .string(output.path), "format": .string(output.format.rawValue),
      "width": .integer(clip.width),
      "height": .integer(clip.height), "frames": .integer(clip.frames.count),
      "fps": .number(clip.playback.fps),
      "bytes": .integer(bytes), "seconds": .number(seconds),
      "stages": .object([
        "evaluate": .number(times.evaluate), "rasterize": .number(times.rasterize),
        "encode": .number(times.convert), "write": .number(times.write),
      ]),
    ])
  }
}
