public final class CGMutablePath: CGPath {
  public convenience init() { self.init(elements: []) }

  private func append(
    _ type: CGPathElementType, _ points: [CGPoint], _ transform: CGAffineTransform
  ) {
    // Core Graphics drops a segment that has no point to start from.
    guard type == .moveToPoint || !isEmpty else { return }
    if type == .moveToPoint, elements.last?.type == .moveToPoint { elements.removeLast() }
    let placed = transform.isIdentity ? points : points.map { $0.applying(transform) }
    elements.append(CGPathElement(type: type, points: placed))
  }

  public func move(to point: CGPoint, transform: CGAffineTransform = .identity) {
    append(.moveToPoint, [point], transform)
  }

  public func addLine(to point: CGPoint, transform: CGAffineTransform = .identity) {
    append(.addLineToPoint, [point], transform)
  }

  public func addQuadCurve(
    to end: CGPoint, control: CGPoint, transform: CGAffineTransform = .identity
  ) {
    append(.addQuadCurveToPoint, [control, end], transform)
  }

  public func addCurve(
    to end: CGPoint, control1: CGPoint, control2: CGPoint, transform: CGAffineTransform = .identity
  ) {
    append(.addCurveToPoint, [control1, control2, end], transform)
  }

  public func closeSubpath() {
    if elements.last?.type != .closeSubpath { append(.closeSubpath, [], .identity) }
  }

  public func addPath(_ path: CGPath, transform: CGAffineTransform = .identity) {
    elements += path.elements(applying: transform)
  }

  public func addLines(between points: [CGPoint], transform: CGAffineTransform = .identity) {
    for (index, point) in points.enumerated() {
      append(index == 0 ? .moveToPoint : .addLineToPoint, [point], transform)
    }
  }

  public func addRect(_ rect: CGRect, transform: CGAffineTransform = .identity) {
    addLines(between: rect.corners, transform: transform)
    closeSubpath()
  }

  public func addEllipse(in rect: CGRect, transform: CGAffineTransform = .identity) {
    let placement = CGAffineTransform(rect.width / 2, 0, 0, rect.height / 2, rect.midX, rect.midY)
      .concatenating(transform)
    move(to: CGPoint(x: 1, y: 0), transform: placement)
    addUnitArc(from: 0, by: 2 * .pi, placement)
    closeSubpath()
  }

  /// It starts half way down the right side.
  public func addRoundedRect(
    in rect: CGRect, cornerWidth: CGFloat, cornerHeight: CGFloat,
    transform: CGAffineTransform = .identity
  ) {
    let width = min(cornerWidth, rect.width / 2)
    let height = min(cornerHeight, rect.height / 2)
    guard width > 0, height > 0 else { return addRect(rect, transform: transform) }
    move(to: CGPoint(x: rect.maxX, y: rect.midY), transform: transform)
    let centers = rect.insetBy(dx: width, dy: height).corners
    for quarter in 0..<4 {
      let center = centers[(quarter + 2) % 4]
      addRelativeArc(
        center: .zero, radius: 1, startAngle: CGFloat(quarter) * .pi / 2, delta: .pi / 2,
        transform: CGAffineTransform(width, 0, 0, height, center.x, center.y).concatenating(
          transform))
    }
    closeSubpath()
  }

  /// `clockwise` means towards smaller angles, which looks anticlockwise where y runs down.
  public func addArc(
    center: CGPoint, radius: CGFloat, startAngle: CGFloat, endAngle: CGFloat, clockwise: Bool,
    transform: CGAffineTransform = .identity
  ) {
    let direction: CGFloat = clockwise ? -1 : 1
    var sweep = (endAngle - startAngle) * direction
    if sweep < 0 {
      // An end that lies behind the start is reached the long way round. Whole turns behind make a circle.
      sweep = sweep.truncatingRemainder(dividingBy: 2 * .pi) + 2 * .pi
      if sweep < 1e-6 { sweep = 2 * .pi }
    }
    addRelativeArc(
      center: center, radius: radius, startAngle: startAngle, delta: sweep * direction,
      transform: transform)
  }

  public func addRelativeArc(
    center: CGPoint, radius: CGFloat, startAngle: CGFloat, delta: CGFloat,
    transform: CGAffineTransform = .identity
  ) {
    let placement = CGAffineTransform(radius, 0, 0, radius, center.x, center.y).concatenating(
      transform)
    let start = CGPoint(x: cos(startAngle), y: sin(startAngle))
    append(isEmpty ? .moveToPoint : .addLineToPoint, [start], placement)
    addUnitArc(from: startAngle, by: delta, placement)
  }

  /// Rounds the corner at `tangent1End`, between the current point and `tangent2End`.
  public func addArc(tangent1End corner: CGPoint, tangent2End end: CGPoint, radius: CGFloat) {
    let arriving = atan2(corner.y - currentPoint.y, corner.x - currentPoint.x)
    let turn = (atan2(end.y - corner.y, end.x - corner.x) - arriving).remainder(dividingBy: 2 * .pi)
    guard abs(sin(turn)) > 1e-9 else { return addLine(to: corner) }
    let side: CGFloat = turn > 0 ? 1 : -1
    addRelativeArc(
      center: CGPoint(x: -radius * abs(tan(turn / 2)), y: radius * side), radius: radius,
      startAngle: -side * .pi / 2, delta: turn,
      transform: CGAffineTransform(translationX: corner.x, y: corner.y).rotated(by: arriving))
  }

  /// Whole quarters of the unit circle, and then what is left.
  private func addUnitArc(from start: CGFloat, by sweep: CGFloat, _ placement: CGAffineTransform) {
    let mostTurns: CGFloat = 1000
    var angle = start
    var left = min(abs(sweep), mostTurns * 2 * .pi)
    while left > 1e-6 {
      let piece = min(left, .pi / 2) * (sweep < 0 ? -1 : 1)
      let handle = 4 / 3 * tan(piece / 4)
      let turned = CGAffineTransform(rotationAngle: piece)
      addCurve(
        to: CGPoint(x: 1, y: 0).applying(turned), control1: CGPoint(x: 1, y: handle),
        control2: CGPoint(x: 1, y: -handle).applying(turned),
        transform: placement.rotated(by: angle))
      angle += piece
      left -= abs(piece)
    }
  }
}
