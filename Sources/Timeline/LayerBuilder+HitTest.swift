import Expressions
import Geometry
import Layers

/// Where layers are on screen. Like Core Animation's hit test, this goes by bounds and not by what is drawn.
extension LayerBuilder {
  /// The frontmost layer under a point of the scene, at any depth.
  func hit(by point: Point, at time: Double) -> LayerBuilder? {
    hit(by: point, from: Space(), moment: Moment(time), outside: surroundings)?.layer
  }

  func middle(at time: Double) -> Point {
    var (space, middle) = (Space(), Point.zero)
    for layer in lineage.reversed() {
      let state = layer.state(at: time)
      middle = space.projection(of: state).apply(to: state.bounds.center)
      space = space.inside(state, of: layer.type)
    }
    return middle
  }

  func isTouchable(at time: Double) -> Bool {
    lineage.allSatisfy {
      $0.state(at: time).isTouchable
        && $0.timeline.clock.hasBegun(atParentTime: $0.parent?.moment(at: time).local ?? time)
    }
  }

  private func hit(by point: Point, from space: Space, moment: Moment, outside: Scope) -> (
    layer: LayerBuilder, depth: Double
  )? {
    guard outside.work?.afford(Cost.hit) != false else { return nil }
    let own = moment.on(timeline.clock)
    let state = timeline.presentation(at: own, in: outside)
    let (matrix, isFlat) = (state.placement.then(space.local), type != .transformLayer)
    guard timeline.clock.hasBegun(atParentTime: moment.local), state.isTouchable,
      state.isDoubleSided || !isFlat || !matrix.facesAway
    else { return nil }
    let place = space.projection(of: state).inverse?.apply(to: point)
    let isInside =
      isFlat && place.map { Bounds(state.bounds).contains(Bounds(low: $0, high: $0)) } == true
    guard isInside || !isFlat || !state.clipsTouches else { return nil }

    let (inner, scope) = (space.inside(state, of: type), state.scope(in: outside))
    let hits = sublayers.compactMap { $0.hit(by: point, from: inner, moment: own, outside: scope) }
    let front = hits.reversed().max { $0.depth < $1.depth - 1e-6 }
    guard isFlat else { return front }
    return (front?.layer ?? (isInside ? self : nil)).map {
      ($0, matrix.apply(to: SIMD4(state.anchor, 1)).z)
    }
  }
}

/// The way from where a layer is placed to the scene.
private struct Space {
  /// To the plane that it is flattened onto.
  var local = Matrix3D()
  var plane = Projection.identity

  func projection(of state: LayerState) -> Projection {
    state.placement.then(local).flattened.then(plane)
  }

  func inside(_ state: LayerState, of type: LayerType) -> Space {
    type == .transformLayer
      ? Space(local: state.sublayerPlacement.then(state.placement).then(local), plane: plane)
      : Space(local: state.sublayerPlacement, plane: projection(of: state))
  }
}
