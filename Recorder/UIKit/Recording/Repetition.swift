/// The repetition in code that never ends, such as an animation whose completion starts it again.
struct Repetition {
  /// A time at which the code changed something.
  struct Moment {
    let time: Double
    /// A hash of the changes, and of the animations that are running.
    let state: Int
  }

  /// Times that are this many seconds apart count as equal.
  private static let tolerance = 1e-4

  /// One period, so that the output loops without a seam. If what leads up to it is longer, it is shown too.
  let shown: Range<Double>

  /// Nil unless the second half of the moments repeats itself at least twice.
  init?(in moments: [Moment]) {
    for length in stride(from: 1, through: moments.count / 4, by: 1) {
      let period = moments[moments.count - 1].time - moments[moments.count - 1 - length].time
      let lastMismatch = moments.indices.dropLast(length).last { index in
        let early = moments[index]
        let late = moments[index + length]
        return early.state != late.state || abs(late.time - early.time - period) > Self.tolerance
      }
      guard case let first = (lastMismatch ?? -1) + 1, first <= moments.count / 2 else { continue }
      let start = moments[first].time
      // During the first period, some layers may still be as the lead-up has left them.
      shown =
        start > period + Self.tolerance ? 0..<start + period : start + period..<start + 2 * period
      return
    }
    return nil
  }
}
