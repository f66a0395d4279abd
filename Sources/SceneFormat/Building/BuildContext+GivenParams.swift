import Diagnostics
import Errors
import Expressions
import JSONSource
import Layers
import PortableMath
import Posix

/// The values that a caller gives to a scene's params, from a params file, a row of data or `--set`.
extension BuildContext {
  /// Declares the scene's params, and gives them the caller's values.
  func declareParams(of document: SceneDocument) {
    guard let scope else { return }
    declareParams(of: [(document.params, self)])
    let known = scope.params.map(\.name)
    // The size is not known yet, so a default that reads it shows only its type.
    let defaults = scope.layer.initialScope.params
    builder.givenParams = []
    for (source, isFromRow) in givenValues(for: known) {
      guard let slot = scope.slot(ofParam: source.key) else {
        let advice =
          known.isEmpty
          ? #"it declares no "params""# : Spelling.advice(for: source.key, among: known)
        error(atKeyOf: source, "the scene has no param \(source.label); \(advice)")
        continue
      }
      // An empty cell can only be meant as a value where the param is plain text.
      let isEmptyCell = isFromRow && source.json.string == ""
      guard !source.json.isNull, !isEmptyCell || defaults[slot] == .string(defaults[slot].text)
      else { continue }
      let value = givenDatum(source, like: defaults[slot])
      // With a store of its own, it is known afterwards whether this value has named a file.
      let assets = source.origin.assets.store(in: source.origin.assets.folder)
      scope.params[slot] = LayerScope.Param(
        source.key, value: value, source: source, assets: assets)
      builder.givenParams.append(scope.params[slot])
    }
    define([])
  }

  /// Each value has its param's name as its key. A later one wins.
  func givenValues(for declared: [String]) -> [(source: SourceValue, isFromRow: Bool)] {
    let overrides = builder.overrides
    let fromFile = overrides.paramsFile.map {
      values(inFile: overrides.folder.finding($0), for: declared)
    }
    let fromRow = overrides.row.map(values(in:))
    let fromOptions = overrides.params.map { value(ofOption: $0.name, text: $0.text) }
    let fromLayer = builder.host?.params.filter { declared.contains($0.key) }
    return (fromLayer ?? fromFile ?? []).map { ($0, false) } + (fromRow ?? []).map { ($0, true) }
      + fromOptions.map { ($0, false) }
  }

  // MARK: Sources

  /// - Parameter files: Those that the values may name, although they are outside the project.
  private func origin(_ file: SourceFile, folder: FilePath, naming files: [FilePath] = [])
    -> SourceOrigin
  {
    let access = builder.sceneAssets.access.widened(toProjectOf: folder, and: files)
    return SourceOrigin(
      file, assets: builder.sceneAssets.store(in: folder, access: access), isData: true)
  }

  private func values(in row: DataRow) -> [SourceValue] {
    let file = builder.add(SourceFile(name: row.file.text, contents: row.text))
    let json = JSON(content: .object(row.cells), range: row.offset..<row.offset)
    return SourceValue(json, label: "a row", in: origin(file, folder: row.file.parent)).members
      ?? []
  }

  /// Remarks are left out, unless the scene has a param of that name.
  private func values(inFile path: FilePath, for declared: [String]) -> [SourceValue] {
    builder.sceneAssets.inputs.note(path)
    func holdsParams(_ file: SourceFile, _ json: JSON?) -> Bool {
      guard let json else { return file.resemblesJSON(withKeys: declared) }
      let remarks = json.members?.map(\.key).filter(KeyNames.isRemark) ?? []
      return json.shareOfKeys(like: declared + remarks) >= 0.5
    }
    let choices =
      declared.isEmpty ? "it has none" : "use \(Spelling.list(Array(declared.prefix(12))))"
    do {
      let parsed = try builder.parse(
        path, ifItIs: holdsParams,
        otherKind: "this is not a JSON object whose keys are the scene's params; \(choices)")
      guard let (json, file) = parsed else { return [] }
      let whole = SourceValue(json, label: "a params file", in: origin(file, folder: path.parent))
      return (whole.members ?? []).filter {
        declared.contains($0.key) || !KeyNames.isRemark($0.key)
      }
    } catch {
      builder.add(SourceFile(name: path.text, bytes: [])).error(
        at: SourceFile.nowhere, error.message)
      return []
    }
  }

  private func value(ofOption name: String, text: String) -> SourceValue {
    let overrides = builder.overrides
    // The value may be one file's name, or a list of them in any spelling.
    let items = text.split(whereSeparator: #",[]""#.contains).map { String($0.trimmed) }
    let files = ([text] + items).map(builder.sceneAssets.store(in: overrides.folder).path(named:))
    let origin = origin(
      builder.add(SourceFile(name: "--set \(name)", bytes: [])), folder: overrides.folder,
      naming: overrides.paramsNameAnyFile ? files : [])
    let json = JSON(content: .string(text), range: SourceFile.nowhere..<0)
    return SourceValue(json, label: Label(key: name), in: origin)
  }

  // MARK: Types

  /// A value from outside is often text, which takes the type of the param's default.
  private func givenDatum(_ source: SourceValue, like declared: Datum) -> Datum? {
    guard let text = source.json.string else {
      return evaluate(source).flatMap { convert($0, like: declared, at: source) }
    }
    guard declared.string == nil else {
      // Where the default is a time or an angle, a bare number is one too. It is shown as any number is.
      if declared.number != nil, let number = Double(decimal: text) {
        return .spelled(Datum.number(number).text, .number(number))
      }
      return convert(word(text), like: declared, at: source)
    }
    func parsed(_ text: String) -> Datum? {
      let file = SourceFile(name: "", bytes: Array(text.utf8))
      guard let json = JSON.parse(file), file.errorCount == 0 else { return nil }
      return evaluate(SourceValue(json, label: source.label, in: source.origin))
    }
    var datum = parsed(text) ?? Double(decimal: text.trimmed).map(Datum.number) ?? word(text)
    if case .bool = declared, let flag = Bool(text.lowercased()) { datum = .bool(flag) }
    if let items = declared.list, datum.list == nil, !text.trimmed.hasPrefix("["),
      declared.color == nil || datum.color == nil
    {
      // A list may go without its brackets, and then its strings without their quotes.
      let pieces = text.split(separator: ",", omittingEmptySubsequences: false).map {
        String($0.trimmed)
      }
      let areWords = items.first?.string != nil
      datum = .list(text.isEmpty ? [] : pieces.map { (areWords ? nil : parsed($0)) ?? word($0) })
    }
    return convert(datum, like: declared, at: source)
  }

  private func word(_ text: String) -> Datum {
    Datum(spelled: text, appearance: builder.appearance)
  }

  /// A list of numbers takes only numbers, though they may be in quotes.
  private func convert(_ datum: Datum, like declared: Datum, at source: SourceValue) -> Datum? {
    guard let items = datum.list, declared.numbers?.isEmpty == false else {
      return paramValue(datum, like: declared, at: source)
    }
    let numbers = items.map {
      $0.number != nil ? $0 : $0.string.flatMap { Double(decimal: $0.trimmed) }.map(Datum.number)
    }
    guard let index = numbers.firstIndex(of: nil) else { return .list(numbers.compactMap(\.self)) }
    let item = SourceValue(
      source.json.elements?[index] ?? source.json, label: source.label, in: source.origin)
    return fail(
      at: item,
      "item \(index + 1) of \(source.label) must be a number, like those of its default, not "
        + (items[index].string?.quoted ?? items[index].kind))
  }
}
