import Expressions

/// An expression that reads a size which its own result decides.
package struct LayoutCycle {
  /// The `origin` of the expression's binding.
  package let origin: Int
  /// The layer that has the expression, and the one whose size it reads.
  package let reader: LayoutNode
  package let measured: LayoutNode
  /// `width` or `height`.
  package let side: String
}

extension LayoutNode {
  /// Searches the expressions that are in effect now. This must be the root.
  package func cycle(in slot: LayoutSlot) -> LayoutCycle? {
    readsSizes ? LayoutGraph(root: self, box: slot.box).cycle : nil
  }
}

/// What depends on what in a layout. Edges are worked out as the search comes to them.
private struct LayoutGraph {
  enum Quantity: Hashable {
    /// A variable that expressions read.
    case variable(Variable)
    /// The length that a layer asks its parent for.
    case wanted(Axis)
    /// The room that a layer has for its children to fill.
    case room(Axis)
  }

  struct Vertex: Hashable {
    unowned let node: LayoutNode
    let quantity: Quantity

    static func == (a: Vertex, b: Vertex) -> Bool { a.node === b.node && a.quantity == b.quantity }

    func hash(into hasher: inout Hasher) {
      hasher.combine(ObjectIdentifier(node))
      hasher.combine(quantity)
    }
  }

  /// The origin is that of the expression that makes the edge, if one does.
  typealias Dependency = (vertex: Vertex, origin: Int?)

  private static var boundKeys: [String] { ["minWidth", "maxWidth", "minHeight", "maxHeight"] }

  private var boxes: [ObjectIdentifier: LayoutBox] = [:]
  private var starts: [Vertex] = []

  init(root: LayoutNode, box: LayoutBox) {
    var pending = [(root, box)]
    while let (node, box) = pending.popLast() {
      boxes[ObjectIdentifier(node)] = box
      pending += zip(node.children, box.children)
      // Every cycle passes through a size that an expression reads.
      guard node.readsSizes else { continue }
      starts += Axis.allCases.map { Vertex(node: node, quantity: .variable($0.variable)) }
    }
  }

  /// A depth-first search, with its own stack because chains of params can be long.
  var cycle: LayoutCycle? {
    var isOnPath: [Vertex: Bool] = [:]
    for start in starts where isOnPath[start] == nil {
      var path = [(step: (start, nil) as Dependency, rest: dependencies(of: start))]
      isOnPath[start] = true
      while !path.isEmpty {
        guard let next = path[path.count - 1].rest.popLast() else {
          isOnPath[path.removeLast().step.vertex] = false
          continue
        }
        if isOnPath[next.vertex] == nil {
          isOnPath[next.vertex] = true
          path.append((next, dependencies(of: next.vertex)))
        } else if isOnPath[next.vertex] == true {
          let loop = path.map(\.step).drop { $0.vertex != next.vertex } + [next]
          if let found = Self.describe(loop) { return found }
        }
      }
    }
    return nil
  }

  private static func describe(_ loop: ArraySlice<Dependency>) -> LayoutCycle? {
    for (from, to) in zip(loop, loop.dropFirst()) {
      guard let origin = to.origin,
        let axis = Axis.allCases.first(where: { to.vertex.quantity == .variable($0.variable) })
      else { continue }
      return LayoutCycle(
        origin: origin, reader: from.vertex.node, measured: to.vertex.node,
        side: axis == .horizontal ? "width" : "height")
    }
    return nil
  }

