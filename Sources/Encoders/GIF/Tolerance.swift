/// How far a pixel may be from its true colour. Distances are in RGB, and squared.
///
/// The eye misses an error beside a sharp edge that it would see at once in a gradient (contrast
/// masking). So a colour's distance limit grows with the contrast around it, and that of a flat colour
/// is 0. A picture that is mostly edges and texture gets only a share of those limits, so that its mean
/// error stays within a budget too.
struct Tolerance: Sendable {
  /// One for each level of contrast.
  private let distanceLimits: [Double]
  /// The share of the distance limits that is in force.
  private var share: Double
  /// The error that the budget allows for each unit of distance limit.
  private let errorRate: Double
  /// The most error that any one frame should have.
  let frameCeiling: Double
  /// 1 at the standard quality, and 0 at the highest.
  private let looseness: Double
  /// How much error beyond the limits a frame may have in all, before it gets a palette of its own.
  let spareError: Int

  /// The mean squared error in a channel at the standard quality: 47 dB.
  private static var standardError: Double { 1.3 }
  /// The error that pixels end up with, as a share of their distance limit.
  private static var typicalErrorShare: Double { 0.22 }
  /// Beyond this, choosing among entries adds noise faster than it saves bytes.
  private static var widestChoice: Double { 35 * 35 }
  private static var farthest: Double { 48 }

  /// At the standard quality, and not squared. A gentle gradient stays within two levels of grey.
  private static func distance(atContrast contrast: Int) -> Double {
    contrast <= 1 ? 3.4 : min(5.5 + 0.5 * Double(contrast), farthest)
  }

  /// - Parameters:
  ///   - sampledColors: The colours of some whole frames.
  ///   - frames: How many those are.
  init(quality: Int, sampledColors: [WeightedColor], frames: Int, pixels: Int) {
    let steps = Double(100 - quality) / Double(100 - Quality.standard)
    looseness = steps * max(1, (steps + 2) / 3) * max(1, 0.7 * steps - 1.45)
    let scale = looseness * looseness
    let frameBudget = scale * Self.standardError * Double(3 * pixels)
    // Above the standard quality no error is seen, so it counts the same everywhere, and the widest
    // limits shrink first.
    let narrowing = looseness < 1 ? looseness : scale
    let widest =
      looseness < 1 ? Self.farthest * Self.farthest * scale * looseness.squareRoot() : .infinity
    distanceLimits = (0...255).map(Self.distance).map { min($0 * $0 * narrowing, widest) }
    errorRate =
      frameBudget * Double(frames) / max(1, Self.sum(of: distanceLimits, over: sampledColors))
    share = min(1, errorRate / Self.typicalErrorShare)
    frameCeiling = 1.2 * frameBudget
    spareError = quality == 100 ? 0 : Int(Double(pixels) * (scale + 0.1))
  }

  var isExact: Bool { looseness == 0 }
  /// Whether the quality is 90 or more.
  var isFine: Bool { looseness <= 0.5 }

  /// From 1 to 2: how much harder palettes are reduced under the standard quality.
  var mergeFactor: Double { min(2, max(1, looseness)) }

  /// The mean error above which a palette makes gradients band.
  var bandingError: Int { Int(max(12, 20 * looseness * looseness)) }

  /// How far off a pixel may be when it takes another entry, or is left as it is. It is 0 for a flat colour.
  /// For a gradient it does not grow below the standard quality, or moving shapes would leave trails.
  func limit(for color: WeightedColor) -> Int {
    let widest =
      color.contrast > 2
      ? Self.widestChoice
      : Self.distance(atContrast: color.contrast) * Self.distance(atContrast: color.contrast)
    return color.isFlat ? 0 : Int(min(widest, distanceLimits[color.contrast]) * share)
  }

  /// How far off the nearest entry of a palette may be. Below the standard quality, flat colours may move too.
  func paletteLimit(for color: WeightedColor) -> Int {
    let past = max(0, looseness - 1)
    return Int(color.isFlat ? 100 * past * past : distanceLimits[color.contrast] * share)
  }

  /// The distance that only a few pixels of a frame may exceed.
  func hardLimit(for color: WeightedColor) -> Int {
    Int(8 * max(1, looseness)) * paletteLimit(for: color) + (color.isFlat || isExact ? 0 : 27)
  }

  /// The part of the error budget that belongs to these pixels.
  func budget(for colors: [WeightedColor]) -> Int {
    Int(min(errorRate * Self.sum(of: distanceLimits, over: colors), 1e18))
  }

  /// The error that some pixels are expected to sum to.
  func expectedError(for colors: [WeightedColor]) -> Double {
    min(errorRate, Self.typicalErrorShare) * Self.sum(of: distanceLimits, over: colors)
  }

  /// Tightens or loosens, by how a frame's errors compared with the budget.
  /// - Parameters:
  ///   - error: The error in the pixels that changed, which have `colors`.
  ///   - total: That error, plus the error of the unchanged pixels between them.
  mutating func adapt(
    from error: Int, in colors: [WeightedColor], total: Int, startingFrom first: Tolerance
  ) {
    let allowed = Double(budget(for: colors))
    guard allowed > 0 else { return }
    share = min(
      1,
      max(
        first.share / 4,
        share * min(1.25, allowed / Double(error + 1), frameCeiling / Double(total + 1))))
  }

  /// Pixels in gradients use twice as much of their limit as those on edges do.
  private static func sum(of distanceLimits: [Double], over colors: [WeightedColor]) -> Double {
    colors.reduce(0) {
      $1.isFlat
        ? $0 : $0 + Double($1.weight * ($1.contrast <= 2 ? 2 : 1)) * distanceLimits[$1.contrast]
    }
  }
}

@inline(__always)
func squaredDistance(_ a: UInt32, _ b: UInt32) -> Int {
  @inline(__always)
  func square(_ shift: UInt32) -> Int {
    let gap = Int(a >> shift & 255) &- Int(b >> shift & 255)
    return gap &* gap
  }
  return square(0) &+ square(8) &+ square(16)
}
