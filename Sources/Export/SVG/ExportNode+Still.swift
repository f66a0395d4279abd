/// Chooses the picture that an SVG file shows where it cannot move.
extension ExportNode {
  /// The duration is looked at in this many equal steps.
  private static var stillSteps: Int { 16 }
  /// Amounts that differ by less than this are equal.
  private static var amountTolerance: Double { 1e-9 }

  /// The latest time at which nearly the most shows.
  ///
  /// That may be a passing moment, such as a burst around a mark that is only half drawn. So a longer rest after it wins, if
  /// the rest is nearer to the most that ever shows than to the least.
  func stillTime(duration: Double) -> Double {
    let times = (0...Self.stillSteps).map { duration * Double($0) / Double(Self.stillSteps) }
    let amounts = times.map(amountShown)
    let least = amounts.min() ?? 0
    let most = amounts.max() ?? 0
    func reaches(_ share: Double, at step: Int) -> Bool {
      amounts[step] >= share * most + (1 - share) * least - Self.amountTolerance
    }
    /// For how many steps the amount has not changed.
    func restLength(upTo step: Int) -> Int {
      amounts[..<step].reversed().prefix { abs($0 - amounts[step]) < Self.amountTolerance }.count
    }

    guard var best = times.indices.last(where: { reaches(0.9, at: $0) }) else { return 0 }
    for step in times.indices.dropFirst(best + 1) where reaches(0.5, at: step) {
      // Two equal amounts alone may lie on both sides of a turn.
      if restLength(upTo: step) > max(1, restLength(upTo: best)) { best = step }
    }
    return times[best]
  }

  /// Each shape or image counts 1, and less while it is faded, shrunk or trimmed.
  private func amountShown(at time: Double) -> Double {
    guard spans.contains(where: { $0.contains(time) }) else { return 0 }
    let trim = tracks[.trim]?.value(at: time) ?? [0, 1]
    let scale = min(1, transform.scale.value(at: time).map(abs).min() ?? 1)
    let inside =
      children.isEmpty ? trim[1] - trim[0] : children.reduce(0) { $0 + $1.amountShown(at: time) }
    return opacity.value(at: time)[0] * scale * inside
  }
}
