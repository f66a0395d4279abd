import Diagnostics
import Expressions
import Geometry
import PortableMath

extension ValueDecoder {
  /// `[width, height]`, where each is a number, `fit` or `fill`; or one of those words for both.
  func layerSize() -> Value? {
    let wanted = #"[width, height], "fit" or "fill""#
    if let word = datum.string {
      return Double(decimal: word) == nil ? layerSide() : expected(wanted)
    }
    guard datum.list?.count == 2 else { return expected(wanted) }
    guard let sides = list(of: { $0.side() }) else { return nil }
    let size = AutomaticSize(
      rules: PerAxis(x: sides[0].rule, y: sides[1].rule),
      points: Point(sides[0].points, sides[1].points))
    return sides.allSatisfy { $0.rule == .fixed } ? .pair(size.points) : .automaticSize(size)
  }

  /// A word is given for both sides. The key path decides which of them is set.
  func layerSide() -> Value? {
    side().map { rule, points in
      rule == .fixed
        ? .number(points)
        : .automaticSize(AutomaticSize(rules: PerAxis { _ in rule }, points: .zero))
    }
  }

  private func side() -> (rule: SizeRule, points: Double)? {
    guard datum.number == nil, let word = datum.string, Double(decimal: word) == nil else {
      return number().map { (.fixed, $0) }
    }
    return choice(among: ["fit", "fill"]).flatMap(SizeRule.init).map { ($0, 0) }
  }

  func insets() -> Insets? {
    if let all = datum.number { return Insets(top: all, left: all, bottom: all, right: all) }
    let wanted = "a number, [horizontal, vertical] or [top, left, bottom, right]"
    guard let all = numbers(wanted, counts: datum.list?.count == 2 ? 2...2 : 4...4) else {
      return nil
    }
    return all.count == 2
      ? Insets(top: all[1], left: all[0], bottom: all[1], right: all[0])
      : Insets(top: all[0], left: all[1], bottom: all[2], right: all[3])
  }
}
