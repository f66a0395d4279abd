import Diagnostics
import Expressions
import Layers
import Timeline

/// Layers are built one by one, and can be laid out only when all of them are there.
extension BuildContext {
  /// Lays out a scene or the contents of a particle, and does what has been waiting for that.
  func layOut(_ root: LayerScope) {
    report(root.layer.startLayout())
    root.isLaidOut = true
    let waiting = root.afterLayout
    root.afterLayout = []
    for work in waiting { work() }
  }

  func report(_ problem: LayoutProblem?) {
    guard let problem else { return }
    builder.bindings[problem.origin].location.report(problem.message)
  }

  /// For an expression that is not read again. If layout then gives it another result, that is an error.
  func evaluateOnce(_ parsed: ParsedExpression, at source: SourceValue, willCopy: Bool = false)
    -> Datum?
  {
    let result = evaluate(parsed, at: source, willCopy: willCopy)
    guard let result, let scope, !isDeferred, scope.waitsForLayout, !scope.root.isLaidOut,
      !parsed.expression.references.isEmpty
    else { return result }
    scope.root.afterLayout.append {
      scope.layer.forgetScopes()
      guard !self.builder.hasFailed,
        (try? parsed.expression.value(in: scope.layer.initialScope)) != result
      else { return }
      self.error(
        at: source,
        "\(source.label) is read before the layers are laid out, so it cannot depend on a size that fits "
          + "or fills; give that size in points")
    }
    return result
  }
}
