import Expressions
import Text
import Timing

/// A layer with its ancestors.
package struct LayerAddress: Sendable {
  package let layer: Layer
  /// The scene's root comes first.
  package let ancestors: [Layer]

  /// The mask and then the sublayers. They share one list of ancestors.
  package var children: [LayerAddress] {
    let children = layer.children
    guard !children.isEmpty else { return [] }
    let ancestors = ancestors + [layer]
    return children.map { LayerAddress(layer: $0, ancestors: ancestors) }
  }

  package func appending(_ child: Layer) -> LayerAddress {
    LayerAddress(layer: child, ancestors: ancestors + [layer])
  }

  /// The clock that converts the scene's time to the layer's.
  package var clock: Clock {
    ancestors.reduce(Clock()) { $0.driving($1.clock) }.driving(layer.clock)
  }

  /// The names from the root down, such as `wifi/knob`. A layer without a name goes by its type.
  package var path: String { Layer.path(through: ancestors + [layer]) }

  /// How a text layer's text is set at a time on the scene's clock; nil for any other layer.
  package func textLayout(at time: Double) -> TextLayout? {
    guard layer.type == .text else { return nil }
    return presentation(at: time).textLayout(
      in: layer.layout?.slot(at: Moment(time)), latest: layer.latestText)
  }

  /// The layer's on-screen values at a time on the scene's clock.
  package func presentation(at time: Double) -> LayerState {
    var moment = Moment(time)
    var scope = Scope.nowhere
    var slot: LayoutSlot?
    for ancestor in ancestors {
      moment = moment.on(ancestor.clock)
      slot = ancestor.layout?.slot(at: moment, among: slot?.children)
      scope = ancestor.timeline.presentation(at: moment, in: scope, slot: slot).scope(in: scope)
    }
    slot = layer.layout?.slot(at: moment, among: slot?.children)
    return layer.timeline.presentation(at: moment.on(layer.clock), in: scope, slot: slot)
  }
}

extension LayerAddress {
  package init(root: Layer) {
    self.init(layer: root, ancestors: [])
  }
}
