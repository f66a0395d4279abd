import PortableMath

/// The values that something has had at the times that were sampled. Where it stays the same, only the two ends of that are kept.
struct Track {
  struct Sample {
    let time: Double
    var value: [Double]
    /// Whether it is known not to have been reached gradually.
    let jumps: Bool
  }

  private(set) var samples: [Sample] = []
  /// How far each number of a fitted curve may be off.
  var tolerance = 1.0

  init() {}

  init(constant value: [Double], tolerance: Double = 1) {
    samples = [Sample(time: 0, value: value, jumps: true)]
    self.tolerance = tolerance
  }

  var first: [Double] { samples[0].value }

  /// Whether no one could see it change.
  var isConstant: Bool { isAlways(first) }

  func isAlways(_ value: [Double]) -> Bool {
    samples.allSatisfy { $0.value.distance(to: value) <= tolerance / 4 }
  }

  /// The value of the last sample up to a time, or else of the first sample.
  func value(at time: Double) -> [Double] { samples.last { $0.time <= time }?.value ?? first }

  /// - Parameter previousTime: That of the sample before; nil if there was nothing to sample then.
  /// - Returns: Whether the value is a new one.
  @discardableResult mutating func record(
    _ value: [Double], at time: Double, after previousTime: Double?
  ) -> Bool {
    guard samples.last?.value != value else { return false }
    if let last = samples.last, let previousTime, last.time < previousTime {
      samples.append(Sample(time: previousTime, value: last.value, jumps: false))
    }
    samples.append(Sample(time: time, value: value, jumps: previousTime == nil))
    return true
  }

  /// The samples are changed in their order.
  func map(tolerance: Double? = nil, _ change: ([Double]) -> [Double]) -> Track {
    var result = self
    result.tolerance = tolerance ?? self.tolerance
    for index in samples.indices { result.samples[index].value = change(samples[index].value) }
    return result
  }

  /// The numbers of both, one after the other.
  func joined(with other: Track) -> Track {
    var result = self
    result.samples = []
    var own = samples[...]
    var others = other.samples[...]
    var latest = (own: first, other: other.first)
    while let time = [own.first?.time, others.first?.time].compactMap(\.self).min() {
      let due = (
        own: own.first?.time == time ? own.popFirst() : nil,
        other: others.first?.time == time ? others.popFirst() : nil
      )
      latest = (due.own?.value ?? latest.own, due.other?.value ?? latest.other)
      result.samples.append(
        Sample(
          time: time, value: latest.own + latest.other,
          jumps: due.own?.jumps == true || due.other?.jumps == true))
    }
    return result
  }

  /// A track with these values within some stretches of time, and 0 outside them. It must have one number.
  func zeroed(outside spans: [Range<Double>], from start: Double) -> Track {
    var result = self
    result.samples =
      spans.first?.lowerBound == start ? [] : [Sample(time: start, value: [0], jumps: true)]
    var rest = samples[...]
    var latest = first
    for span in spans {
      while let sample = rest.first, sample.time <= span.lowerBound {
        latest = rest.removeFirst().value
      }
      let inside = rest.prefix { $0.time < span.upperBound }
      result.samples += [Sample(time: span.lowerBound, value: latest, jumps: true)] + inside
      if span.upperBound < .infinity {
        result.samples.append(Sample(time: span.upperBound, value: [0], jumps: true))
      }
    }
    return result
  }
}

extension [Double] {
  /// The largest difference between two of their numbers.
  func distance(to other: [Double]) -> Double {
    zip(self, other).reduce(0) { Swift.max($0, abs($1.0 - $1.1)) }
  }
}

extension Double {
  /// With just enough decimals that the error is at most a quarter of a tolerance.
  func rounded(within tolerance: Double) -> Double {
    var unit = 1.0
    while unit * tolerance < 2, unit < 1e9 { unit *= 10 }
    return (clamped(to: -1e12...1e12) * unit).rounded() / unit + 0
  }
}
