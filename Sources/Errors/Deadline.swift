/// The time by which a job must be over.
///
/// Nothing is interrupted from outside. Each loop whose length an input decides asks `hasPassed` now
/// and then, and gives up. The job then fails as a whole, and its temporary files are removed.
package struct Deadline: Sendable {
  private let instant: ContinuousClock.Instant?

  package static let never = Deadline(at: nil)

  package init(at instant: ContinuousClock.Instant?) {
    self.instant = instant
  }

  /// So many seconds from now; never, if that is nil.
  package init(after seconds: Double?) {
    // A much longer duration would overflow the clock.
    let century = 100.0 * 365 * 24 * 3600
    instant = seconds.map { .now + .seconds(min($0, century)) }
  }

  /// It reads the clock, which takes some 30 ns, unless there is no deadline.
  package var hasPassed: Bool {
    instant.map { ContinuousClock.now >= $0 } ?? false
  }

  /// Throws `Failure.timedOut` if it has passed.
  package func check() throws(Failure) {
    if hasPassed { throw .timedOut }
  }
}
