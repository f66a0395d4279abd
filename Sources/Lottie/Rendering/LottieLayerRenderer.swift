import Diagnostics
import Drawing
import Geometry

/// Draws one layer, with its masks, effects and styles. Only `prepare` changes it, and that is called before
/// any other thread can see it.
final class LottieLayerRenderer: @unchecked Sendable {
  private enum PictureSource {
    case nothing
    case picture(DisplayItem.Content)
    case shapes(ShapeGroupRenderer)
    case text(LottieTextRenderer)
    case precomp(CompositionRenderer, LottiePrecomp, frameRate: Double)
  }

  let name: String?
  /// What messages call it: its quoted name, or its number.
  let label: String
  let frames: Range<Double>
  let transform: TransformEvaluator
  let blendMode: BlendMode
  private(set) var camera: LottieCamera?
  private(set) var count = DrawCount(layers: 1, depth: 1)
  private var source = PictureSource.nothing
  /// The source as it was before `prepare`, for expressions that measure the layer. Nil if it is not used.
  private var measuredSource: PictureSource?
  /// A text layer's text, which `source` may no longer hold after `prepare`.
  private var text: LottieText?
  private var masks: [LottieMask] = []
  /// The rectangle of a solid, an image or a precomp.
  private var edges: Rect?
  /// The paths of all its masks, for the Stroke effect.
  private var maskPaths: [LottieProperty<Path>] = []
  /// As in After Effects, shape and text layers get their effects after their transform, and all other
  /// layers before it.
  private var effectsBeforeTransform: [LottieEffect] = []
  private var effectsAfterTransform: [LottieEffect] = []
  /// The effects of an adjustment layer. They act on the layers below it, wherever its own picture covers them.
  private var adjustments: [LottieEffect] = []
  private var styles: [LottieLayerStyle] = []

  /// - Parameter isUsed: If not, it can only be a parent, and just its transform is kept.
  init(_ layer: LottieLayer, label: String, isUsed: Bool, builder: RendererBuilder) {
    name = layer.names.name
    self.label = label
    frames = layer.frames
    transform = TransformEvaluator(layer.transform, autoOrients: layer.autoOrients)
    blendMode = layer.blendMode
    builder.reporter.report(layer.problems)
    guard isUsed else { return }
    builder.reporter.report(layer.contentProblems)
    // After Effects makes a null invisible, and an adjustment layer opaque. Exporters write both as nulls.
    if case .null = layer.content, layer.transform.opacity.isAlwaysZero { return }
    let effects = layer.effects.filter {
      $0.checkSupport(inFileWithExpressions: builder.hasExpressions, reporter: builder.reporter)
    }
    if case .null = layer.content, effects.isEmpty { return }
    setMasksAndEffects(of: layer, supported: effects)
    setSource(to: layer.content, builder: builder)
    if builder.hasExpressions { measuredSource = source }
    countMasksAndEffects(effects)
  }

  var is3D: Bool { transform.model.depth != nil }
  var isAdjustment: Bool { !adjustments.isEmpty }

  private func setMasksAndEffects(of layer: LottieLayer, supported effects: [LottieEffect]) {
    switch layer.content {
    case .null: adjustments = effects
    case .shapes, .text: effectsAfterTransform = effects
    default: effectsBeforeTransform = effects
    }
    masks = layer.masks.filter { $0.mode != .off }
    if effects.contains(where: { $0.type == .stroke }) { maskPaths = layer.masks.map(\.path) }
    styles = isAdjustment ? [] : layer.styles
  }

  /// Adds them to the count of its source. An effect or a style may draw all that comes before it several times.
  private func countMasksAndEffects(_ effects: [LottieEffect]) {
    for path in masks.map(\.path) + effects.flatMap({ $0.type == .stroke ? maskPaths : [] }) {
      count.add(DrawCount(layers: 1, segments: path.maxSegmentCount))
    }
    count.multiply(by: effects.reduce(styles.copyCount) { $0 * $1.copyCount })
    count.depth += masks.count + effects.count + (styles.isEmpty ? 0 : 4)
  }

