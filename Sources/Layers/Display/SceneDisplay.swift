import Drawing
import Expressions
import Geometry

/// Turns a scene and a time into display items, in points.
package struct SceneDisplay: DisplaySource {
  private let roots: [LayerNode]
  private let share: Int

  package init(_ scene: Scene) {
    roots = ([scene.root] + scene.touches).map(LayerNode.init)
    share = Layer.largestTotal / max(1, scene.root.openEnds)
  }

  package func displayItems(at time: Double) -> [DisplayItem] {
    LayerStack.items(
      of: roots, in: LayerContext(moment: Moment(time), scope: .nowhere, share: share))
  }
}

/// What a layer gets from its parent.
struct LayerContext {
  var moment: Moment
  var scope: Scope
  /// From the space that the layer is placed in to that of the plane it is flattened onto.
  var space = Matrix3D()
  var tint = Color.white
  /// How many layers this one may become. It caps counts that are animated, which cannot be checked
  /// when the scene is read.
  var allowance = Layer.largestExpansion
  /// Caps each of those further, so that many of them side by side keep to the scene's limit.
  var share = Layer.largestTotal
}

/// The layers that are flattened onto one plane.
struct LayerStack {
  private var items: [DisplayItem] = []
  private var depths: [Double] = []
  /// Counts the layers that are not drawn too, so that the others keep their ids.
  private var nextID = 0

  static func items(of nodes: some Sequence<LayerNode>, in context: LayerContext) -> [DisplayItem] {
    var stack = LayerStack()
    stack.items.reserveCapacity(nodes.underestimatedCount)
    stack.depths.reserveCapacity(nodes.underestimatedCount)
    for node in nodes { node.draw(in: context, into: &stack) }
    return stack.backToFront
  }

  /// By the depth of their anchors, with ties in the order given.
  var backToFront: [DisplayItem] {
    guard depths.indices.dropFirst().contains(where: { depths[$0 - 1] > depths[$0] }) else {
      return items
    }
    return items.indices.sorted { (depths[$0], $0) < (depths[$1], $1) }.map { items[$0] }
  }

  mutating func add(_ look: LayerNode.Look?, in context: LayerContext) {
    nextID += 1
    guard let look, context.tint.alpha > 0 else { return }
    let matrix = look.placement.then(context.space)
    guard look.isDoubleSided || !matrix.facesAway else { return }
    var item = DisplayItem(id: nextID, look.content, transform: matrix.flattened)
    if context.tint != .white {
      let color = context.tint.withAlpha(1)
      item.content = (color == .white ? item : item.tinted(by: color)).content
        .faded(to: context.tint.alpha)
    }
    items.append(item)
    // Rounded, so that layers in one plane tie whatever their transforms' errors.
    let depth = matrix.apply(to: SIMD4(look.anchor, 1)).z
    depths.append(depth.isNaN ? 0 : (depth * 1e6).rounded())
  }
}
