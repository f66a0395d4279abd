/// Lets a collection know of an object without keeping it alive.
package struct WeakReference<Object: AnyObject & Sendable>: Sendable {
  package private(set) weak var value: Object?

  package init(_ value: Object?) {
    self.value = value
  }
}
