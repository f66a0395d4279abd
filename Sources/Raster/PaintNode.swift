import Drawing

/// A display item with the work that is kept for as long as the item does not change.
final class PaintNode {
  /// A fill's shape; for a group, its clip or else the box around its children.
  let edges: EdgeTable
  /// A fill's colour; for a group, its opacity as the alpha.
  let color: Pixel
  /// Nil for a fill.
  let children: [PaintNode]?
  /// Holds all that the node paints, with its columns in whole blocks.
  let bounds: PixelRect

  init(edges: EdgeTable, color: Pixel, children: [PaintNode]? = nil) {
    (self.edges, self.color, self.children) = (edges, color, children)
    let content = children.map(PaintNode.bounds) ?? edges.bounds
    let visible = PixelRect(
      columns: content.columns.clamped(to: edges.bounds.columns),
      rows: content.rows.clamped(to: edges.bounds.rows))
    bounds = visible.isEmpty ? .empty : visible
  }

  static func bounds(of nodes: [PaintNode]) -> PixelRect {
    nodes.reduce(.empty) { $0.union($1.bounds) }
  }
}

/// Brings paint nodes up to date with a new display list, and notes the damage.
///
/// Items are paired in order, so a pixel that only equal pairs touch is painted by the same steps
/// in both frames. Everything else marks where it was and where it is.
struct Reconciler {
  private var builder: EdgeBuilder
  var damage: Damage

  init(grid: Grid) {
    (builder, damage) = (EdgeBuilder(grid: grid), Damage(grid: grid))
  }

  mutating func nodes(
    for items: [DisplayItem], replacing oldNodes: [PaintNode], of oldItems: [DisplayItem]
  ) -> [PaintNode] {
    var nodes: [PaintNode] = []
    nodes.reserveCapacity(items.count)
    var old = 0
    for item in items {
      while old < oldItems.count, oldItems[old].id < item.id {
        damage.add(oldNodes[old])
        old += 1
      }
      if old < oldItems.count, oldItems[old].id == item.id {
        nodes.append(node(for: item.content, replacing: (oldItems[old].content, oldNodes[old])))
        old += 1
      } else {
        nodes.append(node(for: item.content, replacing: nil))
      }
    }
    for node in oldNodes[old...] { damage.add(node) }
    return nodes
  }

  private mutating func node(
    for content: DisplayItem.Content,
    replacing old: (content: DisplayItem.Content, node: PaintNode)?
  ) -> PaintNode {
    let node: PaintNode
    switch content {
    case .fill(let shape, let color):
      if let old, case .fill(shape, let oldColor) = old.content {
        if color == oldColor { return old.node }
        node = PaintNode(edges: old.node.edges, color: color)
      } else {
        node = PaintNode(edges: builder.table(for: shape), color: color)
      }

    case .group(let items, let opacity, let clip):
      var before: (items: [DisplayItem], opacity: UInt8, clip: Shape?)?
      if case .group(let items, let opacity, let clip) = old?.content {
        before = (items, opacity, clip)
      }
      let children = nodes(for: items, replacing: old?.node.children ?? [], of: before?.items ?? [])
      let edges =
        if let old, clip != nil, clip == before?.clip {
          old.node.edges
        } else if let clip {
          builder.table(for: clip)
        } else {
          builder.table(for: PaintNode.bounds(of: children))
        }
      node = PaintNode(edges: edges, color: Pixel(bits: UInt32(opacity) << 24), children: children)
      // If the group itself is the same, its children have marked all that changed.
      if let before, before.opacity == opacity, before.clip == clip { return node }
    }
    if let old { damage.add(old.node) }
    damage.add(node)
    return node
  }
}
