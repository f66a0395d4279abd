import Diagnostics
import Errors
import Expressions
import Layers
import Timeline

/// Where a part of the document is being used: in which layer, and through which styles and components.
/// The same part is built again, in another context, for each use.
///
/// A method that finds a mistake reports it and returns nil, and building goes on, so that one run finds
/// all the mistakes in a file.
final class BuildContext {
  unowned let builder: SceneBuilder
  /// The layer whose params and measures expressions can name.
  var scope: LayerScope?
  /// The layer whose state is being built, where that changes another layer.
  var author: LayerScope?
  /// What expressions read, if that is not the layer as it is at the start.
  var currentValues: Scope?
  /// The innermost style or component that this part is inside.
  var use: DefinitionUse?
  /// The lists and objects around this part, once its components are written out.
  var depth = 0
  /// Whether this part is read again later, so that what it gives now only stands in.
  var isDeferred = false

  init(builder: SceneBuilder) {
    self.builder = builder
  }

  /// A context is shared by all that is built in it, so a change for an inner part is made to a copy.
  func copy() -> BuildContext {
    let copy = BuildContext(builder: builder)
    copy.scope = scope
    copy.author = author
    copy.currentValues = currentValues
    copy.use = use
    copy.depth = depth
    copy.isDeferred = isDeferred
    return copy
  }

  // MARK: Values

  /// The field's value here. Nil if it is absent or `null`, or if it is a mistake, which is reported.
  func value<Content>(of field: Field<Content>?) -> Content? {
    guard let field, builder.countValues(1, at: field, in: self) else { return nil }
    if let constant = field.constant { return constant }
    var source = field.source
    switch field.type.form {
    case .value(let type):
      guard let datum = substituted(source),
        datum != .null || !source.label.isKey
      else { return nil }
      return decode(source, as: datum, with: type.decode)
    case .container(let container):
      if source.isExpression {
        guard let result = computedValue(of: source) else { return nil }
        source = result
      }
      guard !source.json.isNull || !source.label.isKey else { return nil }
      return container.decode(source) ?? expected(container.wanted, at: source)
    }
  }

  /// A field's element, with a report of its unknown keys, and corrected where it is clear what they mean.
  func element<Content: KeyedElement>(of field: Field<Content>?) -> Content? {
    guard let element = value(of: field).map(corrected) else { return nil }
    checkKeys(of: element)
    return element
  }

  /// A field's value. Its absence is an error, which shows `example` as the value.
  func require<Content>(
    _ key: String, _ field: Field<Content>?, of owner: DocumentElement, example: String
  ) -> Content? {
    if let value = value(of: field) { return value }
    guard isAbsent(field) else { return nil }
    return fail(
      at: owner, KeyNames.missingKeyMessage(key, in: owner.source.label, example: example))
  }

  /// For a field that gave no value: whether that was because it is missing or comes to `null`, and not
  /// because of a mistake.
  func isAbsent(_ field: (some DocumentField)?) -> Bool {
    !field.isGiven || !builder.hasFailed
  }

  /// Runs a decoder, and reports what it finds.
  func decode<Content>(
    _ source: SourceValue, as datum: Datum, with decode: (ValueDecoder) -> Content?
  ) -> Content? {
    if datum.hasFileKey {
      builder.log.findImage = { name throws(Failure) in try self.image(named: name, at: source) }
    }
    let value = decode(source.decoder(for: datum, log: builder.log))
    builder.log.findImage = nil
    guard !builder.log.entries.isEmpty else { return value }
    for entry in builder.log.entries {
      let place = SourceValue(entry.json, label: source.label, in: source.origin)
      report(
        entry.severity, entry.message, at: entry.offset, in: source.origin,
        notes: paramNotes(for: place))
    }
    builder.log.entries = []
    return value
  }

  // MARK: Keys

