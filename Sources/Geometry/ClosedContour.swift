import PortableMath

/// A subpath that ends where it starts, and can so be walked from any place and in either
/// direction. Places on it are shares of its length.
struct ClosedContour {
  private let measure: PathMeasure

  /// Vertices that are nearer than this share of the length are taken to be at the same place.
  private static var samePlace: Double { 1e-4 }
  /// The share of a morph, at each end, in which the start does not slide. A start is often a
  /// corner, and a stroke gains or loses a join in the moment that it leaves one.
  private static var slideDelay: Double { 0.1 }
  /// How many chords stand in for a curve when the first harmonic is summed.
  private static var chordsPerCurve: Int { 8 }

  /// Nil unless the segments have a length.
  init?(_ segments: some Sequence<Segment>) {
    var path = Path()
    path.addSubpath(segments.filter { !$0.isPoint }, closed: false)
    measure = PathMeasure(path)
    guard measure.length > 1e-100, measure.length < 1e100 else { return nil }
  }

  private var segments: [Segment] { measure.path.segments }

  private func end(ofSegment index: Int) -> Double {
    measure.end(ofSegment: index) / measure.length
  }

  /// The loop `amount` of the way to another that runs the same way round.
  ///
  /// Points are paired by their distance along the loops, from starts that are chosen to make
  /// them travel least. The result's own start slides from this loop's to the other's, so that
  /// trims and dashes are where they should be at both ends.
  func lerp(to other: ClosedContour, by amount: Double) -> [Segment] {
    let shift = other.nearestVertex(to: bestShift(of: other))
    let pieces = pairedPieces(with: other.starting(at: shift))
    let blended = pieces.map { $0.mine.combined(with: $0.theirs) { $0.lerp(to: $1, by: amount) } }

    // The other's start lies `shift` before this one's. It is reached by the shorter way.
    let progress = ((amount - Self.slideDelay) / (1 - 2 * Self.slideDelay)).clamped(to: 0...1)
    let slide = (shift > 0.5 ? 1 - shift : -shift) * progress
    let start = slide < 0 ? slide + 1 : slide
    guard let index = pieces.firstIndex(where: { $0.end > start }) else { return blended }
    let before = index == 0 ? 0 : pieces[index - 1].end
    return blended.rotated(toSegment: index, t: (start - before) / (pieces[index].end - before))
  }

  /// The place on the other loop that should be paired with this one's start.
  ///
  /// The first harmonic of a loop is the ellipse that fits it best, as in Kuhl and Giardina's
  /// "Elliptic Fourier features of a closed contour" (1982).
  /// The shift that brings two such ellipses closest, in least
  /// squares, has a closed form. It does not depend on where the vertices are, so two loops with the
  /// same mirror symmetry are paired symmetrically.
  private func bestShift(of other: ClosedContour) -> Double {
    let mine = firstHarmonic
    let theirs = other.firstHarmonic
    let inPhase = mine.cosine.dot(theirs.cosine) + mine.sine.dot(theirs.sine)
    let outOfPhase = mine.cosine.dot(theirs.sine) - mine.sine.dot(theirs.cosine)
    let turns = Math.atan2(outOfPhase, inPhase) / (2 * .pi)
    return (turns < 0 ? turns + 1 : turns).clamped(to: 0...1)
  }

  /// The first Fourier coefficients of the velocity of a point that goes round at an even pace.
  private var firstHarmonic: (cosine: Point, sine: Point) {
    var cosine = Point.zero
    var sine = Point.zero
    var start = 0.0
    for (index, segment) in segments.enumerated() {
      let count = segment.isLine ? 1 : Self.chordsPerCurve
      let chords = (0..<count).map {
        segment.point(at: Double($0 + 1) / Double(count))
          - segment.point(at: Double($0) / Double(count))
      }
      let length = chords.reduce(0) { $0 + $1.length }
      let sharePerLength = length > 0 ? (end(ofSegment: index) - start) / length : 0
      for chord in chords {
        // The mean of the unit vector over an arc is that at its middle, shortened.
        let halfArc = .pi * chord.length * sharePerLength
        let shortening = halfArc > 0 ? Math.sinCos(halfArc).sin / halfArc : 1
        let mean = Point(angle: 2 * .pi * start + halfArc) * shortening
        cosine = cosine + chord * mean.x
        sine = sine + chord * mean.y
        start += halfArc / .pi
      }
    }
    return (cosine, sine)
  }

  /// The place of a vertex that is as good as at `place`, or else `place` itself.
  private func nearestVertex(to place: Double) -> Double {
    if min(place, 1 - place) < Self.samePlace { return 0 }
    return segments.indices.lazy.map(end).first { abs($0 - place) < Self.samePlace } ?? place
  }

  private func starting(at place: Double) -> ClosedContour {
    let (index, t) = measure.place(at: place * measure.length, in: segments.indices)
    return ClosedContour(segments.rotated(toSegment: index, t: t)) ?? self
  }

  /// Cuts each loop where the other has a vertex. `end` is the place where a pair of pieces ends.
  private func pairedPieces(with other: ClosedContour) -> [(
    mine: Segment, theirs: Segment, end: Double
  )] {
    var pieces: [(mine: Segment, theirs: Segment, end: Double)] = []
    var mine = SegmentCursor(loop: self)
    var theirs = SegmentCursor(loop: other)
    while !mine.isDone {
      // A last segment waits for the other's last, however short that is.
      let gap = mine.nextVertex - theirs.nextVertex
      let isEven = mine.isOnLast == theirs.isOnLast
      let reachesMine = isEven ? gap < Self.samePlace : theirs.isOnLast
      let reachesTheirs = isEven ? gap > -Self.samePlace : mine.isOnLast
      let end = reachesTheirs ? theirs.nextVertex : mine.nextVertex
      pieces.append(
        (
          reachesMine ? mine.restOfSegment() : mine.piece(upTo: end),
          reachesTheirs ? theirs.restOfSegment() : theirs.piece(upTo: end), end
        ))
    }
    return pieces
  }

  /// Takes one piece after another off a loop.
  private struct SegmentCursor {
    let loop: ClosedContour
    var index = 0
    var t = 0.0

    var isOnLast: Bool { index == loop.segments.count - 1 }
    var isDone: Bool { index == loop.segments.count }
    var nextVertex: Double { loop.end(ofSegment: index) }

    mutating func restOfSegment() -> Segment {
      let piece = loop.segments[index].slice(from: t, to: 1)
      index += 1
      t = 0
      return piece
    }

    mutating func piece(upTo place: Double) -> Segment {
      let start = t
      t = max(t, loop.measure.place(at: place * loop.measure.length, in: index..<index + 1).t)
      return loop.segments[index].slice(from: start, to: t)
    }
  }
}

extension [Segment] {
  /// The same loop, starting at a parameter of one of its segments.
  fileprivate func rotated(toSegment index: Int, t: Double) -> [Segment] {
    // A cut this near a vertex would leave a piece too short to have a direction.
    let margin = 1e-9
    guard t > margin, t < 1 - margin else {
      let first = t > 0.5 ? index + 1 : index
      return Array(self[first...] + self[..<first])
    }
    var result = [self[index].slice(from: t, to: 1)]
    result += self[(index + 1)...]
    result += self[..<index]
    result.append(self[index].slice(from: 0, to: t))
    return result
  }
}
