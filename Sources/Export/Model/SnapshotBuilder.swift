import Drawing
import Geometry
import PortableMath

/// Turns display items into snapshots.
///
/// Neither format has perspective. So an item in perspective gets the affine transform that is right at its middle, and what is left
/// over is passed down, until it moves the points of outlines.
struct SnapshotBuilder {
  let target: ExportTarget
  let images: ImageStore
  let losses: LossLog
  /// What is left over of the perspective around the items.
  var perspective = Projection.identity
  /// The name of the nearest layer that has one, for warnings.
  var layerName: String?

  func snapshots(of items: [DisplayItem]) -> [ItemSnapshot] { items.compactMap(snapshot) }

  func noteLoss(_ feature: String) { losses.note(feature, in: layerName) }

  private func snapshot(of item: DisplayItem) -> ItemSnapshot? {
    let bounds = item.content.bounds
    let whole = item.transform.then(perspective)
    guard !bounds.isEmpty else { return nil }
    var inner = self
    inner.layerName = item.name ?? layerName
    inner.perspective = .identity
    var transform = whole.affine
    if !whole.isAffine {
      let middle = bounds.rect.center
      transform = whole.derivative(at: middle).pivoting(
        on: middle, placedAt: whole.apply(to: middle))
      guard whole.apply(to: bounds) != .everywhere, whole.weight(at: middle) > 0 else {
        if whole.apply(to: bounds) == .everywhere {
          inner.noteLoss("it reaches behind the eye, and is left out meanwhile")
        }
        return nil
      }
      guard abs(transform.determinant) > 1e-6, let inverse = transform.inverse else { return nil }
      inner.perspective = whole.then(inverse)
    }
    guard transform.numbers.allSatisfy(\.isFinite), var snapshot = inner.snapshot(of: item.content)
    else { return nil }
    snapshot.id = item.id
    snapshot.name = item.name
    snapshot.transform = snapshot.transform.then(transform)
    snapshot.source = SnapshotSource(item: item, perspective: perspective)
    return snapshot
  }

  private func snapshot(of content: DisplayItem.Content) -> ItemSnapshot? {
    switch content {
    case .fill(let outline, let paint): return snapshot(filling: outline, with: paint)
    case .group(let group): return snapshot(of: group)
    case .blur(let blur): return snapshot(of: blur)
    case .dropShadow(let blur, let offset):
      return snapshot(of: Group(dropShadow: blur, offset: offset))
    case .backdrop:
      noteLoss("the blur of its backdrop is left out")
      return nil
    }
  }

  func container(
    _ kind: ItemSnapshot.Kind = .plainGroup, around bounds: Bounds,
    _ children: @escaping () -> [ItemSnapshot]
  ) -> ItemSnapshot {
    ItemSnapshot(kind: kind, bounds: perspective.apply(to: bounds), children: children)
  }

  // MARK: Groups

  private func snapshot(of group: Group) -> ItemSnapshot {
    let items = target == .lottie ? withoutCrossFade(group) : group.items
    var snapshot = container(
      .group(isIsolated: group.isIsolated && target == .svg), around: Group(items).bounds
    ) { snapshots(of: items) }
    if let clip = group.clip {
      if target == .svg, group.blendsThrough {
        noteLoss("a blend mode inside it does not reach through its clip")
      }
      snapshot = clipped(snapshot, to: clip)
    }
    if let mask = group.mask {
      if target == .lottie, [.luma, .invertedLuma].contains(group.maskMode) {
        noteLoss("lottie-ios and lottie-android do not draw its luma mask")
      }
      snapshot = masked(
        snapshot, by: container(around: Group(mask).bounds) { snapshots(of: mask) },
        mode: group.maskMode)
    }
    if target == .lottie, group.blendMode != .normal {
      noteLoss("not every Lottie player has its blend mode, \(group.blendMode)")
    }
    snapshot.opacity = group.opacity.clamped(to: 0...1)
    snapshot.blendMode = group.blendMode
    return snapshot
  }

  func clipped(_ snapshot: ItemSnapshot, to outline: Outline) -> ItemSnapshot {
    let shape = OutlineSnapshot(outline, in: perspective)
    guard shape.stroke == nil, shape.form.subpaths.count <= 1, !shape.form.isEvenOdd else {
      let mask = container(around: outline.bounds) {
        self.snapshot(filling: outline, with: .color(.white)).map { [$0] } ?? []
      }
      return masked(snapshot, by: mask, mode: .alpha)
    }
    let bounds = snapshot.transform.apply(to: snapshot.bounds).intersection(
      perspective.apply(to: outline.bounds))
    return ItemSnapshot(
      kind: .clip(shape.form), values: shape.values, bounds: bounds, children: { [snapshot] })
  }