  private func setSource(to content: LottieLayerContent, builder: RendererBuilder) {
    switch content {
    case .precomp(let precomp):
      guard let composition = builder.precomp(precomp.assetID) else { return }
      source = .precomp(composition, precomp, frameRate: builder.frameRate)
      edges = precomp.size.map { Rect(size: $0) }
      count.add(composition.count)
      count.depth = composition.count.depth + 1
    case .solid(let size, let color):
      source = .picture(.fill(.box(RoundedRect(Rect(size: size))), .color(color)))
      edges = Rect(size: size)
    case .image(let id):
      guard let image = builder.asset(id).flatMap(builder.images.image) else { return }
      source = .picture(image.picture)
      edges = image.picture.bounds.rect
      count.add(image.count)
    case .shapes(let items):
      let group = ShapeGroupRenderer(items, reporter: builder.reporter)
      source = .shapes(group)
      count = group.count
      if let merge = group.undrawnMerge {
        builder.reporter.warn(
          "this merge uses up the fills and strokes before it, and none follows, so its shapes are not drawn",
          at: merge)
      }
    case .text(let model):
      let text = LottieTextRenderer(model, builder: builder)
      source = .text(text)
      self.text = model
      count.add(text.count)
    case .unsupported(let type):
      let names: [LottieLayerType?: String] = [
        .audio: "sound", .videoPlaceholder: "a video placeholder",
        .imageSequence: "an image sequence", .video: "video", .light: "a light",
      ]
      let name = names[LottieLayerType(rawValue: type.value)] ?? "the layer type \(type.value)"
      builder.reporter.warn("\(name) is left out", at: type.location)
    case .camera(let model): camera = model
    case .null: source = .picture(DisplayItem.plane(.white).content)
    }
  }

  /// Draws and keeps whatever never changes.
  /// - Returns: False if a merge cannot be done at the layer's first frame.
  func prepare() -> Bool {
    var isStatic =
      masks.allSatisfy(\.isStatic) && effectsBeforeTransform.allSatisfy(\.isStatic)
      && maskPaths.allSatisfy(\.isStatic) && !isAdjustment
    switch source {
    case .nothing, .precomp: return true
    case .picture: break
    case .shapes(let group):
      group.prepare()
      guard group.canMerge(at: max(0, frames.lowerBound)) else { return false }
      isStatic = isStatic && group.isStatic
    case .text(let text):
      text.prepare()
      isStatic = isStatic && text.isStatic
    }
    if isStatic {
      source = picture(at: 0).map(PictureSource.picture) ?? .nothing
      masks = []
      effectsBeforeTransform = []
    }
    return true
  }

  /// In the layer's own coordinates. Nil if nothing shows.
  func picture(at frame: Double) -> DisplayItem.Content? {
    // The Stroke effect draws even on an empty layer.
    let bare =
      Self.picture(from: source, at: frame) ?? (maskPaths.isEmpty ? nil : .group(Group([])))
    guard let bare, !masks.isEmpty || !effectsBeforeTransform.isEmpty else { return bare }
    let item = apply(
      effectsBeforeTransform, to: DisplayItem(masks.apply(to: bare, at: frame)), at: frame)
    return item.transform == .identity ? item.content : .group(Group([item]))
  }

  /// What its text says, or the texts in its precomp.
  func words(at frame: Double) -> [String] {
    guard case .precomp(let composition, let precomp, let frameRate) = source else {
      return text.map { [$0.words(at: frame)] } ?? []
    }
    return composition.words(
      at: precomp.innerFrame(at: frame, frameRate: frameRate, of: composition))
  }

