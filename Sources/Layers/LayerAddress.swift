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
  /// - Parameter visit: Is shown each layer from the root to this one, with the time on its parent's clock.
  package func presentation(
    at time: Double, visit: (Layer, LayerState, Double) -> Void = { _, _, _ in }
  )
    -> LayerState
  {
    var moment = Moment(time)
    var scope = Scope.nowhere
    var slot: LayoutSlot?
    var state = LayerState.blank
    for layer in ancestors + [layer] {
      let parentTime = moment.local
      moment = moment.on(layer.clock)
      slot = layer.layout?.slot(at: moment, among: slot?.children)
      state = layer.timeline.presentation(at: moment, in: scope, slot: slot)
      scope = state.scope(in: scope)
      visit(layer, state, parentTime)
    }
    return state
  }
}

extension LayerAddress {
  package init(root: Layer) {
    self.init(layer: root, ancestors: [])
  }
}