  /// Reports the keys that an element should not have, and the required ones that it lacks.
  /// - Parameters:
  ///   - otherNames: More keys to suggest for a misspelled one.
  ///   - explanations: What to say of keys that people are known to try.
  func checkKeys<Element: KeyedElement>(
    of element: Element, suggesting otherNames: @autoclosure () -> [String] = [],
    explaining explanations: [String: String] = [:]
  ) {
    let table = Element.keys
    guard builder.countValues(element.otherKeys.count, at: element, in: self) else { return }
    var freeNames: [String]?
    for other in element.otherKeys where !builder.isStopped && !KeyNames.isRemark(other.key) {
      if let first = table[other.key]?.field(element) {
        error(atKeyOf: other, "\(other.label) repeats \(first.source.label); keep only one")
      } else if let explanation = explanations[other.key] {
        if !other.json.isNull { error(atKeyOf: other, explanation) }
      } else {
        // A key that the element has already cannot be what was meant.
        let free =
          freeNames ?? (table.names + otherNames()).filter { element.source.json[$0] == nil }
        freeNames = free
        error(atKeyOf: other, KeyNames.unknownKeyMessage(other.key, among: free))
      }
    }
    for key in table.required where key.field(element)?.source.json.isNull != false {
      error(
        at: element,
        KeyNames.missingKeyMessage(
          key.names[0], in: element.source.label, example: key.example ?? "")
      )
    }
  }

  /// Reports a key that is valid elsewhere, if it is given.
  /// - Parameter reason: What follows the key's name in the message.
  func refuse(_ field: (any DocumentField)?, _ reason: @autoclosure () -> String) {
    guard let source = field?.source, !source.json.isNull else { return }
    error(atKeyOf: source, "\(source.label) \(reason())")
  }

  // MARK: Messages

  func error(at place: (some Located)?, _ message: @autoclosure () -> String) {
    report(.error, message(), at: place?.source)
  }

  func error(atKeyOf place: some Located, _ message: @autoclosure () -> String) {
    report(.error, message(), at: place.source.keyOffset, in: place.source.origin)
  }

  func warn(at place: (some Located)?, _ message: @autoclosure () -> String) {
    report(.warning, message(), at: place?.source)
  }

  func fail<Result>(at place: (some Located)?, _ message: @autoclosure () -> String) -> Result? {
    error(at: place, message())
    return nil
  }

  /// Reports a value of the wrong form.
  func expected<Result>(_ wanted: String, at source: SourceValue) -> Result? {
    decode(source, as: Datum(source.json)) { $0.expected(wanted) }
  }

  /// For whoever reports a problem with a value later, such as the timeline's simulator.
  func location(of place: some Located) -> BuildLocation {
    BuildLocation(source: place.source, context: self)
  }

  private func report(
    _ severity: Diagnostic.Severity, _ message: @autoclosure () -> String, at source: SourceValue?
  ) {
    guard let source else { return }
    report(
      severity, message(), at: source.json.range.lowerBound, in: source.origin,
      notes: paramNotes(for: source))
  }

  /// Adds notes on the styles and components that led here.
  func report(
    _ severity: Diagnostic.Severity, _ message: @autoclosure () -> String, at offset: Int,
    in origin: SourceOrigin, notes: @autoclosure () -> [SourceFile.Note] = []
  ) {
    guard !builder.isStopped else { return }
    let allNotes = notes() + origin.notes + (use?.notes ?? [])
    guard severity == .error else {
      return origin.file.warning(at: offset, message(), notes: allNotes)
    }
    origin.file.error(at: offset, message(), notes: allNotes)
    builder.countError(in: origin.file, at: offset)
  }
}

/// A value of the document, as it was used in one place.
struct BuildLocation: DiagnosticLocation {
  let source: SourceValue
  let context: BuildContext

  func report(_ message: String) {
    context.report(.error, message, at: source.json.range.lowerBound, in: source.origin)
  }

  func warn(_ message: String) {
    context.report(.warning, message, at: source.json.range.lowerBound, in: source.origin)
  }
}
