import Diagnostics
import Geometry
import Layers
import Timeline

extension StepBuilder {
  func tap(_ step: StepElement) -> Step.Verb? {
    let defaultDuration = 0.15
    return locations(step.tap).map {
      .tap($0, duration: gestureDuration(of: step) ?? defaultDuration)
    }
  }

  func drag(_ step: StepElement) -> Drag? {
    var drag = Drag()
    drag.duration = gestureDuration(of: step) ?? drag.duration
    drag.snapping = context.retiming(step.timing)
    guard let element = context.element(of: step.drag) else { return nil }
    drag.locations = path(of: element)
    drag.subjects = (context.value(of: element.drives)?.namedEntries ?? []).flatMap(subjects)
    drag.release = context.value(of: element.release) ?? .stay
    if drag.release != .snap, drag.snapping != nil {
      context.error(
        at: step.timing, #"a finger moves at constant speed; "timing" goes with "release": "snap""#)
    }

    var keyPaths: [String] = []
    for case .keyPath(_, let property) in drag.subjects { keyPaths.append(property.name) }
    let drivesFraction = keyPaths.count < drag.subjects.count
    let perPoint =
      drivesFraction
      ? context.require("perPoint", element.perPoint, of: element, example: "[0, 0.005]")
      : context.value(of: element.perPoint)
    drag.perPoint = perPoint ?? Self.naturalDirection(of: keyPaths.first ?? "")
    if !(drag.perPoint.length > 0) {
      context.error(at: element.perPoint, #""perPoint" cannot be [0, 0]"#)
    }
    let needsRange = drag.release == .snap && !keyPaths.isEmpty
    drag.range =
      needsRange
      ? context.require("range", element.range, of: element, example: "[0, 200]")
      : context.value(of: element.range)
    return drag
  }

  /// Unlike a change, a touch has to take some time.
  private func gestureDuration(of step: StepElement) -> Double? {
    let duration = context.duration(step.duration)
    guard duration == 0 else { return duration }
    return context.fail(at: step.duration, #""duration" must be above 0, not 0"#)
  }

  /// A point, or the middle of each layer that a name means.
  private func locations(_ field: Field<TouchTarget>?) -> [TouchLocation]? {
    guard let field, let target = context.value(of: field) else { return nil }
    switch target {
    case .point(let point): return [.point(point)]
    case .layers(let name): return context.layers(named: name, in: field).map(TouchLocation.center)
    }
  }

  private func path(of drag: DragElement) -> [TouchLocation] {
    guard let list = drag.points, !list.source.json.isNull,
      let fields = context.require("points", list, of: drag, example: "[[300, 80], [120, 80]]")
    else { return [] }
    let places = fields.map { locations($0) ?? [] }
    if places.count < 2 {
      context.error(
        at: list, #""points" must be a list of two or more points, not a list of \#(places.count)"#)
    }
    if places.contains(where: { $0.count > 1 }) {
      context.error(
        at: list, "a finger is in one place at a time; name one repeat, such as card[0]")
    }
    return places.compactMap(\.first)
  }

  /// What one entry of `drives` stands for: a step's fraction, or a key path of some layers.
  private func subjects(_ entry: Field<String>) -> [Drag.Subject] {
    guard let name = context.value(of: entry) else { return [] }
    if name == "fractionComplete" {
      let id = Field(entry.source.keyAsValue(label: "a name"), as: FieldType(.name))
      return animator(id).map { [.fraction(ofStep: $0)] } ?? []
    }
    return context.layers(namedByKeyOf: entry).compactMap { layer in
      guard
        let property = context.animatedProperty(named: name, among: KeyPaths(of: layer), at: entry)
      else { return nil }
      guard property.read(layer.timeline.model).number != nil else {
        return context.fail(
          at: entry,
          #"a drag drives a single number, such as "position.x", and \#(name.quoted) is not one"#)
      }
      return .keyPath(layer, property)
    }
  }

  /// The direction in which a key path follows the finger.
  private static func naturalDirection(of keyPath: String) -> Point {
    let axis = keyPath.hasSuffix(".y") || keyPath.hasSuffix(".height") ? Point(0, 1) : Point(1, 0)
    return keyPath.hasPrefix("bounds.origin") ? -axis : axis
  }
}
