/// Groups colours into clusters, by cutting the one with the most error through its mean, across
/// the channel in which it varies most.
struct Quantizer {
  struct Member {
    let color: UInt32
    let place: UInt32
    let weight: Double

    fileprivate var channels: SIMD3<Double> {
      SIMD3(Double(color & 255), Double(color >> 8 & 255), Double(color >> 16 & 255))
    }
  }

  struct Cluster {
    fileprivate let members: Range<Int>
    fileprivate let mean: SIMD3<Double>
    /// The weighted squared error in each channel.
    fileprivate let spread: SIMD3<Double>
    fileprivate var error: Double

    var color: UInt32 {
      UInt32(mean.x + 0.5) | UInt32(mean.y + 0.5) << 8 | UInt32(mean.z + 0.5) << 16 | 0xFF00_0000
    }
  }

  /// Each cluster's members lie together.
  private var members: [Member]

  /// `places` must not be empty.
  init(_ tally: [WeightedColor], places: [Int]) {
    members = places.map {
      Member(color: tally[$0].color, place: UInt32($0), weight: Double(tally[$0].weight))
    }
  }

  func members(of cluster: Cluster) -> ArraySlice<Member> { members[cluster.members] }

  mutating func clusters(limit: Int) -> [Cluster] {
    var clusters = [cluster(of: members.indices)]
    while clusters.count < limit {
      var worst = 0
      for index in clusters.indices where clusters[index].error > clusters[worst].error {
        worst = index
      }
      let parent = clusters[worst]
      guard parent.error > 0 else { break }

      let spread = parent.spread
      let channel = spread.x >= max(spread.y, spread.z) ? 0 : spread.y >= spread.z ? 1 : 2
      let (shift, cut) = (UInt32(8 * channel), UInt32(parent.mean[channel]))
      let middle = members.withUnsafeMutableBufferPointer { members in
        var middle = parent.members.lowerBound
        for index in parent.members where members[index].color >> shift & 255 <= cut {
          members.swapAt(index, middle)
          middle += 1
        }
        return middle
      }
      if middle == parent.members.lowerBound || middle == parent.members.upperBound {
        clusters[worst].error = 0
      } else {
        clusters[worst] = cluster(of: parent.members.lowerBound..<middle)
        clusters.append(cluster(of: middle..<parent.members.upperBound))
      }
    }
    return clusters
  }

  private func cluster(of range: Range<Int>) -> Cluster {
    var (weight, sum, squares) = (0.0, SIMD3<Double>.zero, SIMD3<Double>.zero)
    for index in range {
      let member = members[index]
      weight += member.weight
      sum += member.channels * member.weight
      squares += member.channels * member.channels * member.weight
    }
    let spread = squares - sum * sum / weight
    return Cluster(
      members: range, mean: sum / weight, spread: spread, error: range.count > 1 ? spread.sum() : 0)
  }
}
