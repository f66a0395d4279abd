/// The scene starts at midnight on 1 January 2001.
extension Date {
  public init() { self.init(timeIntervalSinceNow: 0) }

  public init(timeIntervalSinceNow interval: TimeInterval) {
    self.init(timeIntervalSinceReferenceDate: RecordingSession.current.events.now + interval)
  }

  public static var now: Date { Date(timeIntervalSinceNow: 0) }

  public static var timeIntervalSinceReferenceDate: TimeInterval {
    RecordingSession.current.events.now
  }

  /// The static property would hide Foundation's of this name.
  public var timeIntervalSinceReferenceDate: TimeInterval {
    timeIntervalSince(Date(timeIntervalSinceReferenceDate: 0))
  }

  public var timeIntervalSinceNow: TimeInterval {
    timeIntervalSinceReferenceDate - RecordingSession.current.events.now
  }
}

public typealias NSDate = Date

@discardableResult public func time(_ result: UnsafeMutablePointer<time_t>?) -> time_t {
  let seconds = time_t(Date().timeIntervalSince1970)
  result?.pointee = seconds
  return seconds
}

extension ProcessInfo {
  public var systemUptime: TimeInterval { CACurrentMediaTime() }
}

public final class RunLoop: Sendable {
  public enum Mode { case `default`, common, tracking }

  public static let main = RunLoop()
  public static var current: RunLoop { main }

  /// What is waiting runs anyway, once the top-level code has ended.
  public func run() {}
  public func add(_ timer: Timer, forMode mode: Mode) { timer.start() }
}

public final class Timer: NSObject {
  public let timeInterval: TimeInterval
  public var tolerance = 0.0
  public private(set) var userInfo: Any?
  public private(set) var isValid = true
  public var fireDate: Date { didSet { if event != nil { start() } } }
  private let repeats: Bool
  private let block: (Timer) -> Void
  private var event: EventQueue.Event?

  public init(
    fire date: Date, interval: TimeInterval, repeats: Bool, block: @escaping (Timer) -> Void
  ) {
    // Apple's timers take this in place of 0.
    timeInterval = interval > 0 ? interval : 0.0001
    fireDate = date
    self.repeats = repeats
    self.block = block
  }

  /// Code uses it as a placeholder.
  public override convenience init() { self.init(timeInterval: 0, repeats: false) { _ in } }

  public convenience init(
    timeInterval: TimeInterval, repeats: Bool, block: @escaping (Timer) -> Void
  ) {
    self.init(fire: .now + timeInterval, interval: timeInterval, repeats: repeats, block: block)
  }

  public convenience init(
    timeInterval: TimeInterval, target: Any, selector: Selector, userInfo: Any?, repeats: Bool
  ) {
    self.init(timeInterval: timeInterval, repeats: repeats) { selector.send(to: target, with: $0) }
    self.userInfo = userInfo
  }

  @discardableResult public static func scheduledTimer(
    withTimeInterval interval: TimeInterval, repeats: Bool, block: @escaping (Timer) -> Void
  ) -> Timer {
    Timer(timeInterval: interval, repeats: repeats, block: block).start()
  }

  @discardableResult public static func scheduledTimer(
    timeInterval: TimeInterval, target: Any, selector: Selector, userInfo: Any?, repeats: Bool
  ) -> Timer {
    Timer(
      timeInterval: timeInterval, target: target, selector: selector, userInfo: userInfo,
      repeats: repeats
    ).start()
  }

  public func fire() {
    guard isValid else { return }
    block(self)
    if !repeats { invalidate() }
  }

  public func invalidate() {
    isValid = false
    event?.cancel()
  }

  @discardableResult fileprivate func start() -> Timer {
    event?.cancel()
    guard isValid else { return self }
    event = RecordingSession.current.events.schedule(at: fireDate.timeIntervalSinceReferenceDate) {
      [self] in
      // The event's time is rounded, so the next is counted from the date, unless that is long past.
      let last = fireDate.timeIntervalSinceNow < -timeInterval ? .now : fireDate
      if repeats { fireDate = last + timeInterval }
      fire()
    }
    return self
  }
}
