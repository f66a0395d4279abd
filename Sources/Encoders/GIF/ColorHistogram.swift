/// An opaque colour, and how much it matters.
struct WeightedColor: Sendable {
  var color: UInt32
  /// How many pixels have it.
  var weight = 0
  /// How many of those pixels were classified.
  var examined = 0
  /// The sums of `PixelClassifier.Traits` over the examined pixels.
  var flatness = 0
  var contrastSum = 0

  /// Whether it fills an area, where any error would be seen.
  var isFlat: Bool { flatness > 0 }
  /// Whether it lies in a gentle gradient.
  var isSmooth: Bool { flatness < 0 && contrast <= 3 }
  var contrast: Int { Int(Double(contrastSum) / Double(examined)) }
}

/// Counts colours, and numbers them in the order that they are first met.
final class ColorHistogram {
  @exclusivity(unchecked) private var entries = UnsafeMutablePointer<WeightedColor>.allocate(
    capacity: 0)
  @exclusivity(unchecked) private var count = 0
  /// A hash table with linear probing, at most a quarter full. A bucket holds a colour in its high 32
  /// bits, and its index in `entries` in the low 32.
  @exclusivity(unchecked) private var buckets = UnsafeMutableBufferPointer<UInt64>.allocate(
    capacity: 0)

  init() { grow(to: 1 << 12) }

  deinit {
    entries.deallocate()
    buckets.deallocate()
  }

  var colors: [WeightedColor] { Array(UnsafeBufferPointer(start: entries, count: count)) }

  /// Returns the colour's place in `colors`.
  /// - Parameter traits: Called if the colour is new, or `examines` is set.
  @inline(__always)
  func add(_ color: UInt32, pixels: Int, examines: Bool, traits: () -> PixelClassifier.Traits)
    -> Int
  {
    let place = place(of: color)
    let entry = entries + place
    entry.pointee.weight &+= pixels
    if examines || entry.pointee.examined == 0 {
      let traits = traits()
      entry.pointee.examined &+= pixels
      entry.pointee.flatness &+= traits.flatness &* pixels
      entry.pointee.contrastSum &+= traits.contrast &* pixels
    }
    return place
  }

  func add(_ seen: WeightedColor) {
    let place = place(of: seen.color)
    entries[place].weight += seen.weight
    entries[place].examined += seen.examined
    entries[place].flatness += seen.flatness
    entries[place].contrastSum += seen.contrastSum
  }

  /// Does nothing if the colour has not been met.
  func markFlat(_ color: UInt32) {
    if case let bucket = buckets[bucket(for: color)], bucket != 0 {
      // More than all the pixels of a gradient could take away again.
      entries[Int(bucket & 0xFFFF_FFFF)].flatness = 1 << 40
    }
  }

  func removeAll() {
    // Latest first, so that each search still passes the entries that it did when it was added.
    for place in (0..<count).reversed() { buckets[bucket(for: entries[place].color)] = 0 }
    count = 0
  }

  @inline(__always)
  private func place(of color: UInt32) -> Int {
    let found = buckets[bucket(for: color)]
    return found == 0 ? insert(color) : Int(found & 0xFFFF_FFFF)
  }

  private func insert(_ color: UInt32) -> Int {
    if count * 4 == buckets.count { grow(to: buckets.count * 4) }
    (entries + count).initialize(to: WeightedColor(color: color))
    index(count)
    count += 1
    return count - 1
  }

  private func index(_ place: Int) {
    buckets[bucket(for: entries[place].color)] = UInt64(entries[place].color) << 32 | UInt64(place)
  }

  private func grow(to size: Int) {
    let old = entries
    buckets.deallocate()
    buckets = .allocate(capacity: size)
    entries = .allocate(capacity: size / 4)
    buckets.initialize(repeating: 0)
    entries.moveInitialize(from: old, count: count)
    old.deallocate()
    for place in 0..<count { index(place) }
  }

  /// The bucket that holds the colour, or the empty one where it belongs.
  @inline(__always)
  private func bucket(for color: UInt32) -> Int {
    let mask = buckets.count &- 1
    // Fibonacci hashing: the factor is 2⁶⁴ over the golden ratio (Knuth, volume 3, section 6.4).
    var bucket = Int(truncatingIfNeeded: (UInt64(color) &* 0x9E37_79B9_7F4A_7C15) >> 36) & mask
    while buckets[bucket] >> 32 != color, buckets[bucket] != 0 { bucket = (bucket &+ 1) & mask }
    return bucket
  }
}
