import Assets
import Diagnostics
import Errors
import Expressions
import Geometry
import JSONSource
import Layers
import PortableMath
import Posix

/// Live expressions.
extension Node {
  /// Nil if it is at fault, or if a key path's value is read only once.
  func binding(for property: Property) -> (binding: Binding, origins: [Names.Param])? {
    guard hasExpression, property.isAnimatable, case (let expression?, let origins) = expression()
    else { return nil }
    let namesFile = property.kind == .font || property.kind == .image
    let binding =
      namesFile
      ? fileBinding(expression, as: property.kind, reading: origins)
      : binding(expression, as: property.kind)
    return binding.map { ($0, origins) }
  }

  /// For an expression that names an image or a font. Each is loaded when it is first named.
  private func fileBinding(
    _ expression: Expression, as kind: ValueKind, reading origins: [Names.Param]
  ) -> Binding? {
    guard let layer = context.names?.draft, afford(Cost.binding) else { return nil }
    // A name is relative to the file that it is written in. That is where the param got its first value,
    // unless a state here or a step of the scene has given it another.
    var stores = [assets]
    if let origin = origins.first, !expression.isText {
      stores = [origin.origin.assets, assets, context.reading.sceneAssets].compactMap(\.self)
    }
    let origin = context.reading.register(expression, as: kind, at: self, of: layer)
    return Binding(expression, origin: origin) {
      [stores, live = assets.live] datum, _ throws(ExpressionError) in
      do throws(Failure) {
        if kind == .font { return .font(try live.font(datum.text, in: stores)) }
        return .image(datum == .null ? nil : try live.image(datum.text, in: stores))
      } catch {
        throw ExpressionError(at: 0, error.message)
      }
    }
  }

  func binding(_ expression: Expression, as kind: ValueKind) -> Binding? {
    guard let layer = context.names?.draft, afford(Cost.binding) else { return nil }
    let origin = context.reading.register(expression, as: kind, at: self, of: layer)
    return Binding(expression, origin: origin) {
      [appearance, folder = assets.folder, inputs = assets.inputs] datum, work
        throws(ExpressionError) in
      if let value = Value(quickly: datum, as: kind) { return value }
      // Each frame's thread reads it in a scratch file of its own.
      let source = SourceFile(name: "", bytes: [])
      let work = work ?? WorkBudget(limit: WorkBudget.limits.upperBound)
      work.afford(Cost.object + Cost.respelling * datum.spelledCount + 2 * datum.extent.size)
      let assets = AssetStore(folder: folder, inputs: inputs, work: work)
      let context = Context(Reading(source, within: work), source: source, assets: assets)
      context.reading.appearance = appearance
      let json = JSON(datum, range: 0..<0, appearance: appearance)
      let node = Node(json: json, label: "this", context: context, provenance: .data)
      if let value = work.withoutRefusal({ node.value(of: kind) }) { return value }
      throw ExpressionError(at: 0, source.diagnostics.first?.message ?? "this has no value")
    }
  }

  /// What a key that may be live gives at first. Nil if it is at fault, or is `null` and so the default.
  func value(for property: Property, live: (binding: Binding, origins: [Names.Param])?) -> Value? {
    if let live {
      guard let datum = noting(live.origins).value(of: live.binding.expression, using: live.origins)
      else { return nil }
      if let value = Value(quickly: datum, as: property.kind) {
        return value
      }
    }
    let node = evaluated()
    return node.provenance == .spoiled || (node.json.isNull && property.kind != .color)
      ? nil : node.value(of: property.kind)
  }

  /// Checks a new value for a param against the one that it was declared with.
  func conform(_ datum: Datum, to declared: Datum) -> Datum? {
    let isPlain =
      (datum.number != nil && declared.number != nil)
      || (datum.color != nil && declared.color != nil)
    if !isPlain { context.reading.hasLooseParams = true }
    if let fitting = datum.fitting(declared) { return fitting }
    let found = datum.string.map { "the string \($0.quoted)" } ?? datum.kind
    let hasComma = declared.number != nil && datum.string?.utf8.contains(UInt8(ascii: ",")) == true
    let remedy = hasComma ? "; write it without commas, as in 1234.5" : ""
    return fail("\(label) must be \(declared.kind), like its default, not \(found)\(remedy)")
  }
}

extension Datum {
  /// Nil if it is plainly another type. A word may stand for anything, and so may `null`.
  fileprivate func fitting(_ declared: Datum) -> Datum? {
    switch (declared, self) {
    case (.color, .list), (.spelled(_, .color), .list): color.map(Datum.color)
    case (.list, .color), (.list, .spelled(_, .color)): declared.color == nil ? nil : self
    case (_, .null), (.null, _), (.string, _), (.spelled, _), (.color, .color),
      (.color, .spelled(_, .color)):
      self
    case (.number, _): number == nil ? nil : self
    default: kind == declared.kind ? self : nil
    }
  }
}

extension Value {
  /// The common cases, which need no reader. A live value may overshoot the range that a written one
  /// must lie in, so it is clamped instead.
  fileprivate init?(quickly datum: Datum, as kind: ValueKind) {
    let value: Value? =
      switch kind {
      case .number, .angle, .time: datum.number.map(Value.number)
      case .count: datum.number.map { .number(max(0, $0)) }
      case .weight: datum.number.map { .number($0.clamped(to: 1...1000)) }
      case .point, .size: datum.numbers.flatMap { $0.count == 2 ? .pair(Point($0[0], $0[1])) : nil }
      case .rect:
        datum.numbers.flatMap { $0.count == 4 ? .rect(Rect($0[0], $0[1], $0[2], $0[3])) : nil }
      case .color: datum.color.map(Value.color)
      case .colors:
        datum.list.flatMap {
          $0.allSatisfy { $0.color != nil } ? .colors($0.compactMap(\.color)) : nil
        }
      case .locations: datum.numbers.map(Value.locations)
      case .text: .text(datum.text)
      case .param(let declared): datum.fitting(declared).map(Value.datum)
      default: nil
      }
    guard let value else { return nil }
    self = value
  }
}
