import Timing

/// Writes tracks as attributes, and as SMIL where they change. Unlike CSS, that can animate every attribute in every browser.
struct SVGAnimator {
  let fitter: CurveFitter
  let playback: Playback
  /// Set while the still picture is written, in which nothing changes.
  var stillTime: Double?

  func keyframes(of track: Track) -> [Keyframe] {
    fitter.keyframes(
      of: stillTime.map { Track(constant: track.value(at: $0), tolerance: track.tolerance) }
        ?? track)
  }

  /// - Parameter standard: The attribute is left out if it would always say this.
  func set(
    _ name: String, of element: inout SVGElement, to track: Track, unless standard: String? = nil,
    _ spell: ([Double]) -> String = \.svgText
  ) {
    let keyframes = keyframes(of: track)
    if keyframes.count > 1 {
      element.children.insert(animation("animate", of: name, keyframes, spell).markup, at: 0)
    } else if let text = keyframes.first.map({ spell($0.value) }), text != standard {
      element[name] = text
    }
  }

  /// Applies a transform after any that the element has already.
  func move(_ element: inout SVGElement, by transform: AnimatedTransform) {
    let anchor = Track(constant: [-transform.anchor.x, -transform.anchor.y], tolerance: 0.002)
    let steps = [
      ("translate", anchor, [0.0, 0]), ("scale", transform.scale, [1, 1]),
      ("rotate", transform.rotation, [0]), ("translate", transform.position, [0, 0]),
    ]
    for (type, track, idle) in steps {
      let keyframes = keyframes(of: track)
      if keyframes.count > 1 {
        // Animations act inside the attribute, and each inside those before it.
        if element["transform"] != nil { element = element.wrapped }
        var animation = animation("animateTransform", of: "transform", keyframes, \.svgText)
        animation["type"] = type
        animation["additive"] = "sum"
        element.children.insert(animation.markup, at: 0)
      } else if let value = keyframes.first?.value, value != idle {
        element["transform"] = "\(type)(\(value.svgText))" + (element["transform"] ?? "")
      }
    }
  }

  private func animation(
    _ tag: String, of name: String, _ keyframes: [Keyframe], _ spell: ([Double]) -> String
  ) -> SVGElement {
    let isDiscrete = keyframes.allSatisfy { $0.easing == .hold }
    var keys = [Keyframe(time: 0, value: keyframes[0].value)].filter { _ in keyframes[0].time > 0 }
    for keyframe in keyframes {
      // SMIL holds a value only by going from it to itself.
      if !isDiscrete, let last = keys.last, last.easing == .hold, last.value != keyframe.value {
        keys.append(Keyframe(time: keyframe.time, value: last.value))
      }
      keys.append(keyframe)
    }
    if !isDiscrete, let last = keys.last, last.time < playback.duration {
      keys.append(Keyframe(time: playback.duration, value: last.value))
    }

    var element = SVGElement(
      tag, ["attributeName": name, "dur": playback.duration.rounded(within: 2e-6).svgText + "s"])
    element["repeatCount"] = playback.plays.count.map(String.init) ?? "indefinite"
    element["fill"] = playback.plays == .forever ? nil : "freeze"
    element["values"] = keys.map { spell($0.value) }.joined(separator: ";")
    element["keyTimes"] = keys.map { share(of: $0.time).svgText }.joined(separator: ";")
    let curves = keys.dropLast().map { key -> [Double]? in
      if case .cubic(let curve) = key.easing { curve.controlPoints } else { nil }
    }
    if isDiscrete {
      element["calcMode"] = "discrete"
    } else if curves.contains(where: { $0 != nil }) {
      element["calcMode"] = "spline"
      element["keySplines"] = curves.map { ($0 ?? [0, 0, 1, 1]).svgText }.joined(separator: ";")
    }
    return element
  }

  /// To a tenth of a millisecond, and rounded down, so that what changes on a frame has changed by then.
  private func share(of time: Double) -> Double {
    var unit = 10.0
    while unit < playback.duration * 1e4 { unit *= 10 }
    return min(1, (time / playback.duration * unit + 1e-6).rounded(.down) / unit)
  }
}
