/// Groups colours into clusters. It keeps splitting the cluster with the most error at its mean, across
/// the channel in which it varies most. This is a variance-based form of Heckbert's median cut ("Color
/// image quantization for frame buffer display", 1982).
struct Quantizer {
  /// Weighted sums over some colours. They are whole numbers, so those of one part of a cluster
  /// give the other's exactly.
  private struct Moments {
    var weight = 0
    var sums = SIMD3<Int>.zero
    var squares = SIMD3<Int>.zero

    init(of members: UnsafeMutableBufferPointer<WeightedColor>, in range: Range<Int>) {
      for index in range {
        let color = Int(members[index].color)
        let count = members[index].weight
        func add(_ channel: Int) {
          let level = color &>> (8 &* channel) & 255
          sums[channel] &+= level &* count
          squares[channel] &+= level &* count &* level
        }
        weight &+= count
        add(0)
        add(1)
        add(2)
      }
    }

    func without(_ part: Moments) -> Moments {
      var rest = self
      rest.weight = weight - part.weight
      rest.sums = sums &- part.sums
      rest.squares = squares &- part.squares
      return rest
    }

    var mean: SIMD3<Double> { Self.real(sums) / Double(weight) }

    /// The weighted squared error in each channel. The channels count as they do in `squaredDistance`.
    var spread: SIMD3<Double> {
      let errors = Self.real(squares) - Self.real(sums) * Self.real(sums) / Double(weight)
      return errors * SIMD3(1, 2, 1)
    }

    private static func real(_ whole: SIMD3<Int>) -> SIMD3<Double> {
      SIMD3(Double(whole.x), Double(whole.y), Double(whole.z))
    }
  }

  private struct Cluster {
    let members: Range<Int>
    let moments: Moments

    var color: UInt32 {
      let mean = moments.mean + 0.5
      return UInt32(mean.x) | UInt32(mean.y) << 8 | UInt32(mean.z) << 16 | 0xFF00_0000
    }

    var error: Double { members.count > 1 ? moments.spread.sum() : 0 }
  }

  /// Each cluster's members lie together.
  private var members: [WeightedColor]

  /// There must be at least one colour.
  init(_ colors: [WeightedColor]) { members = colors }

  /// The means of the clusters at the size of table that has the least sum of error and price.
  /// - Parameter price: Of a count of clusters.
  mutating func means(price: (Int) -> Double) -> [UInt32] {
    let spare = ZeroedBuffer<WeightedColor>(zeroed: members.count)
    return members.withUnsafeMutableBufferPointer { members in
      var clusters = [
        Cluster(members: members.indices, moments: Moments(of: members, in: members.indices))
      ]
      var errors = [clusters[0].error]
      var best = (cost: Double.infinity, clusters: clusters)
      for count in [3, 7, 15, 31, 63, 127, 255] where price(count) < best.cost {
        while clusters.count < count, let worst = Self.indexOfLargest(errors) {
          errors[worst] = 0
          guard let (low, high) = Self.halves(of: clusters[worst], in: members, spare: spare.start)
          else { continue }
          clusters[worst] = low
          errors[worst] = low.error
          clusters.append(high)
          errors.append(high.error)
        }
        if case let cost = errors.reduce(price(count), +), cost < best.cost {
          best = (cost, clusters)
        }
      }
      return best.clusters.map(\.color)
    }
  }

  /// Nil if none is above 0.
  private static func indexOfLargest(_ errors: [Double]) -> Int? {
    var largest: (index: Int?, error: Double) = (nil, 0)
    for index in errors.indices where errors[index] > largest.error {
      largest = (index, errors[index])
    }
    return largest.index
  }

  /// Reorders the cluster's members, with room for as many in `spare`. Nil if they all fall on one
  /// side.
  private static func halves(
    of parent: Cluster, in members: UnsafeMutableBufferPointer<WeightedColor>,
    spare: UnsafeMutablePointer<WeightedColor>
  ) -> (Cluster, Cluster)? {
    let spread = parent.moments.spread
    let channel = spread.x >= max(spread.y, spread.z) ? 0 : spread.y >= spread.z ? 1 : 2
    let shift = UInt32(8 * channel)
    let cut = UInt32(parent.moments.mean[channel])
    // Each member is written to both sides and kept by one, because a branch could not be predicted.
    var middle = parent.members.lowerBound
    var spareCount = 0
    for index in parent.members {
      let member = members[index]
      let isHigh = Int((cut &- member.color &>> shift & 255) >> 31)
      members[middle] = member
      spare[spareCount] = member
      middle = middle &+ 1 &- isHigh
      spareCount = spareCount &+ isHigh
    }
    let low = parent.members.lowerBound..<middle
    let high = middle..<parent.members.upperBound
    _ = members[high].update(fromContentsOf: UnsafeBufferPointer(start: spare, count: spareCount))
    guard !low.isEmpty, !high.isEmpty else { return nil }
    let moments =
      low.count < high.count
      ? Moments(of: members, in: low) : parent.moments.without(Moments(of: members, in: high))
    return (
      Cluster(members: low, moments: moments),
      Cluster(members: high, moments: parent.moments.without(moments))
    )
  }
}
