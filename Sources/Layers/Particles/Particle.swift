import Drawing
import Expressions
import Geometry

/// One particle, as it is at birth.
struct Particle {
  /// What a particle takes from its emitter or its parent.
  struct Source {
    let position: Point
    let heading: Double
    var scale = 1.0
    var color = Color.white
  }

  let cell: EmitterCell
  let birth: Double
  let lifetime: Double
  /// For its children.
  let dice: Dice
  private let source: Source
  private let heading: Double
  private let velocity: Point
  private let scale: Double
  private let scaleFactor: Double
  private let spin: Double
  private let color: SIMD4<Double>

  init(
    _ cell: EmitterCell, of emission: Emission, from source: Source, at birth: Double, dice: Dice
  ) {
    var dice = dice
    (self.cell, self.source, self.birth) = (cell, source, birth)
    lifetime = cell.lifetime.value(dice.roll()) * emission.lifetime
    heading = source.heading + cell.direction.value(dice.roll())
    velocity = Point(angle: heading) * (cell.velocity.value(dice.roll()) * emission.velocity)
    (scale, scaleFactor) = (cell.scale.value(dice.roll()), emission.scale)
    spin = cell.spin.value(dice.roll()) * emission.spin
    let chances = SIMD4(dice.roll(), dice.roll(), dice.roll(), dice.roll())
    color = (cell.color ?? .white).channels + (chances - 0.5) * cell.colorRange
    self.dice = dice
  }

  /// The particle at some age, as a child that is born then sees it.
  func source(at age: Double) -> Source {
    let travel = velocity + cell.acceleration * age
    return Source(
      position: source.position + (velocity + cell.acceleration * (age / 2)) * age,
      heading: travel == .zero ? heading : travel.angle,
      scale: (scale + cell.scaleSpeed * age) * source.scale,
      color: Color(channels: color + cell.colorSpeed * age).tinted(by: source.color))
  }

  /// What its contents are drawn in; nil once it has shrunk to nothing.
  func context(at age: Double) -> LayerContext? {
    let now = source(at: age)
    guard now.scale * scaleFactor > 0 else { return nil }
    var map = Affine(scale: now.scale * scaleFactor).then(Affine(rotation: spin * age))
    map.translation = now.position
    return LayerContext(moment: Moment(age), scope: .nowhere, space: Matrix3D(map), tint: now.color)
  }
}

/// Random numbers that depend on a seed and a path of branches alone. The mixer is SplitMix64's.
struct Dice {
  var state: UInt64

  /// From 0 up to 1.
  mutating func roll() -> Double {
    self = branch(0)
    return Double(state >> 11) * 0x1p-53
  }

  func branch(_ number: Int) -> Dice {
    var bits = state &+ UInt64(truncatingIfNeeded: number &+ 1) &* 0x9E37_79B9_7F4A_7C15
    bits = (bits ^ bits >> 30) &* 0xBF58_476D_1CE4_E5B9
    bits = (bits ^ bits >> 27) &* 0x94D0_49BB_1331_11EB
    return Dice(state: bits ^ bits >> 31)
  }
}
