import Expressions
import Geometry
import Layers

/// Where layers are on screen. Like Core Animation's hit test, this goes by bounds and not by what is drawn.
extension LayerBuilder {
  /// Layers whose depths differ by less than this lie in one plane.
  private static var depthTolerance: Double { 1e-6 }

  /// The frontmost layer under a point of the scene, at any depth.
  func hitTest(_ point: Point, at time: Double) -> LayerBuilder? {
    hitTest(point, in: CoordinateSpace(), moment: Moment(time), outside: .nowhere)?.layer
  }

  /// The centre of its bounds, in the scene.
  func center(at time: Double) -> Point {
    var space = CoordinateSpace()
    var center = Point.zero
    for layer in lineage.reversed() {
      let state = layer.state(at: time)
      center = space.projection(of: state).apply(to: state.bounds.center)
      space = space.inside(state, of: layer.type)
    }
    return center
  }

  func isTouchable(at time: Double) -> Bool {
    lineage.allSatisfy {
      $0.state(at: time).isTouchable
        && $0.timeline.clock.isRunning(
          atParentTime: $0.parent?.moment(at: time).local ?? time, for: $0.duration)
    }
  }

  private func hitTest(_ point: Point, in space: CoordinateSpace, moment: Moment, outside: Scope)
    -> (layer: LayerBuilder, depth: Double)?
  {
    let ownMoment = moment.on(timeline.clock)
    let state = timeline.presentation(at: ownMoment, in: outside, slot: slot(at: moment.scene))
    let matrix = state.placement.then(space.toPlane)
    let hasPlane = type != .transformLayer
    guard timeline.clock.isRunning(atParentTime: moment.local, for: duration), state.isTouchable,
      state.isDoubleSided || !hasPlane || !matrix.facesAway
    else { return nil }
    let local = matrix.flattened.then(space.planeToScene).inverse?.apply(to: point)
    let isInside =
      hasPlane && local.map { Bounds(state.bounds).contains(Bounds(low: $0, high: $0)) } == true
    guard isInside || !hasPlane || !state.clipsTouches else { return nil }

    var front: (layer: LayerBuilder, depth: Double)?
    if !sublayers.isEmpty {
      let inner = space.inside(state, of: type)
      let scope = state.scope(in: outside)
      let hits = sublayers.compactMap {
        $0.hitTest(point, in: inner, moment: ownMoment, outside: scope)
      }
      front = hits.reversed().max { $0.depth < $1.depth - Self.depthTolerance }
    }
    guard hasPlane else { return front }
    return (front?.layer ?? (isInside ? self : nil)).map {
      ($0, matrix.apply(to: SIMD4(state.anchor, 1)).z)
    }
  }
}

/// The space that a layer is placed in, as the transforms that lead from it to the scene.
private struct CoordinateSpace {
  /// To the plane that the layer is flattened onto.
  var toPlane = Matrix3D()
  var planeToScene = Projection.identity

  func projection(of state: LayerState) -> Projection {
    state.placement.then(toPlane).flattened.then(planeToScene)
  }

  /// The space of a layer's sublayers.
  func inside(_ state: LayerState, of type: LayerType) -> CoordinateSpace {
    guard type == .transformLayer else {
      return CoordinateSpace(toPlane: state.sublayerPlacement, planeToScene: projection(of: state))
    }
    return CoordinateSpace(
      toPlane: state.sublayerPlacement.then(state.placement).then(toPlane),
      planeToScene: planeToScene)
  }
}
