/// A property that can also be reached by its name, as by `setValue(_:forKey:)` and by animations.
///
/// The command puts it in the place of `@NSManaged` too.
@propertyWrapper public struct KeyedProperty<Value> {
  fileprivate let key: String
  fileprivate let standard: Value

  public init(wrappedValue: Value, _ key: String) {
    self.key = key
    standard = wrappedValue
  }

  @available(*, unavailable, message: "only layers can have managed properties")
  public var wrappedValue: Value {
    get { standard }
    set {}
  }

  public static subscript<Owner: KeyValueContainer>(
    _enclosingInstance owner: Owner, wrapped _: ReferenceWritableKeyPath<Owner, Value>,
    storage storage: ReferenceWritableKeyPath<Owner, Self>
  ) -> Value {
    get {
      let property = owner[keyPath: storage]
      guard let stored = owner.storedValue(forKey: property.key) else { return property.standard }
      return converted(stored) ?? property.standard
    }
    set { owner.store(newValue, forKey: owner[keyPath: storage].key) }
  }

  private static func converted(_ stored: Any) -> Value? {
    if let value = stored as? Value { return value }
    if let type = Value.self as? any NumberType.Type {
      return number(in: stored).map(type.init) as? Value
    }
    if let type = Value.self as? any NamedConstant.Type {
      return (stored as? String).map(type.init(rawValue:)) as? Value
    }
    return number(in: stored).map { $0 != 0 } as? Value
  }
}

extension KeyedProperty {
  public init(_ key: String) where Value: ExpressibleByIntegerLiteral {
    self.init(wrappedValue: 0, key)
  }
  public init(_ key: String) where Value == Bool { self.init(wrappedValue: false, key) }
  public init(_ key: String) where Value == CGPoint { self.init(wrappedValue: .zero, key) }
  public init(_ key: String) where Value == UIColor { self.init(wrappedValue: .clear, key) }
  public init(_ key: String) where Value == CGColor {
    self.init(wrappedValue: UIColor.clear.cgColor, key)
  }
  public init(_ key: String) where Value == CGSize { self.init(wrappedValue: .zero, key) }
  public init(_ key: String) where Value == CGRect { self.init(wrappedValue: .zero, key) }
  public init(_ key: String) where Value: RangeReplaceableCollection {
    self.init(wrappedValue: Value(), key)
  }
  public init<Wrapped>(_ key: String) where Value == Wrapped? { self.init(wrappedValue: nil, key) }
}

/// What a class knows of one of its keyed properties.
struct PropertyDescription {
  let key: String
  let kind: ValueKind
  let standard: Any?
}

private protocol DescribedProperty { var description: PropertyDescription { get } }

extension KeyedProperty: DescribedProperty {
  fileprivate var description: PropertyDescription {
    PropertyDescription(
      key: key, kind: key == "contents" ? .image : ValueKind(of: Value.self), standard: standard)
  }
}

/// The base of layers, animations and emitter cells, which keep any value under any key.
open class KeyValueContainer: NSObject {
  var storage: [String: Any] = [:]

  private typealias Descriptions = (
    all: [PropertyDescription], byKey: [String: PropertyDescription]
  )

  private static var descriptionsByClass: [ObjectIdentifier: Descriptions] = [:]
  private static let descriptionsLock = NSLock()

  private lazy var descriptions: Descriptions = Self.descriptionsLock.withLock {
    if let known = Self.descriptionsByClass[ObjectIdentifier(Self.self)] { return known }
    let all = sequence(first: Mirror(reflecting: self), next: \.superclassMirror).reversed()
      .flatMap(\.children).compactMap { ($0.value as? any DescribedProperty)?.description }
    let found = (all, Dictionary(all.map { ($0.key, $0) }) { $1 })
    Self.descriptionsByClass[ObjectIdentifier(Self.self)] = found
    return found
  }

  /// In the order of their declarations, with those of the base class first.
  var properties: [PropertyDescription] { descriptions.all }

  func property(_ key: String) -> PropertyDescription? { descriptions.byKey[key] }

  /// Nil if the key has its default. A key that was set to nil gives an optional with nothing in it.
  func storedValue(forKey key: String) -> Any? { storage[key] }
  func store(_ value: Any, forKey key: String) { storage[key] = value }

  /// Without optionals around it.
  func plainValue(forKey key: String) -> Any? {
    unwrapped(storedValue(forKey: key) ?? property(key)?.standard)
  }

  /// The names of the properties that Objective-C would reach by a key, and that cannot be reached here.
  var unreachableKeys: Set<String> {
    let classes = sequence(first: Self.self as AnyClass, next: _getSuperclass)
    return Set(classes.flatMap { RecordingSession.current.objectiveCProperties["\($0)"] ?? [] })
  }

  private func checkIsReachable(_ key: String) {
    guard property(key) == nil, unreachableKeys.contains(key) else { return }
    RecordingSession.fail(
      "\(Self.self): reaching \"\(key)\" by its key is not supported; use the property itself")
  }

  open func value(forKey key: String) -> Any? {
    checkIsReachable(key)
    return bridged(plainValue(forKey: key))
  }

  open func setValue(_ value: Any?, forKey key: String) {
    checkIsReachable(key)
    store(unwrapped(value) as Any, forKey: key)
  }
  open func value(forKeyPath keyPath: String) -> Any? { value(forKey: keyPath) }
  open func setValue(_ value: Any?, forKeyPath keyPath: String) { setValue(value, forKey: keyPath) }
}
