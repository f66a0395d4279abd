import AnimRenderKit
import Authoring
import Diagnostics
import Errors
import Geometry
import Layers
import Posix
import SceneFormat

extension Option {
  fileprivate static let count = Option(
    name: "count", value: "N", help: "frames, spread evenly; 12, or 4 for each row of data")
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
      options: [.picture, .count, .moments, .columns, .onion, .data] + Option.shared,
      examples: [
        "sheet scene.json -o sheet.png --width 240", "sheet scene.json --onion --count 8",
        "sheet toast.json --data languages.csv --time 1",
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
  let times = try arguments.times(of: .moments)
  let count = try arguments.integer(of: .count, in: 1...256)
  let columns = try arguments.integer(of: .columns, in: 1...256)
  if times != nil, count != nil {
    throw UsageError("--time does not go with --count; keep only one")
  }
  if columns != nil, arguments.has(.onion), !arguments.has(.data) {
    throw UsageError("--columns does not go with --onion")
  }
  let picture = try PictureFile("sheet", for: arguments)
  var sheet = ContactSheet(isOnion: arguments.has(.onion))
  let diagnostics = try picture.readEach(for: times) { scene, reading throws(Failure) in
    let count = count ?? (reading.row == nil ? 12 : 4)
    let warnings = try sheet.add(
      scene, inputs: reading.inputs,
      at: times ?? ContactSheet.times(in: scene.playback, count: count),
      title: reading.row?.title, deadline: reading.deadline)
    return warnings.map { Diagnostic(severity: .warning, file: picture.path, message: $0) }
  }
  return picture.save(after: diagnostics) { () throws(Failure) in try sheet.image(columns: columns)
  }
}

private func runPlot(_ arguments: Arguments) throws(UsageError) -> ExitStatus {
  let maxCurves = 24
  let picture = try PictureFile("plot", for: arguments)
  var image: LabelledImage?
  let diagnostics = try picture.readEach(for: nil) { scene, reading throws(Failure) in
    let curves = try PlotCurve.all(
      in: scene, layer: arguments.all(.layer).first, keyPath: arguments.all(.plotted).first,
      limit: maxCurves + 1, deadline: reading.deadline)
    guard !curves.isEmpty else {
      throw Failure(
        "no layer has a number that changes, so there is nothing to plot; what a Lottie file holds does not count"
      )
    }
    image = try Plot.image(of: Array(curves.prefix(maxCurves)), in: scene)
    guard curves.count > maxCurves else { return [] }
    let note = "these are the first \(maxCurves) curves; choose others with --layer or --key"
    return [Diagnostic(severity: .note, file: picture.path, message: note)]
  }
  return picture.save(after: diagnostics) { image }
}

/// The one PNG file that `sheet` or `plot` writes.
private struct PictureFile {
  let path: String
  private let arguments: Arguments
  private let writer: FileWriter

  /// - Parameter word: What its default name has after the scene's.
  init(_ word: String, for arguments: Arguments) throws(UsageError) {
    self.arguments = arguments
    path = try arguments.picturePath(for: arguments.onlyScene(), named: word)
    writer = FileWriter(root: try arguments.root())
    exitOnSignals(after: writer.discardAll)
  }

  /// Passes on each reading that has no error, and keeps the picture from replacing a file that was read.
  func readEach(for times: [Double]?, use: (Scene, SceneReading) throws(Failure) -> [Diagnostic])
    throws(UsageError) -> [Diagnostic]
  {
    try arguments.readEach([arguments.onlySource()], for: times) { reading throws(Failure) in
      defer { writer.inputs.add(reading.inputs.paths, readBy: reading.name) }
      guard let scene = reading.scene else { return [] }
      return try use(scene, reading)
    }
  }

  /// - Parameter image: Returns nil if errors have left nothing to draw.
  func save(after diagnostics: [Diagnostic], _ image: () throws(Failure) -> LabelledImage?)
    -> ExitStatus
  {
    var diagnostics = diagnostics
    var saved: LabelledImage?
    do {
      let image = try image()
      try image?.save(to: path, writer: writer)
      saved = image
    } catch {
      diagnostics.append(Diagnostic(error, in: path))
    }
    diagnostics.mergingRows.forEach(Console.report)
    var outputs: [JSONOutput] = []
    if let size = saved?.size {
      if !arguments.has(.quiet) {
        Console.message("\(path.printable): \(Int(size.x))x\(Int(size.y))")
      }
      outputs = [
        .object(["file": .string(path), "width": .number(size.x), "height": .number(size.y)])
      ]
    }
    return Console.conclude(diagnostics, json: arguments.has(.json) ? ("outputs", outputs) : nil)
  }
}
