import Diagnostics
import Drawing
import Geometry

/// Draws one layer, with its masks and effects. Only `prepare` changes it, and that is called before
/// any other thread can see it.
final class LottieLayerRenderer: @unchecked Sendable {
  private enum PictureSource {
    case nothing
    case picture(DisplayItem.Content)
    case shapes(ShapeGroupRenderer)
    case text(LottieTextRenderer)
    case precomp(CompositionRenderer, LottiePrecomp, frameRate: Double)
  }

  let frames: Range<Double>
  let transform: TransformEvaluator
  let blendMode: BlendMode
  private(set) var count = DrawCount(layers: 1, depth: 1)
  private var source = PictureSource.nothing
  private var masks: [LottieMask] = []
  /// As in After Effects, shape and text layers get their effects after their transform, and all other
  /// layers before it.
  private var effectsBeforeTransform: [LottieEffect] = []
  private var effectsAfterTransform: [LottieEffect] = []

  /// - Parameter isUsed: If not, it can only be a parent, and just its transform is kept.
  init(_ layer: LottieLayer, isUsed: Bool, builder: RendererBuilder) {
    frames = layer.frames
    transform = TransformEvaluator(layer.transform, autoOrients: layer.autoOrients)
    blendMode = layer.blendMode
    builder.reporter.report(layer.problems)
    guard isUsed else { return }
    builder.reporter.report(layer.contentProblems)
    let effects = layer.effects.filter { $0.checkSupport(reporter: builder.reporter) }

    switch layer.content {
    case .null:
      // Exporters write an adjustment layer as a null.
      for effect in effects {
        builder.reporter.warn(
          "effects on a null or an adjustment layer are not drawn", at: effect.location)
      }
      return
    case .shapes, .text: effectsAfterTransform = effects
    default: effectsBeforeTransform = effects
    }
    masks = layer.masks.filter { $0.mode != .off }
    setSource(to: layer.content, builder: builder)

    for mask in masks { count.add(DrawCount(layers: 1, segments: mask.path.maxSegmentCount)) }
    count.depth += masks.count + effects.count
  }

  private func setSource(to content: LottieLayerContent, builder: RendererBuilder) {
    switch content {
    case .precomp(let precomp):
      guard let composition = builder.precomp(precomp.assetID) else { return }
      source = .precomp(composition, precomp, frameRate: builder.frameRate)
      count.add(composition.count)
      count.depth = composition.count.depth + 1
    case .solid(let size, let color):
      source = .picture(.fill(.box(RoundedRect(Rect(size: size))), .color(color)))
    case .image(let id):
      guard let image = builder.asset(id).flatMap(builder.images.image) else { return }
      source = .picture(image.picture)
      count.add(image.count)
    case .shapes(let items):
      let group = ShapeGroupRenderer(items, reporter: builder.reporter)
      source = .shapes(group)
      count = group.count
    case .text(let model):
      let text = LottieTextRenderer(model, builder: builder)
      source = .text(text)
      count.add(text.count)
    case .unsupported(let type):
      let names: [LottieLayerType?: String] = [
        .audio: "sound", .videoPlaceholder: "a video placeholder",
        .imageSequence: "an image sequence", .video: "video", .adjustment: "an adjustment",
        .camera: "a camera", .light: "a light",
      ]
      let name = names[LottieLayerType(rawValue: type.value)] ?? "the layer type \(type.value)"
      builder.reporter.warn("\(name) is left out", at: type.location)
    case .null: break
    }
  }

  /// Draws and keeps whatever never changes.
  /// - Returns: False if a merge cannot be done at the layer's first frame.
  func prepare() -> Bool {
    var isStatic = masks.allSatisfy(\.isStatic) && effectsBeforeTransform.allSatisfy(\.isStatic)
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
    let bare: DisplayItem.Content? =
      switch source {
      case .nothing: nil
      case .picture(let picture): picture
      case .shapes(let group): group.picture(at: frame)
      case .text(let text): text.picture(at: frame)
      case .precomp(let composition, let precomp, let frameRate):
        composition.picture(
          at: precomp.innerFrame(at: frame, frameRate: frameRate), clippedTo: precomp.size)
      }
    guard let bare, !masks.isEmpty || !effectsBeforeTransform.isEmpty else { return bare }
    let item = effectsBeforeTransform.reduce(DisplayItem(masks.apply(to: bare, at: frame))) {
      $1.apply(to: $0, at: frame)
    }
    return item.transform == .identity ? item.content : .group(Group([item]))
  }

  /// Places the layer's picture, and applies the effects that come after that.
  func item(showing picture: DisplayItem.Content, transform: Affine, at frame: Double)
    -> DisplayItem
  {
    effectsAfterTransform.reduce(DisplayItem(picture, transform: Projection(transform))) {
      $1.apply(to: $0, at: frame)
    }
  }
}

extension LottiePrecomp {
  fileprivate func innerFrame(at frame: Double, frameRate: Double) -> Double {
    let inner = timeRemap.map { $0[frame] * frameRate } ?? (frame - startFrame) / timeStretch
    return inner.snappedToWholeFrame
  }
}
