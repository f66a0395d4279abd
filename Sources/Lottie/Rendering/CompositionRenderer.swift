import Drawing
import Geometry
import Posix

/// Draws a stack of layers: the file itself, or a precomp.
final class CompositionRenderer: Sendable {
  /// The topmost comes first.
  let layers: [LottieLayerRenderer]
  let count: DrawCount
  private let links: LayerLinks
  /// It stands in for the size of a precomp that has none.
  private let fileSize: Point
  private let log: InputLog

  init(
    layers: [LottieLayerRenderer], links: LayerLinks, count: DrawCount, fileSize: Point,
    warningIn log: InputLog
  ) {
    self.log = log
    self.layers = layers
    self.links = links
    self.count = count
    self.fileSize = fileSize
  }

  /// The words of its text layers, the topmost first.
  func words(at frame: Double) -> [String] { layers.flatMap { $0.words(at: frame) } }

  /// Its layers blend only with one another.
  func picture(at frame: Double, clippedTo size: Point?) -> DisplayItem.Content {
    var items: [DisplayItem] = []
    var placement = LayerPlacement(of: layers, links: links, size: size ?? fileSize, at: frame)
    var depthOrder = DepthOrder()
    for index in layers.indices.reversed() where links.isDrawn[index] {
      let layer = layers[index]
      guard let (placed, picture) = item(index, placement: &placement) else { continue }
      var item = placed
      if layer.isAdjustment {
        depthOrder.moveAll(to: &items)
        // A new adjustment layer has its composition's size, and so needs no moving to cover it.
        if placement.transform(of: index) != .identity {
          log.warn(
            "in the layer \(layer.label), the adjustment acts everywhere within its masks, since the file does not give the layer's size"
          )
        }
        let coversAll = layer.coversAll(at: frame) && links.mattes[index] == nil
        items = [
          layer.adjust(items, within: coversAll ? nil : item, of: size ?? fileSize, at: frame)
        ]
        items[0].id = -index
        continue
      }
      item.content = item.content.blended(by: layer.blendMode)
      if layer.is3D {
        let toView = placement.viewTransform(of: index)
        if depthOrder.add(item, bounds: picture.bounds, toView: toView) {
          log.warn("the layer \(layer.label) crosses another in 3D, and each is drawn whole")
        }
      } else {
        depthOrder.moveAll(to: &items)
        items.append(item)
      }
    }
    depthOrder.moveAll(to: &items)
    let group = Group(items)
    let box = size.map { Rect(size: $0) }.flatMap { Bounds($0).contains(group.bounds) ? nil : $0 }
    guard box != nil || group.blendsThrough else { return .group(group) }
    return .group(
      Group(items, clip: box.map { .box(RoundedRect($0)) }, isIsolated: group.blendsThrough))
  }

  /// A layer in the composition's coordinates, with its matte, and its picture in its own.
  private func item(_ index: Int, placement: inout LayerPlacement) -> (
    DisplayItem, DisplayItem.Content
  )? {
    let layer = layers[index]
    let frame = placement.frame
    guard layer.frames.contains(frame) else { return nil }
    let opacity = layer.transform.opacity(at: frame)
    guard opacity > 0, let picture = layer.picture(at: frame) else { return nil }
    var item = layer.item(showing: picture, transform: placement.transform(of: index), at: frame)
    item.content = item.content.faded(to: opacity)
    if let matte = links.mattes[index] {
      if let (mask, _) = self.item(matte.layer, placement: &placement) {
        item = item.masked(by: mask, mode: matte.mode)
      } else if !matte.mode.isInverted {
        return nil
      }
    }
    item.id = -index
    item.name = layer.name
    return (item, picture)
  }
}
