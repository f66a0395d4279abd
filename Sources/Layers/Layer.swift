import Geometry
import Timing

/// One node of the layer tree: its model values, its animations and its sublayers.
package final class Layer: Sendable {
  package let name: String?
  package let type: LayerType
  package let animations: [Animation]
  package let sublayers: [Layer]

  private let model: LayerState
  /// The axes that the scene left open, which follow the parent.
  private let inherits: (width: Bool, height: Bool)
  private let centers: (x: Bool, y: Bool)
  /// Parts of `frame`, which can only be placed once the rest of it is known.
  private let frameParts: [Setting]

  package typealias Setting = (property: Property, value: Value)

  package init(
    name: String? = nil, type: LayerType = .layer, settings: [Setting],
    animations: [Animation] = [], sublayers: [Layer] = []
  ) {
    (self.name, self.type, self.sublayers) = (name, type, sublayers)
    var claimed: Set<String> = []
    self.animations = animations.map { $0.resolvingDefaultFill(claimed: &claimed) }

    // The order of keys in a file means nothing: wholes are set before their parts, and `frame`
    // after the anchor that it goes through.
    func rank(_ property: Property) -> (Int, Int) {
      (property.root == "frame" ? 1 : 0, -property.footprint.count)
    }
    var (model, given, frameParts) = (LayerState(), Set<String>(), [Setting]())
    for setting in settings.sorted(by: { rank($0.property) < rank($1.property) }) {
      if setting.property.root == "frame", setting.property.name != "frame" {
        frameParts.append(setting)
      } else {
        setting.property.write(setting.value, &model)
        given.formUnion(setting.property.footprint)
      }
    }
    (self.model, self.frameParts) = (model, frameParts)
    inherits = (!given.contains("bounds.width"), !given.contains("bounds.height"))
    centers = (!given.contains("position.x"), !given.contains("position.y"))
  }

  package var clock: Clock { model.clock }

  /// A layer with a positive `beginTime` is not there until then.
  func hasBegun(atParentTime time: Double) -> Bool {
    clock.beginTime <= 0 || time >= clock.beginTime - timeSlack
  }

  /// The on-screen values: the model, laid out in its parent, with each animation applied in turn.
  func presentation(atLocalTime time: Double, parentSize: Point) -> LayerState {
    var state = model
    if inherits.width { state.bounds.size.x = parentSize.x }
    if inherits.height { state.bounds.size.y = parentSize.y }
    let centered = parentSize * 0.5 + (state.anchorPoint - Point(0.5, 0.5)) * state.bounds.size
    if centers.x { state.position.x = centered.x }
    if centers.y { state.position.y = centered.y }
    for part in frameParts { part.property.write(part.value, &state) }

    for animation in animations { animation.apply(atParentTime: time, to: &state) }
    if state.pathRotation != 0 {
      var turn = Transform()
      turn.rotation = state.pathRotation
      state.transform = turn.then(state.transform)
    }
    return state
  }
}
