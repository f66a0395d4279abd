/// A value that `Boxed` can hold.
protocol Boxable: Sendable {
  /// What it is until it is first changed.
  static var blank: Self { get }
}

/// Keeps a large value behind one pointer, and copies it only when it is changed.
///
/// A value that was never changed has no box at all. If those shared one, all the threads that draw frames would
/// contend for its reference count.
@propertyWrapper struct Boxed<Value: Boxable>: @unchecked Sendable {
  private final class Box {
    @exclusivity(unchecked) var value: Value

    init(_ value: Value) { self.value = value }
  }

  private var box: Box?

  init() {}

  var wrappedValue: Value {
    @inline(__always) _read {
      if let box { yield box.value } else { yield Value.blank }
    }
    @inline(__always) _modify {
      let unique = (isKnownUniquelyReferenced(&box) ? box : nil) ?? Box(box?.value ?? .blank)
      box = unique
      yield &unique.value
    }
  }
}
