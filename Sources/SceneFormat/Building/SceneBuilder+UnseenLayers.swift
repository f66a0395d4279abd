import Diagnostics
import Layers
import Timing

/// Warns of layers that are never seen.
extension SceneBuilder {
  func checkLayersAreSeen(in root: Layer, during playback: Playback, history: [TimelineEntry]) {
    // A caller who changes the duration may mean to leave things out.
    guard !overrides.isGenerated, overrides.duration == nil else { return }
    let unseen = UnseenLayerFinder.unseenLayers(in: root, during: playback)
    guard !unseen.isEmpty else { return }
    let cascades = cascadesOfFinishedLayers()
    let tapped = Set(history.filter { $0.keyPath == "tap" }.map(\.layer))
    // Repeats and components make many layers of one that is written. It is enough that one of those is seen.
    var seenCounts: [ObjectIdentifier: Int] = [:]
    for cascade in cascades.values { seenCounts[cascade.writtenLayer, default: 0] += 1 }
    for found in unseen {
      guard let cascade = cascades[ObjectIdentifier(found.address.layer)],
        !tapped.contains(found.address.path), !cascade.mayBeMeant(found.reason)
      else { continue }
      seenCounts[cascade.writtenLayer, default: 0] -= 1
      guard seenCounts[cascade.writtenLayer] == 0 else { continue }
      let layer = found.address.layer
      let subject = layer.name.map { "the layer \($0.quoted)" } ?? "this layer"
      cascade.location.warn("\(subject) is never seen: \(found.cause)")
    }
  }

  /// By the identity of each layer.
  func cascadesOfFinishedLayers() -> [ObjectIdentifier: StyleCascade] {
    layers.values.reduce(into: [:]) { cascades, layer in
      if let finished = layer.scope.finished {
        cascades[ObjectIdentifier(finished)] = layer.cascade
      }
    }
  }
}

extension StyleCascade {
  fileprivate var writtenLayer: ObjectIdentifier { ObjectIdentifier(levels[0].element) }

  /// Whether its layer holds states or params, or might be seen if its expressions had other values.
  fileprivate func mayBeMeant(_ reason: UnseenLayer.Reason) -> Bool {
    levels.contains { level in
      level.element.states.isGiven || level.element.params.isGiven
        || level.element.fields.contains {
          $0.source.hasExpression && (reason == .empty || $0.source.key != "string")
        }
    }
  }
}

extension UnseenLayer {
  fileprivate var cause: String {
    let placing =
      #"its "position" is its centre and its "frame" starts at its top left, both in its parent's coordinates"#
    return switch reason {
    case .notBegun: #"its "beginTime" comes after the scene's end"#
    case .transparent: #"its "opacity" is 0 throughout"#
    case .empty: "it has nothing to draw; give it \(address.layer.type.whatDraws)"
    case .collapsed: "its size or its scale is 0 throughout"
    case .outsideCanvas: "it lies outside the canvas throughout; \(placing)"
    case .clipped: #"it lies outside a layer that has "masksToBounds" throughout; \#(placing)"#
    }
  }
}

extension LayerType {
  fileprivate var whatDraws: String {
    switch self {
    case .layer: #"a "backgroundColor", a "borderWidth" or "sublayers" that draw"#
    case .shape: #"a "path", and a "fillColor" or a "strokeColor""#
    case .gradient: #""colors""#
    case .text: #"a "string""#
    case .image, .lottie, .svg, .video, .scene: #""contents""#
    case .emitter: #""emitterCells""#
    case .stack, .replicator, .transformLayer: #""sublayers" that draw"#
    }
  }
}
