import Diagnostics
import Layers

/// A field of any type.
protocol DocumentField: AnyObject, Located, SendableMetatype {
  /// As it is written back to a file.
  var output: JSONOutput { get }
  /// Whether its value is wrong wherever it is used. The fields inside a container do not count.
  var isMistake: Bool { get }
}

extension Optional where Wrapped: DocumentField {
  /// Whether the key is there, and is not `null`.
  var isGiven: Bool { self?.source.json.isNull == false }
}

/// One typed value in a scene document, and its place.
///
/// Most fields are constants, which are decoded once however often a style, a component or a repeat uses
/// them. The others are decoded at each use by `BuildContext.value(of:)`: an expression, because its
/// result differs from layer to layer, and a mistake, because it is only reported if it is used.
final class Field<Content>: DocumentField {
  let source: SourceValue
  let type: FieldType<Content>
  let constant: Content?
  let isMistake: Bool

  init(_ source: SourceValue, as type: FieldType<Content>) {
    self.source = source
    self.type = type
    switch type.form {
    case .value(let valueType):
      (constant, isMistake) = source.constant(valueType.decode)
    case .container(let container):
      constant = source.isExpression ? nil : container.decode(source)
      isMistake = constant == nil && !source.isExpression && !source.json.isNull
    }
  }

  /// A single value keeps its spelling, such as `"300ms"` or `"systemBlue"`.
  var output: JSONOutput {
    guard case .container(let container) = type.form, let constant else {
      return source.json.output
    }
    return container.encode(constant)
  }
}

/// A value for a key path. Its type is the key path's, which for a param only the layer can tell.
final class PropertyField: DocumentField {
  let source: SourceValue
  /// The key path that its key names, if that is in the table of properties.
  private(set) var property: Property?
  let constant: Value?
  let isMistake: Bool

  /// - Parameter kind: Nil if it is not known yet.
  init(_ source: SourceValue, kind: ValueKind?) {
    self.source = source
    switch kind {
    case nil:
      constant = nil
      isMistake = false
    case .font?, .image?:
      // Files are looked for later, but their names can be checked.
      constant = nil
      isMistake = source.constant { $0.string() }.isMistake
    case let kind?:
      (constant, isMistake) = source.constant { $0.value(of: kind) }
    }
  }

  convenience init(_ source: SourceValue, of property: Property?) {
    self.init(source, kind: property?.settingKind)
    self.property = property
  }

  var output: JSONOutput { source.json.output }
}

/// How a field is decoded, written back and described in the JSON Schema.
final class FieldType<Content>: Sendable {
  enum FieldForm {
    /// Decoded as a whole, once any expressions in it have been evaluated.
    case value(ValueType<Content>)
    /// An object or a list whose parts are fields of their own.
    case container(ContainerType)
  }

  struct ContainerType {
    /// What it must be, for the error if it is not.
    let wanted: String
    let schema: @Sendable () -> Schema
    /// Nil if the JSON has another shape.
    let decode: @Sendable (SourceValue) -> Content?
    let encode: @Sendable (Content) -> JSONOutput
  }

  let form: FieldForm

  init(_ type: ValueType<Content>) {
    form = .value(type)
  }

  init(
    _ wanted: String, schema: @autoclosure @escaping @Sendable () -> Schema,
    decode: @escaping @Sendable (SourceValue) -> Content?,
    encode: @escaping @Sendable (Content) -> JSONOutput
  ) {
    form = .container(ContainerType(wanted: wanted, schema: schema, decode: decode, encode: encode))
  }

  var schema: Schema {
    switch form {
    case .value(let type): type.schema()
    case .container(let container): container.schema()
    }
  }

  /// - Parameters:
  ///   - itemLabel: What messages call an item.
  ///   - allowsOne: Whether a single item may go without the brackets.
  static func list<Item>(
    _ wanted: String = "a list", of item: FieldType<Item>, itemLabel: Label? = nil,
    allowsOne: Bool = false
  ) -> FieldType where Content == [Field<Item>] {
    FieldType(
      wanted,
      schema: allowsOne ? .either(item.schema, .list(of: item.schema)) : .list(of: item.schema)
    ) { list in
      guard let items = list.json.elements else { return allowsOne ? [Field(list, as: item)] : nil }
      let label = itemLabel ?? list.label.item
      return items.map { Field(SourceValue($0, label: label, in: list.origin), as: item) }
    } encode: {
      .array($0.map(\.output))
    }
  }

  /// An object whose keys are names of the user's own. Each field's key is in its `source`.
  static func dictionary<Item>(_ wanted: String, of item: FieldType<Item>) -> FieldType
  where Content == [Field<Item>] {
    FieldType(wanted, schema: .dictionary(of: item.schema)) {
      $0.members?.map { Field($0, as: item) }
    } encode: {
      .members($0.map { ($0.source.key, $0.output) })
    }
  }
}

extension FieldType where Content: KeyedElement {
  /// - Parameter definition: Its name in the JSON Schema, if it is used in several places.
  static func element(_ wanted: String = "an object", definedAs definition: String? = nil)
    -> FieldType
  {
    FieldType(
      wanted, schema: definition.map(Schema.named) ?? Content.keys.schema,
      decode: Content.decode, encode: { $0.output })
  }
}

extension Array where Element: DocumentField {
  /// The entries of a dictionary, but for remarks. `title` and `description` may be names, so they stay.
  var namedEntries: [Element] { filter { !KeyNames.isAlwaysRemark($0.source.key) } }

  /// The same where every value is an object or a list, so that a string can only be a remark.
  var definitions: [Element] {
    namedEntries.filter { !KeyNames.isRemark($0.source.key) || $0.source.json.string == nil }
  }
}
