public enum CATransaction {
  /// One level of nesting. It starts as a copy of the level around it.
  struct Settings {
    var duration = 0.25
    var timingFunction: CAMediaTimingFunction?
    var disablesActions = false
    /// Those that were set at this level.
    var completions: [CompletionGroup] = []
  }

  private static var current: Settings {
    get { RecordingSession.current.transactions.last ?? Settings() }
    set {
      RecordingSession.current.transactions[RecordingSession.current.transactions.count - 1] =
        newValue
    }
  }

  public static func begin() {
    var inner = current
    inner.completions = []
    RecordingSession.current.transactions.append(inner)
  }

  /// The outermost transaction is the run loop's, and is committed when the running code returns.
  public static func commit() {
    guard RecordingSession.current.transactions.count > 1 else { return }
    for completion in RecordingSession.current.transactions.removeLast().completions {
      completion.release()
    }
  }

  public static func flush() {
    if RecordingSession.current.transactions.count == 1 { RecordingSession.current.commit() }
  }

  public static func animationDuration() -> CFTimeInterval { current.duration }
  public static func setAnimationDuration(_ duration: CFTimeInterval) {
    current.duration = duration
  }
  public static func animationTimingFunction() -> CAMediaTimingFunction? { current.timingFunction }
  public static func setAnimationTimingFunction(_ function: CAMediaTimingFunction?) {
    current.timingFunction = function
  }
  public static func disableActions() -> Bool { current.disablesActions }
  public static func setDisableActions(_ isDisabled: Bool) { current.disablesActions = isDisabled }

  public static func setCompletionBlock(_ block: (() -> Void)?) {
    // One that is replaced is never released, and so never runs.
    current.completions = block.map { block in [CompletionGroup { _ in block() }] } ?? []
  }

  public static func setValue(_ value: Any?, forKey key: String) {
    switch (key, number(in: unwrapped(value))) {
    case (kCATransactionDisableActions, let flag?): setDisableActions(flag != 0)
    case (kCATransactionAnimationDuration, let duration?): setAnimationDuration(duration)
    case (kCATransactionAnimationTimingFunction, nil):
      setAnimationTimingFunction(value as? CAMediaTimingFunction)
    default:
      RecordingSession.fail("the transaction's key \"\(key)\" is not supported with this value")
    }
  }
}