  private func masked(_ snapshot: ItemSnapshot, by mask: ItemSnapshot, mode: MaskMode)
    -> ItemSnapshot
  {
    var snapshot = snapshot
    var mask = mask
    snapshot.id = 0
    mask.id = 1
    return ItemSnapshot(
      kind: .mask(mode), bounds: snapshot.transform.apply(to: snapshot.bounds),
      children: { [snapshot, mask] })
  }

  /// A cross-fade adds two faded pictures, which Lottie cannot. Painting one over the other does the same where only one of them shows. If
  /// the new one hides the old, it does so everywhere if the old one stays whole.
  private func withoutCrossFade(_ group: Group) -> [DisplayItem] {
    let pictures = group.items.compactMap {
      if case .group(let inner) = $0.content, inner.blendMode == .plusLighter { inner } else { nil }
    }
    let shares = pictures.reduce(0) { $0 + $1.opacity }
    guard group.isIsolated, pictures.count == group.items.count,
      pictures.count == 1 || (pictures.count == 2 && abs(shares - 1) < 1e-9)
    else {
      return group.items
    }
    var opacities = pictures.map(\.opacity)
    if pictures.count == 2 {
      let cover = group.items[1].transform.apply(to: Self.opaqueBox(in: pictures[1].items))
      if cover.grown(by: 0.5).contains(group.items[0].bounds) {
        opacities[0] = 1
      } else {
        noteLoss(
          "a cross-fade lets a little of the background through where its two pictures overlap")
      }
    }
    return group.items.indices.map { index in
      var item = group.items[index]
      item.content = .group(Group(pictures[index].items, opacity: opacities[index]))
      return item
    }
  }

  /// The bounds of the opaque background that some items start with; empty if there is none.
  private static func opaqueBox(in items: [DisplayItem]) -> Bounds {
    guard let item = items.first, item.transform == .identity else { return .empty }
    switch item.content {
    case .fill(.box, .color(let color)), .fill(.touchedPixels, .color(let color)),
      .fill(.boxUnderBorder, .color(let color)):
      return color.isOpaque ? item.bounds : .empty
    case .group(let group) where group.opacity >= 1 && group.mask == nil:
      return opaqueBox(in: group.items)
    default: return .empty
    }
  }

  // MARK: Blurs and shadows

  private func snapshot(of blur: Blur) -> ItemSnapshot {
    var blur = blur
    let color = blur.shadow?.color.clamped
    blur.shadow = color.map { Blur.Shadow(color: $0.withAlpha(1)) }
    var source = DisplayItem(.group(blur.source))
    if let color {
      source = source.recolored(
        by: ColorMatrix {
          SIMD4(lowHalf: color.channels.lowHalf, highHalf: SIMD2(color.channels.z, $0.w))
        })
    }
    var fallback: ItemSnapshot.Fallback =
      blur.filters.isEmpty ? .blur : .losing("its colour filter or outline")
    // The nearer side should be blurred more than the farther one, which shows unless the picture is faint.
    let corners = Path(rect: blur.source.bounds.rect).segments.map(\.p0)
    let weights = corners.map(perspective.weight)
    let nearest = weights.min() ?? 1
    let spread = (weights.max() ?? 1) / nearest - 1
    if blur.sigma > 1, spread * (color?.alpha ?? 1) > 0.25 {
      noteLoss("its blur or shadow keeps one radius in perspective")
    }
    var items = [source]
    if target == .lottie, let color, let steps = SteppedShadow(of: blur, in: color.withAlpha(1)) {
      items = steps.items
      fallback = .children
    }
    var snapshot = container(.effect(fallback), around: blur.bounds) { [items] in
      snapshots(of: items)
    }
    snapshot.opacity = color?.alpha ?? 1
    snapshot.values = [(.sigma, [blur.sigma])]
    // An image cannot be in perspective, and a sharp shadow needs none.
    let isSharpShadow = blur.sigma == 0 && fallback == .blur
    snapshot.effect = perspective == .identity && !isSharpShadow ? .blur(blur) : nil
    return snapshot
  }
}

extension Affine {
  /// As in CSS's `matrix()`.
  var numbers: [Double] { [xAxis.x, xAxis.y, yAxis.x, yAxis.y, translation.x, translation.y] }

  init(numbers: [Double]) {
    self.init(
      xAxis: Point(numbers[0], numbers[1]), yAxis: Point(numbers[2], numbers[3]),
      translation: Point(numbers[4], numbers[5]))
  }
}
