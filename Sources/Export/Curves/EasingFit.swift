import Timing

/// Looks for the easing that takes some samples from the first to the last.
struct EasingFit {
  /// The share of the time and the share of the way at a sample, and how far the latter may be off.
  private typealias Target = (x: Double, y: Double, slack: Double)
  /// In the order x1, y1, x2, y2.
  private typealias Controls = SIMD4<Double>

  private var targets: [Target] = []
  private let tolerance: Double
  /// With few samples, or with all of them close together, a curve that bends much could go anywhere between them.
  private let mayBendMuch: Bool
  private let lowest: Controls
  private let highest: Controls

  /// Nil if the samples do not lie along a line.
  init?(_ samples: ArraySlice<Track.Sample>, tolerance: Double, allowsOvershoot: Bool) {
    let first = samples[samples.startIndex]
    let last = samples[samples.endIndex - 1]
    let way = zip(last.value, first.value).map(-)
    let squaredLength = way.reduce(0) { $0 + $1 * $1 }
    let longest = max(first.value.distance(to: last.value), tolerance * 1e-6)
    for sample in samples.dropFirst().dropLast() {
      let along = way.indices.reduce(0) { $0 + (sample.value[$1] - first.value[$1]) * way[$1] }
      let share = squaredLength > 0 ? along / squaredLength : 0
      let aside = way.indices.reduce(0) {
        max($0, abs(first.value[$1] + way[$1] * share - sample.value[$1]))
      }
      guard aside <= tolerance else { return nil }
      targets.append(
        (
          (sample.time - first.time) / (last.time - first.time), share,
          (tolerance - aside) / longest
        ))
    }
    self.tolerance = tolerance / longest
    mayBendMuch = targets.count > 6 && last.time - first.time > 6 / Sampler.leastRate
    lowest = allowsOvershoot ? Controls(0, -3, 0, -3) : .zero
    highest = allowsOvershoot ? Controls(1, 4, 1, 4) : .one
  }

  /// Nil if none is found.
  func easing() -> Keyframe.Easing? {
    if targets.allSatisfy({ abs($0.y - $0.x) <= $0.slack }) { return .linear }
    if let named = [CubicBezier.easeInEaseOut, .ease, .easeOut, .easeIn].first(where: fits) {
      return .cubic(named)
    }
    guard hasShapeOfCubic else { return nil }
    // The first is a polynomial in time, as a fall is. The others start near curves with a steep middle, start or end.
    let starts = [
      Controls(1, 1, 2, 2) / 3, Controls(0.7, 0, 0.3, 1), Controls(0.1, 0.9, 0.3, 1),
      Controls(0.7, 0, 0.9, 0.1),
    ]
    let few = stride(from: 0, to: targets.count, by: max(1, targets.count / 24)).map { targets[$0] }
    for start in starts.prefix(mayBendMuch ? starts.count : 1) {
      let (controls, error) = refined(start, toward: few)
      guard error <= tolerance else {
        // Another start would not do a great deal better.
        if error > 0.02 { return nil } else { continue }
      }
      for step in [0.02, 0.002, 0.0002, 0.00002] {
        let rounded = (0..<4).map { controls[$0].rounded(within: step) }
        if let curve = CubicBezier(rounded[0], rounded[1], rounded[2], rounded[3]), fits(curve) {
          return .cubic(curve)
        }
      }
    }
    return nil
  }

  /// An easing stays within its controls, and turns round at most twice. Testing that is much quicker than searching.
  private var hasShapeOfCubic: Bool {
    var turns = 0
    var direction = 0.0
    var furthest = 0.0
    for target in targets {
      guard target.y >= lowest.y - tolerance, target.y <= highest.y + tolerance else {
        return false
      }
      if (target.y - furthest) * direction > 0 {
        furthest = target.y
      } else if abs(target.y - furthest) > 2 * tolerance {
        if direction != 0 { turns += 1 }
        direction = target.y - furthest
        furthest = target.y
      }
    }
    return turns <= (lowest.y < 0 ? 2 : 0)
  }

  private func fits(_ curve: CubicBezier) -> Bool {
    targets.allSatisfy { abs(curve.value(at: $0.x) - $0.y) <= $0.slack }
  }

  /// Least squares, by the method of Levenberg and Marquardt.
  /// - Returns: With the controls, the root of their mean squared error.
  private func refined(_ start: Controls, toward targets: [Target]) -> (
    controls: Controls, error: Double
  ) {
    var best = (controls: start, model: LinearModel(at: start, targets))
    var damping = 1e-3
    for _ in 0..<40 where damping < 1e3 && best.model.error > tolerance * 0.02 {
      // A control that is pressed against its limit stays there, and the others move alone.
      let isHeld =
        (best.controls .<= lowest .& best.model.descent .< 0)
        .| (best.controls .>= highest .& best.model.descent .> 0)
      let controls = (best.controls + best.model.step(damping: damping, holding: isHeld)).clamped(
        lowerBound: lowest, upperBound: highest)
      let model = LinearModel(at: controls, targets)
      guard model.error < best.model.error else {
        damping *= 10
        continue
      }
      let gain = 1 - model.error / best.model.error
      best = (controls, model)
      damping /= 10
      if gain < 0.002 { break }
    }
    return (best.controls, best.model.error)
  }

  /// How the errors change with the controls near one set of them, as normal equations.
  private struct LinearModel {
    var rows = [Controls](repeating: .zero, count: 4)
    var descent = Controls.zero
    var error = 0.0

    init(at controls: Controls, _ targets: [Target]) {
      func point(_ s: Double, _ first: Double, _ second: Double) -> Double {
        3 * s * (1 - s) * ((1 - s) * first + s * second) + s * s * s
      }
      func slope(_ s: Double, _ first: Double, _ second: Double) -> Double {
        3 * ((1 - s) * (1 - s) * first + 2 * s * (1 - s) * (second - first) + s * s * (1 - second))
      }
      let curve = CubicBezier(controls[0], controls[1], controls[2], controls[3]) ?? .ease
      for target in targets {
        let s = curve.parameter(atX: target.x)
        let steepness =
          slope(s, controls[1], controls[3]) / max(slope(s, controls[0], controls[2]), 1e-6)
        let early = 3 * s * (1 - s) * (1 - s)
        let late = 3 * s * s * (1 - s)
        let gradient = Controls(-steepness * early, early, -steepness * late, late)
        let miss = target.y - point(s, controls[1], controls[3])
        for row in 0..<4 { rows[row] += gradient * gradient[row] }
        descent += gradient * miss
        error += miss * miss
      }
      error = (error / Double(targets.count)).squareRoot()
    }

    /// By Gauss–Jordan elimination. The matrix is positive definite, so it needs no pivoting.
    func step(damping: Double, holding isHeld: SIMDMask<Controls.MaskStorage>) -> Controls {
      var rows = rows
      var result = descent
      for row in 0..<4 { rows[row][row] += isHeld[row] ? 1e12 : damping + 1e-12 }
      for column in 0..<4 {
        for row in 0..<4 where row != column {
          let factor = rows[row][column] / rows[column][column]
          rows[row] -= rows[column] * factor
          result[row] -= result[column] * factor
        }
      }
      return result / Controls((0..<4).map { rows[$0][$0] })
    }
  }
}
