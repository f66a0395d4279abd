public struct CAFrameRateRange {
  public static let `default` = CAFrameRateRange(minimum: 0, maximum: 0)

  public var minimum: Float
  public var maximum: Float
  public var preferred: Float?

  public init(minimum: Float, maximum: Float, preferred: Float? = nil) {
    self.minimum = minimum
    self.maximum = maximum
    self.preferred = preferred
  }
}

/// Follows a screen of 60 frames a second.
public final class CADisplayLink: NSObject {
  private static let rate = EventQueue.frameRate

  public var isPaused = false { didSet { if isPaused != oldValue { scheduleNextFrame() } } }
  public var preferredFramesPerSecond = 0
  public var preferredFrameRateRange = CAFrameRateRange.default {
    didSet { preferredFramesPerSecond = Int(preferredFrameRateRange.preferred ?? 0) }
  }
  public private(set) var timestamp: CFTimeInterval = 0
  private let target: Any
  private let selector: Selector
  private var isAdded = false { didSet { scheduleNextFrame() } }
  private var event: EventQueue.Event?

  public init(target: Any, selector: Selector) {
    self.target = target
    self.selector = selector
  }

  /// Code uses it as a placeholder.
  public override convenience init() { self.init(target: (), selector: Selector("init", {})) }

  public var duration: CFTimeInterval { 1 / Self.rate }
  public var targetTimestamp: CFTimeInterval { timestamp + framesBetweenCalls / Self.rate }

  public func add(to loop: RunLoop, forMode mode: RunLoop.Mode) { isAdded = true }
  public func remove(from loop: RunLoop, forMode mode: RunLoop.Mode) { isAdded = false }
  public func invalidate() { isAdded = false }

  private var framesBetweenCalls: Double {
    preferredFramesPerSecond > 0
      ? max(1, (Self.rate / Double(preferredFramesPerSecond)).rounded()) : 1
  }

  private func scheduleNextFrame() {
    event?.cancel()
    guard isAdded, !isPaused else { return }
    let events = RecordingSession.current.events
    // Code often draws only in its callback, so that runs before the scene's first frame too.
    let time = events.now == 0 && timestamp == 0 ? 0 : events.timeOfFrame(ahead: framesBetweenCalls)
    event = events.schedule(at: time) { [self] in
      timestamp = EventQueue.mediaTimeAtStart + time
      scheduleNextFrame()
      selector.send(to: target, with: self)
    }
  }
}
