import Drawing
import Errors
import JSONSource

/// What is shared while one file is decoded: its slots, its problems and its counts.
final class LottieDecoder {
  /// Past this many problems, each part of the file keeps only its first error.
  private static var problemLimit: Int { 100_000 }

  let color: (String) -> Color?
  let slots: SlotTable
  /// The problems of the part that is being decoded.
  private(set) var problems: [LottieProblem] = []
  /// Set once a limit or the deadline is passed. From then on, lists and slots are taken as empty.
  private(set) var limitError: LottieProblem?
  /// Made for the first expression.
  var expressions: ExpressionRuntime?
  /// Whether paths have control points in place of tangents, as the glyphs of old files do.
  var hasAbsoluteTangents = false
  private let deadline: Deadline
  private var problemCount = 0
  private var objectCount = 0
  private var slotValueCount = 0

  init(_ root: JSON, options: LottieOptions, deadline: Deadline) {
    self.deadline = deadline
    color = options.color
    slots = SlotTable(root, options: options)
  }

  func add(_ problem: LottieProblem) {
    let hasRoom = problemCount < Self.problemLimit
    guard hasRoom || (problem.isError && problems.last?.isError != true) else { return }
    problemCount += 1
    problems.append(problem)
  }

  /// Decodes a part of the file that keeps its own problems. `body` finds them in `problems`.
  func decodePart<Part>(_ body: () -> Part) -> Part {
    let outerProblems = problems
    problems = []
    defer { problems = outerProblems }
    return body()
  }

  /// Decodes something that is not drawn if `isUnused`, and then drops its problems.
  func ignoringProblems<Part>(if isUnused: Bool, _ body: () -> Part) -> Part {
    isUnused ? decodePart(body) : body()
  }

  /// Counts some layers, shapes, masks, letters or the like. False if they must not be decoded.
  func admitObjects(_ count: Int, at location: LottieLocation) -> Bool {
    objectCount += count
    return check(
      objectCount, against: Limits.drawnLayers, of: "layers, shapes and letters", at: location)
  }

  /// Counts one use of a slot, whose value is decoded again for each. False if it must not be.
  func admitSlotValues(_ count: Int, at location: LottieLocation) -> Bool {
    slotValueCount += count
    return check(slotValueCount, against: Limits.values, of: "values from slots", at: location)
  }

  private func check(_ count: Int, against limit: Int, of things: String, at place: LottieLocation)
    -> Bool
  {
    if limitError == nil, count > limit || deadline.hasPassed {
      let message =
        count > limit
        ? "the file is over the limit of \(limit) \(things)" : Failure.timedOut.message
      limitError = LottieProblem(isError: true, message: message, location: place)
    }
    return limitError == nil
  }
}
