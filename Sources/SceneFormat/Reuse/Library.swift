import Assets
import Diagnostics
import JSONSource
import Posix

/// The styles and components of a scene and of the files that it includes.
struct Library {
  enum Shelf: String {
    case style, component
  }

  /// With the files that led to each, the scene first.
  private var definitions: [Shelf: [String: (node: Node, way: [FilePath])]] = [:]
  private var included: Set<String> = []
  /// Whether a file could not be read. That has been reported, and explains any unknown name.
  private var isIncomplete = false

  /// Adds a file's definitions. Those of a file that includes another take the place of that one's.
  mutating func add(_ file: Node, way: [FilePath] = []) {
    for shelf in [Shelf.style, .component] {
      for entry in file[shelf.rawValue + "s"]?.definitions("an object of named \(shelf)s") ?? [] {
        guard let earlier = definitions[shelf]?[entry.key] else {
          definitions[shelf, default: [:]][entry.key] = (
            entry.raw.labelled("the \(shelf) \(entry.key.quoted)"), way
          )
          continue
        }
        guard !way.starts(with: earlier.way) else { continue }
        var place = entry
        place.raw.context = file.context.with(
          notes: [earlier.node.note("the other one is here")] + file.context.notes)
        place.report("two included files have a \(shelf) named \(entry.key.quoted); rename one")
      }
    }
    guard let list = file["include"]?.evaluated() else { return }
    for name in list.elements ?? [list] { include(name, way: way) }
  }

  private mutating func include(_ name: Node, way: [FilePath]) {
    guard let text = name.string() else { return }
    func refuse(_ reason: String) { name.report("cannot include \(text.quoted): \(reason)") }
    let path: FilePath
    do {
      path = try name.assets.file(named: text)
    } catch {
      isIncomplete = true
      return refuse(error.message)
    }
    guard !way.contains(path.resolved) else { return refuse("it includes itself in a cycle") }
    guard way.count < 32 else { return refuse("includes are nested over 32 deep") }
    guard name.afford(Cost.file), included.insert(path.resolved.text).inserted else { return }
    let parsed = name.context.reading.parse(
      path, ifItIs: Self.isLibrary,
      orElseSay: #"it is not a JSON object of "styles", "components" and "include" alone"#,
      to: refuse)
    guard let (json, source) = parsed else {
      isIncomplete = true
      return
    }
    guard json["size"] == nil else {
      return refuse(
        #"it has a "size", so it is a scene; move what is shared to a file without one"#)
    }
    let context = name.context.with(source: source, assets: name.assets.store(in: path.parent))
    let file = Node(json: json, label: "an included file", context: context)
    guard file.hasKnownVersion() else { return }
    _ = Fields.read(file) { $0.pass(over: ["version", "include", "styles", "components"]) }
    add(file, way: way + [path.resolved])
  }

  /// Whether a file was meant to be included, however faulty it is.
  private static func isLibrary(_ source: SourceFile, _ json: JSON?) -> Bool {
    let own = ["styles", "components", "include"]
    guard let json else { return source.resemblesJSON(withKeys: own, holdingContainers: true) }
    if json["size"]?.elements != nil { return true }
    guard let keys = json.members?.map(\.key).filter({ !Fields.isRemark($0) }) else { return false }
    // Many other files have a version, which is then a string.
    return json["version"]?.string == nil
      && keys.allSatisfy { Spelling.likelyMeaning(of: $0, among: InputDocument.sceneKeys) != nil }
  }

  /// The definition that a string names, as a part of the layer that names it.
  func definition(_ shelf: Shelf, named use: Node) -> Node? {
    guard use.afford(Cost.definition + 4 * use.context.notes.count), let name = use.name() else {
      return nil
    }
    guard var node = definitions[shelf]?[name]?.node else {
      guard !isIncomplete else { return nil }
      let known = definitions[shelf]?.keys.sorted() ?? []
      return use.fail(
        "unknown \(shelf) \(name.quoted); "
          + (known.isEmpty
            ? #"the scene has no "\#(shelf)s""# : use.advice(for: name, among: known)))
    }
    guard !use.context.definitions.contains(shelf.rawValue + name) else {
      return use.fail("\(node.label) uses itself in a cycle")
    }
    node.context = node.context.with(
      names: use.context.names, notes: [use.note("\(node.label) is used here")] + use.context.notes,
      definitions: use.context.definitions + [shelf.rawValue + name])
    guard node.context.definitions.count <= 100 else {
      return use.fail("styles and components are nested over 100 deep")
    }
    return node.isObject ? node : node.expected("an object of layer keys")
  }
}

extension Reading {
  /// Reads another JSON file. Its own faults are reported in it, but only if it is of the expected
  /// kind. Any other file may hold secrets, so nothing quotes it.
  /// - Parameters:
  ///   - complaint: The reason to give for a file of another kind.
  ///   - refuse: Told why the file cannot be used.
  func parse(
    _ path: FilePath, ifItIs isExpected: (SourceFile, JSON?) -> Bool, orElseSay complaint: String,
    to refuse: (String) -> Void
  ) -> (JSON, SourceFile)? {
    do {
      let source = SourceFile(name: path.text, bytes: try path.contents(), within: work)
      let json = JSON.parse(source, within: work)
      if !isExpected(source, json) {
        guard work.isSpent || !source.isDecoded else {
          refuse(complaint)
          return nil
        }
        source.withholdText(saying: nil)
      }
      add(source)
      return source.isQuotable ? json.map { ($0, source) } : nil
    } catch {
      refuse(error.message)
      return nil
    }
  }
}
