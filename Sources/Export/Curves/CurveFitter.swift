import Errors
import Timing

struct Keyframe {
  /// How the value goes on to the next keyframe's.
  enum Easing: Equatable {
    case hold, linear
    case cubic(CubicBezier)
  }

  let time: Double
  var value: [Double]
  var easing = Easing.hold
}

/// Covers a track with as few keyframes as it can find. Between two of them, all numbers follow one cubic Bézier easing, which is what
/// Lottie and SVG both have.
struct CurveFitter {
  /// Whether an easing may go beyond its two ends.
  let allowsOvershoot: Bool
  let deadline: Deadline

  /// Anything that stays the same for this long is at rest, and not just turning round.
  private static var shortestRest: Double { 0.025 }

  /// There is only one if the track is constant. Their values are rounded.
  func keyframes(of track: Track) -> [Keyframe] {
    let samples = track.isConstant ? track.samples.prefix(1) : track.samples[...]
    var keyframes: [Keyframe] = []
    for run in runs(in: samples, tolerance: track.tolerance) where !deadline.hasPassed {
      var rest = run
      while rest.count > 1 {
        let (count, easing) = longestPiece(of: rest, tolerance: track.tolerance)
        keyframes.append(
          Keyframe(
            time: rest[rest.startIndex].time, value: rest[rest.startIndex].value, easing: easing))
        rest = rest.dropFirst(count - 1)
      }
      keyframes.append(
        Keyframe(time: rest[rest.startIndex].time, value: rest[rest.startIndex].value))
    }
    return tidied(keyframes, tolerance: track.tolerance)
  }

  /// Rounds the values, and leaves out each keyframe that only goes on holding one.
  private func tidied(_ keyframes: [Keyframe], tolerance: Double) -> [Keyframe] {
    var result: [Keyframe] = []
    for var keyframe in keyframes {
      keyframe.value = keyframe.value.map { $0.rounded(within: tolerance) }
      if let last = result.last, last.value == keyframe.value {
        result[result.count - 1].easing = .hold
        if keyframe.easing == .hold { continue }
      }
      result.append(keyframe)
    }
    // Before the first keyframe, players show its value.
    if result.count > 1, result[0].value == result[1].value { result.removeFirst() }
    return result
  }

  /// The stretches of steady movement, which jumps and rests lie between.
  private func runs(in samples: ArraySlice<Track.Sample>, tolerance: Double) -> [ArraySlice<
    Track.Sample
  >] {
    let steps = samples.indices.dropFirst().map {
      samples[$0].value.distance(to: samples[$0 - 1].value)
    }
    func speed(_ step: Int) -> Double {
      steps.indices.contains(step) && !samples[step + 1].jumps
        ? steps[step] / (samples[step + 1].time - samples[step].time) : 0
    }
    func isStill(_ step: Int) -> Bool { step < steps.count && steps[step] <= tolerance * 1e-6 }
    var starts = [0]
    var restStart = 0
    for step in steps.indices {
      let isJump =
        steps[step] > tolerance && speed(step) > 3 * max(speed(step - 1), speed(step + 1))
      let endsRest =
        isStill(step) && !isStill(step + 1)
        && samples[step + 1].time - samples[restStart].time >= Self.shortestRest
      if samples[step + 1].jumps || isJump {
        starts.append(step + 1)
      } else if endsRest {
        // Each sample of a rest is a run by itself, which only holds its value.
        starts += restStart + 1...step + 1
      }
      if !isStill(step) || starts.last == step + 1 { restStart = step + 1 }
    }
    return zip(starts, starts.dropFirst() + [samples.count]).map { samples[$0..<$1] }
  }

  /// - Returns: How many samples from the start one easing covers, with both its ends.
  private func longestPiece(of run: ArraySlice<Track.Sample>, tolerance: Double) -> (
    count: Int, easing: Keyframe.Easing
  ) {
    func fit(_ count: Int) -> Keyframe.Easing? {
      // The rest of the tolerance is for the rounding of the ends.
      EasingFit(run.prefix(count), tolerance: 0.75 * tolerance, allowsOvershoot: allowsOvershoot)?
        .easing()
    }
    // A piece of a cubic is a cubic, so what fits mostly fits when it is shorter too. But a piece that ends near its start does not,
    // which is why a few failures do not end the search.
    var best = (count: 2, easing: Keyframe.Easing.linear)
    var count = 2
    var failures = 0
    while count < run.count, failures < 2 {
      count = min(2 * count, run.count)
      if let easing = fit(count) {
        best = (count, easing)
        failures = 0
      } else {
        failures += 1
      }
    }
    var tooMany = min(2 * best.count, run.count)
    while tooMany - best.count > 1 {
      let middle = (best.count + tooMany) / 2
      if let easing = fit(middle) { best = (middle, easing) } else { tooMany = middle }
    }
    // If it ends just after the value has turned round, the next piece starts better from the turn.
    guard best.count < run.count, let turn = lastTurn(in: run.prefix(best.count + 1)),
      5 * turn > 4 * best.count, let easing = fit(turn)
    else {
      return best
    }
    return (turn, easing)
  }

  /// The count of samples up to the last one from which the value goes back the way that it came.
  private func lastTurn(in samples: ArraySlice<Track.Sample>) -> Int? {
    samples.indices.dropFirst().dropLast().last { index in
      let before = samples[index - 1].value
      let here = samples[index].value
      let after = samples[index + 1].value
      return here.indices.reduce(0) { $0 + (here[$1] - before[$1]) * (after[$1] - here[$1]) } < 0
    }.map { $0 - samples.startIndex + 1 }
  }
}
