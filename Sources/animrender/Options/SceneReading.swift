import AnimRenderKit
import Batches
import Diagnostics
import Errors
import Layers
import Posix
import SceneFormat

/// One scene, as it is read with one row of data or with none, by a command that renders no outputs.
struct SceneReading {
  let name: String
  let row: DataRow?
  /// Nil if it has an error.
  let scene: Scene?
  let inputs: InputLog
  let deadline: Deadline

  /// The start of an object that describes it.
  var json: [(key: String, value: JSONOutput)] {
    [("file", .string(name)), ("row", row.map { .integer($0.number) } ?? .null)]
  }
}

extension Arguments {
  /// Reads each scene once for each row of `--data`, one at a time.
  /// - Parameters:
  ///   - times: Those that the command will look at, if they were given.
  ///   - use: Returns what it has to report.
  /// - Returns: The diagnostics of the file of data, of each reading and of each use.
  func readEach(
    _ sources: [SceneSource], for times: [Double]? = nil,
    use: (SceneReading) throws(Failure) -> [Diagnostic]
  ) throws(UsageError) -> [Diagnostic] {
    var options = JobOptions(
      overrides: try sceneOverrides(for: times), settings: RenderSettings(), signature: [])
    options.timeout = try timeout()
    let (jobs, problems) = try jobs(of: BatchPlan(options), for: sources)
    var all = problems
    for job in jobs {
      let overrides = job.options.overridesStartingNow()
      let file =
        job.problem == nil
        ? SceneFile(job.source, overrides: overrides, isStrict: has(.strict)) : nil
      let reading = SceneReading(
        name: job.source.name, row: overrides.row, scene: file?.scene,
        inputs: file?.inputs ?? InputLog(), deadline: overrides.deadline)
      var diagnostics = file?.diagnostics ?? [job.problem].compactMap(\.self)
      do {
        diagnostics += try use(reading)
      } catch {
        diagnostics.append(Diagnostic(error, in: reading.name))
      }
      all += diagnostics.naming(reading.row)
    }
    return all
  }
}
