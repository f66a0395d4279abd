/// Keeps a large value behind one pointer, and copies it only when it is changed.
///
/// A layer's state is copied for every frame, and most of it is the same as the model's.
@propertyWrapper struct Boxed<Value: Sendable>: @unchecked Sendable {
  private final class Box {
    @exclusivity(unchecked) var value: Value

    init(_ value: Value) { self.value = value }
  }

  private var box: Box

  init(wrappedValue: Value) {
    box = Box(wrappedValue)
  }

  var wrappedValue: Value {
    @inline(__always) _read { yield box.value }
    @inline(__always) _modify {
      if !isKnownUniquelyReferenced(&box) { box = Box(box.value) }
      yield &box.value
    }
  }
}
