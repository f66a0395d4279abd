import Diagnostics
import Drawing
import Expressions
import Layers
import Timing

/// A layer that things can still happen to.
package final class LayerBuilder: NamedNode {
  package var name: String?
  package var type = LayerType.layer
  package var repeatsSibling = false
  package var sublayers: [LayerBuilder] = []
  package var mask: LayerBuilder?
  package var embedded: (any EmbeddedAnimation)?
  /// The key paths of its params.
  package var params: [Property] = []
  package private(set) var timeline = LayerTimeline.blank
  /// What expressions read of it before anything moves.
  package private(set) var initialScope: Scope
  /// Whoever makes drafts keeps them all for as long as any is used.
  package unowned let parent: LayerBuilder?
  package let depth: Int
  /// For each number of the model, the tag of when it was last written.
  private var writtenAt: [String: Int] = [:]

  /// What lies around the outermost layer.
  let surroundings: Scope

  package init(in parent: LayerBuilder?, charging work: WorkBudget) {
    (self.parent, depth) = (parent, parent.map { $0.depth + 1 } ?? 0)
    surroundings = parent?.surroundings ?? Scope(charging: work)
    let outside = parent?.initialScope ?? surroundings
    initialScope = Scope(size: outside.size, parent: outside)
  }

  package var children: [LayerBuilder] { mask.map { [$0] + sublayers } ?? sublayers }

  /// Itself, its parent, and so on up to the scene.
  package var lineage: [LayerBuilder] { Array(sequence(first: self, next: \.parent)) }

  package var path: String { LayerBuilder.path(through: lineage.reversed()) }

  /// Gives it its model values. The result is a setting that depends on itself, if there is one.
  package func define(_ timeline: LayerTimeline) -> Setting? {
    self.timeline = timeline
    let cycle = self.timeline.countPasses()
    let outside = parent?.initialScope ?? surroundings
    initialScope = self.timeline.presentation(at: Moment(0), in: outside).scope(in: outside)
    return cycle
  }

  /// Adds the animations that it has from the start.
  package func play(_ animations: [Animation]) {
    timeline.edit(at: Moment(0), isInitial: true) { $0.play(animations, tag: 0) }
  }

  // MARK: In time

  /// From the scene's time to its own.
  var clock: Clock { (parent?.clock ?? Clock()).driving(timeline.clock) }

  func moment(at time: Double) -> Moment { Moment(time).on(clock) }

  func state(at time: Double, depth: LayerTimeline.Depth = .shown) -> LayerState {
    timeline.presentation(
      at: moment(at: time), in: parent?.scope(at: time) ?? surroundings, depth: depth)
  }

  /// - Parameter around: Takes the place of its `surroundings`.
  package func scope(at time: Double, in around: Scope? = nil) -> Scope {
    var (scope, clock) = (around ?? surroundings, Clock())
    for layer in lineage.reversed() {
      clock = clock.driving(layer.timeline.clock)
      scope = layer.timeline.presentation(at: Moment(time).on(clock), in: scope).scope(in: scope)
    }
    return scope
  }

  /// Pays for going through all that acts on it now.
  func affordsScan(at price: Int = 1) -> Bool {
    surroundings.work?.afford(price * epoch.load) != false
  }

  /// What acts on it now.
  var epoch: Epoch { timeline.epochs[timeline.epochs.count - 1] }

  func edit(at time: Double, isInitial: Bool = false, _ body: (inout Epoch) -> Void) {
    // Each change keeps a copy of all that acts on the layer, so it costs more on a busy one.
    surroundings.work?.afford(Cost.epoch + Cost.ancestor * depth + Cost.copy * epoch.load)
    timeline.edit(at: moment(at: time), isInitial: isInitial, body)
  }

  func noteWritten(_ property: Property, tag: Int) {
    for lane in property.footprint { writtenAt[lane] = tag }
  }

  func isWritten(_ property: Property, since tag: Int) -> Bool {
    property.footprint.allSatisfy { writtenAt[$0, default: 0] > tag }
  }

  func recountPasses() -> Setting? { affordsChains() ? timeline.countPasses() : nil }

  func links(to variable: Variable) -> Int { affordsChains() ? timeline.links(to: variable) : 0 }

  /// Its expressions are gone through once for each link of their longest chain.
  private func affordsChains() -> Bool {
    let count = timeline.passes == 0 ? 0 : epoch.load + params.count
    return surroundings.work?.afford(count * (10 + 2 * min(count, timeline.passes))) != false
  }

  // MARK: Finishing

  /// The layer, with every expression that cannot change folded into its value.
  package func finished() -> Layer { finished(below: []) }

  /// - Parameter outer: What changes of the parent, of its parent, and so on.
  private func finished(below outer: [Set<Variable>]) -> Layer {
    let changing = [timeline.changingVariables(below: outer)] + outer
    var timeline = timeline
    if timeline.passes > 0 {
      let scope = scope(at: 0)
      timeline.fold { $0.expression.references.areAny(of: changing) ? nil : try? $0.value(scope) }
    }
    return Layer(
      name: name, type: type, timeline: timeline, params: params,
      sublayers: sublayers.map { $0.finished(below: changing) },
      mask: mask?.finished(below: changing), embedded: embedded)
  }
}
