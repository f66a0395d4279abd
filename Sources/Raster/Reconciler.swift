import Drawing
import Errors
import Geometry
import PixelKernels
import PortableMath

/// Brings paint nodes up to date with a new display list, and notes the damage.
///
/// Items are paired in order, so a pixel that only equal pairs touch is painted by the same steps
/// in both frames. Everything else marks where it was and where it is.
struct Reconciler {
  private(set) var grid: BandGrid
  let scratch: RasterScratch
  var background = Pixel(bits: 0)
  /// Whether the items are drawn for the shadow that they cast.
  var isSilhouette = false
  /// Whether only their alpha is used: in a silhouette, and in the blurs inside one.
  var isAlphaOnly = false
  var damage: Damage
  /// Only the groups that have a backdrop are recorded.
  private(set) var openGroups = OpenGroups()

  init(grid: BandGrid, scratch: RasterScratch) {
    self.grid = grid
    self.scratch = scratch
    damage = Damage(grid: grid)
  }

  /// A picture that cannot be kept would be drawn again for each band. So once there is one, the
  /// work starts over with the whole canvas as a single band.
  private var mustRestart: Bool { scratch.pictures.hasRunOut && grid.bandCount > 1 }

  /// This may change `grid`.
  mutating func root(for group: Group, toCanvas: Projection, replacing old: PaintNode?) -> PaintNode
  {
    let root = node(for: .group(group), toCanvas: toCanvas, replacing: old)
    guard mustRestart else { return root }
    grid = grid.inOneBand
    damage = Damage(grid: grid)
    damage.setAll(dirty: true)
    return node(for: .group(group), toCanvas: toCanvas, replacing: nil)
  }

  private mutating func node(
    for content: DisplayItem.Content, toCanvas: Projection, replacing old: PaintNode?
  ) -> PaintNode {
    var content = content
    if case .group(let group) = content, case .box(let box) = group.clip,
      covers(box, toCanvas: toCanvas)
    {
      content = .group(group.unclipped)
    }
    if case .dropShadow(let blur, let offset) = content, !isAlphaOnly || !blur.source.hasNestedBlurs
    {
      content = .group(Group(dropShadow: blur, offset: offset))
    }
    let isInPlace = old?.toCanvas == toCanvas
    if let old, isInPlace, old.content == content, !dependsOnChanges(old) { return old }

    let node = PaintNode(content, toCanvas: toCanvas)
    // Antialiasing and the smallest blurs reach a little past the geometry.
    let isInSight = !toCanvas.apply(to: content.bounds).grown(by: 4)
      .intersection(Bounds(grid.bounds)).isEmpty
    switch content {
    case _ where !isInSight || mustRestart || scratch.deadline.hasPassed: break
    case .fill(let outline, let paint):
      let edges =
        if let old, isInPlace, case .fill(outline, _) = old.content, old.paint != nil {
          old.edges
        } else {
          table(for: outline, toCanvas: toCanvas)
        }
      let faded =
        edges.opacity == 1 ? paint : paint.tinted(by: Color.white.withAlpha(edges.opacity))
      let prepared = PreparedPaint(faded, toCanvas: toCanvas)
      node.fill(edges, with: prepared)
      node.box = AxisAlignedBox(outline, toCanvas: toCanvas, isOpaque: prepared?.isOpaque == true)
    case .blur(let blur): prepare(node, as: blur, reusing: old?.blurred ?? [])
    case .dropShadow(let blur, let offset): prepare(node, asSilhouetteOf: blur, offset: offset)
    case .backdrop(let outline, _) where isSilhouette:
      // There is nothing behind it here, but on the canvas it hides all that is.
      node.fill(
        table(for: outline, toCanvas: toCanvas),
        with: PreparedPaint(.color(.black), toCanvas: toCanvas))
    case .backdrop(let outline, let sigma): prepare(node, asBackdropOf: outline, sigma: sigma)
    case .group(let group):
      // If the group itself is the same, its children have marked all that changed.
      if prepare(node, as: group, replacing: old) { return node }
    }
    if let old { damage.add(old) }
    damage.add(node)
    return node
  }

