import Drawing
import Geometry

/// Turns a scene and a time into display items. What cannot change is worked out once.
package struct SceneDisplay: DisplaySource {
  private let roots: Siblings
  private let size: Point
  private let toPixels: Affine

  package init(_ scene: Scene) {
    (size, toPixels) = (scene.size, scene.viewport.transform)
    var nextID = 0
    let context = Context(time: 0, size: size, toPixels: toPixels)
    roots = Siblings(scene.layers, fixedContext: context, nextID: &nextID)
  }

  package func displayItems(at time: Double) -> [DisplayItem] {
    var items: [DisplayItem] = []
    roots.draw(in: Context(time: time, size: size, toPixels: toPixels), into: &items)
    return items
  }
}

/// What a layer gets from its parent.
private struct Context {
  let time: Double
  let size: Point
  let toPixels: Affine
}

extension Layer {
  fileprivate func presentation(in parent: Context) -> LayerState {
    presentation(atLocalTime: clock.localTime(atParentTime: parent.time), parentSize: parent.size)
  }

  fileprivate func context(for state: LayerState, in parent: Context) -> (
    own: Affine, sublayers: Context
  ) {
    let own = state.placement.then(parent.toPixels)
    let time = clock.localTime(atParentTime: parent.time)
    return (
      own,
      Context(time: time, size: state.box.rect.size, toPixels: state.sublayerPlacement.then(own))
    )
  }

  fileprivate var isStill: Bool {
    animations.isEmpty && clock.beginTime <= 0 && sublayers.allSatisfy(\.isStill)
  }
}

/// The layers that share a parent, back to front.
private struct Siblings: Sendable {
  private let nodes: [Node]
  private let changesOrder: Bool

  /// - Parameter fixedContext: The parent's context, if all but its time is the same in every frame.
  init(_ layers: [Layer], fixedContext: Context?, nextID: inout Int) {
    changesOrder = layers.contains { $0.animations.contains { $0.changes("zPosition") } }
    let anywhere = Context(time: 0, size: .zero, toPixels: .identity)
    let ordered =
      changesOrder ? layers : Self.sorted(layers) { $0.presentation(in: anywhere).zPosition }
    nodes = ordered.map { Node($0, fixedContext: fixedContext, nextID: &nextID) }
  }

  var isEmpty: Bool { nodes.isEmpty }

  func draw(in parent: Context, into items: inout [DisplayItem]) {
    let ordered =
      changesOrder ? Self.sorted(nodes) { $0.layer.presentation(in: parent).zPosition } : nodes
    for node in ordered { node.draw(in: parent, into: &items) }
  }

  /// Ties keep the order of the scene.
  private static func sorted<Element>(_ elements: [Element], by depth: (Element) -> Double)
    -> [Element]
  {
    let depths = elements.map(depth)
    return elements.indices.sorted { (depths[$0], $0) < (depths[$1], $1) }.map { elements[$0] }
  }
}

private struct Node: Sendable {
  let layer: Layer
  private let sublayers: Siblings
  /// The group's id, followed by those of the background, the fill and the stroke.
  private let firstID: Int
  private let borderID: Int
  private var fixedItems: [DisplayItem]?

  init(_ layer: Layer, fixedContext: Context?, nextID: inout Int) {
    self.layer = layer
    firstID = nextID
    nextID += 4
    let isFixed = fixedContext != nil && layer.isStill
    let inner = fixedContext.flatMap {
      isFixed || !layer.animations.isEmpty
        ? nil : layer.context(for: layer.presentation(in: $0), in: $0).sublayers
    }
    sublayers = Siblings(layer.sublayers, fixedContext: inner, nextID: &nextID)
    borderID = nextID
    nextID += 1
    if isFixed, let fixedContext {
      var items: [DisplayItem] = []
      draw(in: fixedContext, into: &items)
      fixedItems = items
    }
  }

  func draw(in parent: Context, into items: inout [DisplayItem]) {
    if let fixedItems { return items.append(contentsOf: fixedItems) }
    guard layer.hasBegun(atParentTime: parent.time) else { return }
    let state = layer.presentation(in: parent)
    let opacity = UInt8(state.opacity * 255 + 0.5)
    let (toPixels, inner) = layer.context(for: state, in: parent)
    guard !state.isHidden, opacity > 0, abs(toPixels.determinant) > 0 else { return }

    let first = items.count
    let clips = state.masksToBounds && !(sublayers.isEmpty && state.path.isEmpty)
    let overspill = clips ? state.overspill(on: toPixels) : nil
    var lastColor: Color?
    func add(_ id: Int, _ color: Color?, _ outline: @autoclosure () -> Shape.Outline) {
      guard let color, case let pixel = color.pixel(), pixel.alpha > 0 else { return }
      items.append(DisplayItem(id: id, .fill(Shape(outline(), transform: toPixels), pixel)))
      lastColor = color
    }
    add(firstID + 1, state.backgroundColor, state.backgroundOutline(overspill: overspill))
    if !state.path.isEmpty {
      add(firstID + 2, state.fillColor, .interior(state.path, state.fillRule))
      add(firstID + 3, state.strokeColor, .stroke(state.path, state.stroke))
    }
    sublayers.draw(in: inner, into: &items)
    if state.borderWidth > 0 {
      add(borderID, state.borderColor, state.borderOutline(overspill: overspill))
    }

    guard items.count > first, clips || opacity < 255 else { return }
    if !clips, items.count == first + 1, let lastColor,
      case .fill(let shape, _) = items[first].content
    {
      // One fill has nothing to overlap, so it can be faded by itself.
      items[first].content = .fill(shape, lastColor.pixel(opacity: state.opacity))
    } else {
      let clip = clips ? Shape(.box(state.box), transform: toPixels) : nil
      let group = DisplayItem(
        id: firstID, .group(Array(items[first...]), opacity: opacity, clip: clip))
      items.replaceSubrange(first..., with: CollectionOfOne(group))
    }
  }
}
