import PixelKernels

/// Up to 255 opaque colours, after a first entry that stands for clear.
final class Palette: Sendable {
  static var clearIndex: UInt8 { 0 }
  static var capacity: Int { 255 }

  /// `colors[0]` has the symbol 1.
  let colors: [UInt32]
  /// As in `PaletteTable`.
  private let tableColors: [UInt32]

  private init(_ colors: [UInt32]) {
    self.colors = colors
    let filler = colors.first ?? 0xFF00_0000
    tableColors = [filler] + colors + repeatElement(filler, count: 7 - colors.count % 8)
  }

  /// The one with the least sum of error and price.
  /// - Parameter hasTable: Whether each image that uses it must hold it.
  static func made(for tolerance: Tolerance, hasTable: Bool, kernels: Kernels) -> Palette {
    guard !tolerance.colors.isEmpty else { return Palette([]) }
    var quantizer = Quantizer(tolerance.colors)
    let means = quantizer.means {
      tolerance.price(ofBitDepth: bitDepth(for: $0), hasTable: hasTable)
    }
    var palette = Palette(means)
    for _ in 0..<tolerance.refinements {
      palette = palette.centered(on: tolerance.colors, kernels: kernels)
    }
    return palette
  }

  /// A GIF's table has two to the power of this entries.
  var bitDepth: Int { Self.bitDepth(for: colors.count) }

  private static func bitDepth(for count: Int) -> Int {
    max(2, Int.bitWidth - count.leadingZeroBitCount)
  }

  /// Nil unless it has exactly that colour.
  func entry(forFlat color: UInt32) -> FlatEntry? {
    colors.firstIndex(of: color).map { FlatEntry(color: color, symbol: $0 + 1) }
  }

  func withTable<Result>(_ body: (PaletteTable) -> Result) -> Result {
    func call(_ colors: UnsafePointer<UInt32>) -> Result {
      body(PaletteTable(colors: colors, count: tableColors.count))
    }
    return call(tableColors)
  }

  /// The weighted sum of the squared distances from some colours to their nearest entries, and the mean distance of
  /// those that are not flat.
  func error(in colors: [WeightedColor], kernels: Kernels) -> (sum: Double, mean: Double) {
    guard !self.colors.isEmpty else { return (colors.isEmpty ? 0 : .infinity, 0) }
    var flat = 0.0
    var other = 0.0
    var weight = 1.0
    withTable { [findNearest = kernels.findNearest] table in
      for entry in colors {
        let nearest = table.colors[findNearest(entry.color, table)]
        let error = Double(entry.weight) * Double(squaredDistance(entry.color, nearest))
        if entry.isFlat {
          flat += error
        } else {
          other += error
          weight += Double(entry.weight)
        }
      }
    }
    return (flat + other, (other / weight).squareRoot())
  }

  /// A round of Lloyd's algorithm (k-means): each entry moves to the mean of the colours that are nearest to it. If a flat
  /// colour has most of their weight, the entry becomes that colour.
  private func centered(on targets: [WeightedColor], kernels: Kernels) -> Palette {
    var sums = colors.map { _ in SIMD4<Int>.zero }
    var heaviestFlats = [WeightedColor?](repeating: nil, count: colors.count)
    withTable { [findNearest = kernels.findNearest] table in
      for entry in targets {
        let place = findNearest(entry.color, table) - 1
        let color = Int(entry.color)
        sums[place] &+= SIMD4(color & 255, color >> 8 & 255, color >> 16 & 255, 1) &* entry.weight
        if entry.isFlat, entry.weight > heaviestFlats[place]?.weight ?? 0 {
          heaviestFlats[place] = entry
        }
      }
    }
    return Palette(
      zip(sums, heaviestFlats).compactMap { sum, heaviest in
        guard sum.w > 0 else { return nil }
        if let heaviest, 2 * heaviest.weight >= sum.w { return heaviest.color }
        let mean = (sum &+ sum.w / 2) / sum.w
        return UInt32(mean.x | mean.y << 8 | mean.z << 16) | 0xFF00_0000
      })
  }
}
