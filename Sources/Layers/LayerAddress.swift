import Expressions
import Timing

/// A layer with its ancestors.
package struct LayerAddress: Sendable {
  package let layer: Layer
  /// The scene's root comes first.
  package let ancestors: [Layer]

  /// The mask and then the sublayers. They share one list of ancestors.
  var children: [LayerAddress] {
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

  /// The layer's on-screen values at a time on the scene's clock.
  package func presentation(at time: Double) -> LayerState {
    var moment = Moment(time)
    var scope = Scope.nowhere
    for ancestor in ancestors {
      moment = moment.on(ancestor.clock)
      scope = ancestor.timeline.presentation(at: moment, in: scope).scope(in: scope)
    }
    return layer.timeline.presentation(at: moment.on(layer.clock), in: scope)
  }
}
