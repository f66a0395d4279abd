import Geometry
import Posix

/// Makes one outline of all those before it.
final class Merge: Sendable {
  /// Nil if they are only put together.
  private let operation: Path.Operation?
  private let latest = Monitor<(operands: [Path], result: Path)?>(nil)

  init(_ element: Element) {
    operation =
      element.choice("mm", among: [nil, .union, .subtraction, .intersection, .exclusion]) ?? nil
  }

  func path(of operands: [Path]) -> Path {
    guard let operation else { return operands.reduce(into: Path()) { $0.append($1) } }
    if let known = latest.update({ $0 }), known.operands == operands { return known.result }
    let result = Path(operation, of: operands)
    latest.update { $0 = (operands, result) }
    return result
  }
}
