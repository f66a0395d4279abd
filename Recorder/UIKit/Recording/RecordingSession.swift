/// One run of Core Animation code: everything that on a device belongs to the process, such as the clock, the open
/// transactions and the window.
package final class RecordingSession: @unchecked Sendable {
  package struct Message: Hashable {
    package enum Severity: String { case error, warning, note }

    package let severity: Severity
    package let text: String
  }

  /// Each task may have its own, so that tests can record side by side.
  @TaskLocal package static var current = RecordingSession()

  /// Code is followed for this many seconds, unless a longer scene is asked for.
  private static let longestRun = 120.0
  /// Code that changes layers this often is followed no further than `lengthOfEndlessScene`.
  private static let mostChanges = 1800
  private static let lengthOfEndlessScene = 10.0
  private static let mostEventsAtOneTime = 100_000

  package private(set) var messages: [Message] = []
  let events = EventQueue()
  var renderer = RendererClient()
  var isDark = false
  /// The length that the caller wants.
  var duration: Double?
  /// The names of the properties that the code marks with `@objc`, by their class.
  var objectiveCProperties: [String: [String]] = [:]
  var random = SeededGenerator()
  var transactions = [CATransaction.Settings()]
  /// The layers that have changed since the last commit.
  var changedLayers: [CALayer] = []
  var runningAnimationCount = 0
  /// Is told each message at once, in case the code crashes later.
  var onMessage: (Message) -> Void = { _ in }
  /// Set while the block of a view animation runs.
  var viewAnimation: ViewAnimation?
  var areViewAnimationsEnabled = true
  var contexts: [CGContext] = []
  var liveView: (any PlaygroundLiveViewable)?
  private(set) lazy var window = UIWindow()
  private var writer = SceneWriter()
  /// The layers that have changed since the writer last saw them.
  private var unwrittenLayers: [CALayer] = []

  /// - Parameter answer: Answers the questions of `RendererClient`.
  package convenience init(isDark: Bool, duration: Double?, answer: @escaping (String) -> String) {
    self.init()
    self.isDark = isDark
    self.duration = duration
    renderer = RendererClient(answer: answer)
  }

  /// An animation that repeats for longer than this counts as endless.
  var horizon: Double { max(Self.longestRun, duration ?? 0) }

  private var hasFailed: Bool { messages.contains { $0.severity == .error } }

  /// Apple's functions cannot throw, so the code runs on to the end of its event.
  static func fail(_ text: String) { current.report(.error, text) }
  static func warn(_ text: String) { current.report(.warning, text) }

  private func report(_ severity: Message.Severity, _ text: String) {
    let message = Message(severity: severity, text: text)
    guard !messages.contains(message) else { return }
    messages.append(message)
    onMessage(message)
  }

  /// Runs the code that is waiting, to its end. Call it with this session as the current one.
  /// - Returns: The scene in JSON; nil if one of the messages is an error.
  package func finish() -> String? {
    commit()
    runEvents()
    if liveView == nil {
      report(.error, "there is nothing to show; set PlaygroundPage.current.liveView to a view")
    }
    return hasFailed ? nil : JSON.object(scene()).text
  }

  private func runEvents() {
    var eventsAtThisTime = 0
    while !hasFailed {
      let next = events.nextTime
      if next != events.now { eventsAtThisTime = 0 }
      // The first picture is written at once, since a transition that follows starts from it.
      if !unwrittenLayers.isEmpty, liveView != nil, next != events.now || writer.moments.isEmpty {
        writer.write(window.layer, changed: unwrittenLayers, at: events.now)
        unwrittenLayers = []
      }
      guard let next, shouldRun(until: next) else { return }
      eventsAtThisTime += 1
      if eventsAtThisTime > Self.mostEventsAtOneTime {
        report(.error, "the code calls itself again and again without letting time pass")
      }
      events.runNext()
      commit()
    }
  }

  private func shouldRun(until time: Double) -> Bool {
    if let duration { return time <= duration }
    return time <= Self.lengthOfEndlessScene
      || (time <= Self.longestRun && writer.moments.count < Self.mostChanges)
  }

  /// What Core Animation does when the run loop has nothing else to do.
  func commit() {
    if let liveView { window.show(liveView) }
    // Laying one layer out may change others. Layers that go on doing that to one another are left as they are.
    let mostPasses = 10
    for _ in 0..<mostPasses {
      let due = changedLayers.filter {
        !$0.pending.isDisjoint(with: [.layout, .display]) && $0.isInWindow
      }
      if due.isEmpty { break }
      for layer in due.sorted(by: { $0.depth < $1.depth }) where layer.pending.contains(.layout) {
        layer.layOutTree()
        layer.displayTree()
      }
      for layer in due { layer.displayIfNeeded() }
    }
    while let layer = changedLayers.popLast() {
      unwrittenLayers.append(layer)
      layer.commit()
    }
    for completion in transactions[0].completions { completion.release() }
    transactions[0] = CATransaction.Settings()
  }

  private func scene() -> JSONObject {
    var head: JSONObject = ["size": JSON([window.bounds.width, window.bounds.height])]
    if let duration { return head + ["duration": JSON(duration)] + writer.body() }

    // A timer may go on long after it has last changed anything.
    let lastChange = writer.moments.last?.time ?? 0
    let isQuiet = lastChange < Self.longestRun / 2 && writer.moments.count < Self.mostChanges
    if events.nextTime == nil || isQuiet {
      let scene = head + writer.body()
      if !writer.hasEndlessAnimations || renderer.duration(of: scene) != nil { return scene }
    } else if let repetition = Repetition(in: writer.moments) {
      head.set("start", JSON(repetition.shown.lowerBound), unless: 0)
      head["duration"] = JSON(repetition.shown.upperBound - repetition.shown.lowerBound)
      return head + writer.body(before: repetition.shown.upperBound)
    }
    let length = JSON(Self.lengthOfEndlessScene)
    report(
      .note,
      "the animation neither ends nor soon repeats, so its first \(length.text) seconds are taken; "
        + "give a duration for another length")
    return head + ["duration": length] + writer.body(before: Self.lengthOfEndlessScene)
  }
}
