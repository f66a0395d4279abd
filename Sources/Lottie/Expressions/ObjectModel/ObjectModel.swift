import Errors

/// After Effects' object model for expressions, in JavaScript.
///
/// The parts share one function's scope, which expressions cannot see. A node stands for a composition, a layer, a
/// group or a property of the file. Expressions never hold a node, but only a view of it, which has its members.
enum ObjectModel {
  static let script = """
    (function (json, host, shared) {
    "use strict";
    const longestResult = \(Limits.expressionLength);
    \(arithmetic)
    \(paths)
    \(tree)
    \(properties)
    \(layers)
    \(views)
    \(evaluation)
    \(sandbox)
    return evaluateForHost;
    })
    """
}
