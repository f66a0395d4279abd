import Diagnostics
import Geometry
import JSONSource
import Layers
import PortableMath
import Timeline

/// Warns of what is valid, but is almost surely not what its author meant.
extension BuildContext {
  /// A bare number of milliseconds is a hundred or more. A scene's own length may well be some hundred seconds.
  private static var likelyMilliseconds: ClosedRange<Double> { 100...60_000 }
  private static var likelyMillisecondsOfAScene: ClosedRange<Double> { 1000...600_000 }

  func sceneDuration(_ field: Field<Double>?) -> Double? {
    if field?.source.json.looksLikeMilliseconds(in: Self.likelyMillisecondsOfAScene) == true {
      warnOfMilliseconds(field)
    }
    return value(of: field)
  }

  /// The duration of an animation, an action or a step. In a scene that is as long, it means seconds.
  func duration(_ field: Field<Double>?) -> Double? {
    if exceedsScene(field) ?? looksLikeMilliseconds(field) { warnOfMilliseconds(field) }
    return value(of: field)
  }

  /// When something starts. A long scene has late starts, so there must be a second sign of milliseconds.
  func startTime(_ field: Field<Double>?, beside duration: Field<Double>?) -> Double? {
    if exceedsScene(field) ?? (looksLikeMilliseconds(field) && looksLikeMilliseconds(duration)) {
      warnOfMilliseconds(field)
    }
    return value(of: field)
  }

  private func looksLikeMilliseconds(_ field: Field<Double>?) -> Bool {
    field?.source.json.looksLikeMilliseconds(in: Self.likelyMilliseconds) == true
  }

  /// For a time that looks like milliseconds; nil for any other, and if the scene's length is not written or is in doubt itself.
  private func exceedsScene(_ field: Field<Double>?) -> Bool? {
    guard looksLikeMilliseconds(field), let time = field?.source.json.number,
      let length = builder.input.json?["duration"],
      !length.looksLikeMilliseconds(in: Self.likelyMillisecondsOfAScene),
      let seconds = length.number ?? length.string.flatMap(Double.init(time:))
    else { return nil }
    let start = builder.input.json?["start"]?.number ?? 0
    return time > start + seconds
  }

  private func warnOfMilliseconds(_ field: Field<Double>?) {
    guard !builder.overrides.isGenerated, let source = field?.source, !source.origin.isData,
      let number = source.json.number?.shortDescription
    else { return }
    warn(
      at: source,
      #"a bare time is in seconds; write "\#(number)ms", or "\#(number)s" if that is meant"#)
  }

  /// Lottie's opacities and ends of strokes run to 100.
  func warnOfPercentages(among fields: [PropertyField?], of property: Property) {
    guard ["opacity", "strokeStart", "strokeEnd"].contains(property.name),
      !builder.overrides.isGenerated
    else { return }
    let smallestPercentage = 10.0
    for case let field? in fields {
      guard let number = field.source.json.number, (smallestPercentage...100).contains(number)
      else { continue }
      warn(
        at: field,
        "\(property.name.quoted) runs from 0 to 1; write \((number / 100).shortDescription)")
    }
  }

  /// Notes that an animation, a state or a step gives a layer's property other values.
  func noteChange(of property: Property) {
    if property.name == "shadowOpacity" { scope?.changesShadowOpacity = true }
  }
}

extension StyleCascade {
  func checkShadow(of layer: Layer, in scope: LayerScope) {
    guard !scope.changesShadowOpacity,
      let key = firstWritten(where: { $0.root.hasPrefix("shadow") }),
      firstWritten(where: { $0.name == "shadowOpacity" }) == nil,
      layer.values(of: "shadowOpacity").count == 1
    else { return }
    key.warn(
      #"there is no shadow, because "shadowOpacity" is 0 by default; add "shadowOpacity": 1"#)
  }

  /// A text with no size has its parent's, and starts in the corner of that, far from its `position`.
  func checkTextPosition(of layer: Layer, in scope: LayerScope) {
    let placing = ["size", "bounds", "frame", "anchorPoint", "verticalAlignment", "wrapped"]
    guard let position = firstWritten(where: { $0.name == "position" }), !scope.waitsForLayout,
      firstWritten(where: { placing.contains($0.root) }) == nil,
      let height = scope.outward.lazy.map(\.layer.timeline.model.bounds.size.y).first(where: {
        $0 > 0
      }),
      let fontSize = layer.values(of: "fontSize").first?.number,
      // In a parent that is not much higher than a line, the text is near enough.
      height > 2.5 * fontSize
    else { return }
    position.warn(
      #"this text has its parent's size, so it starts far above its "position"; add "size": "fit" to centre it there"#
    )
  }

  /// A delayed animation shows its first value while it waits, which defeats an `opacity` of 0 that was to hide the layer.
  func checkDelayedOpacity() {
    guard let (field, context) = nearest(\.animations),
      let first = field.source.json.elements?.first(where: { $0["keyPath"]?.string == "opacity" }),
      let delay = first["beginTime"], delay.number != 0, first["fillMode"] == nil,
      (first["from"] ?? first["fromValue"] ?? first["values"]?.elements?.first)?.number ?? 0 > 0,
      firstWritten(where: { $0.name == "opacity" })?.source.json.number == 0
    else { return }
    context.report(
      .warning,
      #"the layer shows this animation's first opacity until it begins; add "fillMode": "forwards" to keep it at 0"#,
      at: delay.range.lowerBound, in: field.source.origin)
  }

  /// In CSS, a bare line height is a multiple of the font's size.
  func checkLineHeight(of layer: Layer) {
    let likelyMultiples = 0.8...3
    guard let written = firstWritten(where: { $0.name == "lineHeight" }),
      let height = written.source.json.number, likelyMultiples.contains(height),
      let fontSize = layer.values(of: "fontSize").first?.number, fontSize > 2 * height
    else { return }
    written.warn(
      #""lineHeight" is in points; write \#((height * fontSize).description(decimals: 1))"#)
  }

  /// Where the nearest such property is written, unless it is `null`.
  private func firstWritten(where isWanted: (Property) -> Bool) -> BuildLocation? {
    let isWritten = levels.contains {
      $0.element.properties.contains { $0.property.map(isWanted) == true }
    }
    guard isWritten else { return nil }
    let entry = properties.first {
      $0.field.property.map(isWanted) == true && !$0.field.source.json.isNull
    }
    return entry.map { $0.context.location(of: $0.field) }
  }
}

extension JSON {
  /// Whole hours are left out, since the hands of a clock take those.
  fileprivate func looksLikeMilliseconds(in range: ClosedRange<Double>) -> Bool {
    guard let number, range.contains(number) else { return false }
    return number.truncatingRemainder(dividingBy: 10) == 0
      && number.truncatingRemainder(dividingBy: 3600) != 0
  }
}
