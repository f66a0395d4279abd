import Drawing
import Geometry
import PortableMath
import Text
import Timing

/// How the animators have changed one letter.
struct LetterState {
  var anchorPoint = Point.zero
  var position = Point.zero
  var scale = Point(1, 1)
  var rotation = 0.0
  var skew = 0.0
  var skewAxis = 0.0
  var opacity = 1.0
  var tracking = 0.0
  var fillColor: Color?
  var strokeColor: Color?
  var strokeWidth: Double
}

extension TextAnimator {
  var isStatic: Bool {
    selector.isStatic && numbers.values.allSatisfy(\.isStatic)
      && points.values.allSatisfy(\.isStatic) && colors.values.allSatisfy(\.isStatic)
  }

  func apply(to states: inout [LetterState], of layout: LottieTextLayout, at frame: Double) {
    let numbers = numbers.mapValues { $0[frame] }
    let points = points.mapValues { $0[frame] }
    let colors = colors.mapValues { $0[frame] }
    for (index, weight) in selector.weights(in: layout, at: frame).enumerated() where weight != 0 {
      func opacity(_ key: TextAnimatorKey) -> Double {
        1.0.lerp(to: (numbers[key] ?? 100) / 100, by: weight).clamped(to: 0...1)
      }
      func blend(_ old: Color?, with key: TextAnimatorKey) -> Color? {
        colors[key].map { (old ?? $0).lerp(to: $0, progress: SIMD3(repeating: weight)) } ?? old
      }
      let lineOffset = (points[.lineSpacing] ?? .zero) * Double(layout.letters[index].indices.lines)
      let scale = (points[.scale] ?? Point(100, 100)) * 0.01
      var state = states[index]
      state.anchorPoint = state.anchorPoint + (points[.anchorPoint] ?? .zero) * weight
      state.position = state.position + ((points[.position] ?? .zero) + lineOffset) * weight
      state.scale = state.scale * Point(1, 1).lerp(to: scale, by: weight)
      state.rotation += (numbers[.rotation] ?? numbers[.rotationZ] ?? 0).radians * weight
      state.skew += (numbers[.skew] ?? 0).radians * weight
      state.skewAxis += (numbers[.skewAxis] ?? 0).radians * weight
      state.tracking += (numbers[.tracking] ?? 0) * weight
      state.strokeWidth += (numbers[.strokeWidth] ?? 0) * weight
      state.opacity *= opacity(.opacity)
      state.fillColor = blend(state.fillColor, with: .fillColor)?.faded(to: opacity(.fillOpacity))
      state.strokeColor = blend(state.strokeColor, with: .strokeColor)?
        .faded(to: opacity(.strokeOpacity))
      states[index] = state
    }
  }
}

extension TextRangeSelector {
  fileprivate var isStatic: Bool {
    [start, end, offset, amount, easeHigh, easeLow, smoothness].allSatisfy(\.isStatic)
      && expression?.isStatic != false
  }

  /// How much of the animator each letter gets.
  fileprivate func weights(in layout: LottieTextLayout, at frame: Double) -> [Double] {
    if let expression, expression.isStatic != nil {
      let count = layout.totals[unit: basedOn]
      return layout.letters.map { letter in
        let unit = (index: max(0, letter.indices[unit: basedOn]) + 1, count: count)
        return ((expression.numbers(at: frame, textUnit: unit)?.first ?? 100) / 100).clamped(
          to: -1...1)
      }
    }
    let unitSize = units == .percent ? Double(layout.totals[unit: basedOn]) / 100 : 1
    let ends = [start, end].map { ($0[frame] + offset[frame]) * unitSize }.sorted()
    let low = easeLow[frame] / 100
    let high = easeHigh[frame] / 100
    let easing = CubicBezier(
      low.clamped(to: 0...1), max(0, -low), 1 - high.clamped(to: 0...1), 1 + min(0, high))
    let amount = amount[frame]
    return layout.letters.map { letter in
      let selected = selection(
        ofUnit: Double(letter.indices[unit: basedOn]), from: ends[0], to: ends[1], at: frame)
      return (easing?.value(at: selected) ?? selected) * amount / 100
    }
  }

  /// From 0 to 1. A unit reaches from its index to the next.
  private func selection(ofUnit index: Double, from start: Double, to end: Double, at frame: Double)
    -> Double
  {
    let progress =
      start < end
      ? ((index + 0.5 - start) / (end - start)).clamped(to: 0...1) : index >= end ? 1 : 0
    switch shape {
    case .square:
      let covered = max(0, min(end, index + 1) - max(start, index))
      let leastSmoothness = 1e-8
      let smoothness = max(leastSmoothness, smoothness[frame].fraction)
      return ((covered - 0.5) / smoothness + 0.5).clamped(to: 0...1)
    case .rampUp: return progress
    case .rampDown: return 1 - progress
    case .triangle: return 1 - abs(2 * progress - 1)
    case .round: return (4 * progress * (1 - progress)).squareRoot()
    case .smooth: return (1 - Math.sinCos(2 * .pi * progress).cos) / 2
    }
  }
}
