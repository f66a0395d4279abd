import Diagnostics
import Expressions
import JSONSource
import Layers
import Timeline

extension Node {
  /// The same value, as a part of another layer.
  func seen(from names: Names, scope: Scope? = nil) -> Node {
    var result = self
    result.context = context.seen(from: names, scope: scope)
    return result
  }

  /// Whether there is an expression anywhere in it.
  var hasExpression: Bool {
    provenance == .written && (text != nil || afford(json.range.count / 16)) && json.hasExpression
  }

  /// If it is an expression, its result. What is inside a list or an object is left for when it is read.
  func evaluated() -> Node {
    guard afford(Cost.value + (text?.cost ?? 0)) else {
      return Node(
        json: JSON(content: .null, range: json.range), label: label, context: context,
        provenance: .spoiled)
    }
    guard provenance == .written, text != nil, json.hasExpression else { return self }
    let (expression, origins) = expression()
    var place = noting(origins)
    // A file's name is relative to the file that it is written in, however it gets here.
    if let origin = origins.first, expression?.isText == false {
      place.context = place.context.with(assets: origin.origin.assets)
    }
    let datum = expression.flatMap { place.value(of: $0, using: origins) }.flatMap {
      afford(Cost.respelling * $0.spelledCount) ? $0 : nil
    }
    return Node(
      json: JSON(datum ?? .null, range: json.range, appearance: appearance), label: label,
      context: place.context,
      provenance: datum == nil ? .spoiled : .data)
  }

  /// The value as expressions see it.
  func datum() -> Datum? {
    let (expression, origins) = expression()
    return expression.flatMap { noting(origins).value(of: $0, using: origins) }
  }

  /// Reads a value now, to find its faults, and again each time it is used if it has expressions.
  func deferred<Result>(_ read: @escaping (Node) -> Result?) -> Deferred<Result> {
    let first = read(evaluated())
    guard hasExpression, let names = context.names else { return { _ in first } }
    return { read(seen(from: names, scope: $0()).evaluated()) }
  }

  /// The whole value as one expression, and the params that it reads.
  func expression(isForParam: Bool = false) -> (expression: Expression?, origins: [Names.Param]) {
    let lookup = Lookup(in: context, isForParam: isForParam)
    do {
      return (try expression(with: lookup), lookup.found)
    } catch {
      report(error.message, at: error.offset)
      return (nil, [])
    }
  }

  /// - Parameter origins: If one of them has no value, that has been reported, and this is not.
  func value(of expression: Expression, using origins: [Names.Param]) -> Datum? {
    guard provenance != .spoiled, origins.allSatisfy({ $0.value != nil }) else { return nil }
    do {
      let datum = try expression.value(
        in: context.scope ?? context.names?.draft.initialScope ?? .nowhere)
      return afford(datum.extent.size) ? datum : nil
    } catch {
      report(error.message, at: error.offset)
      return nil
    }
  }

  /// With notes that say where the values of some params were given.
  func noting(_ origins: [Names.Param]) -> Node {
    var (result, seen, notes) = (self, ["index"], [SourceFile.Note]())
    for param in origins where notes.count < 3 && !seen.contains(param.name) {
      seen.append(param.name)
      notes.append(param.origin.note("\(param.name.quoted) gets its value here"))
    }
    if !notes.isEmpty { result.context = context.with(notes: notes + context.notes) }
    return result
  }

  private func expression(with lookup: Lookup) throws(ExpressionError) -> Expression {
    func inner(_ json: JSON) throws(ExpressionError) -> Expression {
      try raw(json, label: label).expression(with: lookup)
    }
    let (isTemplate, length) = (text != nil && hasExpression, text?.utf8.count ?? 0)
    guard
      afford(
        isTemplate
          ? Cost.expression + Cost.expressionByte * length
          : Cost.value + (text == nil ? 0 : Cost.spelling + min(length, 80)))
    else { throw ExpressionError(at: json.range.lowerBound, "this takes too much work") }
    let form: Expression.Form
    switch json.content {
    case .string(let text) where isTemplate:
      return try Expression(template: text, vocabulary: lookup, locate: offset(ofByte:))
    case .string(let text): form = .constant(lookup.datum(spelled: text))
    case .null: form = .constant(.null)
    case .bool(let flag): form = .constant(.bool(flag))
    case .number(let number): form = .constant(.number(number))
    case .array(let items): form = .list(try items.map(inner))
    case .object(let members):
      if members.count == 2, let light = json["light"], let dark = json["dark"] {
        let both = try (light: inner(light), dark: inner(dark))
        return appearance == .light ? both.light : both.dark
      }
      form = .object(Array(zip(members.map(\.key), try members.map(\.value).map(inner))))
    }
    return Expression(form, at: json.range.lowerBound)
  }
}

extension Datum {
  /// Its strings that also read as something else, which are parsed again to spell it as JSON.
  var spelledCount: Int {
    switch self {
    case .spelled: 1
    case .list(let items): items.reduce(0) { $0 + $1.spelledCount }
    case .object(let members): members.reduce(0) { $0 + $1.value.spelledCount }
    default: 0
    }
  }
}

extension Expression {
  var isText: Bool {
    if case .text = form { true } else { false }
  }
}

extension JSON {
  /// A literal `$${` counts, since it is the expression reader that makes `${` of it.
  fileprivate var hasExpression: Bool {
    switch content {
    case .string(let text):
      text.utf8.contains(UInt8(ascii: "$"))
        && zip(text.utf8, text.utf8.dropFirst()).contains {
          $0 == UInt8(ascii: "$") && $1 == UInt8(ascii: "{")
        }
    case .array(let items): items.contains(where: \.hasExpression)
    case .object(let members): members.contains(where: \.value.hasExpression)
    default: false
    }
  }

  /// As a scene would spell a datum, all of it at one place.
  init(_ datum: Datum, range: Range<Int>, appearance: Appearance) {
    func inner(_ datum: Datum) -> JSON { JSON(datum, range: range, appearance: appearance) }
    let content: Content =
      switch datum {
      case .null: .null
      case .bool(let flag): .bool(flag)
      case .number(let number): .number(number)
      case .string(let text): .string(text)
      // Part way through an animation, the words no longer say what it is.
      case .spelled(let text, let meaning):
        Datum(spelled: text, appearance: appearance) == datum
          ? .string(text) : inner(meaning).content
      case .color(let color): .array((0..<4).map { inner(.number(color.clamped.channels[$0])) })
      case .list(let items): .array(items.map(inner))
      case .object(let members):
        .object(
          members.map { Member(key: $0.key, keyOffset: range.lowerBound, value: inner($0.value)) })
      }
    self.init(content: content, range: range)
  }
}
