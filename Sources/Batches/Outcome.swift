import AnimRenderKit
import Diagnostics

/// What came of an order.
package struct Outcome: Sendable {
  package enum Status: String, CaseIterable, Sendable {
    case written, unchanged, stale, failed
  }

  package let order: Order
  /// One for each of the order's outputs.
  package var statuses: [Status]
  /// Those of the outputs that were written.
  package var summaries: [RenderJob.Summary] = []
  package var diagnostics: [Diagnostic] = []
  package var loadSeconds = 0.0
  package var seconds = 0.0

  /// An order that came to no outputs has a row too.
  package var rows: [(file: String?, status: Status)] {
    order.outputs.isEmpty ? [(nil, .failed)] : zip(order.outputs, statuses).map { ($0.path, $1) }
  }
}

extension [Outcome] {
  package var isSuccess: Bool { !contains { $0.diagnostics.hasErrors } }

  /// Such as `3 written, 297 unchanged`.
  package var tally: String {
    let statuses = flatMap(\.rows).map(\.status)
    let counts = Outcome.Status.allCases.filter(statuses.contains).map { status in
      "\(statuses.count { $0 == status }) \(status)"
    }
    return counts.isEmpty ? "nothing to render" : counts.joined(separator: ", ")
  }
}
