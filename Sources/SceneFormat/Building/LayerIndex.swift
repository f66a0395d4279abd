import Diagnostics
import Layers
import Timeline

/// Finds layers by name, without walking the whole tree for each.
struct LayerIndex {
  /// For each name, the layers that have it or have a descendant that does.
  private var holders: [Substring: Set<ObjectIdentifier>] = [:]
  /// The names as they are written, without the numbers of repeats.
  private(set) var writtenNames: Set<Substring> = []
  /// The names inside repeats that made nothing.
  private var namesInEmptyRepeats: Set<String> = []
  private var emptyRepeats: [ObjectIdentifier: LayerElement] = [:]

  mutating func add(_ layer: LayerBuilder) {
    guard let name = layer.name, let writtenName = layer.familyName else { return }
    writtenNames.insert(writtenName)
    for key in [name[...], writtenName] {
      // If a layer is listed already, so are its ancestors.
      for holder in sequence(first: layer, next: \.parent) {
        guard holders[key, default: []].insert(ObjectIdentifier(holder)).inserted else { break }
      }
    }
  }

  mutating func addNames(ofEmptyRepeat element: LayerElement) {
    guard emptyRepeats.updateValue(element, forKey: ObjectIdentifier(element)) == nil else {
      return
    }
    if let name = element.name?.source.json.string { namesInEmptyRepeats.insert(name) }
    for sublayer in element.sublayers?.constant?.compactMap(\.constant) ?? [] {
      addNames(ofEmptyRepeat: sublayer)
    }
  }

  /// Whether a path of names would mean some layers if their data were not empty.
  func isInEmptyRepeat(_ path: String) -> Bool {
    path.split(separator: "/").contains { namesInEmptyRepeats.contains(String($0)) }
  }

  /// The layers that a name, or a path of names such as `wifi/knob`, means. It looks among the descendants
  /// of `start`, and then outward.
  func find(_ path: String, from start: LayerBuilder) -> (layers: [LayerBuilder], isAmbiguous: Bool)
  {
    let ofWholePath = holders[path[...]] ?? []
    let ofLastName = path.split(separator: "/").last.flatMap { holders[$0] } ?? []
    func search(_ path: String, below layer: LayerBuilder) -> ([LayerBuilder], Bool) {
      let found = layer.find(path) {
        ofLastName.contains(ObjectIdentifier($0)) || ofWholePath.contains(ObjectIdentifier($0))
      }
      return (found.ways.compactMap(\.last), found.isAmbiguous)
    }
    let lineage = start.lineage
    for (word, layer) in [("self", start), ("scene", lineage.last ?? start)] {
      if path == word { return ([layer], false) }
      if path.hasPrefix(word + "/") {
        return search(String(path.dropFirst(word.count + 1)), below: layer)
      }
    }
    return lineage.lazy.map { search(path, below: $0) }.first { !$0.0.isEmpty } ?? ([], false)
  }
}

extension BuildContext {
  /// The layers that a name means, as seen from the layer in `scope`.
  func layers(named name: WrittenName, in field: some DocumentField) -> [LayerBuilder] {
    guard let start = scope?.layer else { return [] }
    let place = SourceValue(name.place, label: field.source.label, in: field.source.origin)
    let (found, isAmbiguous) = builder.index.find(name.text, from: start)
    guard builder.countValues(found.count, at: place, in: self) else { return [] }
    if found.isEmpty, !builder.index.isInEmptyRepeat(name.text) {
      let known = builder.index.writtenNames.map(String.init).sorted() + ["self", "scene"]
      error(
        at: place,
        "no layer is named \(name.text.quoted); \(Spelling.advice(for: name.text, among: known))")
    }
    guard isAmbiguous else { return found }
    let paths = Set(found.map(\.path)).sorted()
    let choices = paths.count > 1 ? ", or say which: \(Spelling.list(Array(paths.prefix(8))))" : ""
    error(at: place, "\(found.count) layers are named \(name.text.quoted); rename one\(choices)")
    return []
  }

  func layers(named field: Field<[WrittenName]>?) -> [LayerBuilder] {
    guard let field else { return [] }
    return (value(of: field) ?? []).flatMap { layers(named: $0, in: field) }
  }

  /// The layers that a key of a dictionary names.
  func layers(namedByKeyOf entry: some DocumentField) -> [LayerBuilder] {
    layers(named: Field(entry.source.keyAsValue(label: "a layer's name"), as: Self.layerNames))
  }

  private static let layerNames = FieldType(.layerNames)

  /// Goes through a dictionary whose keys name layers.
  /// - Parameter body: Gets a context in which expressions are read as if they stood on that layer.
  func forEachLayer<Content>(
    in dictionary: Field<[Field<Content>]>?,
    _ body: (LayerBuilder, Field<Content>, BuildContext) -> Void
  ) {
    for entry in value(of: dictionary)?.namedEntries ?? [] {
      // A "title" with a string is a remark, unless a layer has that name.
      if KeyNames.isRemark(entry.source.key), entry.source.json.string != nil,
        let start = scope?.layer, builder.index.find(entry.source.key, from: start).layers.isEmpty
      {
        continue
      }
      for layer in layers(namedByKeyOf: entry) {
        let context = copy()
        context.author = scope
        context.scope = builder.layers[ObjectIdentifier(layer)]?.scope
        body(layer, entry, context)
      }
    }
  }
}
