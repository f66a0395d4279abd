import Drawing
import Geometry
import PortableMath

extension ShapeGradient {
  var isStatic: Bool {
    stops.isStatic && start.isStatic && end.isStatic && highlightLength.isStatic
      && highlightAngle.isStatic
  }

  var maxStopCount: Int {
    let opacityNumbers =
      (stops.values.map(\.count).max() ?? 0) - colorCount * Self.numbersPerColorStop
    return colorCount + opacityNumbers / Self.numbersPerOpacityStop
  }

  func paint(at frame: Double, alpha: Double) -> Paint {
    let stops = mergedStops(in: stops[frame], alpha: alpha)
    guard let last = stops.last else { return .color(.clear) }
    let origin = start[frame]
    var axis = end[frame] - origin
    if kind != .axial { axis = axis.rotated(by: Point(angle: highlightAngle[frame].radians)) }
    let limit = kind == .radial ? Gradient.largestFocalOffset : 0
    let lean = (highlightLength[frame] / 100).clamped(to: -limit...limit)
    let basis = Gradient.basis(origin: origin, axis: axis, focalOffset: lean)
    guard let map = Projection(basis).inverse?.affine else { return .color(last.color) }
    return .gradient(Gradient(kind, stops: stops, map: map, focalOffset: lean))
  }

  /// Colours and opacities have separate stops. The result has a stop wherever either has one.
  private func mergedStops(in numbers: [Double], alpha: Double) -> [Gradient.Stop] {
    let split = colorCount * Self.numbersPerColorStop
    var colors = StopCursor(numbers.prefix(split), numbersPerStop: Self.numbersPerColorStop)
    var opacities = StopCursor(numbers.dropFirst(split), numbersPerStop: Self.numbersPerOpacityStop)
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
  private var stops: [(location: Double, value: SIMD3<Double>)] = []
  private var next = 0

  init(_ numbers: ArraySlice<Double>, numbersPerStop width: Int) {
    for start in stride(from: numbers.startIndex, through: numbers.endIndex - width, by: width) {
      let values = numbers[start + 1..<start + width]
      let value = values.count == 1 ? SIMD3(repeating: numbers[start + 1]) : SIMD3(values)
      stops.append((numbers[start], value))
    }
    stops.sort { $0.location < $1.location }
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
