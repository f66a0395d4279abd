import AnimRenderKit
import Batches
import Diagnostics
import Errors
import Posix

/// The options that make many outputs of one call, and say what to do about them.
extension Option {
  static let outDir = Option(
    name: "out-dir", value: "FOLDER", help: "mirror the scenes here, and skip what is unchanged",
    affectsOutput: false)
  static let data = Option(
    name: "data", value: "FILE", help: "once for each row of CSV, JSON or JSON Lines",
    affectsOutput: false)
  static let variants = Option(
    name: "variants", value: "LIST", help: "such as light,dark,1x,2x; makes name~dark@2x.gif",
    choices: ["light,dark", "1x,2x", "light,dark,1x,2x"], affectsOutput: false)
  static let shard = Option(
    name: "shard", value: "I/N", help: "do only the Ith of N shares, from 1", affectsOutput: false)
  static let check = Option(
    name: "check", help: "write no output; exit 1 if any is stale", affectsOutput: false)
  static let diff = Option(
    name: "diff", value: "FOLDER", help: "with --check, draw how stale GIFs and PNGs differ",
    affectsOutput: false)
  static let force = Option(
    name: "force", help: "render even what is unchanged", affectsOutput: false)
  static let report = Option(
    name: "report", value: "FILE", help: ".json, or .xml for JUnit; may be repeated",
    isRepeatable: true, affectsOutput: false)
  static let jobs = Option(
    name: "jobs", letter: "j", value: "N", help: "threads; all cores by default",
    affectsOutput: false)
  static let stats = Option(name: "stats", help: "time each stage", affectsOutput: false)

  static var running: [Option] { [check, diff, report, jobs] }
}

extension Arguments {
  func folder(of option: Option) throws(UsageError) -> FilePath? {
    try value(of: option, "a folder") {
      $0.isEmpty || ![nil, .folder].contains(FilePath($0).kind) ? nil : FilePath($0)
    }
  }

  func variants() throws(UsageError) -> [Variant] {
    guard let list = all(.variants).first else { return [.plain] }
    let variants = try UsageError.wrapping { () throws(Failure) in try Variant.all(in: list) }
    if has(.appearance), variants[0].appearance != nil {
      throw UsageError("--appearance does not go with light or dark in --variants; keep only one")
    }
    return variants
  }

  func shard() throws(UsageError) -> (number: Int, count: Int) {
    try value(of: .shard, "a number from 1 and a count, such as 2/4") { text in
      let parts = text.split(separator: "/", omittingEmptySubsequences: false).map { Int($0) ?? 0 }
      return parts.count == 2 && parts[0] >= 1 && parts[0] <= parts[1] ? (parts[0], parts[1]) : nil
    } ?? (1, 1)
  }

  /// The scenes that a render names. An output that lacks its `-o` is refused, and not taken for a scene.
  func sourcesToRender() throws(UsageError) -> [SceneSource] {
    guard !positionals.isEmpty else {
      throw UsageError("name a scene file or a folder, or - for standard input")
    }
    if let stray = positionals.dropFirst().first(where: {
      OutputFormat(ofMediaAt: FilePath($0)) != nil && FilePath($0).kind != .folder
    }) {
      throw UsageError("\(stray.quoted) is not a scene; an output goes after -o")
    }
    guard positionals.count(where: { $0 == "-" }) <= 1 else {
      throw UsageError("standard input can be read only once")
    }
    return try sources()
  }

  /// The scenes that the call names, with folders opened.
  func sources() throws(UsageError) -> [SceneSource] {
    let libraries = try libraries()
    let root = try root()
    return positionals.flatMap { SceneSource.all(at: $0, libraries: libraries, root: root) }
  }

  /// A job for each scene, row of `--data` and variant, and the problems of the file of data.
  func jobs(of plan: BatchPlan, for sources: [SceneSource]) throws(UsageError) -> (
    jobs: [BatchJob], problems: [Diagnostic]
  ) {
    var plan = plan
    plan.data = try dataFile(for: sources, labels: plan.labels)
    let problems = plan.data?.diagnostics.map { $0.made(strict: has(.strict)) } ?? []
    return (problems.hasErrors ? [] : plan.jobs(for: sources), problems)
  }

  /// Nil without `--data`.
  private func dataFile(for sources: [SceneSource], labels: Set<String>) throws(UsageError)
    -> DataFile?
  {
    let root = try root()
    return try value(
      of: .data, "a file that ends in \(Spelling.list(DataFile.extensions.map { "." + $0 }))"
    ) {
      DataFile.extensions.contains(FilePath($0).fileExtension) ? FilePath($0) : nil
    }.map { file in
      let declared = sources.map { $0.document()?.params }
      let columns = ColumnNames(
        params: Set(declared.compactMap(\.self).flatMap(\.keys)), labels: labels,
        isComplete: declared.allSatisfy { $0 != nil })
      return DataFile(file, columns: columns, root: root)
    }
  }
}
