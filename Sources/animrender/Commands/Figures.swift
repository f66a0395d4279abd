import AnimRenderKit
import Authoring
import Diagnostics
import Errors
import Layers
import Posix

extension Option {
  fileprivate static let count = Option(
    name: "count", value: "N", help: "frames, spread evenly; 12 by default")
  fileprivate static let moments = Option(
    name: "time", value: "T,...", help: "the times to show instead")
  fileprivate static let columns = Option(name: "columns", value: "N", help: "frames in a row")
  fileprivate static let onion = Option(name: "onion", help: "overlay the frames")
  fileprivate static let plotted = Option(name: "key", value: "KEYPATH", help: "only this key path")
}

extension Command {
  static var sheet: Command {
    Command(
      name: "sheet", synopsis: "SCENE [-o FILE] [OPTIONS]",
      summary: "draw a contact sheet of frames with their times",
      options: [.picture, .count, .moments, .columns, .onion] + Option.shared,
      examples: [
        "sheet scene.json -o sheet.png --width 240", "sheet scene.json --onion --count 8",
      ], run: runSheet)
  }

  static var plot: Command {
    Command(
      name: "plot", synopsis: "SCENE [-o FILE] [OPTIONS]",
      summary: "draw animated values over time",
      options: [.picture, .layer, .plotted] + Option.shared,
      examples: ["plot scene.json -o curves.png", "plot scene.json --layer dot --key position.x"],
      run: runPlot)
  }
}

private func runSheet(_ arguments: Arguments) throws(UsageError) -> ExitStatus {
  let (times, count, columns) = try (
    arguments.times(of: .moments), arguments.integer(of: .count, in: 1...256),
    arguments.integer(of: .columns, in: 1...256)
  )
  if times != nil, count != nil {
    throw UsageError("--time does not go with --count; keep only one")
  }
  if columns != nil, arguments.has(.onion) {
    throw UsageError("--columns does not go with --onion")
  }
  return try draw("sheet", for: arguments) { scene, _ throws(Failure) in
    let sheet =
      times.map { ContactSheet(of: scene, at: $0) } ?? ContactSheet(of: scene, count: count ?? 12)
    return try arguments.has(.onion) ? sheet.onion() : sheet.grid(columns: columns)
  }
}

private func runPlot(_ arguments: Arguments) throws(UsageError) -> ExitStatus {
  try draw("plot", for: arguments) { scene, notes throws(Failure) in
    let most = 24
    let curves = try Curve.all(
      in: scene, layer: arguments.all(.layer).first, keyPath: arguments.all(.plotted).first,
      limit: most + 1)
    guard !curves.isEmpty else {
      throw Failure(
        "no layer has a number that changes, so there is nothing to plot; what a Lottie file holds does not count"
      )
    }
    if curves.count > most {
      notes.append("these are the first \(most) curves; choose others with --layer or --key")
    }
    return try Plot.figure(of: Array(curves.prefix(most)), in: scene)
  }
}

private func draw(
  _ word: String, for arguments: Arguments,
  _ make: (Scene, _ notes: inout [String]) throws(Failure) -> Figure
) throws(UsageError) -> ExitStatus {
  let path = try arguments.picturePath(for: arguments.onlyScene(), named: word)
  let (input, staging) = try (arguments.sceneFile(), Staging(root: arguments.root()))
  exitOnSignals(after: staging.discardAll)
  var (diagnostics, outputs, blamed) = (input.diagnostics, [JSONOutput](), input.name)
  var line: String?
  do {
    if let scene = input.scene {
      var notes: [String] = []
      let figure = try make(scene, &notes)
      blamed = path
      staging.inputs.add(input.inputs.paths, readBy: input.name)
      try figure.save(to: path, staging: staging)
      diagnostics += notes.map { Diagnostic(severity: .note, file: path, message: $0) }
      outputs = [
        .object([
          "file": .string(path), "width": .number(figure.size.x), "height": .number(figure.size.y),
        ])
      ]
      line = "\(path.printable): \(Int(figure.size.x))x\(Int(figure.size.y))"
    }
  } catch {
    diagnostics.append(Diagnostic(error, in: blamed))
  }
  diagnostics.forEach(Console.report)
  if let line, !arguments.has(.quiet) { Console.message(line) }
  return Console.conclude(diagnostics, json: arguments.has(.json) ? ("outputs", outputs) : nil)
}
