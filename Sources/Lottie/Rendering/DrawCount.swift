import Errors
import Geometry

/// The most that a part of an animation can put into one frame.
///
/// Precomps and repeaters multiply what is inside them, so a small file can ask for any amount. The
/// counts are known before anything is drawn. They are `Double`s so that they cannot overflow.
struct DrawCount {
  /// Layers, groups, fills, strokes, masks and letters.
  var layers = 0.0
  /// Path segments, once for each style or modifier that works on them; dashes; and gradient stops.
  var segments = 0.0
  /// The most segments that one style or modifier works on.
  var longestPath = 0.0
  /// How deep the display items are nested. They are drawn and freed by recursion.
  var depth = 0

  /// Adds something that is drawn beside this.
  mutating func add(_ other: DrawCount) {
    layers += other.layers
    segments += other.segments
    longestPath = max(longestPath, other.longestPath)
    depth = max(depth, other.depth)
  }

  mutating func multiply(by copies: Double) {
    layers *= copies
    segments *= copies
  }

  /// The limit that it is over, in words, or nil. A count that has become NaN is over its limit.
  var exceededLimit: String? {
    guard layers <= Double(Limits.drawnLayers) else {
      return "\(Limits.drawnLayers) layers and shapes"
    }
    guard segments <= Double(Limits.pathSegments) else {
      return "\(Limits.pathSegments) path segments"
    }
    guard longestPath <= Double(Limits.segmentsOfOnePath) else {
      return "\(Limits.segmentsOfOnePath) segments in one path"
    }
    guard depth <= Limits.nesting else {
      return "\(Limits.nesting) nested precomps, groups, repeaters, mattes, masks and effects"
    }
    return nil
  }
}

extension LottieProperty<Double> {
  /// The most things that it asks for at any frame, if it is a count.
  var maxCount: Double {
    Swift.max(0, extremes.max() ?? 0, inputs?.expression?.largestNumber ?? 0).rounded(.up)
  }

  /// Its value, which an expression cannot take past `maxCount`.
  func count(at frame: Double) -> Double {
    let count = self[frame]
    guard let expression = inputs?.expression, case let most = maxCount, count >= most + 1 else {
      return count
    }
    expression.reportCountHeld(to: most)
    return most
  }
}

extension LottieProperty<Path> {
  var maxSegmentCount: Double {
    let ofExpression = inputs?.expression?.isStatic.map {
      $0 ? self[0].segments.count : Limits.expressionLength
    }
    return Double(Swift.max(values.map(\.segments.count).max() ?? 0, ofExpression ?? 0))
  }

  /// An upper bound on its length at any frame, which is found without interpolating any path.
  var maxLength: Double {
    var result = finalValue.controlLength
    for (index, keyframe) in keyframes.enumerated() {
      let isRepeat = index > 0 && keyframe.value == keyframes[index - 1].value
      if isRepeat, keyframe.endValue == nil { continue }
      let start = keyframe.value.controlLength
      let end = keyframe.endValue?.controlLength ?? 0
      for progress in [0, 1] + keyframe.overshoots {
        result = Swift.max(result, abs(1 - progress) * start + abs(progress) * end)
      }
    }
    return result
  }
}
