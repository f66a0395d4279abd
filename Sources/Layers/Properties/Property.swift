import Expressions
import Geometry

/// A key path: a layer property or a part of one, with its name already resolved to accessors.
package final class Property: Sendable {
  package let name: String
  /// The name up to its first dot, which is that of its row in the table.
  package let root: String
  /// Another spelling of the name.
  package let alias: String?
  package let kind: ValueKind
  package let help: String
  /// The type of layer that has this property; nil if all do.
  package let owner: LayerType?
  package let isAnimatable: Bool
  package let components: PropertyComponents
  /// Whether changing it moves the layer's picture as a whole, and does nothing else.
  let onlyMovesLayer: Bool
  /// Whether layout reads its value.
  package let isReadByLayout: Bool
  /// The variables that expressions read this key path by. If its value is written as a list, `element`
  /// is the variable's index in that list.
  package let variables: [(variable: Variable, element: Int?)]

  package let read: @Sendable (LayerState) -> Value
  let write: @Sendable (Value, inout LayerState) -> Void

  init(
    name: String, alias: String?, kind: ValueKind, help: String, owner: LayerType?,
    isAnimatable: Bool, components: PropertyComponents,
    read: @escaping @Sendable (LayerState) -> Value,
    write: @escaping @Sendable (Value, inout LayerState) -> Void
  ) {
    self.name = name
    self.alias = alias
    self.kind = kind
    self.help = help
    self.owner = owner
    self.isAnimatable = isAnimatable
    self.components = components
    self.read = read
    self.write = write
    root = String(decoding: name.utf8.prefix { $0 != UInt8(ascii: ".") }, as: UTF8.self)
    onlyMovesLayer = root == "position" || root == "transform" || root == "zPosition"
    variables = Self.variables(in: components, of: kind)
    isReadByLayout =
      components.overlaps(.size) || owner == .stack || Self.otherLayoutInputs.contains(root)
      || (owner == .text && root != "foregroundColor" && root != "visibleCharacters")
  }

  private static let otherLayoutInputs: Set = [
    "hidden", "padding", "minWidth", "maxWidth", "minHeight", "maxHeight", "alignSelf", "contents",
    "contentsRect", "contentsScale",
  ]

  /// Whether setting it can change a layout. A position takes a layer out of a stack's flow, and expressions
  /// may pass a variable on.
  package var mayChangeLayout: Bool {
    isReadByLayout || !variables.isEmpty || components.overlaps(.position)
  }

  /// Whether a layer is laid out just because it has this property.
  package var startsLayout: Bool {
    ["padding", "minWidth", "maxWidth", "minHeight", "maxHeight"].contains(root)
  }

  /// The kind of a model value. Unlike an animation's, a size may be `fit` or `fill` there.
  package var settingKind: ValueKind {
    guard components.isSubset(of: .size), root != "frame" else { return kind }
    return kind == .size ? .layerSize : .layerSide
  }

  /// Some types have a few properties of another.
  package func belongs(to type: LayerType) -> Bool {
    switch type {
    case _ where owner == nil || owner == type: true
    case .lottie: name == "contentsGravity"
    case .svg: name == "contentsGravity" || name == "tintColor"
    case .scene: name == "contentsGravity" || name == "volume"
    case .video: owner == .image && name != "contents"
    default: false
    }
  }

  package func overlaps(_ other: Property) -> Bool { components.overlaps(other.components) }

  /// Finds a property or a part of one, such as `bounds.size.width`.
  package static func named(_ name: String) -> Property? { byName[name] }

  /// Every key path, whole properties first.
  package static let all = table + table.flatMap { row in row.kind.parts.map(row.narrowed) }

  private static let byName = all.reduce(into: [String: Property]()) { index, property in
    index[property.name] = property
    if let alias = property.alias { index[alias] = property }
  }

  package static let hidden = Property.row("hidden", \.isHidden, "")

  /// 1 for a layer that is shown and 0 for one that is hidden. Scenes cannot name it; `show` and
  /// `hide` fade it.
  package static let visibility = Property.row("hidden", \.visibility, "")

  /// The size of the file that an `svg` layer shows. Scenes cannot name it.
  package static let svgSize = Property.row("svgSize", \.image.svgSize, "")

  /// The key path of one of a layer's params.
  package static func param(_ name: String, slot: Int, kind: ValueKind) -> Property {
    Property(
      name: "params.\(name)", alias: nil, kind: kind, help: "", owner: nil, isAnimatable: true,
      components: PropertyComponents(value: .param(slot: slot), mask: 1),
      read: { .datum(slot < $0.params.count ? $0.params[slot] : .null) },
      write: { value, state in
        // A blank state has no params.
        if case .datum(let datum) = value, slot < state.params.count { state.params[slot] = datum }
      })
  }

  /// Inlined so that each row's closures are compiled for the type of its field.
  @inline(__always)
  static func row<Stored: ValueConvertible>(
    _ name: String, _ field: WritableKeyPath<LayerState, Stored> & Sendable,
    as kind: ValueKind = Stored.kind, _ help: String, of owner: LayerType? = nil,
    alias: String? = nil, animatable: Bool = true
  ) -> Property {
    Property(
      name: name, alias: alias, kind: kind, help: help, owner: owner, isAnimatable: animatable,
      components: .of(property: name, mask: kind.componentMask),
      read: { $0[keyPath: field].value },
      write: { value, state in
        if let new = Stored(value: value) { state[keyPath: field] = new }
      })
  }

  private func narrowed(to part: ValuePart) -> Property {
    Property(
      name: "\(name).\(part.name)", alias: nil, kind: part.kind, help: help, owner: owner,
      isAnimatable: isAnimatable, components: .of(property: name, mask: part.mask),
      read: { [read] in part.read(read($0)) },
      write: { [read, write] value, state in write(part.replace(value, read(state)), &state) })
  }

  private static func variables(in components: PropertyComponents, of kind: ValueKind)
    -> [(variable: Variable, element: Int?)]
  {
    switch components.value {
    case .param(let slot): return [(.param(slot), nil)]
    case .field(let name): return name == "cornerRadius" ? [(.cornerRadius, nil)] : []
    case .geometry:
      // A rectangle is written as [x, y, width, height], and a size as [width, height].
      let widthIndex: Int? = kind == .rect ? 2 : kind == .size ? 0 : nil
      var variables: [(Variable, Int?)] = []
      if components.overlaps(.width) { variables.append((.width, widthIndex)) }
      if components.overlaps(.height) { variables.append((.height, widthIndex.map { $0 + 1 })) }
      return variables
    }
  }
}
