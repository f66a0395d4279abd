import Geometry

package enum LottieMaskMode: String, Sendable {
  case off = "n"
  case add = "a"
  case subtract = "s"
  case intersect = "i"
  case lighten = "l"
  case darken = "d"
  case difference = "f"
}

enum MaskKey: String {
  case isInverted = "inv"
  case path = "pt"
  case isClosed = "cl"
  case opacity = "o"
  case expansion = "x"
  case feather = "f"
  case mode
}

package struct LottieMask: Sendable {
  package let names: LottieNames
  package let mode: LottieMaskMode
  package let isInverted: Bool
  package let path: LottieProperty<Path>
  package let opacity: LottieProperty<Double>
  package let expansion: LottieProperty<Double>
  package let feather: LottieProperty<Point>
}
