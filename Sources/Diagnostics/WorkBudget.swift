/// The work that reading one scene may take, with all the files that it names.
///
/// Reuse lets a small file ask for any amount, and only reading it shows how much. So every reader
/// pays here as it goes, and the sum is small enough to be spent within a second. A step stands for
/// about 60 ns; it is counted and not timed, so a file passes on every machine or on none.
package final class WorkBudget {
  /// In millions of steps.
  package static var standardLimit: Int { 10 }
  package static var limits: ClosedRange<Int> { 1...1000 }

  private let limit: Int
  @exclusivity(unchecked) package private(set) var stepsLeft: Int
  private var isReported = false

  package init(limit: Int = standardLimit) {
    (self.limit, stepsLeft) = (limit, limit * 1_000_000)
  }

  package var isSpent: Bool { stepsLeft < 0 }

  /// False from the first time that there is too little left.
  @discardableResult
  package func afford(_ steps: Int) -> Bool {
    stepsLeft = max(-1, stepsLeft - steps)
    return !isSpent
  }

  /// For a reader whose errors are thrown away, which must leave the refusal to another.
  package func withoutRefusal<Result>(_ body: () -> Result) -> Result {
    let wasReported = isReported
    isReported = true
    defer { isReported = wasReported }
    return body()
  }

  /// The error for a spent budget. Only the first reader to ask gets it.
  /// - Parameter remedy: How the file could ask for less.
  package func refusal(remedy: String) -> String? {
    guard isSpent, !isReported else { return nil }
    isReported = true
    return "reading takes over \(limit) million steps of work by here; \(remedy)"
  }
}
