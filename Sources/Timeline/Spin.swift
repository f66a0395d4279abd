import Geometry
import Layers

/// An endless rotation. Whole turns of it make no difference to the picture.
struct Spin {
  /// For each axis: 1 or -1 by the way it turns, or 0 if it does not.
  private var senses = SIMD3<Double>.zero

  /// Nil unless the key path goes round and round. To and fro does not count.
  init?(of property: Property, on layer: LayerBuilder, at time: Double) {
    guard property.turns, layer.clock.speed != 0,
      let period = layer.epoch.animations.compactMap({ $0.animation.endlessPeriod(on: property) })
        .max(), layer.affordsScan(at: Cost.spin)
    else { return nil }
    let samples = 32
    let angles = (0...samples).map { index in
      let moment = layer.moment(
        at: time + period / abs(layer.clock.speed) * Double(index) / Double(samples))
      var state = LayerState()
      for playing in layer.epoch.animations
      where playing.animation.endlessPeriod(on: property) != nil {
        playing.animation.apply(atParentTime: moment.local, to: &state)
      }
      return property.read(state).angles ?? .zero
    }
    for axis in 0..<3 {
      let turned = zip(angles, angles.dropFirst()).reduce(0) {
        $0 + ($1.1 - $1.0)[axis].remainder(dividingBy: 2 * .pi)
      }
      senses[axis] = turned > 0.1 ? 1 : turned < -0.1 ? -1 : 0
    }
    if senses == .zero { return nil }
  }

  /// The equivalent of `old` to set out from. Out of a spin the way to `new` is onward, and into one
  /// it is the shortest. Whole turns are never unwound.
  static func angle(_ old: Value, toward new: Value, from left: Spin?, into entered: Spin?) -> Value
  {
    guard var angles = old.angles, let goal = new.angles else { return old }
    for axis in 0..<3 {
      let (sense, spinsOn) = (
        left?.senses[axis] ?? 0, entered.map { $0.senses[axis] != 0 } ?? false
      )
      var way = (goal[axis] - angles[axis]).remainder(dividingBy: 2 * .pi)
      guard sense != 0 || spinsOn || abs(way) < 1e-9 else { continue }
      if !spinsOn, way * sense < -1e-9 { way += sense * 2 * .pi }
      angles[axis] = goal[axis] - way
    }
    guard case .transform(var transform) = old else { return .number(angles.z) }
    transform.rotation = angles
    return .transform(transform)
  }
}

extension Property {
  var turns: Bool { kind == .angle || kind == .transform }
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
  fileprivate func endlessPeriod(on property: Property) -> Double? {
    guard timing.endTime == .infinity, timing.clock.speed != 0,
      changes.contains(where: { $0.property.overlaps(property) })
    else { return nil }
    guard case .group(let children) = effect, timing.duration == .infinity else {
      return timing.period / abs(timing.clock.speed)
    }
    return children.compactMap { $0.endlessPeriod(on: property) }.max().map {
      $0 / abs(timing.clock.speed)
    }
  }
}
