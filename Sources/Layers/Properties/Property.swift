import Expressions
import Geometry

/// A key path: a layer property or a part of one, with its name already resolved to accessors.
package final class Property: Sendable {
  package let name: String
  /// The name of the table row that this key path belongs to.
  package let root: String
  /// Another spelling of the name.
  package let alias: String?
  package let kind: ValueKind
  package let help: String
  /// The type of layer that has this property; nil if all do.
  package let owner: LayerType?
  package let isAnimatable: Bool
  /// The numbers in a layer that this key path stands for. Key paths that share one overlap.
  package let footprint: Set<String>
  /// Whether it is a view of the position or the bounds. Other key paths overlap only within a row.
  let isPlacing: Bool
  /// What expressions can read of this key path, each with its place in a list that spells the value.
  package let variables: [(variable: Variable, element: Int?)]

  package let read: @Sendable (LayerState) -> Value
  let write: @Sendable (Value, inout LayerState) -> Void

  init(
    name: String, alias: String?, kind: ValueKind, help: String, owner: LayerType?,
    isAnimatable: Bool,
    footprint: Set<String>, read: @escaping @Sendable (LayerState) -> Value,
    write: @escaping @Sendable (Value, inout LayerState) -> Void
  ) {
    (self.name, self.alias, self.kind, self.help, self.owner) = (name, alias, kind, help, owner)
    root = String(decoding: name.utf8.prefix { $0 != UInt8(ascii: ".") }, as: UTF8.self)
    (self.isAnimatable, self.footprint, self.read, self.write) = (
      isAnimatable, footprint, read, write
    )
    isPlacing = ["frame", "size", "bounds", "position"].contains(root)
    variables = Self.variables(in: footprint, of: kind)
  }

  package func overlaps(_ other: Property) -> Bool {
    (root == other.root || isPlacing && other.isPlacing)
      && !footprint.isDisjoint(with: other.footprint)
  }

  /// Finds a property or a part of one, such as `bounds.size.width`.
  package static func named(_ name: String) -> Property? { byName[name] }

  /// Every key path, whole properties first.
  package static let all = table + table.flatMap { row in row.kind.parts.map(row.narrowed) }

  private static let byName = all.reduce(into: [String: Property]()) { index, property in
    index[property.name] = property
    if let alias = property.alias { index[alias] = property }
  }

  /// Inlined so that each row's closures are compiled for the type of its field.
  @inline(__always)
  static func row<Field: ValueConvertible>(
    _ name: String, _ field: WritableKeyPath<LayerState, Field> & Sendable,
    as kind: ValueKind = Field.kind, _ help: String, of owner: LayerType? = nil,
    alias: String? = nil, animatable: Bool = true
  ) -> Property {
    Property(
      name: name, alias: alias, kind: kind, help: help, owner: owner, isAnimatable: animatable,
      footprint: footprint(of: name, lanes: kind.lanes),
      read: { $0[keyPath: field].value },
      write: { value, state in
        if let new = Field(value: value) { state[keyPath: field] = new }
      })
  }

  private func narrowed(to part: Part) -> Property {
    Property(
      name: "\(name).\(part.name)", alias: nil, kind: part.kind, help: help, owner: owner,
      isAnimatable: isAnimatable, footprint: Self.footprint(of: name, lanes: part.lanes),
      read: { [read] in part.read(read($0)) },
      write: { [read, write] value, state in write(part.replace(value, read(state)), &state) })
  }

  private static func footprint(of row: String, lanes: [String]) -> Set<String> {
    Set(
      lanes.map { lane in
        // `size` and `frame` are other views of the bounds and the position.
        guard row == "size" || row == "frame" else { return "\(row).\(lane)" }
        return lane == "x" || lane == "y" ? "position.\(lane)" : "bounds.\(lane)"
      })
  }
}
