import Geometry
import PortableMath
import Timing

/// One node of the layer tree: its model values, its animations and its sublayers.
package final class Layer: Sendable {
  package let name: String?
  package let type: LayerType
  package let animations: [Animation]
  package let sublayers: [Layer]
  package let mask: Layer?
  /// How many layers this one becomes, with its copies and those drawn again for shadows.
  package let expansion: Int
  /// Whether it and all inside it look the same at every time.
  let isStill: Bool

  /// The most that replicators, emitters and shadows may make of one layer.
  package static var largestExpansion: Int { 250_000 }

  private let model: LayerState
  /// The axes that the scene left open, which follow the parent.
  private let inherits: (width: Bool, height: Bool)
  private let centers: (x: Bool, y: Bool)
  /// Parts of `frame`, which can only be placed once the rest of it is known.
  private let frameParts: [Setting]

  package typealias Setting = (property: Property, value: Value)

  package init(
    name: String? = nil, type: LayerType = .layer, settings: [Setting],
    animations: [Animation] = [], sublayers: [Layer] = [], mask: Layer? = nil,
    cells: [EmitterCell] = []
  ) {
    (self.name, self.type, self.sublayers, self.mask) = (name, type, sublayers, mask)
    var claimed: Set<String> = []
    self.animations = animations.map { $0.resolvingDefaultFill(claimed: &claimed) }

    // The order of keys in a file means nothing: wholes are set before their parts, and `frame`
    // after the anchor that it goes through.
    func rank(_ property: Property) -> (Int, Int) {
      (property.root == "frame" ? 1 : 0, -property.footprint.count)
    }
    var (model, given, frameParts) = (LayerState(), Set<String>(), [Setting]())
    model.emission.cells = cells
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

    isStill =
      animations.isEmpty && model.clock.beginTime <= 0 && type != .emitter
      && sublayers.allSatisfy(\.isStill) && mask?.isStill != false
    let mayCast = model.shadow.opacity > 0 || claimed.contains("shadowOpacity.value")
    let passes = model.replication.count * (mayCast && model.shadow.path.isEmpty ? 2 : 1)
    let inside = Double(sublayers.reduce(0) { $0 + $1.expansion })
    expansion = 1 + Int((passes * inside).clamped(to: 0...1e12)) + (mask?.expansion ?? 0)
  }

  package var clock: Clock { model.clock }
  package var cells: [EmitterCell] { model.emission.cells }

  /// The mask and then the sublayers.
  package var children: [Layer] { mask.map { [$0] + sublayers } ?? sublayers }

  /// Whether its parent's size matters to it.
  var followsParent: Bool { inherits.width || inherits.height || centers.x || centers.y }

  /// The model value of a key path, and every value that an animation names for it.
  package func values(of property: Property) -> [Value] {
    [property.read(model)] + animations.flatMap { $0.values(of: property) }
  }

  /// The size that its image has, if nothing resizes it.
  package var naturalImageSize: Point { model.image.naturalSize }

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
      turn.rotation.z = state.pathRotation
      state.transform = turn.then(state.transform)
    }
    return state
  }
}
