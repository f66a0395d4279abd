import Diagnostics
import Geometry
import Layers
import PortableMath
import Posix
import Timing

/// Warns of texts that do not fit.
extension SceneBuilder {
  /// Besides the first frame and the last, about this many texts are looked at in all.
  private static var mostTextsChecked: Int { 2000 }
  private static var evenSampleCount: Int { 8 }

  func checkTextsFit(in root: Layer, during playback: Playback, history: [TimelineEntry]) {
    guard root.textLayerCount > 0 else { return }
    var finder = OverflowFinder(in: root)
    for time in sampleTimes(of: root, during: playback, history: history) where !checkDeadline() {
      finder.search(at: time)
    }
    guard !finder.found.isEmpty else { return }
    let cascades = cascadesOfFinishedLayers()
    for overflow in finder.found {
      guard let cascade = cascades[ObjectIdentifier(overflow.address.layer)] else { continue }
      let place = cascade.location(ofProperty: "string") ?? cascade.location
      place.context.warn(at: place.source, message(for: overflow, start: playback.start))
    }
  }

  /// The likeliest times for layers to be at rest are those just before something changes.
  private func sampleTimes(of root: Layer, during playback: Playback, history: [TimelineEntry])
    -> [Double]
  {
    let last = playback.time(ofFrame: playback.frameCount - 1)
    let ends = [playback.start, last, overrides.moment].compactMap(\.self)
    guard !root.isStill else { return [playback.start] }
    let beforeChanges = history.map { $0.begin - 2 * OverflowFinder.rest.seconds }
    let even = (1..<Self.evenSampleCount).map {
      playback.start.lerp(to: last, by: Double($0) / Double(Self.evenSampleCount))
    }
    let others = Set(beforeChanges + even).filter { $0 > playback.start && $0 < last }.sorted()
    let gap = 1 + others.count * root.textLayerCount / Self.mostTextsChecked
    return (ends + stride(from: gap - 1, to: others.count, by: gap).map { others[$0] }).sorted()
  }

  private func message(for overflow: TextOverflow, start: Double) -> String {
    let sides = [(overflow.excess.x, "wide"), (overflow.excess.y, "tall")].filter { $0.0 > 0 }
    let excess = sides.map { "\($0.description(decimals: 1)) points too \($1)" }.joined(
      separator: " and ")
    let isNamed = overflow.address.layer.name != nil
    let subject = isNamed ? "of \(overflow.address.path.quoted)" : overflow.string.quoted
    let when = overflow.time > start ? "at \(overflow.time.description(decimals: 3)) s, " : ""
    let room = overflow.container.map {
      $0.layer.name == nil
        ? "the \($0.layer.type) around it" : "the \($0.layer.type) \($0.path.quoted)"
    }
    return
      "\(when)the text \(subject) is \(excess) for \(room ?? "its bounds"); give it more room, or \(overflow.remedy)"
  }
}

extension TextOverflow {
  /// The keys that would make it fit.
  fileprivate var remedy: String {
    let wraps = address.layer.values(of: "wrapped").contains(.flag(true))
    let shrinks = address.layer.values(of: "minimumScaleFactor").contains { $0 != .number(1) }
    let shrinking = (shrinks ? "a lower " : "") + #""minimumScaleFactor""#
    if excess.x > 0 { return (wraps ? "" : #""wrapped", "#) + shrinking + #" or "truncationMode""# }
    return container != nil
      ? #""maxHeight" with \#(shrinking) or "truncationMode""#
      : shrinking + #", or "wrapped" with "truncationMode""#
  }
}
