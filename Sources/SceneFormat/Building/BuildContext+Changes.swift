import Diagnostics
import Geometry
import JSONSource
import Layers
import Timeline
import Timing

extension AnimationElement {
  var basicFields: [(any DocumentField)?] { [from, to, by] }

  var keyframeFields: [(any DocumentField)?] {
    [values, path, keyTimes, timings, calculationMode, rotationMode]
  }
}

/// What a basic or a keyframe animation does to its key path.
extension BuildContext {
  func change(_ element: AnimationElement, in defaults: AnimationDefaults, lasting duration: Double)
    -> PropertyChange?
  {
    var property = defaults.property
    if element.keyPath.isGiven || property == nil {
      property = require("keyPath", element.keyPath, of: element, example: #""opacity""#).flatMap {
        animatedProperty(named: $0, among: defaults.keyPaths, at: element.keyPath)
      }
    }
    let isAdditive = value(of: element.additive) ?? false
    let isCumulative = value(of: element.cumulative) ?? false
    // The values cannot be checked without their key path.
    guard let property else { return nil }
    if defaults.isOnPieces, !PieceAnimation.propertyNames.contains(property.root) {
      let remedy =
        property.root == "position"
        ? #"move it with "transform.translation""#
        : "it has \(Spelling.list(PieceAnimation.propertyNames))"
      error(
        at: element.keyPath?.source ?? element.source,
        "a piece of a text has no \(property.name.quoted); \(remedy)")
    }
    noteChange(of: property)
    if !isAdditive {
      warnOfPercentages(
        among: [element.from, element.to] + (element.values?.constant ?? []), of: property)
    }
    if property.startsLayout { scope?.layer.usesLayout = true }
    guard property.settingKind == property.kind || hasOnlyNumbers(element) else { return nil }
    if !property.kind.isAddable, isAdditive || isCumulative || element.by.isGiven {
      error(at: element, #"\#(property.name.quoted) cannot be added to; use "from" and "to" alone"#)
    }
    let values =
      element.values.isGiven || element.path.isGiven
      ? keyframes(element, of: property, lasting: duration) : ends(element, of: property.kind)
    return values.map {
      PropertyChange(property, $0, isAdditive: isAdditive, isCumulative: isCumulative)
    }
  }

  func animatedProperty(named name: String, among keyPaths: KeyPaths, at field: Field<String>?)
    -> Property?
  {
    guard let property = keyPaths.find(name), keyPaths.includes(property) else {
      return fail(at: field, keyPaths.mistake(in: name))
    }
    guard property.isAnimatable else {
      return fail(
        at: field, "\(name.quoted) cannot be animated; set it on the layer or the animation")
    }
    return property
  }

  /// Reports `fit` or `fill` as an end of an animation of a size.
  private func hasOnlyNumbers(_ element: AnimationElement) -> Bool {
    for case let field? in [element.from, element.to] {
      let words = (field.source.json.elements ?? [field.source.json]).compactMap(\.string?.folded)
      guard words.contains("fit") || words.contains("fill") else { continue }
      error(
        at: field,
        #"an animation needs numbers; leave \#(field.source.label) out for the size that is laid out, or use "set""#
      )
      return false
    }
    return true
  }

  private func ends(_ element: AnimationElement, of kind: ValueKind) -> PropertyChange.Values? {
    for field in element.keyframeFields {
      refuse(field, #"belongs to a keyframe animation; add "values" or "path""#)
    }
    let from = value(of: element.from, as: kind)
    let to = value(of: element.to, as: kind)
    // Unlike an end, a difference cannot be "no colour" or "no image".
    let by = value(of: element.by, as: kind).flatMap {
      $0 == .color(nil) || $0 == .image(nil) ? nil : $0
    }
    guard from != nil || to != nil || by != nil else {
      guard isAbsent(element.from), isAbsent(element.to), isAbsent(element.by) else { return nil }
      return fail(
        at: element, #"an animation needs "from", "to", "by", "values", "path" or "animations""#)
    }
    if from != nil, to != nil, by != nil {
      warn(at: element.by, #""by" is ignored beside both "from" and "to"; remove one of them"#)
    }
    return .basic(from: from, to: to, by: by)
  }

  private func keyframes(
    _ element: AnimationElement, of property: Property, lasting duration: Double
  )
    -> PropertyChange.Values?
  {
    for field in element.basicFields {
      refuse(field, #"does not go with "values" or "path"; keep one kind of animation"#)
    }
    let mode = value(of: element.calculationMode) ?? .linear
    var times = value(of: element.keyTimes)
    let easings = (value(of: element.timings) ?? []).compactMap { field in
      value(of: field).map { (easing: $0, field: field) }
    }
    let rotation = value(of: element.rotationMode)
    if rotation != nil, value(of: element.path) == nil, isAbsent(element.path) {
      error(at: element.rotationMode, #""rotationMode" needs a "path" to follow"#)
    }
    guard let track = track(element, of: property) else { return nil }
    let count = track.segmentCount

    func ignore(_ field: (some DocumentField)?, because reason: String) {
      guard let field, !field.source.json.isNull else { return }
      warn(at: field, "\(field.source.label) is ignored, because \(reason); remove it")
    }
    if mode.isPaced {
      ignore(element.keyTimes, because: "a paced animation keeps one speed")
      ignore(element.timings, because: "a paced animation keeps one speed")
      return .keyframes(Keyframes(track, mode: mode), rotation: rotation)
    }
    if let given = times, !track.accepts(keyTimes: given, mode: mode) {
      let wanted = mode == .discrete ? "\(count + 1) or \(count + 2)" : "\(count + 1)"
      warn(
        at: element.keyTimes,
        #""keyTimes" is ignored; it needs \#(wanted) numbers that rise from 0 to 1"#)
      times = nil
    }
    if mode == .discrete {
      ignore(element.timings, because: "discrete values jump")
    } else if easings.count > count, let list = element.timings {
      warn(
        at: list,
        "only the first \(count) of \(list.source.label) are used, one between each pair of keyframes"
      )
    }
    let starts = times ?? track.evenKeyTimes(mode: mode)
    let curves = easings.prefix(count).enumerated().map { index, entry in
      let length = (starts[index + 1] - starts[index]) * duration
      return curve(entry.easing, lasting: length, warningAt: entry.field)
    }
    return .keyframes(
      Keyframes(track, mode: mode, keyTimes: times, curves: curves), rotation: rotation)
  }

  private func track(_ element: AnimationElement, of property: Property) -> KeyframeTrack? {
    if let path = value(of: element.path) {
      if element.values.isGiven {
        warn(at: element.values, #""values" is ignored beside "path"; remove one of them"#)
      }
      guard property.kind == .point || property.kind == .size else {
        return fail(
          at: element.path,
          #""path" moves a point such as "position"; give \#(property.name.quoted) "values" instead"#
        )
      }
      guard !path.isEmpty else {
        return fail(at: element.path, #""path" needs a line or a curve to follow"#)
      }
      // Each animation keeps a copy of its path.
      guard builder.countValues(path.segments.count, at: element, in: self) else { return nil }
      return KeyframeTrack(following: path)
    }
    guard let fields = value(of: element.values) else { return nil }
    guard !fields.isEmpty else {
      return fail(at: element.values, #""values" needs at least one value"#)
    }
    let values = fields.compactMap { value(of: $0, as: property.kind) }
    return values.count == fields.count ? .straight(values) : nil
  }
}
