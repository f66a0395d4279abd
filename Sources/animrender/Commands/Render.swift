import AnimRenderKit
import Batches
import Diagnostics

extension Command {
  static var render: Command {
    Command(
      name: "render", synopsis: "SCENE|FOLDER... [-o FILE]... [OPTIONS]",
      summary: "render scenes; without -o or --out-dir, to GIFs beside them",
      options: [.output, .format] + Option.encoding + [
        .codec, .outDir, .data, .variants, .shard, .force,
      ]
        + Option.running + [.stats] + Option.shared,
      examples: [
        "scene.json -o out.gif -o out.mp4", "scene.json -o still.png --time 0.5 --scale 2",
        "scene.json -o 'frames/%04d.png' --background clear",
        "scenes/ --out-dir build --variants light,dark",
        "badge.json --data people.csv -o 'badges/{name}.gif'",
      ], run: runRender)
  }
}

private func runRender(_ arguments: Arguments) throws(UsageError) -> ExitStatus {
  let plan = try arguments.plan()
  if arguments.positionals.contains("-"), !arguments.has(.output), !arguments.has(.outDir) {
    throw .inputHasNoName
  }
  let runner = try BatchRunner(arguments)
  let (jobs, problems) = try runner.jobs(of: plan)
  return runner.finish(problems.hasErrors ? [] : try runner.run(jobs), problems: problems)
}

extension Arguments {
  func plan() throws(UsageError) -> BatchPlan {
    var plan = BatchPlan(try jobOptions())
    plan.outputs = try outputs()
    plan.folder = try folder(of: .outDir)
    plan.variants = try variants()
    if has(.format) { plan.formats = try formats() }
    try check(
      has(.output) ? plan.outputs : plan.formats.map { Output(file: "scene.\($0)", format: $0) })
    return plan
  }
}
