import Drawing
import Geometry

/// A part of an export, over its whole length. This is what the writers read.
struct ExportNode {
  var name: String?
  /// An effect is by now always a blur.
  var kind = ItemSnapshot.Kind.plainGroup
  var blendMode = BlendMode.normal
  /// When it shows. The last may have no end.
  var spans: [Range<Double>]
  var transform = AnimatedTransform()
  var opacity = Track(constant: [1], tolerance: ExportNode.colorTolerance)
  var tracks: [ItemSnapshot.Channel: Track] = [:]
  /// Of all that it ever draws, before its transform.
  var bounds: Bounds
  /// How far a length may be off, before its transform.
  var tolerance: Double
  /// Back to front.
  var children: [ExportNode] = []

  /// One level of 255.
  static var colorTolerance: Double { 0.004 }

  var isOpaque: Bool { opacity.isAlways([1]) }

  /// Whether it or anything inside it passes a test.
  func contains(where isWanted: (ExportNode) -> Bool) -> Bool {
    isWanted(self) || children.contains { $0.contains(where: isWanted) }
  }

  var isChangingMask: Bool {
    if case .mask = kind { children[1].contains(where: \.isChanging) } else { false }
  }

  /// Whether it is an image in which a player's way of scaling can show.
  var isDetailedImage: Bool { if case .image(let image) = kind { !image.isSmooth } else { false } }

  /// Whether it has a gradient whose colour changes quickly at a location that is not a whole per cent.
  var hasEdgeBetweenPercents: Bool {
    guard case .shape(_, .gradient, _) = kind else { return false }
    return self[.stops].samples.contains { sample in
      let stops = StopNumbers.all(in: sample.value)
      return zip(stops, stops.dropFirst()).contains { before, after in
        let colorChange = (before.rgb + [before.alpha]).distance(to: after.rgb + [after.alpha])
        let percent = 100 * after.location
        return colorChange > 10 * (after.location - before.location)
          && abs(percent - percent.rounded()) > 0.1
      }
    }
  }

  var isDashedCurve: Bool {
    guard case .shape(let form, _, let stroke?) = kind, stroke.dashCount > 0 else { return false }
    return form.subpaths.contains { $0.areLines.contains(false) }
  }

  private var isChanging: Bool {
    !([transform.position, transform.rotation, transform.scale] + tracks.values).allSatisfy(
      \.isConstant)
  }

  /// A channel that its kind lacks is 0.
  subscript(channel: ItemSnapshot.Channel) -> Track { tracks[channel] ?? Track(constant: [0]) }

  /// Its opacity, and 0 while it does not show and its parent does.
  func visibility(within parentSpans: [Range<Double>]) -> Track {
    spans == parentSpans ? opacity : opacity.zeroed(outside: spans, from: parentSpans[0].lowerBound)
  }
}
