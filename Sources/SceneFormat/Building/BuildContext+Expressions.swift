import Assets
import Diagnostics
import Expressions
import JSONSource
import Layers
import Timeline

/// A value of the document as one expression, with its names resolved for one layer.
struct ParsedExpression {
  let expression: Expression
  /// The params that it reads.
  let params: [LayerScope.Param]

  /// Whether it is a text with expressions in it, and not a single expression.
  var isText: Bool {
    if case .text = expression.form { true } else { false }
  }

  /// A file's name is relative to the file that it is written in. If the expression only hands on a
  /// param's value, that is where the param was given.
  var assets: AssetStore? { isText ? nil : params.first?.assets }

  /// Notes that say where the first few params were given.
  var notes: [SourceFile.Note] {
    var seen = ["index"]
    var notes: [SourceFile.Note] = []
    for param in params where notes.count < 3 && !seen.contains(param.name) {
      seen.append(param.name)
      notes.append(param.source.note("\(param.name.quoted) gets its value here"))
    }
    return notes
  }
}

extension BuildContext {
  /// The whole value as one expression. A value without any becomes a constant.
  func parse(_ source: SourceValue, isForParam: Bool = false) -> ParsedExpression? {
    do {
      return try NameResolver(in: self, isForParam: isForParam).parse(source)
    } catch {
      report(.error, error.message, at: error.offset, in: source.origin)
      return nil
    }
  }

  /// The value as expressions see it.
  func evaluate(_ source: SourceValue, willCopy: Bool = false) -> Datum? {
    parse(source).flatMap { evaluateOnce($0, at: source, willCopy: willCopy) }
  }

  /// Counts the result against `Limits.expandedValues`.
  /// - Parameter willCopy: Whether the caller converts the result, and so makes a copy of all of it.
  func evaluate(_ parsed: ParsedExpression, at source: SourceValue, willCopy: Bool = false)
    -> Datum?
  {
    // A param without a value has been reported already.
    guard parsed.params.allSatisfy({ $0.value != nil }) else { return nil }
    builder.evaluationCount += 1
    do {
      let datum = try parsed.expression.value(
        in: currentValues ?? scope?.layer.initialScope ?? .nowhere)
      if parsed.isText || source.key == "string" {
        for param in parsed.params
        where builder.givenParams.contains(where: { $0.assets === param.assets }) {
          builder.textsOfGivenParams.append((datum.text, param.assets))
        }
      }
      // A param that is only handed on is shared, and not copied.
      let size =
        if case .reference = parsed.expression.form, !willCopy { 1 } else { datum.extent.size }
      return builder.countValues(size, at: source, in: self) ? datum : nil
    } catch {
      report(.error, error.message, at: error.offset, in: source.origin, notes: parsed.notes)
      return nil
    }
  }

  /// A single value with the results of its expressions in their places, as if they were written there.
  func substituted(_ source: SourceValue) -> Datum? {
    guard source.hasExpression else { return Datum(source.json) }
    if source.isExpression {
      return evaluate(source, willCopy: true).map { written($0, at: source) }
    }
    func part(_ json: JSON) -> Datum? {
      substituted(SourceValue(json, label: source.label, in: source.origin))
    }
    // Every part is evaluated, even after one has failed. A remark never is.
    if let members = source.json.members {
      let parts = members.compactMap { member in
        let value = KeyNames.isRemark(member.key) ? .null : part(member.value)
        return value.map { Datum.KeyValue(member.key, $0) }
      }
      return parts.count == members.count ? .object(parts) : nil
    }
    let items = source.json.elements ?? []
    let parts = items.compactMap(part)
    return parts.count == items.count ? .list(parts) : nil
  }

  /// A result as it would be written. A string such as `"2s"` is then a time, and no longer any number.
  func written(_ result: Datum, at source: SourceValue) -> Datum {
    Datum(JSON(result, range: source.json.range, appearance: builder.appearance))
  }

  /// The result of an expression that stands for a list or an object, as if it were written in its place.
  func computedValue(of source: SourceValue) -> SourceValue? {
    guard let parsed = parse(source), let datum = evaluateOnce(parsed, at: source, willCopy: true)
    else { return nil }
    let origin = SourceOrigin(
      source.origin.file, assets: parsed.assets ?? source.origin.assets, isData: true,
      notes: parsed.notes)
    let json = JSON(datum, range: source.json.range, appearance: builder.appearance)
    return SourceValue(json, label: source.label, keyOffset: source.keyOffset, in: origin)
  }

  /// For a message about an expression's result: where its params were given.
  func paramNotes(for source: SourceValue) -> [SourceFile.Note] {
    guard source.isExpression else { return [] }
    return (try? NameResolver(in: self, isForParam: false).parse(source))?.notes ?? []
  }

  /// Finds the file that a value names.
  func assets(for source: SourceValue) -> AssetStore {
    (source.hasExpression ? parse(source)?.assets : nil) ?? source.origin.assets
  }

  /// Where to look for the files that a value names, whenever it names them.
  func stores(for parsed: ParsedExpression?, at source: SourceValue) -> [AssetStore] {
    // A state here, or a step of the scene, may give the param a name that is written elsewhere.
    let own = source.origin.assets
    return parsed?.assets.map { [$0, own, builder.sceneAssets] } ?? [own]
  }

  /// Makes an expression live, so that it is evaluated for every frame.
  func binding(_ parsed: ParsedExpression, as kind: ValueKind, at source: SourceValue) -> Binding? {
    guard let layer = scope?.layer else { return nil }
    let namesOutlines =
      kind == .path
      && (Datum(source.json).hasFileKey || parsed.params.contains { $0.value?.hasFileKey == true })
    let stores =
      kind == .font || kind == .image || kind == .text || namesOutlines
      ? stores(for: parsed, at: source) : []
    let binding = Binding(
      parsed.expression, origin: builder.bindings.count, kind: kind, appearance: builder.appearance,
      stores: stores, runResources: kind == .text ? runResources(at: source, stores: stores) : nil)
    builder.bindings.append((binding, location(of: source), layer))
    return binding
  }

  /// Builds something now, to find its mistakes. If it has expressions, it is built again each time that
  /// the timeline uses it, with the values of that moment.
  func deferred<Result>(_ build: @escaping (BuildContext) -> Result?) -> Deferred<Result> {
    let evaluationsBefore = builder.evaluationCount
    let checking = copy()
    checking.isDeferred = true
    let first = build(checking)
    guard builder.evaluationCount > evaluationsBefore else { return { _ in first } }
    return { values in
      let context = self.copy()
      context.currentValues = values()
      return build(context)
    }
  }
}
