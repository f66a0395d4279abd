/// Up to 255 opaque colours, after a first entry that stands for clear.
struct Palette: Sendable {
  static var clearIndex: UInt8 { 0 }

  /// `colors[0]` has the index 1.
  private(set) var colors: [UInt32] = []

  /// A GIF's table has two to the power of this entries.
  var bitDepth: Int { max(2, Int.bitWidth - colors.count.leadingZeroBitCount) }

  private static var capacity: Int { 255 }
  /// What is kept for edges, however many flat colours there are.
  private static var blendedShare: Int { 32 }

  /// A palette for some colours, and each one's index in it. If they do not all fit, flat colours
  /// stay exact, the commonest first, and the rest share the remaining entries.
  static func made(for tally: [WeightedColor]) -> (palette: Palette, indices: [UInt8]) {
    guard tally.count > capacity else {
      return (Palette(colors: tally.map(\.color)), tally.indices.map { UInt8($0 + 1) })
    }
    var (palette, indices) = (Palette(), [UInt8](repeating: clearIndex, count: tally.count))
    let flats = exactPlaces(in: tally)
    for place in flats {
      palette.colors.append(tally[place].color)
      indices[place] = UInt8(palette.colors.count)
    }

    var quantizer = Quantizer(tally, places: tally.indices.filter { indices[$0] == clearIndex })
    for cluster in quantizer.clusters(limit: capacity - flats.count) {
      palette.colors.append(cluster.color)
      for member in quantizer.members(of: cluster) {
        indices[Int(member.place)] = UInt8(palette.colors.count)
      }
    }
    return (palette, indices)
  }

  /// The flat colours, less most of those that are only steps of a gradient or a shadow, which needs
  /// its entries spread evenly.
  private static func exactPlaces(in tally: [WeightedColor]) -> [Int] {
    var flats = tally.indices.filter { tally[$0].isFlat }
    guard flats.count > blendedShare else { return flats }
    flats.sort { (tally[$1].weight, $0) < (tally[$0].weight, $1) }
    guard flats.count <= capacity - blendedShare else { return Array(flats.prefix(blendedShare)) }
    func areNear(_ a: UInt32, _ b: UInt32) -> Bool {
      [0, 8, 16].allSatisfy { abs(Int(a >> $0 & 255) - Int(b >> $0 & 255)) <= 3 }
    }
    return flats.prefix(blendedShare)
      + flats.dropFirst(blendedShare).filter { place in
        !flats.contains { $0 != place && areNear(tally[$0].color, tally[place].color) }
      }
  }
}
