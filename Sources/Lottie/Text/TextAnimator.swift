import Drawing
import Geometry
import JSONSource
import PortableMath
import Timing

/// How one letter differs from its place in the layout.
struct LetterPose {
  var anchor = Point.zero
  var position = Point.zero
  var scale = Point(1, 1)
  var rotation = 0.0
  var skew = 0.0
  var skewAxis = 0.0
  var opacity = 1.0
  var tracking = 0.0
  var fill: Color?
  var stroke: Color?
  var strokeWidth: Double
}

/// Changes some properties of the letters that its range selects.
struct TextAnimator: Sendable {
  private enum Profile { case square, rampUp, rampDown, triangle, round, smooth }

  private var numbers: [String: Track<Double>] = [:]
  private var points: [String: Track<Point>] = [:]
  private var colors: [String: Track<Color>] = [:]
  private let start, end, offset, amount, easeHigh, easeLow, smoothness: Track<Double>
  /// Which of a letter's counts it goes by.
  private let unit: Int
  private let isInPerCent: Bool
  private let profile: Profile

  init(_ element: Element) {
    if let properties = element["a"], case .object(let members) = properties.json.content {
      for member in members {
        let key = member.key
        switch key {
        case "a", "p", "s", "ls": points[key] = properties.point(track: key)
        case "r", "rz", "sk", "sa", "o", "fo", "so", "t", "sw":
          numbers[key] = properties.number(track: key)
        case "fc", "sc": colors[key] = properties.color(track: key)
        default:
          let names = [
            "fh": "hue", "fs": "saturation", "fb": "brightness", "bl": "blur", "rx": "x rotation",
            "ry": "y rotation",
          ]
          guard !member.value.isNull else { continue }
          properties.child(member.value, key: key).warn(
            "a text animator's \(names[key] ?? key.quoted) is not drawn")
        }
      }
    }
    let range =
      element["s"] ?? element.child(JSON(content: .object([]), range: element.json.range), key: "s")
    if range.flag("rn") { range["rn"]?.warn("a text animator's random order is drawn in order") }
    if range.flag("t") {
      range["t"]?.warn("expressions are not run, so a text animator selects by its range")
    }
    unit = range.choice("b", among: [0, 1, 2, 3]) ?? 0
    isInPerCent = range.integer("r") != 2
    profile =
      range.choice("sh", among: [.square, .rampUp, .rampDown, .triangle, .round, .smooth])
      ?? .square
    (start, end, offset) = (
      range.number(track: "s"), range.number(track: "e", or: isInPerCent ? 100 : 1e9),
      range.number(track: "o")
    )
    (amount, smoothness) = (range.number(track: "a", or: 100), range.number(track: "sm", or: 100))
    (easeHigh, easeLow) = (range.number(track: "xe"), range.number(track: "ne"))
  }

  var isStill: Bool {
    (numbers.values + [start, end, offset, amount, easeHigh, easeLow, smoothness]).allSatisfy(
      \.isStill)
      && points.values.allSatisfy(\.isStill) && colors.values.allSatisfy(\.isStill)
  }

  func apply(to poses: inout [LetterPose], of layout: TextLayout, at frame: Double) {
    let (numbers, points, colors) = (
      numbers.mapValues { $0[frame] }, points.mapValues { $0[frame] },
      colors.mapValues { $0[frame] }
    )
    let perUnit = isInPerCent ? Double(layout.totals[unit]) / 100 : 1
    let ends = [start, end].map { ($0[frame] + offset[frame]) * perUnit }.sorted()
    let (low, high) = (easeLow[frame] / 100, easeHigh[frame] / 100)
    let curve = CubicBezier(
      low.clamped(to: 0...1), max(0, -low), 1 - high.clamped(to: 0...1), 1 + min(0, high))

    for (index, letter) in layout.letters.enumerated() {
      let selected = selection(
        of: Double(letter.counts[unit]), from: ends[0], to: ends[1], at: frame)
      let weight = (curve?.value(at: selected) ?? selected) * amount[frame] / 100
      guard weight != 0 else { continue }
      func factor(_ key: String) -> Double {
        1.0.lerp(to: (numbers[key] ?? 100) / 100, by: weight).clamped(to: 0...1)
      }
      func tinted(_ old: Color?, _ key: String) -> Color? {
        colors[key].map { (old ?? $0).lerp(to: $0, shares: SIMD3(repeating: weight)) } ?? old
      }
      var pose = poses[index]
      pose.anchor = pose.anchor + (points["a"] ?? .zero) * weight
      pose.position =
        pose.position + ((points["p"] ?? .zero) + (points["ls"] ?? .zero) * Double(letter.line))
        * weight
      pose.scale =
        pose.scale * Point(1, 1).lerp(to: (points["s"] ?? Point(100, 100)) * 0.01, by: weight)
      pose.rotation += (numbers["r"] ?? numbers["rz"] ?? 0).radians * weight
      pose.skew += (numbers["sk"] ?? 0).radians * weight
      pose.skewAxis += (numbers["sa"] ?? 0).radians * weight
      pose.tracking += (numbers["t"] ?? 0) * weight
      pose.strokeWidth += (numbers["sw"] ?? 0) * weight
      pose.opacity *= factor("o")
      (pose.fill, pose.stroke) = (
        tinted(pose.fill, "fc")?.faded(to: factor("fo")),
        tinted(pose.stroke, "sc")?.faded(to: factor("so"))
      )
      poses[index] = pose
    }
  }

  /// From 0 to 1. A unit runs from its count to the next.
  private func selection(of count: Double, from start: Double, to end: Double, at frame: Double)
    -> Double
  {
    let along =
      start < end
      ? ((count + 0.5 - start) / (end - start)).clamped(to: 0...1) : count >= end ? 1 : 0
    switch profile {
    case .square:
      let (covered, softness) = (
        max(0, min(end, count + 1) - max(start, count)), max(1e-8, smoothness[frame].share)
      )
      return ((covered - 0.5) / softness + 0.5).clamped(to: 0...1)
    case .rampUp: return along
    case .rampDown: return 1 - along
    case .triangle: return 1 - abs(2 * along - 1)
    case .round: return (4 * along * (1 - along)).squareRoot()
    case .smooth: return (1 - Math.sinCos(2 * .pi * along).cos) / 2
    }
  }
}
