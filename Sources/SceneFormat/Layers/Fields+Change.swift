import Layers
import Timing

/// The keys of basic and keyframe animations.
extension Fields {
  private static let basicKeys = ["from", "fromValue", "to", "toValue", "by", "byValue"]
  private static let keyframeKeys = [
    "values", "path", "keyTimes", "timings", "timingFunctions", "calculationMode", "rotationMode",
  ]
  static let changeKeys =
    ["keyPath", "additive", "isAdditive", "cumulative", "isCumulative"] + basicKeys + keyframeKeys

  mutating func change(on keyPaths: KeyPaths, implying implied: Property?, lasting duration: Double)
    -> PropertyChange?
  {
    let property =
      has("keyPath") || implied == nil
      ? require("keyPath", example: #""opacity""#)?.animatedProperty(among: keyPaths) : implied
    let (additive, cumulative) = (
      take("additive", "isAdditive"), take("cumulative", "isCumulative")
    )
    let (isAdditive, isCumulative) = (additive?.flag() ?? false, cumulative?.flag() ?? false)
    guard let property else {
      // The values cannot be judged without their key path, but their keys are not unknown.
      _ = takeAll(where: Self.changeKeys.contains)
      offer(Self.changeKeys)
      return nil
    }
    if !property.kind.isAddable, isAdditive || isCumulative || has("by", "byValue") {
      node.report(#"\#(property.name.quoted) cannot be added to; use "from" and "to" alone"#)
    }
    let way =
      has("values", "path") ? keyframes(of: property, lasting: duration) : ends(of: property)
    offer(Self.changeKeys)
    return way.map {
      PropertyChange(property, $0, isAdditive: isAdditive, isCumulative: isCumulative)
    }
  }

  private mutating func ends(of property: Property) -> PropertyChange.Values? {
    refuse(Self.keyframeKeys) { #"\#($0) belongs to a keyframe animation; add "values" or "path""# }
    let mayBeNone = property.kind == .color || property.kind == .image
    let from = take("from", "fromValue", keepingNull: mayBeNone)
    let to = take("to", "toValue", keepingNull: mayBeNone)
    let by = take("by", "byValue")
    guard from != nil || to != nil || by != nil else {
      return node.fail(#"an animation needs "from", "to", "by", "values", "path" or "animations""#)
    }
    if from != nil, to != nil {
      by?.warn(#""by" is ignored beside both "from" and "to"; remove one of them"#)
    }
    let kind = property.kind
    return .basic(from: from?.value(of: kind), to: to?.value(of: kind), by: by?.value(of: kind))
  }

  private mutating func keyframes(of property: Property, lasting duration: Double) -> PropertyChange
    .Values?
  {
    refuse(Self.basicKeys) {
      #"\#($0) does not go with "values" or "path"; keep one kind of animation"#
    }
    let (values, path) = (take("values"), take("path"))
    let mode = take("calculationMode")?.choice(of: CalculationMode.self) ?? .linear
    let (timesNode, easingsNode) = (take("keyTimes"), take("timings", "timingFunctions"))
    var times = timesNode?.list { $0.number() }
    let easings = easingsNode?.list { node in node.easing().map { (easing: $0, node: node) } } ?? []
    let rotationNode = take("rotationMode")
    let rotation = rotationNode?.choice(of: RotationMode.self)
    if path == nil { rotationNode?.report(#""rotationMode" needs a "path" to follow"#) }
    if path != nil { values?.warn(#""values" is ignored beside "path"; remove one of them"#) }
    guard
      let track = path.map({ $0.motionTrack(for: property) }) ?? values?.track(of: property.kind)
    else { return nil }

    let count = track.segmentCount
    // A spline is worked out from its values, and a paced one is measured at many points.
    let passes = mode == .cubicPaced ? 550 : mode == .cubic ? 8 : mode.isPaced ? 4 : 0
    let bulk =
      if case .straight(let all) = track { all.count } else { 4 * count }
    guard node.afford(Cost.keyframe * count + passes * bulk) else { return nil }
    if mode.isPaced {
      for node in [timesNode, easingsNode].compactMap({ $0 }) {
        node.warn("\(node.label) is ignored, because a paced animation keeps one speed; remove it")
      }
      return .keyframes(Keyframes(track, mode: mode), rotation: rotation)
    }
    if let given = times, !track.accepts(keyTimes: given, mode: mode) {
      let wanted = mode == .discrete ? "\(count + 1) or \(count + 2)" : "\(count + 1)"
      timesNode?.warn(#""keyTimes" is ignored; it needs \#(wanted) numbers that rise from 0 to 1"#)
      times = nil
    }
    if let easingsNode, mode == .discrete || easings.count > count {
      easingsNode.warn(
        mode == .discrete
          ? "\(easingsNode.label) is ignored, because discrete values jump; remove it"
          : "only the first \(count) of \(easingsNode.label) are used, one between each pair of keyframes"
      )
    }
    let marks = times ?? track.evenKeyTimes(mode: mode)
    let curves = easings.prefix(count).enumerated().map { index, entry in
      entry.easing.function(
        lasting: (marks[index + 1] - marks[index]) * duration, warningAt: entry.node)
    }
    return .keyframes(
      Keyframes(track, mode: mode, keyTimes: times, curves: curves), rotation: rotation)
  }
}

extension Node {
  func animatedProperty(among keyPaths: KeyPaths) -> Property? {
    guard let name = name() else { return nil }
    do {
      let property = try keyPaths.property(named: name)
      return property.isAnimatable
        ? property : fail("\(name.quoted) cannot be animated; set it on the layer or the animation")
    } catch {
      return fail(error.message)
    }
  }

  fileprivate func track(of kind: ValueKind) -> KeyframeTrack? {
    list { $0.value(of: kind) }.flatMap {
      $0.isEmpty ? fail("\(label) needs at least one value") : .straight($0)
    }
  }

  fileprivate func motionTrack(for property: Property) -> KeyframeTrack? {
    guard property.kind == .point || property.kind == .size else {
      return fail(
        #""path" moves a point such as "position"; give \#(property.name.quoted) "values" instead"#)
    }
    return path().flatMap {
      $0.isEmpty ? fail("\(label) needs a line or a curve to follow") : KeyframeTrack(following: $0)
    }
  }
}
