import Drawing
import Geometry
import PortableMath

/// The items that need more than a band at a time. Each is drawn whole on a bitmap of its own,
/// blurred, and then painted as an image.
extension Reconciler {
  func prepare(_ node: PaintNode, as blur: Blur, reusing old: [BlurredPicture]) {
    // The image's edge pixels are clear and continue, so any outline around it will do.
    let pixel = node.toCanvas.pixelSize(over: blur.bounds)
    let outer = RoundedRect(blur.visibleBounds.grown(by: 4 * pixel).rect)
    let hidden = node.toCanvas.isAffine ? blur.shadow?.hidden?.inset(by: 2 * pixel) : nil
    let edges = table(
      for: hidden.map { .ring(outer: outer, inner: $0) } ?? .box(outer), toCanvas: node.toCanvas)

    func fill(_ target: PaintNode, isLocal: Bool, share: Double) {
      guard let plan = BlurPlan(blur, isLocal: isLocal, toCanvas: node.toCanvas, canvas: grid)
      else { return }
      func paint(_ image: Image) -> PreparedPaint? {
        var paint = ImagePaint(image, map: .identity)
        paint.tint = (blur.shadow?.color ?? .white).faded(to: share)
        return PreparedPaint(paint, toCanvas: plan.toCanvas, isStencil: blur.shadow != nil)
      }
      if let picture = picture(for: plan.parameters, reusing: old) {
        node.blurred.append(picture)
        target.fill(edges, with: paint(picture.image))
      } else {
        let bandShift = grid.inOneBand.bandShift
        target.fill(
          edges, from: .deferred { paint(plan.parameters.image(bandShift: bandShift, scratch: $0)) }
        )
      }
    }

    // In whole levels, so that the two shares add up to exactly one.
    let share = (BlurPlan.localShare(of: blur, toCanvas: node.toCanvas) * 255).rounded() / 255
    guard share > 0, share < 1 else { return fill(node, isLocal: share == 1, share: 1) }
    func part() -> PaintNode { PaintNode(node.content, toCanvas: node.toCanvas) }
    let fixed = part()
    let local = part()
    let added = part()
    fill(fixed, isLocal: false, share: 1 - share)
    fill(local, isLocal: true, share: share)
    added.setChildren([local])
    added.isolate(
      on: PaintNode.Surface(mode: .plusLighter),
      within: scratch.builder.table(for: added.bounds, in: grid))
    node.setChildren([fixed, added])
    node.isolate(on: PaintNode.Surface(), within: scratch.builder.table(for: node.bounds, in: grid))
  }

  /// Nil if there is no room to keep it.
  private func picture(for parameters: BlurredPicture.Parameters, reusing old: [BlurredPicture])
    -> BlurredPicture?
  {
    if let shared = scratch.pictures.picture(for: parameters) { return shared }
    let picture =
      old.first { $0.parameters == parameters }
      ?? BlurredPicture(parameters, bandShift: grid.bandShift, scratch: scratch)
    if let picture { scratch.pictures.add(picture) }
    return picture
  }

  func prepare(_ node: PaintNode, asBackdropOf outline: Outline, sigma: Double) {
    let (region, blur) = backdropRegion(of: node, sigma: sigma)
    guard !region.isEmpty else { return }
    // What lies behind is seen through the clips around it, but is not yet faded or masked.
    let behind = openGroups.reversed().reduce([PaintNode]()) { inner, group in
      guard let clip = group.clip else { return group.nodes + inner }
      let clipped = PaintNode(node.content, toCanvas: node.toCanvas)
      clipped.setChildren(group.nodes + inner)
      clipped.isolate(on: PaintNode.Surface(mode: .replace), within: clip)
      return [clipped]
    }
    let bitmap = Bitmap(width: region.columns.count, height: region.rows.count)
    scratch.painter.paint(behind, over: background, on: grid, region: region, into: bitmap)
    blur.apply(to: bitmap, extendsEdges: true, isAlphaOnly: false, kernels: scratch.kernels)

    let corner = Point(Double(region.columns.lowerBound), Double(region.rows.lowerBound))
    let paint = ImagePaint(Image(bitmap, isReduced: false), map: Affine(translation: -corner))
    node.fill(
      table(for: outline, toCanvas: node.toCanvas), with: PreparedPaint(paint, toCanvas: .identity))
  }

  /// The pixels that a backdrop reads, from a whole block on.
  func backdropRegion(of node: PaintNode, sigma: Double) -> (pixels: PixelRect, blur: Gaussian) {
    let own = node.content.bounds
    let blur = Gaussian(sigma, under: node.toCanvas.derivative(at: own.rect.center))
    let read = node.toCanvas.apply(to: own).grown(by: blur.reach + Point(4, 4))
      .intersection(Bounds(grid.bounds))
    guard !read.isEmpty else { return (.empty, blur) }
    let columns = Int(read.low.x)..<Int(read.high.x.rounded(.up))
    let region = PixelRect(
      columns: columns.inWholeBlocks.lowerBound..<columns.upperBound,
      rows: Int(read.low.y)..<Int(read.high.y.rounded(.up)))
    return (region, blur)
  }
}
