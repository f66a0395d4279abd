import Drawing
import Geometry

package enum ShapeItemType: String, Sendable {
  case group = "gr"
  case transform = "tr"
  case path = "sh"
  case rectangle = "rc"
  case ellipse = "el"
  case polystar = "sr"
  case fill = "fl"
  case stroke = "st"
  case gradientFill = "gf"
  case gradientStroke = "gs"
  case noStyle = "no"
  case trim = "tm"
  case roundCorners = "rd"
  case puckerAndBloat = "pb"
  case merge = "mm"
  case repeater = "rp"
  case offsetPath = "op"
  case zigZag = "zz"
  case twist = "tw"
}

enum ShapeItemKey: String {
  case type = "ty"
  case isHidden = "hd"
  case blendMode = "bm"
  case items = "it"
  case mergeMode = "mm"
  case radiusOrRidges = "r"
  case amount = "a"
  case size = "s"
  case center = "c"
  case pointType = "pt"
  case lineJoin = "lj"
  case miterLimit = "ml"
}

/// One entry in the contents of a shape layer or a group.
///
/// A style or a modifier applies to every path before it in its list, at any depth. An earlier item is
/// drawn over a later one.
package struct ShapeItem: Sendable {
  package let location: LottieLocation
  package let names: LottieNames
  package let isHidden: Bool
  package let content: ShapeContent
}

package indirect enum ShapeContent: Sendable {
  case group([ShapeItem], LottieTransform, BlendMode)
  case geometry(ShapeGeometry)
  case style(ShapeStyle)
  case modifier(ShapeModifier)
  /// Without an operation, the paths are only joined into one.
  case merge(Path.Operation?)
  case repeater(ShapeRepeater)
  case unknown(type: String)
}

/// Something that reshapes each of the paths before it.
package enum ShapeModifier: Sendable {
  case trim(ShapeTrim)
  case roundCorners(radius: LottieProperty<Double>)
  case puckerAndBloat(amount: LottieProperty<Double>)
  case offset(amount: LottieProperty<Double>, LineJoin, miterLimit: LottieProperty<Double>)
  /// The points are corners if their type is 1, and smooth if it is 2.
  case zigZag(
    size: LottieProperty<Double>, ridges: LottieProperty<Double>, pointType: LottieProperty<Double>)
  case twist(angle: LottieProperty<Double>, center: LottieProperty<Point>)
}

package enum TrimMode: Int, Sendable {
  /// Each path is trimmed alike.
  case parallel = 1
  /// The paths are trimmed as if they were one line.
  case sequential
}

enum ShapeTrimKey: String {
  case start = "s"
  case end = "e"
  case offset = "o"
  case mode = "m"
}

package struct ShapeTrim: Sendable {
  /// The start and the end are in per cent of the length.
  package let start: LottieProperty<Double>
  package let end: LottieProperty<Double>
  /// In degrees, of which 360 are the whole length.
  package let offset: LottieProperty<Double>
  package let mode: TrimMode
}

package enum RepeaterOrder: Int, Sendable {
  case firstOnTop = 1
  case lastOnTop
}

enum ShapeRepeaterKey: String {
  case copies = "c"
  case offset = "o"
  case transform = "tr"
  case order = "m"
}

package struct ShapeRepeater: Sendable {
  package let copies: LottieProperty<Double>
  /// How many times the transform is applied to the first copy.
  package let offset: LottieProperty<Double>
  package let transform: LottieTransform
  package let startOpacity: LottieProperty<Double>
  package let endOpacity: LottieProperty<Double>
  package let order: RepeaterOrder
}
