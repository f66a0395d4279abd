import Diagnostics
import Drawing
import Geometry

extension LottieLayer {
  init(_ object: LottieObject<LayerKey>) {
    let decoder = object.decoder
    var type: LottieLocated<Int>?
    self = decoder.decodePart {
      if object.require(.type) != nil { type = object.locatedInteger(.type) }
      // Other layers refer to this one by its index, so a malformed one is an error.
      _ = object.integer(.index)
      let inFrame = object.frame(.inFrame) ?? -.infinity
      let outFrame = object.frame(.outFrame) ?? .infinity
      return LottieLayer(
        location: object.location, names: object.names, frames: inFrame..<max(inFrame, outFrame),
        isHidden: object.flag(.isHidden),
        transform: LottieTransform(
          object[.transform]?.keyed(),
          is3D: object.flag(.is3D) || type?.value == LottieLayerType.camera.rawValue),
        autoOrients: object.flag(.autoOrients), parent: object.locatedInteger(.parent),
        matteMode: object.choice(.matteMode) { LottieCodes.matteModes[$0] },
        matteIndex: object.flag(.matteMode) ? object.locatedInteger(.matteIndex) : nil,
        isMatte: object.flag(.isMatte), problems: decoder.problems)
    }
    guard let type else { return }
    contentProblems = decoder.decodePart {
      effects = object.objects(.effects).map(LottieEffect.init)
      let drawsNothing =
        type.value == LottieLayerType.null.rawValue && effects.allSatisfy { $0.type == nil }
      decoder.ignoringProblems(if: drawsNothing) { decodeCompositing(object) }
      if let decoded = LottieLayerContent.decode(object, type: type) {
        content = decoded
      } else {
        // The layer stays, as a parent for others, and has nothing for effects to work on.
        effects = []
      }
      return decoder.problems
    }
  }

  private mutating func decodeCompositing(_ object: LottieObject<LayerKey>) {
    blendMode = object.blendMode(.blendMode)
    masks = object.objects(.masks).map(LottieMask.init)
    if object.flag(.hasMotionBlur) { object[.hasMotionBlur]?.warn("motion blur is not drawn") }
    styles = object.objects(.styles).compactMap(LottieLayerStyle.init)
  }
}

extension LottieLayerContent {
  fileprivate static func decode(_ layer: LottieObject<LayerKey>, type: LottieLocated<Int>) -> Self?
  {
    func assetID() -> LottieLocated<String>? {
      layer.require(.assetID).flatMap { $0.string().map($0.located) }
    }
    switch LottieLayerType(rawValue: type.value) {
    case .precomp:
      guard let assetID = assetID() else { return nil }
      let stretch = layer.number(.timeStretch) ?? 1
      return .precomp(
        LottiePrecomp(
          assetID: assetID, size: layer.size(width: .width, height: .height),
          startFrame: layer.frame(.startFrame) ?? 0, outFrame: layer.frame(.outFrame) ?? .infinity,
          timeStretch: stretch == 0 ? 1 : stretch,
          timeRemap: layer.has(.timeRemap) ? layer.numberProperty(.timeRemap) : nil))
    case .solid:
      let size = Point(layer.number(.solidWidth) ?? 0, layer.number(.solidHeight) ?? 0)
      guard layer.text(.solidColor) != "" else {
        layer[.solidColor]?.warn("the solid has no colour, and is left out")
        return nil
      }
      return layer.require(.solidColor)?.color().map { .solid(size: size, color: $0) }
    case .image: return assetID().map { .image(assetID: $0) }
    case .null, .adjustment: return .null
    case .camera:
      guard layer.require(.zoom) != nil else { return nil }
      let hasPointOfInterest = layer[.transform]?[TransformKey.anchorPoint] != nil
      return .camera(
        LottieCamera(zoom: layer.numberProperty(.zoom), hasPointOfInterest: hasPointOfInterest))
    case .shape: return .shapes(ShapeItem.decode(layer.objects(.shapes)))
    case .text:
      return layer.require(.text).flatMap { LottieText($0.keyed(), of: layer) }.map { .text($0) }
    default: return .unsupported(type: type)
    }
  }
}

extension LottieTransform {
  init(_ object: LottieObject<TransformKey>?, is3D: Bool = false) {
    guard let object else { return }
    let split = object[.position].map { $0.keyed(by: SplitPositionKey.self) }.flatMap {
      $0.flag(.isSplit) ? $0 : nil
    }
    if let split {
      position = .split(x: split.numberProperty(.x), y: split.numberProperty(.y))
    } else {
      position = .combined(object.pointProperty(.position))
    }
    anchorPoint = object.pointProperty(.anchorPoint)
    scale = object.pointProperty(.scale, default: Point(100, 100))
    rotation = object.numberProperty(object.has(.rotation) ? .rotation : .rotationZ)
    opacity = object.numberProperty(.opacity, default: 100)
    skew = object.numberProperty(.skew)
    skewAxis = object.numberProperty(.skewAxis)
    guard is3D else { return }
    depth = LottieTransform3D(
      anchorPoint: object.vectorProperty(.anchorPoint),
      position: split?.vectorProperty(.z) ?? object.vectorProperty(.position),
      scale: object.vectorProperty(.scale), rotationX: object.numberProperty(.rotationX),
      rotationY: object.numberProperty(.rotationY), orientation: object.vectorProperty(.orientation)
    )
  }
}

extension LottieMask {
  fileprivate init(_ object: LottieObject<MaskKey>) {
    let name = object[.mode]?.string() ?? LottieMaskMode.intersect.rawValue
    if LottieMaskMode(rawValue: name) == nil {
      object[.mode]?.warn("a mask of the unknown mode \(name.quoted) is left out")
    }
    let mode = LottieMaskMode(rawValue: name) ?? .off
    self = object.decoder.ignoringProblems(if: mode == .off) {
      LottieMask(
        names: object.names, mode: mode, isInverted: object.flag(.isInverted),
        path: object.pathProperty(.path, closedByDefault: true),
        opacity: object.numberProperty(.opacity, default: 100),
        expansion: object.numberProperty(.expansion), feather: object.pointProperty(.feather))
    }
  }
}
