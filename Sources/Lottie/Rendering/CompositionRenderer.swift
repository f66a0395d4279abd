import Drawing
import Geometry

/// Draws a stack of layers: the file itself, or a precomp.
final class CompositionRenderer: Sendable {
  /// The topmost comes first.
  private let layers: [LottieLayerRenderer]
  private let links: LayerLinks
  let count: DrawCount

  init(layers: [LottieLayerRenderer], links: LayerLinks, count: DrawCount) {
    self.layers = layers
    self.links = links
    self.count = count
  }

  /// Its layers blend only with one another.
  func picture(at frame: Double, clippedTo size: Point?) -> DisplayItem.Content {
    var items: [DisplayItem] = []
    var parentTransforms: [Affine?] = []
    for index in layers.indices.reversed() where links.isDrawn[index] {
      guard var item = item(index, at: frame, parentTransforms: &parentTransforms) else { continue }
      item.content = item.content.blended(by: layers[index].blendMode)
      items.append(item)
    }
    let group = Group(items)
    let box = size.map { Rect(size: $0) }.flatMap { Bounds($0).contains(group.bounds) ? nil : $0 }
    guard box != nil || group.blendsThrough else { return .group(group) }
    return .group(
      Group(items, clip: box.map { .box(RoundedRect($0)) }, isIsolated: group.blendsThrough))
  }

  /// A layer in the composition's coordinates, with its matte.
  private func item(_ index: Int, at frame: Double, parentTransforms: inout [Affine?])
    -> DisplayItem?
  {
    let layer = layers[index]
    guard layer.frames.contains(frame) else { return nil }
    let opacity = layer.transform.opacity(at: frame)
    guard opacity > 0, let content = layer.picture(at: frame) else { return nil }
    var transform = layer.transform.matrix(at: frame)
    if let parent = links.parents[index] {
      transform = transform.then(worldTransform(of: parent, at: frame, cache: &parentTransforms))
    }
    var item = layer.item(showing: content, transform: transform, at: frame)
    item.content = item.content.faded(to: opacity)
    if let matte = links.mattes[index] {
      if let mask = self.item(matte.layer, at: frame, parentTransforms: &parentTransforms) {
        item = item.masked(by: mask, mode: matte.mode)
      } else if !matte.mode.isInverted {
        return nil
      }
    }
    item.id = -index
    return item
  }

  /// From a parent's coordinates to the composition's. Each is worked out once in a frame, however many
  /// layers descend from it.
  /// - Parameter cache: Starts empty, and then has a place for each layer.
  private func worldTransform(of index: Int, at frame: Double, cache: inout [Affine?]) -> Affine {
    if cache.isEmpty { cache = Array(repeating: nil, count: layers.count) }
    var uncached: [Int] = []
    var next: Int? = index
    while let layer = next, cache[layer] == nil {
      uncached.append(layer)
      next = links.parents[layer]
    }
    var world = next.flatMap { cache[$0] }
    for layer in uncached.reversed() {
      let own = layers[layer].transform.matrix(at: frame)
      world = world.map(own.then) ?? own
      cache[layer] = world
    }
    return world ?? .identity
  }
}
