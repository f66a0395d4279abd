import Geometry

/// What the samples of a scene showed of one text layer.
struct TextHistory {
  /// How many samples in a row must show a fault.
  static var samplesInARow: Int { 3 }

  /// By the number of the sample.
  var observations: [Int: TextObservation] = [:]

  /// The first of some samples in a row that are all faulty.
  /// - Parameter isFaulty: Is given one of them, and the first of them.
  func firstLasting(_ isFaulty: (TextObservation, _ first: TextObservation) -> Bool)
    -> (sample: Int, observation: TextObservation)?
  {
    for (start, first) in observations.sorted(by: { $0.key < $1.key }) {
      let run = (start..<start + Self.samplesInARow).map { observations[$0] }
      if run.allSatisfy({ $0.map { isFaulty($0, first) } ?? false }) { return (start, first) }
    }
    return nil
  }

  /// The sample nearest to another in which nothing of the text was hidden.
  func wholeSample(near sample: Int) -> Int? {
    observations.filter { $0.value.legibility.hiddenLetters == 0 }.keys.min {
      (abs($0 - sample), $0) < (abs($1 - sample), $1)
    }
  }

  /// How far it has moved between two samples. Nil if it was missing from either.
  func shift(from start: Int, to end: Int) -> Point? {
    guard let before = observations[start], let after = observations[end] else { return nil }
    return after.bounds.low - before.bounds.low
  }

  var hasMoved: Bool {
    let corners = observations.values.reduce(into: Bounds.empty) { $0.include($1.bounds.low) }
    return corners.rect.size.length > 1
  }

  var fullOpacity: Double { observations.values.map(\.legibility.opacity).max() ?? 1 }
}
