import Diagnostics
import Errors
import Layers
import PortableMath
import Timing

extension Easing {
  /// Reads a name or a CSS easing function.
  init(_ text: String) throws(Failure) {
    if let function = CSSFunction(text) {
      self = .curve(try Self.curve(function))
    } else if let known = Self.byFoldedName[text.folded] {
      self = known
    } else {
      let advice = Spelling.advice(for: text, among: Self.named.map(\.key))
      throw Failure("unknown timing \(text.quoted); \(advice)")
    }
  }

  static func bezier(_ points: [Double]) throws(Failure) -> TimingFunction {
    guard points.count == 4, let curve = CubicBezier(points[0], points[1], points[2], points[3])
    else {
      throw Failure("a cubic Bézier is x1, y1, x2, y2, with x1 and x2 from 0 to 1")
    }
    return .bezier(curve)
  }

  static var named: KeyValuePairs<String, Easing> {
    [
      "linear": .curve(.linear), "default": .curve(.bezier(.ease)), "ease": .curve(.bezier(.ease)),
      "easeIn": .curve(.bezier(.easeIn)), "ease-in": .curve(.bezier(.easeIn)),
      "easeOut": .curve(.bezier(.easeOut)), "ease-out": .curve(.bezier(.easeOut)),
      "easeInEaseOut": .curve(.bezier(.easeInEaseOut)),
      "easeInOut": .curve(.bezier(.easeInEaseOut)),
      "ease-in-out": .curve(.bezier(.easeInEaseOut)),
      "step-start": .curve(steps(1, "start") ?? .linear),
      "step-end": .curve(steps(1, "end") ?? .linear),
      "smooth": .spring(Spring(duration: 0.5, bounce: 0)),
      "snappy": .spring(Spring(duration: 0.5, bounce: 0.15)),
      "bouncy": .spring(Spring(duration: 0.5, bounce: 0.3)),
    ]
  }

  private static let byFoldedName = Dictionary(uniqueKeysWithValues: named.map { ($0.folded, $1) })

  private static func curve(_ function: CSSFunction) throws(Failure) -> TimingFunction {
    let arguments = function.commaSeparated
    switch function.name {
    case "cubic-bezier":
      let points = arguments.compactMap { Double(decimal: $0) }
      return try bezier(points.count == arguments.count ? points : [])
    case "steps":
      if arguments.count <= 2, let count = Int(arguments[0]),
        let steps = steps(count, arguments.dropFirst().first ?? "end")
      {
        return steps
      }
      throw Failure(
        "steps() takes a count from 1 and perhaps start, end, jump-start, jump-end, jump-both "
          + "or (from 2 steps) jump-none")
    case "linear":
      let stops = arguments.compactMap(linearStops)
      if stops.count == arguments.count, let line = PiecewiseLinear(stops: stops.flatMap { $0 }) {
        return .piecewise(line)
      }
      throw Failure(
        "linear() takes two or more values, each with up to two percentages, as in linear(0, 0.8 25%, 1)"
      )
    case let name
    where named.contains { name.hasSuffix($0.key.folded) } || name.hasSuffix("spring"):
      throw Failure(
        #"a named timing takes no arguments; write the name alone with a "duration" beside it, "#
          + #"or {"spring": {"response": 0.5, "dampingFraction": 0.8}}"#)
    default:
      let advice = Spelling.advice(
        for: function.name, among: ["cubic-bezier", "steps", "linear"])
      throw Failure("unknown timing function \(function.name.quoted); \(advice)")
    }
  }

  private static func steps(_ count: Int, _ position: Substring) -> TimingFunction? {
    let atStart = ["start", "jump-start", "jump-both"]
    let atEnd = ["end", "jump-end", "jump-both"]
    guard (atStart + atEnd + ["jump-none"]).contains(String(position)) else { return nil }
    let steps = Steps(
      count: count, jumpsAtStart: atStart.contains(String(position)),
      jumpsAtEnd: atEnd.contains(String(position)))
    return steps.map(TimingFunction.steps)
  }

  /// One argument of `linear()`: a value, which holds between its percentages if it has two.
  private static func linearStops(_ argument: Substring) -> [(output: Double, input: Double?)]? {
    let words = argument.split(whereSeparator: \.isWhitespace)
    let outputs = words.compactMap { Double(decimal: $0) }
    let inputs = words.compactMap(Double.init(percentage:))
    guard outputs.count == 1, inputs.count == words.count - 1, inputs.count <= 2 else { return nil }
    return inputs.isEmpty ? [(outputs[0], nil)] : inputs.map { (outputs[0], $0) }
  }
}
