public struct DispatchTime: Comparable {
  /// On the scene's clock.
  fileprivate var seconds: Double

  public static func now() -> DispatchTime {
    DispatchTime(seconds: RecordingSession.current.events.now)
  }

  public var uptimeNanoseconds: UInt64 { UInt64((EventQueue.mediaTimeAtStart + seconds) * 1e9) }

  public init(uptimeNanoseconds: UInt64) {
    seconds = Double(uptimeNanoseconds) / 1e9 - EventQueue.mediaTimeAtStart
  }
  private init(seconds: Double) { self.seconds = seconds }

  public static func < (first: Self, second: Self) -> Bool { first.seconds < second.seconds }

  public static func + (time: Self, seconds: Double) -> Self {
    DispatchTime(seconds: time.seconds + seconds)
  }

  public static func - (time: Self, seconds: Double) -> Self { time + -seconds }

  public static func + (time: Self, interval: DispatchTimeInterval) -> Self {
    switch interval {
    case .seconds(let count): time + Double(count)
    case .milliseconds(let count): time + Double(count) / 1e3
    case .microseconds(let count): time + Double(count) / 1e6
    case .nanoseconds(let count): time + Double(count) / 1e9
    default: time + Double.infinity
    }
  }
}

public final class DispatchWorkItem {
  public private(set) var isCancelled = false
  private let block: () -> Void

  public init(block: @escaping () -> Void) { self.block = block }

  public func perform() { if !isCancelled { block() } }
  public func cancel() { isCancelled = true }
}

/// All queues are the main one, and their work takes no time.
public final class DispatchQueue: Sendable {
  public static let main = DispatchQueue(label: "main")

  public init(
    label: String, qos: DispatchQoS = .unspecified,
    attributes: Dispatch.DispatchQueue.Attributes = [],
    autoreleaseFrequency: Dispatch.DispatchQueue.AutoreleaseFrequency = .inherit,
    target: DispatchQueue? = nil
  ) {}

  public static func global(qos: DispatchQoS.QoSClass = .default) -> DispatchQueue { main }

  public func sync<Result>(execute work: () throws -> Result) rethrows -> Result { try work() }
  public func async(execute work: @escaping () -> Void) {
    asyncAfter(deadline: .now(), execute: work)
  }
  public func async(execute item: DispatchWorkItem) { async(execute: item.perform) }

  public func asyncAfter(
    deadline: DispatchTime, qos: DispatchQoS = .unspecified, flags: DispatchWorkItemFlags = [],
    execute work: @escaping () -> Void
  ) {
    RecordingSession.current.events.schedule(at: deadline.seconds, work)
  }

  public func asyncAfter(deadline: DispatchTime, execute item: DispatchWorkItem) {
    asyncAfter(deadline: deadline, execute: item.perform)
  }
}

public final class OperationQueue {
  public static let main = OperationQueue()

  public init() {}

  public func addOperation(_ block: @escaping () -> Void) {
    DispatchQueue.main.async(execute: block)
  }
}

public final class DispatchGroup {
  private var count = 0
  private var waiting: [() -> Void] = []

  public init() {}

  public func enter() { count += 1 }

  public func leave() {
    count -= 1
    guard count == 0 else { return }
    for work in waiting { DispatchQueue.main.async(execute: work) }
    waiting = []
  }

  public func notify(queue: DispatchQueue, execute work: @escaping () -> Void) {
    enter()
    waiting.append(work)
    leave()
  }
}

public enum DispatchSource {
  public static func makeTimerSource(
    flags: Dispatch.DispatchSource.TimerFlags = [], queue: DispatchQueue? = nil
  ) -> DispatchSourceTimer {
    DispatchSourceTimer()
  }
}

public final class DispatchSourceTimer {
  public private(set) var isCancelled = false
  private var isActive = false
  private var handler: (() -> Void)?
  private var timer: Timer?

  public func setEventHandler(handler: (() -> Void)?) { self.handler = handler }
  public func suspend() { isActive = false }
  public func activate() { resume() }
  public func resume() { isActive = true }

  public func cancel() {
    isCancelled = true
    timer?.invalidate()
  }

  public func schedule(
    deadline: DispatchTime, repeating interval: DispatchTimeInterval = .never,
    leeway: DispatchTimeInterval = .never
  ) {
    schedule(deadline: deadline, repeating: (deadline + interval).seconds - deadline.seconds)
  }

  public func schedule(
    deadline: DispatchTime, repeating interval: Double, leeway: DispatchTimeInterval = .never
  ) {
    timer?.invalidate()
    let date = Date(timeIntervalSinceReferenceDate: deadline.seconds)
    let timer = Timer(fire: date, interval: interval, repeats: interval < .infinity) {
      [weak self] timer in
      guard let self else { return timer.invalidate() }
      if isActive { handler?() }
    }
    RunLoop.main.add(timer, forMode: .default)
    self.timer = timer
  }
}
