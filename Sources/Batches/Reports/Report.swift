import AnimRenderKit
import Diagnostics
import Encoders
import PortableMath

/// A batch's outcomes, for programs to read.
package struct Report {
  private let outcomes: [Outcome]
  /// Those that belong to no order.
  private let others: [Diagnostic]

  package init(_ outcomes: [Outcome], others: [Diagnostic] = []) {
    (self.outcomes, self.others) = (outcomes, others)
  }

  package var isSuccess: Bool { outcomes.isSuccess && !others.hasErrors }

  package var json: JSONOutput {
    var seen: Set<Diagnostic> = []
    let diagnostics = (others + outcomes.flatMap(\.diagnostics)).filter { seen.insert($0).inserted }
    let results = outcomes.flatMap { outcome in
      outcome.rows.map {
        JSONOutput.object([
          "scene": .string(outcome.order.source.name),
          "row": outcome.order.recipe.overrides.row.map { .integer($0.number) } ?? .null,
          "file": $0.file.map(JSONOutput.string) ?? .null, "status": .string($0.status.rawValue),
        ])
      }
    }
    return .object([
      "ok": .bool(isSuccess), "outputs": .array(outcomes.flatMap(\.summaries).map(\.json)),
      "results": .array(results), "diagnostics": .array(diagnostics.map(\.json)),
    ])
  }

  /// JUnit's XML, with a test case for each output.
  package var jUnit: String {
    var cases = outcomes.flatMap { outcome in
      outcome.rows.map { file, status in
        let own = outcome.diagnostics.filter { diagnostic in
          diagnostic.file == file || !outcome.order.outputs.contains { $0.path == diagnostic.file }
        }
        return Case(
          group: outcome.order.source.name, name: file ?? outcome.order.name,
          seconds: outcome.seconds / Double(outcome.rows.count),
          diagnostics: status == .failed ? outcome.diagnostics : own,
          failure: status == .stale || status == .failed ? status : nil)
      }
    }
    cases += others.filter { $0.severity == .error }.map {
      Case(group: $0.file, name: $0.location, seconds: 0, diagnostics: [$0], failure: .failed)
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

  private struct Case {
    let group: String
    let name: String
    let seconds: Double
    let diagnostics: [Diagnostic]
    let failure: Outcome.Status?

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

extension RenderJob.Summary {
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
