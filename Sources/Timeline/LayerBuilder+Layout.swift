import Diagnostics
import Expressions
import Layers

extension LayerBuilder {
  /// Joins this root and the layers in it for layout, once all of them and all their states are known.
  package func startLayout() -> LayoutProblem? {
    guard let root = makeLayoutNode(isInContainer: false) else { return nil }
    let slot = root.initialSlot()
    setInitialSlots(slot)
    return layoutProblem(in: slot)
  }

  /// A layer that uses layout also lays out its children, and so does one that a stack may fit to them.
  private func makeLayoutNode(isInContainer: Bool) -> LayoutNode? {
    let isContainer = usesLayout || parent?.type == .stack
    let nodes = children.compactMap { $0.makeLayoutNode(isInContainer: isContainer) }
    guard usesLayout || isInContainer || !nodes.isEmpty else { return nil }
    layout = LayoutNode(
      type: type, embeddedSize: embedded?.size, isLaidOut: usesLayout || isInContainer,
      isMask: parent?.mask === self, children: nodes
    ) { [unowned self] in timeline }
    return layout
  }

  private func setInitialSlots(_ slot: LayoutSlot?) {
    initialSlot = slot
    forgetScopes()
    let slots = slot?.children
    for child in children { child.setInitialSlots(child.layout.flatMap { slots?[$0.index] }) }
  }

  /// This must be the root.
  func layoutProblem(in slot: LayoutSlot) -> LayoutProblem? {
    guard let cycle = layout?.cycle(in: slot), let reader = layer(of: cycle.reader),
      let measured = layer(of: cycle.measured)
    else { return nil }
    let subject =
      reader === measured ? "its own \(cycle.side)" : "the \(cycle.side) of \(measured.path.quoted)"
    return LayoutProblem(
      origin: cycle.origin,
      message:
        "\(reader.path.quoted) reads \(subject), which is laid out to fit the result, so this is a "
        + #"cycle; give \#(measured.path.quoted) a \#(cycle.side) in points, or use "fill" in place of the expression"#
    )
  }

  private func layer(of node: LayoutNode) -> LayerBuilder? {
    guard layout !== node else { return self }
    for child in children where child.layout != nil {
      if let found = child.layer(of: node) { return found }
    }
    return nil
  }

  var sidesThatMayBeLaidOut: [Variable] {
    guard layout?.isLaidOut == true else { return [] }
    if usesLayout || parent?.timeline.mayFillEqually == true { return [.width, .height] }
    return (timeline.isAutomatic(.width) ? [.width] : [])
      + (timeline.isAutomatic(.height) ? [.height] : [])
  }
}

/// Why a scene cannot be laid out.
package struct LayoutProblem {
  /// The `origin` of the binding to report it at.
  package let origin: Int
  package let message: String
}
