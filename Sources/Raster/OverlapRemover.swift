import PixelKernels

/// Replaces the edges of a shape with those that really separate its inside from its outside.
///
/// The fill kernel averages the winding number over a pixel, and only then applies the fill rule.
/// That is wrong where outlines cross or lie on one another: windings of 1 and -1 cancel into a
/// light line, and two edges in one place count twice. What comes out of here winds once around all
/// that is inside, so its average is exactly the area that is covered.
///
/// It is the plane sweep of Bentley and Ottmann ("Algorithms for reporting and counting geometric
/// intersections", 1979), over monotone chains. A horizontal line moves down the shape
/// and keeps the chains that it meets in order from left to right. It stops only where a chain
/// starts or ends, or where two neighbours cross. At each stop, counting the winding along the line
/// tells which chains are sides of the shape until the next.
struct OverlapRemover {
  /// Edges that are joined end to end, and all run down or all run up.
  private struct Chain {
    /// What crossing it from left to right adds to the winding number.
    let winding: Int
    let top: Int32
    let bottom: Int32
    let left: Int32
    let right: Int32
    /// The index of its edge at the sweep line, or of an earlier one.
    var current: Int

    var side = FillSide.neither
    /// The height from which it has been that side, and the index of an edge no later than that.
    var sideTop: Int32
    var firstUnwritten: Int

    /// The last chain that it was compared with, and the height down to which it is left of that.
    var neighbor = -1
    var orderedUntil: Int32 = 0
  }

  /// Which side of the filled area a chain is.
  private enum FillSide { case left, right, neither }

  /// The edges of each chain from the top down, all turned to run downward.
  private let edges: UnsafeMutableBufferPointer<Edge>
  private var chains: UnsafeMutableBufferPointer<Chain>
  /// The indices of the chains that the sweep line meets, from left to right.
  private let active: UnsafeMutableBufferPointer<Int>
  private var activeCount = 0
  /// Crossings can grow as the square of the edges, so the work is limited. A step is one look at
  /// a chain or an edge.
  private var steps = 0

  private static var stepsForAnyShape: Int { 1 << 18 }
  private static var stepsPerEdge: Int { 64 }
  /// A shape with more edges has many in every pixel, and is not worth the memory that this would take.
  private static var mostEdges: Int { 1 << 21 }

  /// Returns false if the shape is too tangled; `outline` is then of no use.
  /// - Parameter shape: Closed outlines, with the edges of each in order.
  static func findOutline(
    of shape: UnsafeBufferPointer<Edge>, isEvenOdd: Bool, into outline: inout [Edge]
  ) -> Bool {
    guard shape.count <= mostEdges else { return false }
    outline.removeAll(keepingCapacity: true)
    return withUnsafeTemporaryAllocation(of: Edge.self, capacity: shape.count) { edges in
      withUnsafeTemporaryAllocation(of: Chain.self, capacity: shape.count) { chains in
        withUnsafeTemporaryAllocation(of: Int.self, capacity: shape.count) { active in
          var remover = OverlapRemover(edges: edges, chains: chains, active: active)
          remover.findChains(in: shape)
          return remover.sweep(isEvenOdd: isEvenOdd, into: &outline)
        }
      }
    }
  }

  /// Fills `edges`, and leaves `chains` sorted by where they start.
  private mutating func findChains(in shape: UnsafeBufferPointer<Edge>) {
    var count = 0
    var start = 0
    while start < shape.count {
      let isDownward = shape[start].y0 < shape[start].y1
      var end = start
      var x = shape[start].x0
      var y = shape[start].y0
      var left = x
      var right = x
      while end < shape.count, case let edge = shape[end], edge.x0 == x, edge.y0 == y,
        (y < edge.y1) == isDownward
      {
        x = edge.x1
        y = edge.y1
        left = min(left, x)
        right = max(right, x)
        end &+= 1
      }
      if isDownward {
        for index in start..<end { edges[index] = shape[index] }
      } else {
        for index in start..<end { edges[index] = shape[start &+ end &- 1 &- index].reversed }
      }
      chains[count] = Chain(
        winding: isDownward ? 1 : -1, top: edges[start].y0, bottom: edges[end - 1].y1, left: left,
        right: right, current: start, sideTop: edges[start].y0,
        firstUnwritten: start)
      count += 1
      start = end
    }
    chains = UnsafeMutableBufferPointer(rebasing: chains[..<count])
    chains.sort { ($0.top, $0.left) < ($1.top, $1.left) }
  }

  private mutating func sweep(isEvenOdd: Bool, into outline: inout [Edge]) -> Bool {
    let insideBits = isEvenOdd ? 1 : ~0
    var waiting = 0
    var y = chains.first?.top ?? .max
    let top = Int(y)
    let height = Int(chains.lazy.map(\.bottom).max() ?? .max) - top
    while y < .max {
      dropChains(endingAt: y, into: &outline)
      while waiting < chains.count, chains[waiting].top == y {
        active[activeCount] = waiting
        activeCount += 1
        waiting += 1
      }
      // The edges' steps are granted over the upper half of the shape. So one that is tangled all over is
      // given up near its top, and not after all of them have been spent.
      let granted = Self.stepsPerEdge * edges.count * min(height, 2 * (Int(y) - top)) / height
      guard sortActiveChains(at: y, mostSteps: Self.stepsForAnyShape + granted) else {
        return false
      }

      var nextStop = waiting < chains.count ? chains[waiting].top : .max
      var winding = 0
      for place in 0..<activeCount {
        let chain = active[place]
        let wasInside = winding & insideBits != 0
        winding &+= chains[chain].winding
        let isInside = winding & insideBits != 0
        let side: FillSide = isInside == wasInside ? .neither : isInside ? .left : .right
        if side != chains[chain].side {
          write(chain, downTo: y, into: &outline)
          chains[chain].side = side
        }
        nextStop = min(nextStop, chains[chain].bottom)
        if place > 0 {
          nextStop = min(nextStop, crossing(of: active[place &- 1], and: chain, from: y))
        }
      }
      y = max(nextStop, y + 1)
    }
    return true
  }

