import Errors

/// Turns filled shapes into polygons, in device space.
package struct Flattener {
  package let transform: Affine
  package let tolerance: Double
  /// Curves wholly outside this become their chords, which wind around it the same way.
  package let visible: Bounds?
  private let deadline: Deadline

  private static var mostStepsUndivided: Int { 128 }
  private static var deepestSubdivision: Int { 16 }

  package init(transform: Affine, tolerance: Double, visible: Bounds?, deadline: Deadline = .never)
  {
    self.transform = transform
    self.tolerance = tolerance
    self.visible = visible
    self.deadline = deadline
  }

  package func add(_ path: Path, to output: inout Polygons) {
    for subpath in path.subpaths {
      output.points.append(transform.apply(to: path.segments[subpath.indices.lowerBound].p0))
      for index in subpath.indices {
        if deadline.hasPassed(atStep: index) { return }
        add(path.segments[index].applying(transform), to: &output)
      }
      output.close()
    }
  }

  /// Adds the outline clockwise, or the other way to cut it out of one around it.
  package func add(_ box: RoundedRect, asHole: Bool = false, to output: inout Polygons) {
    guard !box.rect.isEmpty else { return }
    let first = output.points.count
    for index in 0..<4 {
      box.forEachCurve(ofCorner: index) {
        let curve = $0.applying(transform)
        output.points.append(curve.p0)
        if !curve.isPoint { add(curve, to: &output) }
      }
    }
    if asHole { output.points[first...].reverse() }
    output.close()
  }

  /// Adds a device-space segment's points, except its first.
  private func add(_ curve: Segment, depth: Int = 0, to output: inout Polygons) {
    if curve.isLine || isOutside(curve) { return output.points.append(curve.p3) }
    let count = curve.stepCount(tolerance: tolerance)
    if count > Self.mostStepsUndivided, depth < Self.deepestSubdivision, visible != nil {
      // A huge curve is mostly out of sight; halving finds the part that is not.
      add(curve.slice(from: 0, to: 0.5), depth: depth + 1, to: &output)
      return add(curve.slice(from: 0.5, to: 1), depth: depth + 1, to: &output)
    }

    let step = 1 / Double(count)
    let cubic = CubicPolynomial(curve)
    // Chords between points on a curve all cut inside it, so discs would come out small. Moving
    // each point by -step²/12 times the second derivative makes them err equally on both sides.
    let linear = cubic.linear - cubic.cube * (step * step / 2)
    let constant = curve.p0 - cubic.square * (step * step / 6)
    output.add(count: count - 1) { index in
      let t = Double(index &+ 1) * step
      return ((cubic.cube * t + cubic.square) * t + linear) * t + constant
    }
    output.points.append(curve.p3)
  }

  private func isOutside(_ curve: Segment) -> Bool {
    guard let visible else { return false }
    func all(_ test: (Point) -> Bool) -> Bool {
      test(curve.p0) && test(curve.p1) && test(curve.p2) && test(curve.p3)
    }
    // Written with negations so that NaN counts as outside.
    return all { !($0.x > visible.low.x) } || all { !($0.x < visible.high.x) }
      || all { !($0.y > visible.low.y) } || all { !($0.y < visible.high.y) }
  }
}
