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
    var flats = tally.indices.filter { tally[$0].isFlat }
    if flats.count > capacity - blendedShare {
      // So many are a gradient, which needs its entries spread evenly.
      flats.sort { (tally[$1].weight, $0) < (tally[$0].weight, $1) }
      flats.removeLast(flats.count - capacity / 4)
    }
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
}