  private mutating func dropChains(endingAt y: Int32, into outline: inout [Edge]) {
    var kept = 0
    for place in 0..<activeCount {
      let chain = active[place]
      if chains[chain].bottom == y {
        write(chain, downTo: y, into: &outline)
      } else {
        active[kept] = chain
        kept &+= 1
      }
    }
    activeCount = kept
  }

  /// An insertion sort, since few chains are out of place. Returns false if the steps run out.
  private mutating func sortActiveChains(at y: Int32, mostSteps: Int) -> Bool {
    for unsorted in 0..<activeCount {
      var place = unsorted
      while place > 0, !isLeft(active[place &- 1], of: active[place], at: y) {
        active.swapAt(place &- 1, place)
        place &-= 1
      }
      steps &+= 1 &+ unsorted &- place
      guard steps < mostSteps else { return false }
    }
    return true
  }

  private func isLeft(_ left: Int, of right: Int, at y: Int32) -> Bool {
    if chains[left].neighbor == right, chains[left].orderedUntil > y { return true }
    return edges[edgeIndex(of: left, at: y)].gap(to: edges[edgeIndex(of: right, at: y)], at: y) >= 0
  }

  /// The first height from `y` on at which one chain is no longer left of the other, or else the
  /// height at which either ends.
  @inline(__always)
  private mutating func crossing(of left: Int, and right: Int, from y: Int32) -> Int32 {
    if chains[left].neighbor != right || chains[left].orderedUntil <= y {
      chains[left].neighbor = right
      chains[left].orderedUntil = findCrossing(of: left, and: right, from: y)
    }
    return chains[left].orderedUntil
  }

  private mutating func findCrossing(of left: Int, and right: Int, from y: Int32) -> Int32 {
    let end = min(chains[left].bottom, chains[right].bottom)
    if chains[left].right <= chains[right].left { return end }
    var leftIndex = edgeIndex(of: left, at: y)
    var rightIndex = edgeIndex(of: right, at: y)
    let firstIndices = leftIndex &+ rightIndex
    defer { steps &+= leftIndex &+ rightIndex &- firstIndices }
    var top = y
    while top < end {
      let a = edges[leftIndex]
      let b = edges[rightIndex]
      let bottom = min(a.y1, b.y1)
      if max(a.x0, a.x1) > min(b.x0, b.x1) {
        let gap = a.gap(to: b, at: top)
        if gap < 0 { return top }
        let closing = a.slope - b.slope
        if gap < closing * Double(bottom &- 1 &- top) { return top + Int32(gap / closing) + 1 }
      }
      leftIndex &+= a.y1 == bottom ? 1 : 0
      rightIndex &+= b.y1 == bottom ? 1 : 0
      top = bottom
    }
    return end
  }

  private func edgeIndex(of chain: Int, at y: Int32) -> Int {
    var index = chains[chain].current
    while edges[index].y1 <= y { index &+= 1 }
    chains[chain].current = index
    return index
  }

  /// Adds what a chain has been since its side last changed. Left sides run down, and right sides up.
  private func write(_ chain: Int, downTo end: Int32, into outline: inout [Edge]) {
    let side = chains[chain].side
    let top = chains[chain].sideTop
    chains[chain].sideTop = end
    guard side != .neither, top < end else { return }
    var first = chains[chain].firstUnwritten
    while edges[first].y1 <= top { first &+= 1 }
    var last = first
    while edges[last].y1 < end { last &+= 1 }
    chains[chain].firstUnwritten = last

    let start = outline.count
    outline += UnsafeBufferPointer(rebasing: edges[first...last])
    outline.withUnsafeMutableBufferPointer { outline in
      outline[start] = edges[first].part(from: top, to: end)
      outline[outline.count - 1] = edges[last].part(from: top, to: end)
      guard side == .right else { return }
      for index in start..<outline.count { outline[index] = outline[index].reversed }
    }
  }
}

/// For edges that run downward.
extension Edge {
  /// Edges that are nearer than this many 256ths of a pixel may stay in either order. Otherwise
  /// rounding would make two edges on one line cross again and again.
  private static var slack: Double { 1.0 / 64 }

  fileprivate var reversed: Edge { Edge(x0: x1, y0: y1, x1: x0, y1: y0) }

  /// The change in x for each step down.
  fileprivate var slope: Double { Double(x1 &- x0) / Double(y1 &- y0) }

  fileprivate func x(at y: Double) -> Double { Double(x0) + slope * (y - Double(y0)) }

  /// How far another edge is on its right, in the middle of the step of height below `y`. It is
  /// negative if the two have to change places.
  fileprivate func gap(to other: Edge, at y: Int32) -> Double {
    other.x(at: Double(y) + 0.5) - x(at: Double(y) + 0.5) + Self.slack
  }

  /// What lies between two heights.
  fileprivate func part(from top: Int32, to bottom: Int32) -> Edge {
    var part = self
    if top > y0 {
      part.x0 = Int32(x(at: Double(top)) + 0.5)
      part.y0 = top
    }
    if bottom < y1 {
      part.x1 = Int32(x(at: Double(bottom)) + 0.5)
      part.y1 = bottom
    }
    return part
  }
}
