// swift-format-ignore-file: AlwaysUseLowerCamelCase

public typealias CFTimeInterval = Double
public typealias CFAbsoluteTime = Double
public typealias CFTypeRef = AnyObject
public typealias CFString = String
public typealias CFArray = [Any]

public let HUGE = Float.greatestFiniteMagnitude
public let MAXFLOAT = Float.greatestFiniteMagnitude
public let HUGE_VALF = Float.infinity
public let CGFLOAT_MAX = CGFloat.greatestFiniteMagnitude
public let NSEC_PER_SEC: UInt64 = 1_000_000_000
public let NSEC_PER_MSEC: UInt64 = 1_000_000

public let kCAOnOrderIn = "onOrderIn"
public let kCAOnOrderOut = "onOrderOut"
public let kCATransition = "transition"
public let kCATransactionDisableActions = "disableActions"
public let kCATransactionAnimationDuration = "animationDuration"
public let kCATransactionAnimationTimingFunction = "animationTimingFunction"
public let kCFBooleanTrue: NSNumber! = true
public let kCFBooleanFalse: NSNumber! = false

public func CACurrentMediaTime() -> CFTimeInterval { RecordingSession.current.events.mediaTime }
public func CFAbsoluteTimeGetCurrent() -> CFAbsoluteTime { Date().timeIntervalSinceReferenceDate }

public func autoreleasepool<Result>(invoking body: () throws -> Result) rethrows -> Result {
  try body()
}

/// One of Apple's constants that are strings. Its raw value is also the scene format's word for it.
public protocol NamedConstant: RawRepresentable, Hashable where RawValue == String {
  init(rawValue: String)
}

extension NamedConstant {
  init(_ name: String) { self.init(rawValue: name) }
}
