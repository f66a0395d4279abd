import PortableMath

/// CSS's `linear()` easing: straight lines through a list of points.
package struct PiecewiseLinear: Equatable, Sendable {
  package private(set) var inputs: [Double] = []
  package let outputs: [Double]

  /// Stops without an input are spread evenly between those that have one, and an input that falls
  /// is raised to the one before. Fails with fewer than two stops.
  package init?(stops: [(output: Double, input: Double?)]) {
    guard stops.count >= 2 else { return nil }
    outputs = stops.map(\.output)
    inputs = [stops[0].input ?? 0]
    for index in 1..<stops.count {
      guard let given = stops[index].input ?? (index == stops.count - 1 ? 1 : nil) else { continue }
      let previous = inputs[inputs.count - 1]
      let gap = index - inputs.count + 1
      inputs += (1...gap).map {
        previous.lerp(to: max(previous, given), by: Double($0) / Double(gap))
      }
    }
  }

  package func value(at x: Double) -> Double {
    let index = inputs.lastIndex(notAbove: x + timeSlack, in: 0..<inputs.count - 1)
    let width = inputs[index + 1] - inputs[index]
    let amount = width > 0 ? (x - inputs[index]) / width : 1
    return outputs[index].lerp(to: outputs[index + 1], by: amount)
  }
}
