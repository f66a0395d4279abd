import Assets
import Diagnostics
import Errors
import Posix

/// Puts the problems of one Lottie file into the diagnostics of the files that they are in.
final class LottieReporter {
  private static var errorLimit: Int { 100 }

  private let source: SourceFile
  private let slotSources: [SourceFile]
  private let deadline: Deadline
  /// Takes the warnings that arise while frames are drawn.
  let inputs: InputLog
  private var warnings: Set<String> = []
  private(set) var errorCount = 0
  /// After a limit is passed, nothing more is reported, and the work ends as soon as it can.
  private(set) var hasStopped = false
  /// The layer that messages name: its quoted name, or its number.
  var layerLabel: String?

  init(source: SourceFile, options: LottieOptions, files: AssetStore) {
    deadline = files.deadline
    inputs = files.inputs
    self.source = source
    slotSources = options.slots.map(\.source)
  }

  func report(_ problems: [LottieProblem]) {
    for problem in problems {
      if problem.isError {
        error(problem.message, at: problem.location)
      } else {
        warn(problem.message, at: problem.location)
      }
    }
  }

  /// Each warning is given once for each layer.
  func warn(_ message: String, at location: LottieLocation) {
    let text = namingLayer(message)
    guard !hasStopped, warnings.insert(text).inserted else { return }
    file(of: location).warning(at: location.offset, text)
  }

  func error(_ message: String, at location: LottieLocation) {
    guard !hasStopped else { return }
    errorCount += 1
    hasStopped = errorCount == Self.errorLimit
    let ending = hasStopped ? "; after \(Self.errorLimit) errors, the rest is not read" : ""
    file(of: location).error(at: location.offset, namingLayer(message) + ending)
  }

  /// For a problem that may be found only later, when another layer is being read.
  func reporter(at location: LottieLocation) -> SharedAssets.Reporter {
    { [self, layerLabel] severity, message in
      let present = self.layerLabel
      self.layerLabel = layerLabel
      if severity == .error { error(message, at: location) } else { warn(message, at: location) }
      self.layerLabel = present
    }
  }

  /// Reports an error after which the work cannot go on.
  func stop(_ message: String, at location: LottieLocation) {
    error(message, at: location)
    hasStopped = true
  }

  /// Stops if the count is over a limit or the time has run out. False once the work has stopped.
  @discardableResult
  func checkLimits(_ count: DrawCount, at location: LottieLocation) -> Bool {
    if let limit = count.exceededLimit {
      stop("the animation is over the limit of \(limit)", at: location)
    }
    checkDeadline(at: location)
    return !hasStopped
  }

  func checkDeadline(at location: LottieLocation) {
    if deadline.hasPassed { stop(Failure.timedOut.message, at: location) }
  }

  func checkMerges(succeeded: Bool, at location: LottieLocation) {
    if !succeeded { stop("a merge has too many outlines, or they cross too often", at: location) }
  }

  private func file(of location: LottieLocation) -> SourceFile {
    location.slotOverride.map { slotSources[$0] } ?? source
  }

  private func namingLayer(_ message: String) -> String {
    layerLabel.map { "in the layer \($0), \(message)" } ?? message
  }
}
