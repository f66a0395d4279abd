extension Collection<Segment> {
  /// The area that connected segments enclose with a line back to their start, by Green's theorem.
  /// It is positive if they run clockwise on screen.
  var signedArea: Double {
    guard let origin = first?.p0 else { return 0 }
    return reduce(0.0) { area, segment in
      let a = segment.p0 - origin
      let b = segment.p1 - origin
      let c = segment.p2 - origin
      let d = segment.p3 - origin
      let ends: Double = a.cross(b) + c.cross(d)
      let middles: Double = a.cross(c) + b.cross(c) + b.cross(d)
      return area + (6 * ends + 3 * middles + a.cross(d)) / 20
    }
  }
}