  /// The bounds of its shapes or its text, even where they are transparent, and before masks and effects. Nil if the
  /// layer is not used.
  func contentBounds(at frame: Double, includingStrokes: Bool) -> Bounds? {
    switch measuredSource {
    case .shapes(let group):
      let stroked =
        includingStrokes ? group.picture(at: frame)?.outlineBounds(includingStrokes: true) : nil
      return group.path(at: frame).tightBounds.union(stroked ?? .empty)
    case .text(let text): return text.opaquePicture(at: frame).outlineBounds()
    default: return nil
    }
  }

  /// Places the layer's picture, and applies the effects and the styles that come after that.
  func item(showing picture: DisplayItem.Content, transform: Projection, at frame: Double)
    -> DisplayItem
  {
    let placed = DisplayItem(picture, transform: transform)
    guard !effectsAfterTransform.isEmpty || !styles.isEmpty else { return placed }
    return styles.apply(
      to: apply(effectsAfterTransform, to: placed, movingMasksBy: transform, at: frame), at: frame)
  }

  private func apply(
    _ effects: [LottieEffect], to item: DisplayItem,
    movingMasksBy transform: Projection = .identity, within box: Rect? = nil, at frame: Double
  ) -> DisplayItem {
    let paths = maskPaths.map { $0[frame].applying(transform.affine) }
    return effects.reduce(item) {
      $1.apply(to: $0, maskPaths: paths, edges: box ?? edges, at: frame)
    }
  }

  private static func picture(from source: PictureSource, at frame: Double) -> DisplayItem.Content?
  {
    switch source {
    case .nothing: nil
    case .picture(let picture): picture
    case .shapes(let group): group.picture(at: frame)
    case .text(let text): text.picture(at: frame)
    case .precomp(let composition, let precomp, let frameRate):
      composition.picture(
        at: precomp.innerFrame(at: frame, frameRate: frameRate, of: composition),
        clippedTo: precomp.size)
    }
  }

  // MARK: Adjusting the layers below

  /// Whether an adjustment acts fully, and everywhere.
  func coversAll(at frame: Double) -> Bool { masks.isEmpty && transform.opacity(at: frame) == 1 }

  /// How many times an adjustment may draw the layers below it.
  func copiesOfLayersBelow(hasMatte: Bool) -> Double {
    let isPartial = hasMatte || !masks.isEmpty || !transform.model.opacity.isAlways(100)
    return adjustments.reduce(1) { $0 * $1.copyCount } + (isPartial ? 1 : 0)
  }

  /// - Parameters:
  ///   - coverage: Nil if it acts everywhere.
  ///   - size: The composition's.
  func adjust(
    _ items: [DisplayItem], within coverage: DisplayItem?, of size: Point, at frame: Double
  )
    -> DisplayItem
  {
    let box = Rect(size: size)
    let below = DisplayItem(
      .group(Group(items, clip: .box(RoundedRect(box)), isIsolated: Group(items).blendsThrough)))
    let adjusted = apply(adjustments, to: below, within: box, at: frame)
    guard let coverage else { return adjusted }
    return below.masked(by: coverage, mode: .invertedAlpha).adding(
      adjusted.masked(by: coverage, mode: .alpha))
  }
}

extension LottiePrecomp {
  fileprivate func innerFrame(
    at frame: Double, frameRate: Double, of composition: CompositionRenderer
  ) -> Double {
    guard let timeRemap else { return ((frame - startFrame) / timeStretch).snappedToWholeFrame }
    let inner = (timeRemap[frame] * frameRate).snappedToWholeFrame
    // After Effects puts a remap's last key on the out point, where every layer is already gone. Exporters round its
    // time to a thousandth of a second.
    let end = composition.layers.reduce(-Double.infinity) { max($0, $1.frames.upperBound) }
    let rest = [end, outFrame].first { abs(inner - $0) <= frameRate / 1000 }
    let sliverOfFrame = 0x1p-9
    return rest.map { $0 - sliverOfFrame } ?? inner
  }
}
