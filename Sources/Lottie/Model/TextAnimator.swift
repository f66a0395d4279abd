import Drawing
import Geometry

enum TextAnimatorPartKey: String {
  case selector = "s"
  case properties = "a"
}

/// Changes some properties of the letters that its selector picks.
package struct TextAnimator: Sendable {
  package let names: LottieNames
  package let selector: TextRangeSelector
  package var numbers: [TextAnimatorKey: LottieProperty<Double>] = [:]
  package var points: [TextAnimatorKey: LottieProperty<Point>] = [:]
  package var colors: [TextAnimatorKey: LottieProperty<Color>] = [:]
}

/// The properties that an animator can have.
package enum TextAnimatorKey: String, Sendable {
  case anchorPoint = "a"
  case position = "p"
  case scale = "s"
  case lineSpacing = "ls"
  case rotation = "r"
  case rotationX = "rx"
  case rotationY = "ry"
  case rotationZ = "rz"
  case skew = "sk"
  case skewAxis = "sa"
  case opacity = "o"
  case fillOpacity = "fo"
  case strokeOpacity = "so"
  case tracking = "t"
  case strokeWidth = "sw"
  case fillColor = "fc"
  case strokeColor = "sc"
  case hue = "fh"
  case saturation = "fs"
  case brightness = "fb"
  case blur = "bl"
}

/// What a selector counts.
package enum TextUnit: Int, Sendable {
  case characters = 1
  case charactersExcludingSpaces, words, lines
}

package enum TextRangeUnits: Int, Sendable {
  case percent = 1
  case index
}

/// How strongly each part of a range is selected.
package enum TextRangeShape: Int, Sendable {
  case square = 1
  case rampUp, rampDown, triangle, round, smooth
}

enum TextRangeSelectorKey: String {
  case basedOn = "b"
  case units = "r"
  case shape = "sh"
  case start = "s"
  case end = "e"
  case offset = "o"
  case amount = "a"
  case smoothness = "sm"
  case easeHigh = "xe"
  case easeLow = "ne"
  case isRandomized = "rn"
  case isExpression = "t"
}

package struct TextRangeSelector: Sendable {
  package let basedOn: TextUnit
  package let units: TextRangeUnits
  package let shape: TextRangeShape
  package let start: LottieProperty<Double>
  package let end: LottieProperty<Double>
  package let offset: LottieProperty<Double>
  package let amount: LottieProperty<Double>
  package let smoothness: LottieProperty<Double>
  package let easeHigh: LottieProperty<Double>
  package let easeLow: LottieProperty<Double>
  /// An expression selector has one, which takes the place of the range.
  package let expression: LottieExpression?
}