  private func dependencies(of vertex: Vertex) -> [Dependency] {
    let node = vertex.node
    guard let box = boxes[ObjectIdentifier(node)] else { return [] }
    func on(_ quantity: Quantity, of other: LayoutNode) -> [Dependency] {
      [(Vertex(node: other, quantity: quantity), nil)]
    }
    func onChildren(along axis: Axis, where matters: (LayoutBox) -> Bool) -> [Dependency] {
      zip(node.children, box.children).filter { matters($1) }.flatMap {
        on(.wanted(axis), of: $0.0)
      }
    }

    switch vertex.quantity {
    case .variable(let variable):
      guard let axis = Axis.allCases.first(where: { $0.variable == variable }),
        let parent = node.parent, let outer = boxes[ObjectIdentifier(parent)],
        case let rule = outer.rule(of: box, along: axis), rule != .fixed
      else { return reads(for: variable, of: node) }
      let isLimited = rule != .fit || (axis == .horizontal && box.canNarrow)
      return (isLimited ? on(.room(axis), of: parent) : [])
        + (rule == .fit
          ? on(.wanted(axis), of: node)
          : reads(of: node, along: axis) { Self.boundKeys.contains($0) })
    case .wanted(let axis):
      guard box.input.sides[axis].rule != .fixed else {
        return reads(for: axis.variable, of: node) + reads(of: node, along: axis) { $0 == "hidden" }
      }
      let followsWidth =
        if case .picture = box.input.contents { true } else { box.text?.style.canNarrow == true }
      return reads(of: node, along: axis) { _ in true }
        + onChildren(along: axis) { box.fits($0, along: axis) }
        + (axis == .vertical && followsWidth ? on(.variable(.width), of: node) : [])
    case .room(let axis):
      let taken = onChildren(along: axis) {
        box.arranges($0) && box.input.style.axis == axis && box.rule(of: $0, along: axis) != .fill
      }
      return on(.variable(axis.variable), of: node) + taken
        + reads(of: node, along: axis) { $0 == "padding" || $0 == "spacing" }
    }
  }

  /// What the expression that gives a variable reads.
  private func reads(for variable: Variable, of node: LayoutNode) -> [Dependency] {
    for setting in node.timeline().currentSettings.reversed() {
      guard let references = setting.dependencies.first(where: { $0.variable == variable })?.reads
      else { continue }
      return dependencies(on: references, of: setting, in: node)
    }
    return []
  }

  /// What the expressions read that have a say in a length, other than the size itself.
  private func reads(of node: LayoutNode, along axis: Axis, where isWanted: (_ key: String) -> Bool)
    -> [Dependency]
  {
    var seen: Set<String> = []
    let stackAxis = boxes[ObjectIdentifier(node)]?.input.style.axis
    return node.timeline().currentSettings.reversed().flatMap { setting -> [Dependency] in
      let property = setting.property
      guard seen.insert(property.name).inserted, property.isReadByLayout,
        property.variables.isEmpty,
        isWanted(property.root), let expression = setting.binding?.expression,
        property.root != "spacing" || stackAxis == axis
      else { return [] }
      return dependencies(
        on: expression.references(for: property, along: axis), of: setting, in: node)
    }
  }

  private func dependencies(on references: Set<Reference>, of setting: Setting, in node: LayoutNode)
    -> [Dependency]
  {
    // They are sorted so that the same cycle is found in every run.
    references.sorted { ($0.levelsUp, "\($0.variable)") < ($1.levelsUp, "\($1.variable)") }
      .compactMap { reference in
        let owner = sequence(first: node, next: \.parent).dropFirst(reference.levelsUp).first { _ in
          true
        }
        return owner.map {
          (Vertex(node: $0, quantity: .variable(reference.variable)), setting.binding?.origin)
        }
      }
  }
}

extension Axis {
  fileprivate var variable: Variable { self == .horizontal ? .width : .height }
}

extension Expression {
  /// What it reads for the part of a property that acts along one axis.
  fileprivate func references(for property: Property, along axis: Axis) -> Set<Reference> {
    let others =
      axis == .horizontal
      ? ["minHeight", "maxHeight", "lineHeight", "padding.top", "padding.bottom"]
      : ["minWidth", "maxWidth", "padding.left", "padding.right"]
    guard !others.contains(property.name) else { return [] }
    guard property.name == "padding", case .list(let items) = form else { return references }
    // The two forms are [horizontal, vertical] and [top, left, bottom, right].
    let first = (items.count == 2) == (axis == .horizontal) ? 0 : 1
    return Set(stride(from: first, to: items.count, by: 2).flatMap { items[$0].references })
  }
}
