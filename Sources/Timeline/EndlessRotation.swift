import Geometry
import Layers

/// An animation that turns a layer round and round. Whole turns of it make no difference to the picture.
struct EndlessRotation {
  /// One period is sampled this often to see which way it turns.
  private static var samples: Int { 32 }
  /// An axis that turns by fewer radians than this in a period only swings to and fro.
  private static var leastTurn: Double { 0.1 }
  private static var angleTolerance: Double { 1e-9 }

  /// For each axis: 1 or -1 by the way it turns, or 0 if it does not.
  private var directions = SIMD3<Double>.zero

  /// Nil unless the key path goes round and round.
  init?(of property: Property, on layer: LayerBuilder, at time: Double) {
    guard property.holdsAngles, layer.clock.speed != 0 else { return nil }
    let animations = layer.timeline.currentAnimations {
      $0.animation.endlessPeriod(of: property) != nil
    }.map(\.animation)
    guard let period = animations.compactMap({ $0.endlessPeriod(of: property) }).max() else {
      return nil
    }
    let angles = (0...Self.samples).map { index in
      let moment = layer.moment(
        at: time + period / abs(layer.clock.speed) * Double(index) / Double(Self.samples))
      var state = LayerState.blank
      for animation in animations { animation.apply(atParentTime: moment.local, to: &state) }
      return property.read(state).angles ?? .zero
    }
    for axis in 0..<3 {
      let turn = zip(angles, angles.dropFirst()).reduce(0) {
        $0 + ($1.1 - $1.0)[axis].remainder(dividingBy: 2 * .pi)
      }
      directions[axis] = turn > Self.leastTurn ? 1 : turn < -Self.leastTurn ? -1 : 0
    }
    if directions == .zero { return nil }
  }

  /// Adds whole turns to `old`, so that animating from it to `new` unwinds none. Out of an endless rotation
  /// the layer goes on in the same direction, and into one it takes the shortest way.
  static func startAngle(
    _ old: Value, toward new: Value, leaving left: Self?, entering entered: Self?
  ) -> Value {
    guard var angles = old.angles, let target = new.angles else { return old }
    for axis in 0..<3 {
      let direction = left?.directions[axis] ?? 0
      let keepsTurning = entered.map { $0.directions[axis] != 0 } ?? false
      var turn = (target[axis] - angles[axis]).remainder(dividingBy: 2 * .pi)
      guard direction != 0 || keepsTurning || abs(turn) < angleTolerance else { continue }
      if !keepsTurning, turn * direction < -angleTolerance { turn += direction * 2 * .pi }
      angles[axis] = target[axis] - turn
    }
    guard case .transform(var transform) = old else { return .number(angles.z) }
    transform.rotation = angles
    return .transform(transform)
  }
}

extension Property {
  var holdsAngles: Bool { kind == .angle || kind == .transform }
}

extension Value {
  fileprivate var angles: SIMD3<Double>? {
    switch self {
    case .number(let angle): SIMD3(0, 0, angle)
    case .transform(let transform): transform.rotation
    default: nil
    }
  }
}

extension Animation {
  fileprivate func endlessPeriod(of property: Property) -> Double? {
    guard timing.endTime == .infinity, timing.clock.speed != 0, hasChange(of: property) else {
      return nil
    }
    guard case .group(let children) = effect, timing.duration == .infinity else {
      return timing.period / abs(timing.clock.speed)
    }
    return children.compactMap { $0.endlessPeriod(of: property) }.max().map {
      $0 / abs(timing.clock.speed)
    }
  }
}
