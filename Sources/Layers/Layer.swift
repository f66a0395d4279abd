import Drawing
import Expressions
import Geometry
import PortableMath
import Timing

/// One node of the layer tree.
package final class Layer: NamedNode, Sendable {
  package let name: String?
  package let type: LayerType
  package let timeline: LayerTimeline
  package let clock: Clock
  /// The key paths of its params.
  package let params: [Property]
  package let sublayers: [Layer]
  package let mask: Layer?
  package let embedded: (any EmbeddedAnimation)?
  /// How many layers this one becomes, with its copies and those drawn again for shadows.
  package let expansion: Int
  /// How many it counts for by itself, which is more than one if it has much to draw.
  package let weight: Int
  /// The emitters and the replicators whose counts change, here and inside. What those become is
  /// known only when they are drawn.
  let openEnds: Int
  /// Whether it and all inside it look the same at every time.
  let isStill: Bool
  /// Whether that holds but for where the layer itself is placed.
  let isRigid: Bool

  /// The most that replicators, emitters and shadows may make of one layer.
  package static var largestExpansion: Int { 250_000 }
  /// The most that they may make of a whole scene.
  package static var largestTotal: Int { 1_000_000 }

  package init(
    name: String? = nil, type: LayerType = .layer, timeline: LayerTimeline, params: [Property] = [],
    sublayers: [Layer] = [], mask: Layer? = nil, embedded: (any EmbeddedAnimation)? = nil
  ) {
    (self.name, self.type, self.timeline, self.sublayers, self.mask) = (
      name, type, timeline, sublayers, mask
    )
    (self.params, self.embedded, clock) = (params, embedded, timeline.clock)
    let changed = (timeline.changingProperties + timeline.settings.map(\.property)).map(\.name)
    let isOpenEnded = type == .emitter || changed.contains("instanceCount")
    openEnds = sublayers.reduce(isOpenEnded ? 1 : 0) { $0 + $1.openEnds } + (mask?.openEnds ?? 0)
    let isStillInside =
      timeline.clock.beginTime <= 0 && !isOpenEnded && embedded == nil
      && sublayers.allSatisfy(\.isStill) && mask?.isStill != false
    (isStill, isRigid) = (isStillInside && timeline.isStill, isStillInside && timeline.onlyMoves)
    let model = timeline.model
    let mayCast = model.shadow.opacity > 0 || changed.contains("shadowOpacity")
    let mayLackPath = model.shadow.path.isEmpty || changed.contains("shadowPath")
    // Sublayers are made ready even if there are no copies of them.
    let passes = max(1, model.replication.count) * (mayCast && mayLackPath ? 2 : 1)
    let inside = Double(sublayers.reduce(0) { $0 + $1.expansion })
    // A backdrop draws all that is behind it again, so a pile of them costs the square of their count.
    let least = model.backdropBlur > 0 || changed.contains("backdropBlur") ? 500 : 1
    let bulk = timeline.bulk(as: type, casting: mayCast, changing: changed)
    let weight = max(least, embedded?.expansion ?? 0) + bulk / 64
    self.weight = weight
    expansion = weight + Int((passes * inside).clamped(to: 0...1e12)) + (mask?.expansion ?? 0)
  }

  /// Once it is finished, each repeat is a layer like any other.
  package var repeatsSibling: Bool { false }
  package var cells: [EmitterCell] { timeline.model.cells }

  /// The mask and then the sublayers.
  package var children: [Layer] { mask.map { [$0] + sublayers } ?? sublayers }

  /// The model value of a key path, and every other that it is set to or that an animation names.
  package func values(of keyPath: String) -> [Value] { timeline.values(of: keyPath) }
}

extension Clock {
  /// A layer with a positive `beginTime` is not there until then.
  package func hasBegun(atParentTime time: Double) -> Bool {
    beginTime <= 0 || time >= beginTime - timeSlack
  }
}

/// A layer and the way down to it.
package struct LayerAddress: Sendable {
  package let layer: Layer
  /// From the scene's root on.
  package let ancestors: [Layer]

  package func appending(_ child: Layer) -> LayerAddress {
    LayerAddress(layer: child, ancestors: ancestors + [layer])
  }

  /// The clock that leads from the scene's time to the layer's.
  package var clock: Clock { (ancestors + [layer]).reduce(Clock()) { $0.driving($1.clock) } }

  /// The names on the way, such as `wifi/knob`; a layer without one goes by its type.
  package var path: String { Layer.path(through: ancestors + [layer]) }

  /// The layer's on-screen values at a time on the scene's clock, and what its expressions read then.
  package func presentation(at time: Double, in surroundings: Scope = .nowhere) -> (
    state: LayerState, scope: Scope
  ) {
    var (state, moment, scope) = (LayerState(), Moment(time), surroundings)
    for layer in ancestors + [layer] {
      moment = moment.on(layer.clock)
      state = layer.timeline.presentation(at: moment, in: scope)
      scope = state.scope(in: scope)
    }
    return (state, scope)
  }
}
