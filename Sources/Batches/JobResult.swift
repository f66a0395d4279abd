import AnimRenderKit
import Diagnostics

/// What became of one output.
package enum OutputStatus: String, CaseIterable, Sendable {
  case written, unchanged, stale, failed
}

/// What a job did, and what it reported.
package struct JobResult: Sendable {
  package let job: BatchJob
  /// One for each of the job's outputs.
  package var statuses: [OutputStatus]
  /// One for each output that was written.
  package var summaries: [OutputSummary] = []
  package var diagnostics: [Diagnostic] = []
  package var loadSeconds = 0.0
  package var seconds = 0.0

  /// The rows of a report: one for each output, or a single one for a job whose outputs got no names.
  package var rows: [(file: String?, status: OutputStatus)] {
    job.outputs.isEmpty ? [(nil, .failed)] : zip(job.outputs, statuses).map { ($0.path, $1) }
  }
}

extension [JobResult] {
  package var isSuccess: Bool { !contains { $0.diagnostics.hasErrors } }

  /// Such as `3 written, 297 unchanged`.
  package var tally: String {
    let statuses = flatMap(\.rows).map(\.status)
    let counts = OutputStatus.allCases.filter(statuses.contains).map { status in
      "\(statuses.count { $0 == status }) \(status)"
    }
    return counts.isEmpty ? "nothing to render" : counts.joined(separator: ", ")
  }
}
