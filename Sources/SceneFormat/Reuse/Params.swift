import Assets
import Diagnostics
import Expressions
import JSONSource
import Layers
import PortableMath
import Posix

extension Names {
  /// Declares the params of a layer's objects. The nearest value of each wins.
  /// - Parameter levels: The layer's own object first.
  func declareParams(of levels: [Node]) {
    let declared = levels.map {
      $0["params"]?.evaluated().namedEntries(#"an object such as {"tint": "red"}"#) ?? []
    }
    let count = declared.joined().count
    guard count <= 1000 else {
      return levels[0].report("there are over 1000 params here; gather some in a list or an object")
    }
    // Each name is looked for among all the others.
    guard levels[0].afford(count * (Cost.param + count / 2)) else { return }
    params = []
    for entry in declared.joined() where !params.contains(where: { $0.name == entry.key }) {
      // `null` means the default, if there is one further on.
      let nearest = declared.joined().first { $0.key == entry.key && !$0.raw.json.isNull } ?? entry
      if !entry.key.isIdentifier {
        entry.report(
          "an expression could not name \(entry.key.quoted); use letters, digits and _, and no word of its own such as self"
        )
      }
      params.append(Param(name: entry.key, value: .null, origin: nearest.raw))
    }
    expressions = [:]
    for slot in params.indices {
      let node = params[slot].origin
      guard node.hasExpression else {
        params[slot].value = node.datum()
        continue
      }
      let (expression, origins) = node.expression(isForParam: true)
      params[slot].binding = expression.flatMap { node.binding($0, as: .param(.null)) }
      if expression == nil { params[slot].value = nil }
      if let origin = origins.first {
        params[slot].origin.context = node.context.with(assets: origin.origin.assets)
      }
      expressions[slot] = origins
    }
    define([])
  }

  /// Evaluates the params that are expressions, now that the layer has the values which they may read.
  func settleParams() {
    for (slot, origins) in expressions.sorted(by: { $0.key < $1.key }) {
      guard let binding = params[slot].binding else { continue }
      params[slot].value = params[slot].origin.noting(origins).value(
        of: binding.expression, using: origins)
    }
  }
}

/// Values from outside the scene.
extension Node {
  func declareSceneParams(overrides: SceneOverrides) {
    guard let names = context.names else { return }
    names.declareParams(of: [self])
    // The size is not known yet, so a default that reads it shows only its type.
    let defaults = names.draft.initialScope.params
    for entry in outsideEntries(overrides, declared: names.params.map(\.name)) {
      guard let slot = names.params.firstIndex(where: { $0.name == entry.key }) else {
        let known = names.params.map(\.name)
        let advice =
          known.isEmpty ? #"it declares no "params""# : self.advice(for: entry.key, among: known)
        entry.report("the scene has no param \(entry.key.quoted); \(advice)")
        continue
      }
      // An empty cell can only be meant as a value where the param is plain text.
      let isBlank = entry.level == Self.rowLevel && entry.raw.text == ""
      guard !entry.raw.json.isNull, !isBlank || defaults[slot] == .string(defaults[slot].text)
      else { continue }
      names.params[slot] = Names.Param(
        name: entry.key, value: entry.raw.datum(like: defaults[slot]), origin: entry.raw)
    }
    names.define([])
  }

  private static var rowLevel: Int { 1 }

  /// A later one wins. Remarks are left out, unless the scene has a param of that name.
  func outsideEntries(_ overrides: SceneOverrides, declared: @autoclosure () -> [String])
    -> [Fields.Entry]
  {
    let filed = overrides.paramsFile.map {
      entries(ofParamsFile: overrides.folder.finding($0), declared: declared())
    }
    return (filed ?? []) + (overrides.row.map(entries) ?? [])
      + overrides.params.map { entry(named: $0, text: $1, of: overrides) }
  }

  private func entries(of row: DataRow) -> [Fields.Entry] {
    let source = SourceFile(name: row.file.text, contents: row.text)
    context.reading.add(source)
    let json = JSON(content: .object(row.cells), range: row.offset..<row.offset)
    return outside(json, in: source, folder: row.file.parent, label: "a row").entries(
      level: Self.rowLevel)
  }

  /// - Parameter files: Those that the value may name, although they are outside the project.
  private func outside(
    _ json: JSON, in source: SourceFile, folder: FilePath, naming files: [FilePath] = [],
    label: Label
  ) -> Node {
    let store = assets.store(
      in: folder, access: assets.access.widened(toProjectOf: folder, and: files))
    return Node(
      json: json, label: label, context: Context(context.reading, source: source, assets: store),
      provenance: .data)
  }

