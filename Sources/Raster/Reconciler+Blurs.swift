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
      guard
        let plan = BlurPlan(
          blur, isLocal: isLocal, isAlphaOnly: isAlphaOnly, toCanvas: node.toCanvas, canvas: grid)
      else { return }
      let tint = (blur.shadow?.color ?? .white).faded(to: share)
      if let picture = self.fill(target, edges: edges, from: plan, tint: tint, reusing: old) {
        node.blurred.append(picture)
      }
    }

    let share = BlurPlan.localShare(of: blur, toCanvas: node.toCanvas)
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

  /// Prepares the alpha of some items and their shadow, for the shadow of something around them.
  ///
  /// Drawing the items once for their shadow and once for themselves would double the work at each level
  /// of a nest. Here they are drawn once, and the shadow is made from those pixels. Every shadow further
  /// out finds the finished picture in the cache.
  func prepare(_ node: PaintNode, asSilhouetteOf blur: Blur, offset: Point) {
    guard
      let plan = BlurPlan(
        blur, isLocal: true, isAlphaOnly: true, dropOffset: offset, toCanvas: node.toCanvas,
        canvas: grid)
    else { return }
    let bounds = node.content.bounds
    let outer = RoundedRect(bounds.grown(by: 4 * node.toCanvas.pixelSize(over: bounds)).rect)
    let edges = table(for: .box(outer), toCanvas: node.toCanvas)
    if let picture = fill(node, edges: edges, from: plan, tint: .black, reusing: []) {
      node.blurred.append(picture)
    }
  }

  /// Returns the picture, or nil if there is no room to keep it. It is then drawn when it is painted.
  private func fill(
    _ node: PaintNode, edges: EdgeTable, from plan: BlurPlan, tint: Color,
    reusing old: [BlurredPicture]
  ) -> BlurredPicture? {
    func paint(_ picture: BlurredPicture) -> PreparedPaint? {
      var paint = ImagePaint(picture.image, map: Affine(translation: -picture.origin))
      paint.tint = tint
      paint.isTemplate = plan.parameters.isShadow
      return PreparedPaint(paint, toCanvas: plan.toCanvas)
    }
    guard let picture = picture(for: plan.parameters, reusing: old) else {
      let bandShift = grid.inOneBand.bandShift
      node.fill(
        edges,
        from: .deferred {
          paint(BlurredPicture(plan.parameters, bandShift: bandShift, scratch: $0))
        })
      return nil
    }
    node.fill(edges, with: paint(picture))
    if plan.parameters.source.hasNestedBlurs {
      let covered = plan.toCanvas.apply(
        to: Bounds(Rect(origin: picture.origin, size: picture.image.size)))
      node.narrowBounds(to: grid.region(covering: covered))
    }
    return picture
  }

  /// Nil if there is no room to keep it.
  private func picture(for parameters: BlurredPicture.Parameters, reusing old: [BlurredPicture])
    -> BlurredPicture?
  {
    if let shared = scratch.pictures.picture(for: parameters) { return shared }
    let unchanged = old.first { $0.parameters == parameters }
    guard unchanged != nil || scratch.pictures.admits(parameters) else { return nil }
    let picture =
      unchanged ?? BlurredPicture(parameters, bandShift: grid.bandShift, scratch: scratch)
    scratch.pictures.add(picture)
    return picture
  }

  func prepare(_ node: PaintNode, asBackdropOf outline: Outline, sigma: Double) {
    let (region, blur) = backdropRegion(of: node, sigma: sigma)
    node.snapshotSignature = openGroups.snapshotSignature
    guard !region.isEmpty else { return }
    let bitmap = openGroups.pixels(in: region, over: background, on: grid, painter: scratch.painter)
    blur.apply(to: bitmap, extendsEdges: true, isAlphaOnly: false, kernels: scratch.kernels)

    let paint = ImagePaint(
      Image(bitmap, hasMipmaps: false), map: Affine(translation: -region.corner))
    node.fill(
      table(for: outline, toCanvas: node.toCanvas), with: PreparedPaint(paint, toCanvas: .identity))
  }

  /// The pixels that a backdrop reads, from a whole block on.
  func backdropRegion(of node: PaintNode, sigma: Double) -> (pixels: PixelRect, blur: Gaussian) {
    let own = node.content.bounds
    let blur = Gaussian(sigma, under: node.toCanvas.derivative(at: own.rect.center))
    let read = node.toCanvas.apply(to: own).grown(by: blur.reach + Point(4, 4))
    return (grid.region(covering: read), blur)
  }
}
