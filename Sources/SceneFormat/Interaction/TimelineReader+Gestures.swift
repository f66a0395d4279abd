import Geometry
import JSONSource
import Timeline

extension TimelineReader {
  /// A point, or the middle of each layer that a name means.
  func spots(_ node: Node) -> [TouchLocation] {
    if node.text != nil { return node.layers(askedBy: root).map(TouchLocation.center) }
    return node.numbers("a layer's name or [x, y]", counts: 2...2).map {
      [.point(Point($0[0], $0[1]))]
    } ?? []
  }

  func drag(_ node: Node, in step: inout Fields) -> Drag? {
    var drag = Drag()
    drag.duration = step.take("duration")?.positiveTime() ?? drag.duration
    let timing = step.take("timing", "timingFunction")
    drag.snapping = timing?.retiming()
    return Fields.read(node, as: #"an object with "points" and "drives""#) { fields in
      if let points = fields.require("points", example: "[[300, 80], [120, 80]]") {
        let places = (points.elements ?? []).map(spots)
        drag.locations = places.compactMap(\.first)
        if places.count < 2 { let _: Void? = points.expected("a list of two or more points") }
        if places.contains(where: { $0.count > 1 }) {
          points.report("a finger is in one place at a time; name one repeat, such as card[0]")
        }
      }
      drag.subjects = fields.take("drives").map(subjects) ?? []
      drag.release = fields.take("release")?.choice(of: Drag.Release.self) ?? .stay
      if drag.release != .snap {
        timing?.report(#"a finger moves at constant speed; "timing" goes with "release": "snap""#)
      }

      var keyPaths: [String] = []
      for case .keyPath(_, let property) in drag.subjects { keyPaths.append(property.name) }
      let drivesFraction = keyPaths.count < drag.subjects.count
      let perPoint =
        drivesFraction ? fields.require("perPoint", example: "[0, 0.005]") : fields.take("perPoint")
      drag.perPoint = perPoint?.point() ?? Self.naturalDirection(of: keyPaths.first ?? "")
      if !(drag.perPoint.length > 0) { perPoint?.report(#""perPoint" cannot be [0, 0]"#) }

      let needsRange = drag.release == .snap && !keyPaths.isEmpty
      if let node = needsRange ? fields.require("range", example: "[0, 200]") : fields.take("range")
      {
        let ends =
          node.elements?.count == 2
          ? node.list { $0.numberOrAngle() } : node.expected("[lowest, highest]")
        drag.range = ends.map { min($0[0], $0[1])...max($0[0], $0[1]) }
      }
      return drag
    }
  }

  private func subjects(_ node: Node) -> [Drag.Subject] {
    node.namedEntries(#"an object such as {"list": "bounds.origin.x"}"#).flatMap {
      entry -> [Drag.Subject] in
      let value = entry.value
      let key = node.child(
        JSON(content: .string(entry.key), range: entry.keyOffset..<entry.keyOffset), label: "a name"
      )
      if value.text == "fractionComplete" {
        return animator(key).map { [.fraction(ofStep: $0)] } ?? []
      }
      return key.layers(askedBy: root).compactMap { layer in
        guard let property = value.animatedProperty(among: value.keyPaths(of: layer)) else {
          return nil
        }
        return property.read(layer.timeline.model).number != nil
          ? .keyPath(layer, property)
          : value.fail(
            #"a drag drives a single number, such as "position.x", and \#(property.name.quoted) is not one"#
          )
      }
    }
  }

  /// The way that a key path follows the finger.
  private static func naturalDirection(of keyPath: String) -> Point {
    let axis = keyPath.hasSuffix(".y") || keyPath.hasSuffix(".height") ? Point(0, 1) : Point(1, 0)
    return keyPath.hasPrefix("bounds.origin") ? -axis : axis
  }
}
