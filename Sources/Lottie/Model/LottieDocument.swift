import Geometry

enum DocumentKey: String {
  case version = "v"
  case name = "nm"
  case width = "w"
  case height = "h"
  case frameRate = "fr"
  case inFrame = "ip"
  case outFrame = "op"
  case glyphs = "chars"
  case layers, assets, markers, fonts, slots
}

/// A Lottie file as plain data, with its slots filled in.
///
/// It holds what the file says, hidden layers and unused assets included. References between layers
/// and to assets are kept as they are written, and may lead nowhere. Times are in frames.
package struct LottieDocument: Sendable {
  package let location: LottieLocation
  package let name: String?
  package let size: Point
  package let frameRate: Double
  package let frames: Range<Double>
  /// The topmost layer comes first.
  package let layers: [LottieLayer]
  package let assets: [LottieAsset]
  package let markers: LottieLocated<[LottieMarker]>
  /// The problems of the list of markers itself. They matter only if a marker is asked for.
  package let markerProblems: [LottieProblem]
  package let fonts: [LottieFont]
  package let glyphs: [LottieGlyph]
  /// Every slot that the file declares or refers to, in sorted order.
  package let slotIDs: [String]
  /// Nil if it has no expressions.
  let expressions: ExpressionRuntime?
}

enum AssetKey: String {
  case name = "nm"
  case fileName = "p"
  case folder = "u"
  case width = "w"
  case height = "h"
  case id, layers
}

/// A precomp's layers or an image, which layers refer to by its id.
package struct LottieAsset: Sendable {
  package let location: LottieLocation
  package let id: String
  package let name: String?
  package let layers: [LottieLayer]?
  package let image: LottieImage?
  package let problems: [LottieProblem]
}

package struct LottieImage: Sendable {
  /// A file's name, a URL or a data URI.
  package let fileName: LottieLocated<String>
  package let folder: String
  /// The size at which it is shown, or nil for its size in pixels.
  package let size: Point?
  package let slotID: String?
}

enum MarkerKey: String {
  case comment = "cm"
  case startFrame = "tm"
  case frameCount = "dr"
}

/// A named part of the animation.
package struct LottieMarker: Sendable {
  package let location: LottieLocation
  package let name: String
  package let startFrame: Double
  package let frameCount: Double
  package let problems: [LottieProblem]
}

enum NamesKey: String {
  case name = "nm"
  case matchName = "mn"
  case index = "ind"
}

/// The names and numbers by which After Effects knows a layer, a shape item, a mask or an effect.
package struct LottieNames: Sendable {
  package let name: String?
  /// The name of its kind, which is the same in every language, such as `ADBE Slider Control`.
  package let matchName: String?
  package let index: Int?
}
