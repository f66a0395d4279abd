import Diagnostics
import Errors
import Expressions
import Layers
import Timeline

/// The params of the layer in `scope`.
extension BuildContext {
  /// Declares the params of a layer's own object, its components and its styles. The nearest value of
  /// each wins, and `null` leaves it to the next.
  func declareParams(of levels: [(params: Field<[Field<Datum>]>?, context: BuildContext)]) {
    guard let scope else { return }
    scope.params = []
    scope.pendingParams = []
    for (field, context) in levels {
      for entry in context.value(of: field)?.namedEntries ?? [] {
        var param = LayerScope.Param(entry.source.key, value: .null, source: entry.source)
        param.use = context.use
        if let slot = scope.slot(ofParam: param.name) {
          if scope.params[slot].source.json.isNull { scope.params[slot] = param }
        } else if scope.params.count < Limits.params {
          context.checkName(ofParam: entry)
          scope.params.append(param)
        } else {
          scope.params = []
          return context.error(
            at: field,
            "this is over the limit of \(Limits.params) params; gather some in a list or an object")
        }
      }
    }
    for slot in scope.params.indices { readValue(ofParam: slot, in: scope) }
    define([])
  }

  private func checkName(ofParam entry: Field<Datum>) {
    guard !entry.source.key.isIdentifier else { return }
    error(
      atKeyOf: entry,
      "an expression could not name \(entry.source.label); use letters, digits and _, and no word of its own such as self"
    )
  }

  /// A param that is an expression gets its value later, from `evaluateParams`.
  private func readValue(ofParam slot: Int, in scope: LayerScope) {
    let source = scope.params[slot].source
    let context = copy()
    context.use = scope.params[slot].use
    guard source.hasExpression else {
      scope.params[slot].value = context.evaluate(source)
      return
    }
    guard let parsed = context.parse(source, isForParam: true) else {
      scope.params[slot].value = nil
      return
    }
    scope.params[slot].binding = context.binding(parsed, as: .param(.null), at: source)
    scope.params[slot].assets = parsed.params.first?.assets ?? source.origin.assets
    scope.pendingParams.append((slot, parsed))
  }

  /// Evaluates the params that are expressions, now that the layer has the values that they may read.
  func evaluateParams() {
    guard let scope else { return }
    for (slot, parsed) in scope.pendingParams where scope.params[slot].binding != nil {
      let context = copy()
      context.use = scope.params[slot].use
      scope.params[slot].value = context.evaluate(parsed, at: scope.params[slot].source)
    }
  }

  /// Gives the layer its model values, after those of its params.
  func define(_ settings: [Setting], cells: [EmitterCell] = []) {
    guard let scope else { return }
    let values = scope.params.map { $0.value ?? .null }
    scope.layer.params = values.indices.map {
      Property.param(scope.params[$0].name, slot: $0, kind: .param(values[$0]))
    }
    let live = values.indices.filter { scope.params[$0].binding != nil }.map {
      Setting(scope.layer.params[$0], .datum(values[$0]), binding: scope.params[$0].binding)
    }
    let cycle = scope.layer.define(
      LayerTimeline(
        settings: (scope.locale.map { [$0] } ?? []) + live + settings, params: values, cells: cells)
    )
    guard let origin = cycle?.binding?.origin else { return }
    builder.bindings[origin].location.report("this expression depends on itself in a cycle")
    for (slot, _) in scope.pendingParams { scope.params[slot].value = nil }
    scope.pendingParams = []
  }
}

extension String {
  /// Whether an expression can use it as a name.
  var isIdentifier: Bool {
    unicodeScalars.first.map { $0.properties.numericType == nil } == true
      && utf8.allSatisfy(\.isWordByte)
      && !["self", "parent", "scene", "true", "false", "null"].contains(self)
  }
}
