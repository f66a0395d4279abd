import AnimRenderKit
import Diagnostics
import Encoders
import PortableMath

/// A batch's results, for programs to read.
package struct BatchReport {
  private let results: [JobResult]
  /// The diagnostics that belong to no job.
  private let others: [Diagnostic]

  package init(_ results: [JobResult], others: [Diagnostic] = []) {
    self.results = results
    self.others = others
  }

  package var isSuccess: Bool { results.isSuccess && !others.hasErrors }

  package var json: JSONOutput {
    var seen: Set<Diagnostic> = []
    let diagnostics = (others + results.flatMap(\.diagnostics)).filter { seen.insert($0).inserted }
    let rows = results.flatMap { result in
      result.rows.map {
        JSONOutput.object([
          "scene": .string(result.job.source.name),
          "row": result.job.options.overrides.row.map { .integer($0.number) } ?? .null,
          "file": $0.file.map(JSONOutput.string) ?? .null, "status": .string($0.status.rawValue),
        ])
      }
    }
    return .object([
      "ok": .bool(isSuccess), "outputs": .array(results.flatMap(\.summaries).map(\.json)),
      "results": .array(rows), "diagnostics": .array(diagnostics.map(\.json)),
    ])
  }

  /// JUnit's XML, with a test case for each output.
  package var jUnit: String {
    var cases = results.flatMap { result in
      result.rows.map { file, status in
        let own = result.diagnostics.filter { diagnostic in
          diagnostic.file == file || !result.job.outputs.contains { $0.path == diagnostic.file }
        }
        return TestCase(
          group: result.job.source.name, name: file ?? result.job.name,
          seconds: result.seconds / Double(result.rows.count),
          diagnostics: status == .failed ? result.diagnostics : own,
          failure: status == .stale || status == .failed ? status : nil)
      }
    }
    cases += others.filter { $0.severity == .error }.map {
      TestCase(group: $0.file, name: $0.location, seconds: 0, diagnostics: [$0], failure: .failed)
    }
    let counts =
      #"name="animrender" tests="\#(cases.count)" failures="\#(cases.count { $0.failure != nil })" errors="0""#
    return """
      <?xml version="1.0" encoding="UTF-8"?>
      <testsuites \(counts)>
      <testsuite \(counts)>
      \(cases.map(\.xml).joined())</testsuite>
      </testsuites>

      """
  }

  private struct TestCase {
    let group: String
    let name: String
    let seconds: Double
    let diagnostics: [Diagnostic]
    let failure: OutputStatus?

    var xml: String {
      let text = diagnostics.map(\.text).joined(separator: "\n").markupEscaped
      let message = (diagnostics.first { $0.severity == .error }?.message ?? "").markupEscaped
      let body =
        failure.map { #"<failure type="\#($0)" message="\#(message)">\#(text)</failure>"# }
        ?? (text.isEmpty ? "" : "<system-err>\(text)</system-err>")
      return #"<testcase classname="\#(group.markupEscaped)" name="\#(name.markupEscaped)" "#
        + #"time="\#(seconds.description(decimals: 3))">\#(body)</testcase>\#n"#
    }
  }
}

extension OutputSummary {
  fileprivate var json: JSONOutput {
    .object([
      "file": .string(output.path), "format": .string(output.format.rawValue),
      "width": .integer(clip.width), "height": .integer(clip.height),
      "frames": .integer(clip.frames.count), "fps": .number(clip.playback.fps),
      "bytes": .integer(bytes), "seconds": .number(seconds),
      "stages": .object([
        "evaluate": .number(times.evaluate), "rasterize": .number(times.rasterize),
        "encode": .number(times.convert), "write": .number(times.write),
      ]),
    ])
  }
}
