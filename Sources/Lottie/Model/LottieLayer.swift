import Drawing
import Geometry

package enum LottieLayerType: Int, Sendable {
  case precomp, solid, image, null, shape, text
  case audio, videoPlaceholder, imageSequence, video, imagePlaceholder, guide
  case adjustment, camera, light, data
}

enum LayerKey: String {
  case type = "ty"
  case index = "ind"
  case inFrame = "ip"
  case outFrame = "op"
  case startFrame = "st"
  case timeStretch = "sr"
  case isHidden = "hd"
  case transform = "ks"
  case autoOrients = "ao"
  case is3D = "ddd"
  case matteMode = "tt"
  case matteIndex = "tp"
  case isMatte = "td"
  case blendMode = "bm"
  case hasMotionBlur = "mb"
  case styles = "sy"
  case masks = "masksProperties"
  case effects = "ef"
  case assetID = "refId"
  case width = "w"
  case height = "h"
  case timeRemap = "tm"
  case solidWidth = "sw"
  case solidHeight = "sh"
  case solidColor = "sc"
  case text = "t"
  case zoom = "pe"
  case parent, shapes
}

package struct LottieLayer: Sendable {
  package let location: LottieLocation
  package let names: LottieNames
  /// It is shown from the first of these frames until just before the last.
  package let frames: Range<Double>
  package let isHidden: Bool
  package let transform: LottieTransform
  /// Whether it turns to face the way that it moves.
  package let autoOrients: Bool
  /// The `index` of its parent.
  package let parent: LottieLocated<Int>?
  package let matteMode: MaskMode?
  /// The `index` of its matte. Without one, the matte is the layer above.
  package let matteIndex: LottieLocated<Int>?
  /// Whether it is shown only as another layer's matte.
  package let isMatte: Bool
  /// The problems in the fields above, which matter even in a hidden layer, since that can be a parent.
  package let problems: [LottieProblem]

  package var content = LottieLayerContent.null
  package var blendMode = BlendMode.normal
  package var masks: [LottieMask] = []
  package var effects: [LottieEffect] = []
  package var styles: [LottieLayerStyle] = []
  /// The problems in its content, blend mode, masks, effects and styles.
  package var contentProblems: [LottieProblem] = []
}

package indirect enum LottieLayerContent: Sendable {
  case precomp(LottiePrecomp)
  case solid(size: Point, color: Color)
  case image(assetID: LottieLocated<String>)
  /// With effects, it is an adjustment layer. It also stands for content that could not be decoded.
  case null
  case shapes([ShapeItem])
  case text(LottieText)
  case camera(LottieCamera)
  /// The raw value of any other `LottieLayerType`, or of a type that is unknown.
  case unsupported(type: LottieLocated<Int>)
}

package struct LottiePrecomp: Sendable {
  package let assetID: LottieLocated<String>
  /// What its layers are clipped to, if anything.
  package let size: Point?
  package let startFrame: Double
  package let outFrame: Double
  package let timeStretch: Double
  /// The precomp's own time, in seconds. It takes the place of the start and the stretch.
  package let timeRemap: LottieProperty<Double>?
}

package struct LottieCamera: Sendable {
  /// The distance at which things have their own size.
  package let zoom: LottieProperty<Double>
  /// Whether it looks at its transform's anchor point.
  package let hasPointOfInterest: Bool
}
