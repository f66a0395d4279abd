import Drawing
import Geometry
import Timing

package enum Appearance: String, CaseIterable, Sendable {
  case light, dark

  /// What lies behind a scene that names no background.
  package var backdrop: Color { self == .light ? .white : .black }
}

/// A valid scene, with every default and name settled.
package struct Scene: Sendable {
  /// In points.
  package let size: Point
  package let viewport: Viewport
  package let playback: Playback
  package let background: Color
  package let appearance: Appearance
  package let layers: [Layer]

  package init(
    size: Point, viewport: Viewport, playback: Playback, background: Color, appearance: Appearance,
    layers: [Layer]
  ) {
    (self.size, self.viewport, self.playback) = (size, viewport, playback)
    (self.background, self.appearance, self.layers) = (background, appearance, layers)
  }

  /// Every layer, each before its sublayers.
  package var allLayers: [LayerAddress] {
    func below(_ layers: [Layer], _ ancestors: [Layer]) -> [LayerAddress] {
      layers.flatMap {
        [LayerAddress(layer: $0, ancestors: ancestors)] + below($0.children, ancestors + [$0])
      }
    }
    return below(layers, [])
  }

  /// The layers that a name, or a path of names such as `wifi/knob`, could mean.
  package func layers(named path: String) -> [LayerAddress] {
    let names = path.split(separator: "/").map(String.init)
    return allLayers.filter { address in
      guard let name = address.layer.name else { return false }
      // Each name may lie any number of levels below the one before.
      var ancestors = address.ancestors[...]
      return name == path
        || name == names.last
          && names.dropLast().allSatisfy { wanted in
            ancestors = ancestors.drop { $0.name != wanted }
            return ancestors.popFirst() != nil
          }
    }
  }

  /// A layer's on-screen values.
  package func presentation(of address: LayerAddress, at time: Double) -> LayerState {
    var (state, time, parentSize) = (LayerState(), time, size)
    for layer in address.ancestors + [address.layer] {
      time = layer.clock.localTime(atParentTime: time)
      state = layer.presentation(atLocalTime: time, parentSize: parentSize)
      parentSize = state.box.rect.size
    }
    return state
  }
}

/// A layer and the way down to it.
package struct LayerAddress: Sendable {
  package let layer: Layer
  /// Outermost first.
  package let ancestors: [Layer]

  /// The clock that leads from the scene's time to the layer's.
  package var clock: Clock { (ancestors + [layer]).reduce(Clock()) { $0.driving($1.clock) } }

  /// The names on the way, such as `wifi/knob`; a layer without one goes by its type.
  package var path: String {
    (ancestors.compactMap(\.name) + [layer.name ?? "(\(layer.type.rawValue))"]).joined(
      separator: "/")
  }
}
