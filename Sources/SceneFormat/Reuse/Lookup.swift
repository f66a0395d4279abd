import Diagnostics
import Drawing
import Expressions
import Layers

/// Looks up the words of one expression, and remembers where their values came from.
final class Lookup: Vocabulary {
  private let place: Names?
  private let author: Names?
  private let appearance: Appearance
  private let isForParam: Bool
  private let work: WorkBudget
  private(set) var found: [Names.Param] = []

  init(in context: Context, isForParam: Bool) {
    (place, author, appearance, self.isForParam) = (
      context.names, context.author, context.reading.appearance, isForParam
    )
    work = context.reading.work
  }

  private static var measures: KeyValuePairs<String, Variable> {
    ["width": .width, "height": .height, "cornerRadius": .cornerRadius]
  }

  func meaning(of name: String) -> Expression.Form? {
    guard let place else { return nil }
    let lineage = Array(place.lineage)
    work.afford(lineage.reduce(0) { $0 + 2 + $1.params.count / 8 })
    if name.utf8.contains(UInt8(ascii: ".")), case let parts = name.split(separator: "."),
      parts.count == 2
    {
      let level =
        parts[0] == "self"
        ? 0 : parts[0] == "parent" ? min(1, lineage.count - 1) : lineage.count - 1
      return Self.measures.first { $0.key == parts[1] }.map {
        form($0.value, of: lineage, at: level)
      }
        ?? param(String(parts[1]), of: lineage, at: level)
    }
    work.afford((author?.draft.depth ?? 0) * (4 + lineage.count / 8))
    // A state's own names count even where it changes a layer outside, but cannot be followed from there.
    for names in author.map({ Array($0.lineage) }) ?? []
    where !lineage.contains(where: { $0 === names }) {
      if let slot = names.params.firstIndex(where: { $0.name == name }) {
        names.params[slot].isUsed = true
        found.append(names.params[slot])
        return .constant(names.draft.initialScope.params[slot])
      }
      if let constant = constant(name, of: names) { return constant }
    }
    // A param's own expression looks outward, so that it can pass one of the same name on, and then at its neighbours.
    let levels = isForParam ? lineage.indices.dropFirst() + [0] : Array(lineage.indices)
    if isForParam, let constant = constant(name, of: place) { return constant }
    for level in levels {
      if let form = param(name, of: lineage, at: level) ?? constant(name, of: lineage[level]) {
        return form
      }
    }
    return nil
  }

  func advice(for name: String) -> String {
    let params = place?.lineage.flatMap { $0.params + $0.constants }.map(\.name) ?? []
    if let dot = name.firstIndex(of: ".") {
      return Spelling.advice(for: name, among: Self.measures.map { "\(name[..<dot]).\($0.key)" })
    }
    if name == "index" || name == "item" {
      return #"it is known only inside a layer with "repeat""#
    }
    if Self.measures.contains(where: { $0.key == name }) {
      return #"did you mean "self.\#(name)"?"#
    }
    work.afford(Cost.candidate * params.count)
    return params.isEmpty ? #"declare it in "params""# : Spelling.advice(for: name, among: params)
  }

  func datum(spelled text: String) -> Datum { Datum(spelled: text, appearance: appearance) }

  private func constant(_ name: String, of names: Names) -> Expression.Form? {
    guard let constant = names.constants.first(where: { $0.name == name }) else { return nil }
    found.append(constant)
    return .constant(constant.value ?? .null)
  }

  private func param(_ name: String, of lineage: [Names], at level: Int) -> Expression.Form? {
    guard let slot = lineage[level].params.firstIndex(where: { $0.name == name }) else {
      return nil
    }
    lineage[level].params[slot].isUsed = true
    found.append(lineage[level].params[slot])
    return form(.param(slot), of: lineage, at: level)
  }

  private func form(_ variable: Variable, of lineage: [Names], at level: Int) -> Expression.Form {
    guard level > lineage[0].draft.depth else {
      return .reference(Reference(variable, levelsUp: level))
    }
    return .constant(lineage[level].draft.initialScope[Reference(variable, levelsUp: 0)] ?? .null)
  }
}

extension Datum {
  /// A string, which may also read as a colour, an angle or a time.
  init(spelled text: String, appearance: Appearance) {
    let meaning =
      text.utf8.count > 80
      ? nil
      : Color(ifSpelled: text, appearance: appearance).map(Datum.color)
        ?? (Double(angle: text) ?? Double(time: text)).map(Datum.number)
    self = meaning.map { .spelled(text, $0) } ?? .string(text)
  }
}
