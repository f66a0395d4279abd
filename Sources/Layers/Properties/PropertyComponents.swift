/// The stored numbers of a layer that a key path stands for. `position` has two, and `position.x` has
/// one of those.
package struct PropertyComponents: Hashable, Sendable {
  enum StoredValue: Hashable, Sendable {
    /// The bounds and the position. They count as one value, because `frame` spans both.
    case geometry
    case param(slot: Int)
    /// Any other property, of the layer or of one of its emitter cells.
    case field(String)
  }

  let value: StoredValue
  /// A bit for each of the value's numbers.
  let mask: UInt16

  // The bits of the geometry are those of the bounds (x, y, width, height), and then the position's.
  package static var width: Self { Self(value: .geometry, mask: 0b00_0100) }
  package static var height: Self { Self(value: .geometry, mask: 0b00_1000) }
  package static var positionX: Self { Self(value: .geometry, mask: 0b01_0000) }
  package static var positionY: Self { Self(value: .geometry, mask: 0b10_0000) }
  static var size: Self { Self(value: .geometry, mask: 0b00_1100) }
  static var position: Self { Self(value: .geometry, mask: 0b11_0000) }
  static func side(_ axis: Axis) -> Self { axis == .horizontal ? width : height }
  static func position(along axis: Axis) -> Self { axis == .horizontal ? positionX : positionY }

  /// - Parameter mask: The numbers within the property's own value, such as a point.
  static func of(property name: String, mask: UInt16) -> Self {
    switch name {
    case "bounds": Self(value: .geometry, mask: mask)
    case "size": Self(value: .geometry, mask: mask << 2)
    case "position": Self(value: .geometry, mask: mask << 4)
    case "frame": Self(value: .geometry, mask: (mask & 0b0011) << 4 | mask & 0b1100)
    default: Self(value: .field(name), mask: mask)
    }
  }

  package var count: Int { mask.nonzeroBitCount }

  /// Each of the numbers by itself.
  package var singles: [Self] {
    (0..<mask.bitWidth).filter { mask >> $0 & 1 == 1 }.map { Self(value: value, mask: 1 << $0) }
  }

  package func overlaps(_ other: Self) -> Bool { mask & other.mask != 0 && value == other.value }

  package func isSubset(of other: Self) -> Bool { mask & ~other.mask == 0 && value == other.value }
}

/// The union of the components of any key paths.
package struct ComponentSet {
  private var masks: [PropertyComponents.StoredValue: UInt16] = [:]

  package init() {}

  package mutating func insert(_ components: PropertyComponents) {
    masks[components.value, default: 0] |= components.mask
  }

  /// Whether it holds all of them.
  package func contains(_ components: PropertyComponents) -> Bool {
    components.mask & ~masks[components.value, default: 0] == 0
  }
}
