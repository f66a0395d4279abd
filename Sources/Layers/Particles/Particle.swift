import Drawing
import Expressions
import Geometry

/// One particle, as it is at birth.
struct Particle {
  /// What a particle takes from its emitter or its parent.
  struct ParticleSource {
    let position: Point
    let heading: Double
    var scale = 1.0
    var color = Color.white
  }

  let cell: EmitterCell
  let birth: Double
  let lifetime: Double
  /// The random numbers for its children.
  let random: ParticleRandom
  private let source: ParticleSource
  private let heading: Double
  private let velocity: Point
  private let scale: Double
  private let scaleFactor: Double
  private let spin: Double
  private let color: SIMD4<Double>

  init(
    _ cell: EmitterCell, of emission: Emission, from source: ParticleSource, at birth: Double,
    random: ParticleRandom
  ) {
    var random = random
    self.cell = cell
    self.source = source
    self.birth = birth
    lifetime = cell.lifetime.value(random.next()) * emission.lifetime
    heading = source.heading + cell.direction.value(random.next())
    velocity = Point(angle: heading) * (cell.velocity.value(random.next()) * emission.velocity)
    scale = cell.scale.value(random.next())
    scaleFactor = emission.scale
    spin = cell.spin.value(random.next()) * emission.spin
    let samples = SIMD4(random.next(), random.next(), random.next(), random.next())
    color = (cell.color ?? .white).channels + (samples - 0.5) * cell.colorRange
    self.random = random
  }

  /// The particle at some age, as a child that is born then sees it.
  func source(at age: Double) -> ParticleSource {
    let travel = velocity + cell.acceleration * age
    return ParticleSource(
      position: source.position + (velocity + cell.acceleration * (age / 2)) * age,
      heading: travel == .zero ? heading : travel.angle,
      scale: (scale + cell.scaleSpeed * age) * source.scale,
      color: Color(channels: color + cell.colorSpeed * age).tinted(by: source.color))
  }

  /// What its contents are drawn in; nil once it has shrunk to nothing.
  func context(at age: Double, counter: FrameCounter) -> LayerContext? {
    let now = source(at: age)
    guard now.scale * scaleFactor > 0 else { return nil }
    var map = Affine(scale: now.scale * scaleFactor).then(Affine(rotation: spin * age))
    map.translation = now.position
    return LayerContext(
      moment: Moment(age), scope: .nowhere, space: Matrix3D(map), tint: now.color, counter: counter)
  }
}

/// Random numbers that depend on a seed and a path of branches alone. The mixing function is that of
/// SplitMix64 (Steele, Lea and Flood, "Fast Splittable Pseudorandom Number Generators", 2014).
struct ParticleRandom {
  var state: UInt64

  /// From 0 up to 1.
  mutating func next() -> Double {
    self = branch(0)
    return Double(state >> 11) * 0x1p-53
  }

  func branch(_ number: Int) -> ParticleRandom {
    var bits = state &+ UInt64(truncatingIfNeeded: number &+ 1) &* 0x9E37_79B9_7F4A_7C15
    bits = (bits ^ bits >> 30) &* 0xBF58_476D_1CE4_E5B9
    bits = (bits ^ bits >> 27) &* 0x94D0_49BB_1331_11EB
    return ParticleRandom(state: bits ^ bits >> 31)
  }
}
