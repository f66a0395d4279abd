import Diagnostics
import Errors
import JSONSource
import Layers
import Posix

/// The styles and components of a scene, and of the files that it includes.
struct DefinitionTable {
  enum DefinitionKind: String {
    case style, component
  }

  private struct Definition {
    let field: Field<LayerElement>
    /// Such as `the style "card"`.
    let label: String
    /// The includes that led to its file, the outermost first.
    let includes: [FilePath]
  }

  private var definitions: [DefinitionKind: [String: Definition]] = [:]
  private var includedFiles: Set<String> = []
  /// Whether a file could not be read. That has been reported, and explains any unknown name.
  private var isIncomplete = false

  /// Adds a file's definitions. Those of a file that includes another take the place of that one's.
  mutating func add(_ file: DefinitionsElement, in context: BuildContext, includes: [FilePath] = [])
  {
    for (kind, table) in [(DefinitionKind.style, file.styles), (.component, file.components)] {
      for field in context.value(of: table)?.definitions ?? [] {
        let source = field.source
        guard let earlier = definitions[kind]?[source.key] else {
          definitions[kind, default: [:]][source.key] = Definition(
            field: field, label: "the \(kind) \(source.label)", includes: includes)
          continue
        }
        guard !includes.starts(with: earlier.includes) else { continue }
        context.report(
          .error, "two included files have a \(kind) named \(source.label); rename one",
          at: source.keyOffset, in: source.origin,
          notes: [earlier.field.source.note("the other one is here")])
      }
    }
    for field in context.value(of: file.include) ?? [] {
      guard let name = context.value(of: field) else { continue }
      do {
        try include(name, at: field.source, in: context, includes: includes)
      } catch {
        isIncomplete = true
        context.error(at: field, "cannot include \(name.quoted): \(error.message)")
      }
    }
  }

  private mutating func include(
    _ name: String, at source: SourceValue, in context: BuildContext, includes: [FilePath]
  ) throws(Failure) {
    let assets = context.assets(for: source)
    let path = try assets.file(named: name)
    guard !includes.contains(path.resolved) else { throw Failure("it includes itself in a cycle") }
    guard includes.count < Limits.nesting else {
      throw Failure("includes are nested over \(Limits.nesting) deep")
    }
    guard includedFiles.insert(path.resolved.text).inserted else { return }
    let parsed = try context.builder.parse(
      path, ifItIs: Self.isMeantToBeIncluded,
      otherKind: #"it is not a JSON object of "styles", "components" and "include" alone"#)
    guard let (json, file) = parsed else {
      isIncomplete = true
      return
    }
    guard json["size"] == nil else {
      throw Failure(
        #"it has a "size", so it is a scene; move what is shared to a file without one"#)
    }
    let origin = SourceOrigin(file, assets: assets.store(in: path.parent))
    guard let document = IncludedDocument.decode(SourceValue(json, label: "a file", in: origin)),
      context.hasKnownVersion(document)
    else { return }
    context.checkKeys(of: document)
    add(document, in: context, includes: includes + [path.resolved])
  }

  /// True however faulty the file is.
  private static func isMeantToBeIncluded(_ file: SourceFile, _ json: JSON?) -> Bool {
    guard let json else {
      return file.resemblesJSON(
        withKeys: ["styles", "components", "include"], holdingContainers: true)
    }
    if json["size"]?.elements != nil { return true }
    guard let keys = json.members?.map(\.key).filter({ !KeyNames.isRemark($0) }) else {
      return false
    }
    // Many other files have a version, which is then a string.
    return json["version"]?.string == nil
      && keys.allSatisfy { Spelling.likelyMeaning(of: $0, among: InputDocument.sceneKeys) != nil }
  }

  /// The definition that a field names, as a part of the layer that names it.
  func level(_ kind: DefinitionKind, named field: Field<String>?, in context: BuildContext)
    -> StyleCascade.Level?
  {
    guard let field, let name = context.value(of: field) else { return nil }
    guard let definition = definitions[kind]?[name] else {
      guard !isIncomplete else { return nil }
      let known = definitions[kind]?.keys.sorted() ?? []
      let advice =
        known.isEmpty ? #"the scene has no "\#(kind)s""# : Spelling.advice(for: name, among: known)
      return context.fail(at: field, "unknown \(kind) \(name.quoted); \(advice)")
    }
    let inner = context.copy()
    inner.use = DefinitionUse(definition.field, label: definition.label, at: field, in: context.use)
    let outerUses = context.use.map { Array($0.outward) } ?? []
    guard !outerUses.contains(where: { $0.definition === definition.field }) else {
      return context.fail(at: field, "\(definition.label) uses itself in a cycle")
    }
    guard outerUses.count < Limits.nesting else {
      return context.fail(at: field, "styles and components are nested over \(Limits.nesting) deep")
    }
    guard let element = inner.value(of: definition.field) else {
      let isNull = definition.field.source.json.isNull
      return isNull ? inner.expected("an object of layer keys", at: definition.field.source) : nil
    }
    return StyleCascade.Level(element: element, context: inner, label: definition.label)
  }
}

/// One use of a style or a component. A message about a value inside it has a note that points here.
final class DefinitionUse {
  fileprivate let definition: Field<LayerElement>
  private let label: String
  private let name: Field<String>
  private let outer: DefinitionUse?

  fileprivate init(
    _ definition: Field<LayerElement>, label: String, at name: Field<String>,
    in outer: DefinitionUse?
  ) {
    self.definition = definition
    self.label = label
    self.name = name
    self.outer = outer
  }

  fileprivate var outward: some Sequence<DefinitionUse> { sequence(first: self, next: \.outer) }

  /// The innermost use first.
  var notes: [SourceFile.Note] {
    outward.prefix(SourceFile.mostNotes).map { $0.name.source.note("\($0.label) is used here") }
  }
}
