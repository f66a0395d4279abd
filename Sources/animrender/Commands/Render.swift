import AnimRenderKit
import JSONSource
import PortableMath
import Posix

extension Option {
  fileprivate static let matte = Option(
    name: "matte", value: "COLOR", help: "what a clear GIF or MP4 will be shown on")
  fileprivate static let jobs = Option(
    name: "jobs", letter: "j", value: "N", help: "threads; all cores by default")
  fileprivate static let stats = Option(name: "stats", help: "time each stage")
}

extension Command {
  static var render: Command {
    Command(
      name: "render", synopsis: "SCENE [-o FILE]... [OPTIONS]",
      summary: "render a scene; without -o, to a GIF beside it",
      options: [.output, .format, .time, .frames, .matte, .jobs, .stats] + Option.shared,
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
    job.matte = try arguments.color(of: .matte, appearance: scene.appearance)
    if Console.isInteractive, !arguments.has(.quiet) {
      job.progress = { bar.show($0.path, fraction: $1) }
    }
    result = job.run(outputs, staging: files)
    bar.erase()
  }

  result.diagnostics.filter { $0.severity != .note || !arguments.has(.quiet) }.forEach(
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
