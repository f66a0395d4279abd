// The types in this folder take the place of Foundation's and Dispatch's, which follow the wall's clock or need
// Objective-C. Swift prefers a module's own declarations to those that it passes on.
@_exported import Foundation

public protocol NSObjectProtocol: AnyObject {}

open class NSObject: NSObjectProtocol, Hashable, CustomStringConvertible {
  private var delayedCalls: [(selector: Selector, event: EventQueue.Event)] = []

  fileprivate var associatedObjects: [UnsafeRawPointer: Any] = [:]

  public init() {}

  open var description: String { String(describing: type(of: self)) }
  open var debugDescription: String { description }
  open var hash: Int { ObjectIdentifier(self).hashValue }
  open func isEqual(_ object: Any?) -> Bool { self === object as? NSObject }
  open func awakeFromNib() {}
  open func prepareForInterfaceBuilder() {}

  public static func == (first: NSObject, second: NSObject) -> Bool { first.isEqual(second) }
  public func hash(into hasher: inout Hasher) { hasher.combine(hash) }

  public func isKind(of kind: AnyClass) -> Bool {
    sequence(first: Mirror(reflecting: self), next: \.superclassMirror).contains {
      $0.subjectType == kind
    }
  }

  public func perform(_ selector: Selector, with argument: Any? = nil) {
    selector.send(to: self, with: argument)
  }

  public func perform(_ selector: Selector, with argument: Any?, afterDelay delay: TimeInterval) {
    let event = RecordingSession.current.events.schedule(after: delay) {
      selector.send(to: self, with: argument)
    }
    delayedCalls.append((selector, event))
  }

  public static func cancelPreviousPerformRequests(
    withTarget target: Any, selector: Selector? = nil, object: Any? = nil
  ) {
    for call in (target as? NSObject)?.delayedCalls ?? [] {
      if selector == nil || call.selector == selector { call.event.cancel() }
    }
  }
}

/// A method to be called on some target. The command rewrites `#selector(tick)` as `Selector("tick", Clock.tick)`.
public struct Selector: Equatable {
  private let name: String
  /// Returns false if the target or the argument has the wrong type.
  private let call: (_ target: Any, _ argument: Any?) -> Bool

  public init<Target, Result>(_ name: String, _ method: @escaping (Target) -> () -> Result) {
    self.name = name
    call = { target, _ in (target as? Target).map { method($0)() } != nil }
  }

  public init<Target, Argument, Result>(
    _ name: String, _ method: @escaping (Target) -> (Argument) -> Result
  ) {
    self.name = name
    call = { target, argument in
      guard let target = target as? Target, let argument = argument as? Argument else {
        return false
      }
      _ = method(target)(argument)
      return true
    }
  }

  /// For a method that already has its target.
  @_disfavoredOverload public init<Argument>(_ name: String, _ method: @escaping (Argument) -> Void)
  {
    self.name = name
    call = { _, argument in (argument as? Argument).map(method) != nil }
  }

  /// For one without an argument that has its target, and for those that cannot be called.
  @_disfavoredOverload public init(_ name: String, _ method: Any) {
    self.name = name
    call = { _, _ in (method as? () -> Void)?() != nil }
  }

  public static func == (first: Selector, second: Selector) -> Bool { first.name == second.name }

  func send(to target: Any, with argument: Any?) {
    if !call(target, argument) {
      RecordingSession.fail("#selector(\(name)) cannot be called on \(type(of: target))")
    }
  }
}

// swift-format-ignore
public enum objc_AssociationPolicy {
  case OBJC_ASSOCIATION_ASSIGN, OBJC_ASSOCIATION_RETAIN, OBJC_ASSOCIATION_RETAIN_NONATOMIC, OBJC_ASSOCIATION_COPY, OBJC_ASSOCIATION_COPY_NONATOMIC
}

// swift-format-ignore: AlwaysUseLowerCamelCase
public func objc_getAssociatedObject(_ object: Any, _ key: UnsafeRawPointer) -> Any? {
  (object as? NSObject)?.associatedObjects[key]
}

// swift-format-ignore: AlwaysUseLowerCamelCase
public func objc_setAssociatedObject(
  _ object: Any, _ key: UnsafeRawPointer, _ value: Any?, _ policy: objc_AssociationPolicy
) {
  (object as? NSObject)?.associatedObjects[key] = value
}

/// No system sends notifications here.
extension NotificationCenter {
  private struct Observation: @unchecked Sendable {
    weak var observer: AnyObject?
    let selector: Selector
  }

  @_disfavoredOverload @discardableResult public func addObserver(
    forName name: Notification.Name?, object: Any?, queue: OperationQueue,
    using block: @escaping @Sendable (Notification) -> Void
  ) -> any NSObjectProtocol {
    _ = addObserver(forName: name, object: object, queue: nil, using: block)
    return NSObject()
  }

  public func addObserver(
    _ observer: Any, selector: Selector, name: Notification.Name?, object: Any?
  ) {
    let call = Observation(observer: observer as AnyObject, selector: selector)
    _ = addObserver(forName: name, object: object, queue: nil) { notification in
      if let observer = call.observer { call.selector.send(to: observer, with: notification) }
    }
  }
}
