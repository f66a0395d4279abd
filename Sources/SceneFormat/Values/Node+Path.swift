import Geometry

extension Node {
  func path() -> Path? {
    if let text { return path(data: text) }
    if json.elements != nil {
      let parts = list { $0.path().flatMap { afford(2 * $0.segments.count) ? $0 : nil } }
      return parts?.reduce(into: Path()) { $0.append($1) }
    }
    return Fields.read(self, as: #"SVG path data, or an object with "rect", "oval" or "arc""#) {
      fields in
      let (rect, oval, arc) = (fields.take("rect"), fields.take("oval"), fields.take("arc"))
      let (radius, isReversed) = (
        fields.take("cornerRadius"), fields.take("reversed")?.flag() ?? false
      )
      guard [rect, oval, arc].count(where: { $0 != nil }) == 1 else {
        return fail(#"\#(label) needs exactly one of "rect", "oval" and "arc""#)
      }
      if rect == nil { radius?.report(#""cornerRadius" goes with "rect" only"#) }
      let curveNode = fields.take("cornerCurve")
      if radius == nil { curveNode?.report(#""cornerCurve" goes with "cornerRadius" only"#) }
      let curve = curveNode?.choice(of: CornerCurve.self) ?? .circular
      let box = rect?.rect().map { rect in
        radius?.number().map { Path(roundedRect: RoundedRect(rect, radius: $0, curve: curve)) }
          ?? Path(rect: rect)
      }
      let path = box ?? oval?.rect().map(Path.init(oval:)) ?? arc?.arc()
      return isReversed ? path?.reversed : path
    }
  }

  private func path(data: String) -> Path? {
    guard afford(Cost.spelling + data.utf8.count) else { return nil }
    do {
      return try Path(data: data)
    } catch {
      report("bad path data: \(error.problem)", at: offset(ofByte: error.offset))
      return nil
    }
  }

  private func arc() -> Path? {
    Fields.read(self) { fields in
      let center = fields.require("center", example: "[50, 50]")?.point()
      let radius = fields.require("radius", example: "40")?.number()
      let start = fields.take("startAngle")?.angle() ?? 0
      let end = fields.take("endAngle")?.angle() ?? start + 2 * .pi
      let clockwise = fields.take("clockwise")?.flag() ?? true
      guard let center, let radius else { return nil }
      return Path(arcAround: center, radius: radius, from: start, to: end, clockwise: clockwise)
    }
  }
}
