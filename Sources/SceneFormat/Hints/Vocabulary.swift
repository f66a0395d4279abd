import Diagnostics
import JSONSource
import Layers

/// What one kind of object may hold, and what people write in it instead.
struct Vocabulary {
  enum Kind {
    case layer
    /// New values for some of a layer's properties, as in `set`.
    case settings
    case animation
    case other
  }

  let kind: Kind
  let habits: [Habit]
  /// Its keys, but for those that are a layer's properties.
  let keys: [String]
  /// Whether the value of one of `keys` is a mistake.
  let rejects: (JSON.Member) -> Bool

  init<Element: KeyedElement>(of _: Element.Type, in origin: SourceOrigin) {
    habits = Element.habits
    kind =
      switch Element.self {
      case is LayerElement.Type: .layer
      case is SettingsElement.Type: .settings
      case is AnimationElement.Type: .animation
      default: .other
      }
    keys =
      Element.keys.names + (Element.self == CellElement.self ? EmitterCell.table.map(\.name) : [])
    rejects = { member in
      let object = JSON(.object([member]), at: member.keyOffset)
      return Element.decode(SourceValue(object, label: "", in: origin))?.hasMistakes == true
    }
  }

  var hasLayerProperties: Bool { kind == .layer || kind == .settings }
}

/// What hints need to know of the layer that an object describes or animates.
struct LayerFacts {
  /// Nil if it cannot be told.
  var type: LayerType?
  /// Whether it is placed by its top left corner, and not by its `position`.
  var hasFrame = false
  /// For an animation: whether the action that it stands in gives it a key path.
  var impliesKeyPath = false
  /// For one of the objects in a layer's cascade: the keys of all the others.
  var otherKeys: Set<String> = []
  /// The other objects' keys that take the place of this object's, whose values are therefore never read.
  var overriddenKeys: Set<String> = []

  func has(_ property: Property) -> Bool { type.map(property.isKey) ?? true }
}

extension Property {
  /// A layer that shows a file names it in `contents`, though that is no property there.
  func isKey(of type: LayerType) -> Bool {
    belongs(to: type) || (type.showsFile && name == "contents")
  }

  /// Whether a value is a mistake for this property, whatever its expressions and files come to.
  func rejects(_ json: JSON, in origin: SourceOrigin) -> Bool {
    PropertyField(SourceValue(json, label: Label(key: name), in: origin), of: self).isMistake
  }

  /// The value that a habit makes of one that is a mistake.
  func corrected(_ json: JSON, in origin: SourceOrigin) -> JSON? {
    guard rejects(json, in: origin) else { return nil }
    let results = ValueHabit.table.lazy.compactMap { $0.applied(to: json, of: self) }
    return results.first { result in
      result.isNull ? kind == .color : !rejects(result, in: origin)
    }
  }
}
