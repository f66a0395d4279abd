import Diagnostics
import Errors

/// A gradient, a pattern or a filter, and those that it names as its templates. What it leaves out comes from them.
struct TemplateChain {
  /// The nearest first.
  let elements: [XMLElement]

  /// The element to read an attribute from.
  subscript(attribute: String) -> XMLElement {
    elements.first { $0[attribute] != nil } ?? elements[0]
  }

  /// The element to take children from.
  var holder: XMLElement? { elements.first { !$0.children.isEmpty } }
}

extension SVGResolver {
  func templateChain(from element: XMLElement) -> TemplateChain {
    let names =
      element.name.hasSuffix("Gradient") ? ["linearGradient", "radialGradient"] : [element.name]
    var elements = [element]
    var seen: Set = [ObjectIdentifier(element)]
    while let last = elements.last, let address = last["href"]?.trimmed,
      let template = target(of: address, named: names, for: last),
      seen.insert(ObjectIdentifier(template)).inserted,
      elements.count < Limits.nesting
    {
      elements.append(template)
    }
    return TemplateChain(elements: elements)
  }
}