  private func entries(ofParamsFile path: FilePath, declared: [String]) -> [Fields.Entry] {
    assets.inputs.note(path)
    func holdsParams(_ source: SourceFile, _ json: JSON?) -> Bool {
      guard let json else { return source.resemblesJSON(withKeys: declared) }
      let remarks = json.members?.map(\.key).filter(Fields.isRemark) ?? []
      return json.shareOfKeys(like: declared + remarks) >= 0.5
    }
    let choices =
      declared.isEmpty ? "it has none" : "use \(Spelling.list(Array(declared.prefix(12))))"
    let parsed = context.reading.parse(
      path, ifItIs: holdsParams,
      orElseSay: "this is not a JSON object whose keys are the scene's params; \(choices)"
    ) { context.reading.open(path.text, bytes: []).error(at: SourceFile.nowhere, $0) }
    guard let (json, source) = parsed else { return [] }
    return outside(json, in: source, folder: path.parent, label: "a params file")
      .namedEntries(#"an object such as {"tint": "red"}"#)
      .filter { declared.contains($0.key) || !Fields.isRemark($0.key) }
  }

  private func entry(named name: String, text: String, of overrides: SceneOverrides)
    -> Fields.Entry
  {
    let json = JSON(content: .string(text), range: SourceFile.nowhere..<0)
    // The value may be one file's name, or a list of them in any spelling.
    let items = text.split(whereSeparator: #",[]""#.contains).prefix(10_000).map {
      String($0.trimmed)
    }
    let files = ([text] + items).map {
      $0.hasPrefix("/") ? FilePath($0) : overrides.folder.appending($0)
    }
    let node = outside(
      json, in: context.reading.open("--set \(name)", bytes: []), folder: overrides.folder,
      naming: overrides.paramsNameAnyFile ? files : [], label: Label(key: name))
    return Fields.Entry(key: name, keyOffset: SourceFile.nowhere, raw: node, level: 0)
  }

  /// Text takes the type of the default.
  private func datum(like declared: Datum) -> Datum? {
    if let text, declared.string != nil, declared.number != nil, let number = Double(decimal: text)
    {
      return .spelled(text, .number(number))
    }
    guard let text, declared.string == nil else {
      return datum().flatMap { conformItems(of: $0, to: declared) }
    }
    guard afford(2 * text.utf8.count) else { return nil }
    func parsed(_ text: String) -> Datum? {
      let work = context.reading.work
      let source = SourceFile(name: "", bytes: Array(text.utf8))
      let json = work.withoutRefusal { JSON.parse(source, within: work) }
      return source.errorCount > 0 ? nil : json.flatMap { raw($0, label: label).datum() }
    }
    func word(_ text: some StringProtocol) -> Datum {
      Datum(spelled: String(text), appearance: appearance)
    }
    var datum = parsed(text) ?? Double(decimal: text.trimmed).map(Datum.number) ?? word(text)
    if case .bool = declared, let flag = Bool(text.lowercased()) { datum = .bool(flag) }
    if let items = declared.list, datum.list == nil, !text.trimmed.hasPrefix("["),
      declared.color == nil || datum.color == nil
    {
      // A list may go without its brackets, and then its strings without their quotes.
      guard afford(Cost.looseItem * text.utf8.count { $0 == UInt8(ascii: ",") }) else { return nil }
      let pieces = text.split(separator: ",", omittingEmptySubsequences: false).map(\.trimmed)
      let areWords = items.first?.string != nil
      datum = .list(
        text.isEmpty ? [] : pieces.map { (areWords ? nil : parsed(String($0))) ?? word($0) })
    }
    return conformItems(of: datum, to: declared)
  }

  /// A list of numbers takes only numbers, though they may be in quotes.
  private func conformItems(of datum: Datum, to declared: Datum) -> Datum? {
    guard let items = datum.list, declared.numbers?.isEmpty == false else {
      return conform(datum, to: declared)
    }
    let numbers = items.map {
      $0.number != nil ? $0 : $0.string.flatMap { Double(decimal: $0.trimmed) }.map(Datum.number)
    }
    guard let index = numbers.firstIndex(of: nil) else { return .list(numbers.compactMap { $0 }) }
    return (elements?[index] ?? self).fail(
      "item \(index + 1) of \(label) must be a number, like those of its default, not \(items[index].string?.quoted ?? items[index].kind)"
    )
  }
}

extension String {
  var isIdentifier: Bool {
    unicodeScalars.first.map { $0.properties.numericType == nil } == true
      && utf8.allSatisfy(\.isWordByte)
      && !["self", "parent", "scene", "true", "false", "null"].contains(self)
  }
}
