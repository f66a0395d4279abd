import PortableMath
import Posix
import Testing

/// The C library is the reference.
@Test func portableMathAgreesWithTheCLibrary() {
  var random = SeededRandom(1)
  var worst = 0.0
  for _ in 0..<20_000 {
    let (x, y) = (random.number(-600...600), random.number(-600...600))
    let pairs = [
      (Math.sinCos(x).sin, sin(x)), (Math.sinCos(x).cos, cos(x)), (Math.atan2(y, x), atan2(y, x)),
      (Math.exp(x) / exp(x), 1), (Math.log(abs(x)), log(abs(x))),
      (Math.pow(abs(x), 0.4) / pow(abs(x), 0.4), 1),
    ]
    for (ours, theirs) in pairs where !(abs(ours - theirs) <= worst) { worst = abs(ours - theirs) }
  }
  #expect(worst < 4e-15)
  #expect(
    [Math.exp(-1000), Math.exp(1000), Math.log(0), Math.atan2(0, -1)] == [
      0, .infinity, -.infinity, .pi,
    ])
}
