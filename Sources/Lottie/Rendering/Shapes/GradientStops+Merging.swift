import Drawing
import PortableMath

extension GradientStops {
  /// The most stops that it gives.
  var maxCount: Int {
    let opacityNumbers =
      (numbers.values.map(\.count).max() ?? 0) - colorCount * Self.numbersPerColor
    return (colorCount + opacityNumbers / Self.numbersPerOpacity) * StopCursor.stepsPerSide
  }

  /// Colours and opacities have separate stops. The result has a stop wherever either has one.
  func merged(at frame: Double, alpha: Double) -> [Gradient.Stop] {
    let numbers = numbers[frame]
    let split = colorCount * Self.numbersPerColor
    var colors = StopCursor(numbers.prefix(split), numbersPerStop: Self.numbersPerColor)
    var opacities = StopCursor(numbers.dropFirst(split), numbersPerStop: Self.numbersPerOpacity)
    var stops: [Gradient.Stop] = []
    while !colors.isAtEnd || !opacities.isAtEnd {
      let location = min(colors.nextLocation, opacities.nextLocation)
      let channels = SIMD4(colors.value(at: location), opacities.value(at: location).x * alpha)
      stops.append(Gradient.Stop(Color(channels: channels), at: location))
      colors.advance(past: location)
      opacities.advance(past: location)
    }
    return stops
  }
}

/// Goes through the colour stops or the opacity stops of a gradient, in order.
private struct StopCursor {
  /// An opacity is repeated in all three channels.
  private typealias Stop = (location: Double, value: SIMD3<Double>)

  /// How many straight pieces stand for the curve on each side of a midpoint.
  static var stepsPerSide: Int { 8 }

  private var stops: [Stop] = []
  private var next = 0

  init(_ numbers: ArraySlice<Double>, numbersPerStop width: Int) {
    for start in stride(from: numbers.startIndex, through: numbers.endIndex - width, by: width) {
      let values = numbers[start + 1..<start + width]
      let value = values.count == 1 ? SIMD3(repeating: numbers[start + 1]) : SIMD3(values)
      stops.append((numbers[start], value))
    }
    stops.sort { $0.location < $1.location }
    guard hasMidpoints else { return }
    stops = stride(from: 1, to: stops.count, by: 2).reduce(into: [stops[0]]) {
      $0 += Self.curve(from: stops[$1 - 1], through: stops[$1], to: stops[$1 + 1])
    }
  }

  /// After Effects has a midpoint between each two stops, which its exporter writes as a stop with their mean.
  private var hasMidpoints: Bool {
    let roundingError = 0.0021
    return !stops.count.isMultiple(of: 2)
      && stride(from: 1, to: stops.count, by: 2).allSatisfy {
        let error = stops[$0].value - (stops[$0 - 1].value + stops[$0 + 1].value) / 2
        return max(error.max(), -error.min()) < roundingError
      }
  }

  /// The stops after the first. After Effects goes through a midpoint along a power curve, which is flat at the
  /// end that is farther from it.
  private static func curve(from start: Stop, through middle: Stop, to end: Stop) -> [Stop] {
    let place = (middle.location - start.location) / (end.location - start.location)
    guard abs(place - 0.5) > 0.01, abs(place - 0.5) < 0.499 else { return [middle, end] }
    let exponent = Math.log(0.5) / Math.log(max(place, 1 - place))
    return (1...2 * stepsPerSide).map { step in
      let sides = Double(step) / Double(stepsPerSide)
      let t = sides <= 1 ? place * sides : 1 - (1 - place) * (2 - sides)
      let share = place > 0.5 ? Math.pow(t, exponent) : 1 - Math.pow(1 - t, exponent)
      return (
        start.location.lerp(to: end.location, by: t),
        start.value + (end.value - start.value) * share
      )
    }
  }

  var isAtEnd: Bool { next >= stops.count }
  var nextLocation: Double { isAtEnd ? .infinity : stops[next].location }

  /// The value between the previous stop and the next.
  func value(at location: Double) -> SIMD3<Double> {
    guard next > 0, !isAtEnd else {
      return stops.isEmpty ? .one : stops[min(next, stops.count - 1)].value
    }
    let before = stops[next - 1]
    let after = stops[next]
    guard before.location < after.location else { return after.value }
    let progress = (location - before.location) / (after.location - before.location)
    return before.value + (after.value - before.value) * progress
  }

  /// The comparison is negated so that a location that is NaN is passed too.
  mutating func advance(past location: Double) {
    if !(nextLocation > location) { next += 1 }
  }
}
