import Drawing
import Posix
import Text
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
  package let embedded: EmbeddedFile?
  /// How long it is there, from its `beginTime`, in its parent's time.
  let duration: Double
  /// Nil unless it is laid out, or has a layer inside it that is.
  package let layout: LayoutNode?
  /// How many text layers there are in it, itself included.
  package let textLayerCount: Int
  /// For a text layer: the text that was last drawn or measured.
  let latestText: Monitor<ShapedText?>?
  /// Whether it and all inside it look the same at every time, for as long as it keeps its size.
  package let isStill: Bool
  /// Whether its picture is the same at every time, though it may move as a whole.
  let isRigid: Bool

  package init(
    name: String? = nil, type: LayerType = .layer, timeline: LayerTimeline, params: [Property] = [],
    sublayers: [Layer] = [], mask: Layer? = nil, embedded: EmbeddedFile? = nil,
    duration: Double = .infinity,
    layout: LayoutNode? = nil
  ) {
    self.layout = layout
    latestText = type == .text ? Monitor(nil) : nil
    self.name = name
    self.type = type
    self.timeline = timeline
    self.params = params
    self.sublayers = sublayers
    self.mask = mask
    self.embedded = embedded
    self.duration = duration
    clock = timeline.clock
    textLayerCount = sublayers.reduce((type == .text ? 1 : 0) + (mask?.textLayerCount ?? 0)) {
      $0 + $1.textLayerCount
    }
    let hasStillContents =
      clock.beginTime <= 0 && duration == .infinity && type != .emitter
      && embedded?.isStill != false
      && sublayers.allSatisfy(\.isStill) && mask?.isStill != false
    isStill = hasStillContents && timeline.isStill
    isRigid = isStill || (hasStillContents && timeline.onlyMoves)
  }

  /// Once the tree is built, each repeat is a layer like any other.
  package var repeatsSibling: Bool { false }
  package var cells: [EmitterCell] { timeline.model.cells }

  /// The mask and then the sublayers.
  package var children: [Layer] { mask.map { [$0] + sublayers } ?? sublayers }

  /// The model value of a key path, and every other that it is set to or that an animation names.
  package func values(of keyPath: String) -> [Value] { timeline.values(of: keyPath) }
}

extension Clock {
  /// A layer with a positive `beginTime` is not there until then, and nor is one whose duration is over.
  package func isRunning(atParentTime time: Double, for duration: Double) -> Bool {
    (beginTime <= 0 || time >= beginTime - timeSlack)
      && (duration == .infinity || time < beginTime + duration - timeSlack)
  }
}
