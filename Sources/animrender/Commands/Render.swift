import AnimRenderKit
import Batches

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
  var plan = try arguments.plan()
  if arguments.positionals.contains("-"), !arguments.has(.output), !arguments.has(.outDir) {
    throw .namelessInput
  }
  let (foreman, sources) = try (Foreman(arguments), arguments.sources())
  plan.data = try arguments.dataFile(for: sources, labels: plan.labels)
  let remarks = plan.data?.diagnostics.map { $0.made(strict: arguments.has(.strict)) } ?? []
  foreman.tell(remarks)
  let outcomes = remarks.hasErrors ? [] : try foreman.run(plan.orders(for: sources))
  return foreman.finish(outcomes, problems: remarks)
}

extension Arguments {
  func plan() throws(UsageError) -> Plan {
    var plan = Plan(try recipe())
    (plan.outputs, plan.folder, plan.variants) = try (outputs(), folder(of: .outDir), variants())
    if has(.format) { plan.formats = try formats() }
    try check(
      has(.output) ? plan.outputs : plan.formats.map { Output(file: "scene.\($0)", format: $0) })
    return plan
  }
}
