import Diagnostics
import Layers

/// An object in a scene document, such as a layer, an animation or a step. A subclass has a property
/// for each key, and a `KeyTable` that ties the two together.
class DocumentElement: Located {
  let source: SourceValue
  /// The keys that have no property: remarks, unknown keys and second spellings of a key.
  fileprivate(set) var otherKeys: [SourceValue] = []

  /// The keys that are key paths, such as a layer's `opacity`, `position.x` or `params.tint`.
  fileprivate(set) var properties: [PropertyField] = []

  /// Whether it has an unknown key, or a value that is wrong wherever it is used.
  fileprivate(set) var hasMistakes = false
  /// Whether it is what a `Corrector` has made of a written element.
  var isCorrected = false

  required init(source: SourceValue) {
    self.source = source
  }
}

protocol KeyedElement: DocumentElement {
  static var keys: KeyTable<Self> { get }
  static var habits: [Habit] { get }
  /// Whether a layer of this type has all the key paths that it names.
  func fits(_ type: LayerType) -> Bool
}

extension KeyedElement {
  static var habits: [Habit] { [] }

  func fits(_ type: LayerType) -> Bool {
    properties.allSatisfy { $0.property?.isKey(of: type) != false || $0.source.json.isNull }
  }

  /// Nil unless the JSON is an object.
  static func decode(_ source: SourceValue) -> Self? {
    guard let members = source.json.members else { return nil }
    let element = Self(source: source)
    let keys = keys
    for member in members {
      let value = SourceValue(
        member.value, label: Label(key: member.key), keyOffset: member.keyOffset, in: source.origin)
      let field = keys.store(value, in: element)
      if field == nil { element.otherKeys.append(value) }
      if field?.isMistake ?? !KeyNames.isRemark(member.key) { element.hasMistakes = true }
    }
    return element
  }

  /// In the order of the file.
  var fields: [any DocumentField] {
    Self.keys.fields(of: self).sorted { $0.source.keyOffset < $1.source.keyOffset }
  }

  /// As it is written back to a file.
  var output: JSONOutput {
    let members = fields.map { ($0.source, $0.output) } + otherKeys.map { ($0, $0.json.output) }
    return .members(members.sorted { $0.0.keyOffset < $1.0.keyOffset }.map { ($0.key, $1) })
  }
}

/// The keys that one kind of element may have.
final class KeyTable<Owner: DocumentElement>: Sendable {
  /// For an element whose further keys are key paths, such as a layer.
  struct KeyPathKeys {
    /// The properties to list in the schema, and patterns for the starts of other key paths.
    let described: @Sendable () -> [any KeyDeclaration]
    var prefixes: [String] = []
    /// Nil if the key is not one of these.
    let decode: @Sendable (SourceValue) -> PropertyField?
  }

  let declared: [ElementKey<Owner>]
  let required: [ElementKey<Owner>]
  private let byName: [String: ElementKey<Owner>]
  private let keyPaths: KeyPathKeys?

  init(_ declared: [ElementKey<Owner>], keyPaths: KeyPathKeys? = nil) {
    self.declared = declared
    self.keyPaths = keyPaths
    required = declared.filter { $0.example != nil }
    byName = Dictionary(
      uniqueKeysWithValues: declared.flatMap { key in key.names.map { ($0, key) } })
  }

  subscript(name: String) -> ElementKey<Owner>? { byName[name] }

  var names: [String] { declared.flatMap(\.names) }

  var schema: Schema {
    .object(declared + (keyPaths?.described() ?? []), prefixes: keyPaths?.prefixes ?? [])
  }

  /// Nil if the element has no place for it.
  fileprivate func store(_ value: SourceValue, in element: Owner) -> (any DocumentField)? {
    if let key = byName[value.key] {
      guard key.field(element) == nil else { return nil }
      key.store(value, element)
      return key.field(element)
    }
    guard let keyPaths, let field = keyPaths.decode(value) else { return nil }
    element.properties.append(field)
    return field
  }

  fileprivate func fields(of element: Owner) -> [any DocumentField] {
    declared.compactMap { $0.field(element) } + element.properties
  }
}

/// The one declaration of a key: its names, the property that holds it, its type and its help.
/// Reading, writing, hints for misspelled keys and the JSON Schema all come from it.
final class ElementKey<Owner: DocumentElement>: KeyDeclaration {
  typealias Storage<Stored> = ReferenceWritableKeyPath<Owner, Stored?> & Sendable

  let names: [String]
  let summary: String
  let example: String?
  let field: @Sendable (Owner) -> (any DocumentField)?
  let store: @Sendable (SourceValue, Owner) -> Void
  private let makeSchema: @Sendable () -> Schema

  var schema: Schema { makeSchema() }

  /// These are inlined, so that each key's closures reach its property directly and not through a key path.
  @inline(__always)
  init<Stored: DocumentField>(
    _ names: [String], _ storage: Storage<Stored>, schema: @escaping @Sendable () -> Schema,
    summary: String, example: String? = nil,
    decode: @escaping @Sendable (SourceValue, Owner) -> Stored
  ) {
    self.names = names
    self.summary = summary
    self.example = example
    makeSchema = schema
    field = { $0[keyPath: storage] }
    store = { $1[keyPath: storage] = decode($0, $1) }
  }

  /// A key whose value is an element, a list or a dictionary.
  @inline(__always)
  static func key<Content>(
    _ names: String..., in storage: Storage<Field<Content>>, _ type: FieldType<Content>,
    _ summary: String, requiredLike example: String? = nil
  ) -> ElementKey {
    ElementKey(
      names, storage, schema: { type.schema }, summary: summary, example: example,
      decode: { value, _ in Field(value, as: type) })
  }

  /// A key with a single value.
  @inline(__always)
  static func key<Content>(
    _ names: String..., in storage: Storage<Field<Content>>, _ valueType: ValueType<Content>,
    _ summary: String
  ) -> ElementKey {
    let type = FieldType(valueType)
    return ElementKey(names, storage, schema: valueType.schema, summary: summary) { value, _ in
      Field(value, as: type)
    }
  }
}
