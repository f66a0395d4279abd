import Diagnostics
import Geometry
import Posix

/// Makes one outline of all those before it.
final class Merge: Sendable {
  /// Nil if they are only put together.
  private let operation: Path.Operation?
  private let latest = Monitor<(operands: [Path], result: Path?)?>(nil)
  /// Pays for the cuts that are made while the file is read, and is gone before any other thread comes.
  nonisolated(unsafe) var work: WorkBudget?

  init(_ element: Element) {
    work = element.reader.files.work
    operation =
      element.choice("mm", among: [nil, .union, .subtraction, .intersection, .exclusion]) ?? nil
    element.reader.merges.append(self)
  }

  var cuts: Bool { operation != nil }

  /// Whether its latest outlines were too tangled, and so were only put together.
  var hasGivenUp: Bool {
    guard let known = latest.update({ $0 }) else { return false }
    return known.result == nil
  }

  /// - Parameter weight: What was counted for the outlines. What follows relies on that.
  func path(of operands: [Path], weight: Double) -> Path {
    if let operation, let result = cut(operands, by: operation, weight: weight) { return result }
    return operands.reduce(into: Path()) { $0.append($1) }
  }

  private func cut(_ operands: [Path], by operation: Path.Operation, weight: Double) -> Path? {
    if let known = latest.update({ $0 }), known.operands == operands { return known.result }
    // Sixteen of its steps take as long as one of reading.
    let allowed = work.map { 16 * $0.stepsLeft } ?? .max
    var left = allowed
    var found = Path(operation, of: operands, stepsLeft: &left)
    work?.afford((allowed - left + 15) / 16)
    if let path = found, path.weight > 8 * weight { found = nil }
    let result = found
    latest.update { $0 = (operands, result) }
    return result
  }
}
