import PixelKernels
import PortableMath

/// A colour, and how much a unit of squared error in it counts.
struct WeightedColor: Sendable {
  let color: UInt32
  let weight: Int
  let isFlat: Bool
}

/// How much error a frame may trade for bytes.
///
/// The eye misses an error beside a sharp edge that it would see at once in a gradient (contrast masking), and it misses one
/// that is gone in the next frame. It minds more as errors cover more of the picture. The numbers in this file were fitted
/// together, to the size and the SSIMULACRA2 score of the benchmark's files. Distances are those of `squaredDistance`.
struct Tolerance: Sendable {
  let colors: [WeightedColor]

  /// How many runs the colours come in. An image has about as many codes.
  private let runs: Double
  private let looseness: Double
  /// From 1 to 8, by how much of the frame is gradients.
  private let bandingRisk: Double
  /// Above 1 for a frame with few edges, and under 1 for a busy one.
  private let sparseness: Double
  /// What a bit of each code is worth, as weighted error.
  private let priceOfBit: Double

  /// 1 at the standard quality, and 0 at the highest.
  static func looseness(at quality: Int) -> Double {
    let steps = Double(100 - quality) / Double(100 - Quality.standard)
    return steps * max(1, (steps + 2) / 3) * max(1, steps - 2)
  }

  /// For the colours that one frame has to paint.
  init(for counts: [ColorCount], of clip: Clip, quality: Int) {
    // A codec turns each flat colour into many, which would crowd all others out of the palette.
    let keepsFlatsExact = quality >= (clip.showsRecording ? 100 : Quality.standard)
    // Over a clear background, even a pixel that stays is painted in every image.
    self.init(
      counts, pixels: clip.width * clip.height, quality: quality, keepsFlatsExact: keepsFlatsExact,
      weightOfStaying: clip.background.isOpaque ? 5 : 1)
  }

  /// For all the colours of some frames. A frame that lacks a flat colour can still have a palette of its own.
  init(for counts: [ColorCount], ofSamples samples: Int, from clip: Clip, quality: Int) {
    self.init(
      counts, pixels: samples * clip.width * clip.height, quality: quality,
      keepsFlatsExact: quality == 100, weightOfStaying: 1)
  }

  private init(
    _ counts: [ColorCount], pixels: Int, quality: Int, keepsFlatsExact: Bool, weightOfStaying: Float
  ) {
    let isFlat = Self.flatFlags(of: counts)
    var smoothArea = 0.0
    for (count, isFlat) in zip(counts, isFlat) where !isFlat {
      smoothArea += Double(count.pixels * count.smoothness / count.examined)
    }
    looseness = Self.looseness(at: quality)
    runs = counts.reduce(1) { $0 + Double($1.runs) }
    bandingRisk = min(8, 1 + 20 * smoothArea / Double(pixels))
    sparseness = min(5, Math.pow(0.03 * Double(pixels) / runs, 0.35))
    priceOfBit = 36 * looseness * looseness * (sparseness / bandingRisk).squareRoot()

    let extraForSmooth = Float(1.6 * bandingRisk.squareRoot())
    colors = zip(counts, isFlat).map { count, isFlat in
      let forStaying = 1 + (weightOfStaying - 1) * count.staying / count.examined
      let forSmoothness = 1 + extraForSmooth * count.smoothness / count.examined
      let weight = Int(count.pixels * forStaying * forSmoothness + 0.5)
      let flatWeight = keepsFlatsExact ? 1 << 32 : weight + 300 * min(weight, 300)
      return WeightedColor(color: count.color, weight: isFlat ? flatWeight : weight, isFlat: isFlat)
    }
  }

  /// Which colours count as flat. Where there are many, most are the wide steps of a gradient or a shadow, which looks
  /// better with evenly spread entries.
  private static func flatFlags(of counts: [ColorCount]) -> [Bool] {
    let alwaysKept = 32
    let most = Palette.capacity - 32
    var isFlat = counts.map(\.isFlat)
    var flats = counts.indices.filter { isFlat[$0] }
    guard flats.count > alwaysKept else { return isFlat }
    func isStep(_ place: Int) -> Bool {
      flats.contains { (1...27).contains(squaredDistance(counts[$0].color, counts[place].color)) }
    }
    flats.sort { (counts[$1].pixels, $0) < (counts[$0].pixels, $1) }
    for place in flats.dropFirst(alwaysKept) {
      isFlat[place] = flats.count <= most && !isStep(place)
    }
    return isFlat
  }

  // MARK: Palettes

  /// What the bytes of an image with a palette of some depth are worth, as weighted error.
  /// - Parameter hasTable: Whether the image must hold the palette too.
  func price(ofBitDepth depth: Int, hasTable: Bool) -> Double {
    let tableBytes = hasTable ? Double(3 << depth) : 0
    return priceOfBit * (runs * Double(depth) + 3.5 * tableBytes)
  }

  /// The weighted error that a new palette could not be expected to beat.
  var usualError: Double { 12 * runs * looseness * looseness }

  /// How often a new palette's entries are moved to suit its colours better.
  var refinements: Int { 1 + Int(7 * max(0, 1 - looseness)) }

  // MARK: Pixels

  /// - Parameter paletteError: The mean distance of the colours from their nearest entries. Limits far under it would gain
  ///   nothing.
  func limits(beside paletteError: Double) -> ErrorLimits {
    // Beyond this, substitutes add noise faster than they save bytes.
    let widest = 60.0
    let inGradients = Math.pow(bandingRisk, -0.6)
    func limit(base: Double, perContrast: Double, most: Double, least: Double, scale: Double)
      -> ErrorLimits.Limit
    {
      let scale = looseness * scale
      return ErrorLimits.Limit(
        base: Float(max(base * scale * inGradients, least * min(1, looseness))),
        perContrast: Float(perContrast * scale), most: Float(min(most * scale, widest)))
    }
    return ErrorLimits(
      moving: limit(base: 7, perContrast: 0.67, most: 24, least: paletteError, scale: sparseness),
      staying: limit(
        base: 1.5, perContrast: 0.32, most: 11, least: 0.6 * paletteError,
        scale: min(1.2, sparseness)),
      diffusesErrors: bandingRisk > 1.4,
      ignoredError: Float(max(0.6, 1.5 * looseness * inGradients)),
      cellSize: paletteError > 4 ? 4 : paletteError > 2 ? 2 : 1)
  }
}
