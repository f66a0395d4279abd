/// Counts running animations, much as a `DispatchGroup` counts tasks, and runs a block when the last is over.
final class CompletionGroup {
  /// It starts with one for the code that is still adding animations.
  private var holdCount = 1
  private var allFinished = true
  private let block: (_ allFinished: Bool) -> Void

  init(_ block: @escaping (_ allFinished: Bool) -> Void) { self.block = block }

  func hold() { holdCount += 1 }

  func release(isFinished: Bool = true) {
    allFinished = allFinished && isFinished
    holdCount -= 1
    if holdCount == 0 { RecordingSession.current.events.schedule { [self] in block(allFinished) } }
  }
}
