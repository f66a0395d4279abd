import Expressions

/// The objects that one layer's keys come from.
struct Blueprint {
  /// The layer's own, and then that of each component that it is made from.
  private(set) var own: [Node]
  /// Its style, that style's style, and so on.
  private(set) var styles: [Node] = []

  /// Follows the `use`s. The styles come later, since the layer's params may choose them.
  init(_ node: Node) {
    own = Array(
      sequence(first: node) { object in
        object["use"].flatMap {
          node.context.reading.library.definition(.component, named: $0.evaluated())
        }
      })
  }

  /// The nearest first.
  var levels: [Node] { own + styles }

  /// The nearest value of a key, as it is written.
  subscript(key: String) -> Node? {
    func holds(_ level: Node) -> Bool { level.json[key] != nil }
    return (own.first(where: holds) ?? styles.first(where: holds))?[key]
  }

  mutating func findStyles() {
    var next = self["style"]?.evaluated()
    while let name = next, !name.json.isNull {
      guard
        let style = name.isObject
          ? name.labelled("its style")
          : name.context.reading.library.definition(.style, named: name)
      else { break }
      for key in ["use", "repeat", "as"] {
        style[key]?.report(
          "a style cannot have \(key.quoted); put it on the layer, or make a component")
      }
      styles.append(style)
      next = style["style"]?.evaluated()
    }
  }
}

extension Node {
  /// The `index` and `item` of each layer that this one stands for; nil if it is not repeated.
  /// - Parameter outer: The parent. A repeat cannot see the params of what it has yet to make.
  func repeats(inside outer: Names) -> [[Names.Param]]? {
    guard json["repeat"] != nil || json["use"] != nil else { return nil }
    guard afford(Cost.object) else { return [] }
    let scout = seen(from: context.reading.scout(inside: outer))
    // A "use" that is an expression may need the `item`, which only this object's own repeat could give.
    let holder =
      json["repeat"] != nil ? scout : Blueprint(scout).own.first { $0.json["repeat"] != nil }
    guard let holder, let source = holder["repeat"] else { return nil }
    guard let datum = source.datum() else { return [] }
    let origin = source.hasExpression ? source.expression().origins.first?.origin ?? source : source

    var itemName = "item"
    if let node = self["as"] ?? holder["as"], let name = node.name() {
      itemName = name
      if !name.isIdentifier || name == "index" {
        node.report("an expression could not tell \(name.quoted) apart; choose another name")
      }
    }
    let room = Reading.mostLayers - context.reading.layerCount
    var items = datum.list
    if let count = datum.number, count >= 0, count == count.rounded() {
      items = (0..<Int(min(count, Double(room + 1)))).map { .number(Double($0)) }
    }
    guard let items else {
      return source.evaluated().expected("a whole number from 0, or a list") ?? []
    }
    guard items.count <= room else {
      return source.fail(Reading.tooManyLayers) ?? []
    }
    guard afford(Cost.value * items.count) else { return [] }
    if items.isEmpty, afford((json.range.count + holder.json.range.count) / 8) {
      for object in [self, holder] { context.reading.directory.addAbsent(object.json) }
    }
    return items.enumerated().map {
      [
        Names.Param(name: "index", value: .number(Double($0)), origin: origin),
        Names.Param(name: itemName, value: $1, origin: origin),
      ]
    }
  }
}
