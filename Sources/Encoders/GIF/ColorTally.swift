/// An opaque colour, and how much it matters.
struct WeightedColor: Sendable {
  var color: UInt32
  /// How many pixels have it.
  var weight: Int
  /// Whether it fills an area, where any error would be seen.
  var isFlat: Bool
}

/// Counts colours, and numbers them in the order that they are first met.
struct ColorTally {
  private(set) var colors: [WeightedColor] = []
  /// An open hash table, at most a quarter full, of places in `colors` plus one.
  private var buckets = [UInt32](repeating: 0, count: 1 << 12)

  /// Returns the colour's place in `colors`.
  @discardableResult
  @inline(__always)
  mutating func add(_ seen: WeightedColor) -> UInt32 {
    let bucket = bucket(for: seen.color)
    guard buckets[bucket] != 0 else { return insert(seen, at: bucket) }
    let place = buckets[bucket] - 1
    colors[Int(place)].weight += seen.weight
    if seen.isFlat { colors[Int(place)].isFlat = true }
    return place
  }

  /// Does nothing if the colour has not been met.
  mutating func markFlat(_ color: UInt32) {
    if case let entry = buckets[bucket(for: color)], entry != 0 {
      colors[Int(entry) - 1].isFlat = true
    }
  }

  mutating func removeAll() {
    // Latest first, so that each search still passes the entries that it did when it was added.
    while let last = colors.last {
      buckets[bucket(for: last.color)] = 0
      colors.removeLast()
    }
  }

  private mutating func insert(_ seen: WeightedColor, at bucket: Int) -> UInt32 {
    colors.append(seen)
    buckets[bucket] = UInt32(colors.count)
    if colors.count * 4 > buckets.count {
      buckets = Array(repeating: 0, count: buckets.count * 4)
      for (place, entry) in colors.enumerated() {
        buckets[self.bucket(for: entry.color)] = UInt32(place + 1)
      }
    }
    return UInt32(colors.count - 1)
  }

  /// The bucket that holds the colour, or the empty one where it belongs.
  @inline(__always)
  private func bucket(for color: UInt32) -> Int {
    let mask = buckets.count - 1
    var bucket = Int(truncatingIfNeeded: (UInt64(color) &* 0x9E37_79B9_7F4A_7C15) >> 36) & mask
    while buckets[bucket] != 0, colors[Int(buckets[bucket]) - 1].color != color {
      bucket = (bucket + 1) & mask
    }
    return bucket
  }
}
