import Geometry
import Posix

/// Makes one path of several, and remembers the last result, since a Boolean operation is slow.
final class PathMerger: Sendable {
  /// Crossings can grow as the square of the segments, but a merge is counted as its operands. So it
  /// fails if its result has more than this many segments for each of theirs, and a few to spare.
  private static var maxGrowth: Double { 32 }
  private static var spareSegments: Double { 2048 }

  /// Nil if the paths are only joined.
  private let operation: Path.Operation?
  private let maxSegments: Double
  private let log: InputLog
  /// The result is nil if the operation failed.
  private let latest = Monitor<(operands: [Path], result: Path?)?>(nil)

  init(_ operation: Path.Operation?, operandSegments: Double, warningIn log: InputLog) {
    self.log = log
    self.operation = operation
    maxSegments = Self.maxGrowth * operandSegments + Self.spareSegments
  }

  var isBoolean: Bool { operation != nil }

  /// Whether the latest operands were too complex.
  var hasFailed: Bool { latest.update { $0 != nil && $0?.result == nil } }

  /// If the operation fails, the paths are only joined, with a warning.
  func merge(_ operands: [Path]) -> Path {
    operation.flatMap { result(of: $0, on: operands) }
      ?? operands.reduce(into: Path()) { $0.append($1) }
  }

  private func result(of operation: Path.Operation, on operands: [Path]) -> Path? {
    if let known = latest.update({ $0 }), known.operands == operands { return known.result }
    let result = Path(operation, of: operands).flatMap {
      Double($0.segments.count) <= maxSegments ? $0 : nil
    }
    if result == nil {
      log.warn("the outlines of a merge cross too often in some frames, and are only joined there")
    }
    latest.update { $0 = (operands, result) }
    return result
  }
}