  /// Returns whether the group is put together just as the old one was.
  private mutating func prepare(_ node: PaintNode, as group: Group, replacing old: PaintNode?)
    -> Bool
  {
    var before: Group?
    if case .group(let group) = old?.content { before = group }
    let old = before == nil ? nil : old
    let hasSameClip =
      before?.clip == group.clip && (group.clip == nil || old?.toCanvas == node.toCanvas)
    let clip = group.clip.map {
      hasSameClip && old?.surface != nil
        ? old?.edges ?? EdgeTable() : table(for: $0, toCanvas: node.toCanvas)
    }
    let isUnchanged =
      hasSameClip && before?.level == group.level && before?.blendMode == group.blendMode
      && before?.blendsThrough == group.blendsThrough
      && (before?.mask == nil) == (group.mask == nil) && before?.maskMode == group.maskMode

    func nodes(_ items: [DisplayItem], _ oldItems: [DisplayItem]?, _ oldNodes: [PaintNode]?)
      -> [PaintNode]
    {
      if group.hasBackdrop { openGroups.open(clip: clip, isUnchanged: isUnchanged) }
      defer { if group.hasBackdrop { openGroups.close() } }
      return self.nodes(
        for: items, toCanvas: node.toCanvas, replacing: oldNodes ?? [], of: oldItems ?? [],
        areRecorded: group.hasBackdrop)
    }
    // The colours of a luma mask decide the alpha of what it masks.
    let wasAlphaOnly = isAlphaOnly
    if group.maskMode == .luma || group.maskMode == .invertedLuma { isAlphaOnly = false }
    let mask = group.mask.map { nodes($0, before?.mask, old?.surface?.mask) }
    isAlphaOnly = wasAlphaOnly
    var maskRegion: MaskRegion?
    // A backdrop sees its siblings before they are masked.
    if let mask, !group.hasBackdrop, !group.maskMode.isInverted,
      old?.surface?.mask?.elementsEqual(mask, by: ===) == true
    {
      maskRegion =
        old?.surface?.maskRegion ?? MaskRegion(of: mask, on: grid, painter: scratch.painter)
    }
    let outerLimit = damage.limit
    damage.limit = maskRegion ?? outerLimit
    node.setChildren(nodes(group.items, before?.items, old?.children))
    damage.limit = outerLimit

    guard !group.isPlain else { return isUnchanged && before?.isPlain == true }
    let surface = PaintNode.Surface(
      opacity: group.level,
      mode: group.blendsThrough ? .replace : KernelSurface.CompositeMode(group.blendMode),
      mask: mask, maskMode: group.maskMode, maskRegion: maskRegion)
    node.isolate(on: surface, within: clip ?? scratch.builder.table(for: node.bounds, in: grid))
    node.box = group.clip.flatMap { AxisAlignedBox($0, toCanvas: node.toCanvas, isOpaque: false) }
    return isUnchanged && before?.isPlain == false
  }

  /// - Parameter oldNodes: One for each old item, or none if their group was out of sight.
  private mutating func nodes(
    for items: [DisplayItem], toCanvas: Projection, replacing oldNodes: [PaintNode],
    of oldItems: [DisplayItem], areRecorded: Bool
  ) -> [PaintNode] {
    var nodes: [PaintNode] = []
    nodes.reserveCapacity(items.count)
    var old = 0
    for item in items {
      while old < oldNodes.count, oldItems[old].id < item.id {
        damage.add(oldNodes[old])
        old += 1
      }
      let isPaired = old < oldNodes.count && oldItems[old].id == item.id
      let node = node(
        for: item.content, toCanvas: item.transform.then(toCanvas),
        replacing: isPaired ? oldNodes[old] : nil)
      if isPaired { old += 1 }
      if areRecorded { openGroups.append(node, index: nodes.count, id: item.id) }
      nodes.append(node)
    }
    for node in oldNodes[old...] { damage.add(node) }
    return nodes
  }

  /// Whether a box holds the whole canvas.
  private func covers(_ box: RoundedRect, toCanvas: Projection) -> Bool {
    guard box.radius == 0, toCanvas.isAffine,
      let seen = toCanvas.inverse?.apply(to: Bounds(grid.bounds))
    else { return false }
    return Bounds(box.rect).grown(by: 1e-6).contains(seen)
  }

  /// Whether an item that is equal to its old self may still look different.
  private func dependsOnChanges(_ node: PaintNode) -> Bool {
    switch node.content {
    case .group(let group): group.hasBackdrop
    case .backdrop(_, let sigma):
      // Only what lies behind it has marked any damage so far.
      !openGroups.areUnchanged || node.snapshotSignature != openGroups.snapshotSignature
        || damage.touches(backdropRegion(of: node, sigma: sigma).pixels)
    case .fill, .blur, .dropShadow: false
    }
  }

  func table(for outline: Outline, toCanvas: Projection) -> EdgeTable {
    scratch.builder.table(for: outline, toCanvas: toCanvas, in: grid)
  }
}

extension Group {
  /// The opacity out of 255.
  fileprivate var level: UInt32 { UInt32(opacity.clamped(to: 0...1) * 255 + 0.5) }
}
