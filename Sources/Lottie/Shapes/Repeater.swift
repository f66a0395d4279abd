import Geometry
import PortableMath

struct Repeater: Sendable {
  private let count: Track<Double>
  private let offset: Track<Double>
  private let step: Placement
  private let firstOpacity: Track<Double>
  private let lastOpacity: Track<Double>
  private let stacksUpward: Bool
  /// An easing may overshoot the keyframes, but gets no more than this.
  let mostCopies: Double

  init(_ element: Element) {
    (count, offset, step) = (
      element.number(track: "c", or: 1), element.number(track: "o"), Placement(element["tr"])
    )
    firstOpacity = element["tr"]?.number(track: "so", or: 100) ?? Track(100)
    lastOpacity = element["tr"]?.number(track: "eo", or: 100) ?? Track(100)
    stacksUpward = element.integer("m") == 2
    mostCopies = max(0, count.values.max() ?? 0).saturated.rounded(.up) * (count.isStill ? 1 : 2)
  }

  var isStill: Bool {
    step.isStill && [count, offset, firstOpacity, lastOpacity].allSatisfy(\.isStill)
  }

  /// The top one first.
  func copies(at frame: Double) -> [(map: Affine, opacity: Double)] {
    let total = Int((count[frame] + 1e-6).rounded(.down).clamped(to: 0...mostCopies))
    let (anchor, scale, position) = (
      step.anchor[frame], step.scale[frame] * 0.01, step.position(at: frame)
    )
    let copies = (0..<total).map { index in
      let times = Double(index) + offset[frame]
      func power(_ base: Double) -> Double {
        base == 0
          ? (times == 0 ? 1 : 0)
          : Math.pow(abs(base), times)
            * (base < 0 && abs(times.remainder(dividingBy: 2)) > 0.5 ? -1 : 1)
      }
      let map = Affine(scale: Point(power(scale.x), power(scale.y))).then(
        Affine(rotation: step.rotation[frame].radians * times))
      let opacity = firstOpacity[frame].lerp(
        to: lastOpacity[frame], by: Double(index) / Double(max(1, total - 1)))
      return (map.pivoting(on: anchor, placedAt: anchor + position * times), opacity.share)
    }
    return stacksUpward ? copies.reversed() : copies
  }
}
