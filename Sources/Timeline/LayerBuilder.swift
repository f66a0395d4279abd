import Drawing
import Expressions
import Layers
import Text
import Timing

/// A layer that is still being read or simulated.
package final class LayerBuilder: NamedNode {
  package var name: String?
  package var type = LayerType.layer
  package var repeatsSibling = false
  package var sublayers: [LayerBuilder] = []
  package var mask: LayerBuilder?
  package var embedded: EmbeddedFile?
  /// How long it is there, from its `beginTime`.
  package var duration = Double.infinity
  /// The key paths of its params.
  package var params: [Property] = []
  package private(set) var timeline = LayerTimeline.blank
  /// Whether it is a stack, or is given a key that only layout can carry out, at the start or later.
  package var usesLayout = false
  /// Both are set by `startLayout`, if the layer takes part.
  var layout: LayoutNode?
  var initialSlot: LayoutSlot?
  /// Whoever makes builders must keep each one's ancestors alive.
  package unowned let parent: LayerBuilder?
  package let depth: Int
  /// Converts the scene's time to the layer's.
  package private(set) var clock: Clock

  private var cachedInitialScope: Scope?
  private var cachedScope: (time: Double, scope: Scope)?
  /// The children whose cached scopes were made from this layer's.
  private var cachingChildren: [LayerBuilder] = []
  /// For each number of the model, a tag from when it was last written.
  private var writeTags: [PropertyComponents: Int] = [:]
  /// The `path` for the history, whose rows all share this one string.
  lazy var recordedPath = path

  package init(in parent: LayerBuilder?) {
    self.parent = parent
    depth = parent.map { $0.depth + 1 } ?? 0
    clock = parent?.clock ?? Clock()
  }

  package var children: [LayerBuilder] { mask.map { [$0] + sublayers } ?? sublayers }

  /// Itself, its parent, and so on up to the scene.
  package var lineage: [LayerBuilder] { Array(sequence(first: self, next: \.parent)) }

  package var path: String { LayerBuilder.path(through: lineage.reversed()) }

  /// What expressions read of it before anything moves.
  package var initialScope: Scope {
    if let cachedInitialScope { return cachedInitialScope }
    let outside = parent?.initialScope ?? .nowhere
    let scope = timeline.presentation(at: Moment(0), in: outside, slot: initialSlot, level: .model)
      .scope(in: outside)
    cachedInitialScope = scope
    return scope
  }

  /// Gives it its model values. That must be done before its children get theirs.
  /// - Returns: A setting that depends on itself, if there is one.
  package func define(_ timeline: LayerTimeline) -> Setting? {
    self.timeline = timeline
    clock = (parent?.clock ?? Clock()).driving(timeline.clock)
    cachedInitialScope = nil
    return countPasses()
  }

  /// Adds the animations that it has from the start.
  package func play(_ animations: [Animation]) {
    let counted = animations.map { countingPieces(of: $0, at: 0) }
    edit(at: 0, isInitial: true) { $0.add(counted, tag: 0) }
  }

  // MARK: Reading

  func moment(at time: Double) -> Moment { Moment(time).on(clock) }

  func state(at time: Double, level: LayerTimeline.EvaluationLevel = .onScreen) -> LayerState {
    timeline.presentation(
      at: moment(at: time), in: parent?.scope(at: time) ?? .nowhere, slot: slot(at: time),
      level: level)
  }

  func slot(at time: Double) -> LayoutSlot? { layout?.slot(at: Moment(time)) }

  /// An animation of the pieces of its text, made to last as long as those that it is about to show take.
  func countingPieces(of animation: Animation, at time: Double) -> Animation {
    animation.countingPieces { state(at: time, level: .target).textLayout(in: slot(at: time)) }
  }

  /// What expressions read of it at a time. The latest result is cached, so ancestors are evaluated once for
  /// all the layers that are asked about that time.
  package func scope(at time: Double) -> Scope {
    if let cachedScope, cachedScope.time == time { return cachedScope.scope }
    let outside = parent?.scope(at: time) ?? .nowhere
    let scope = timeline.presentation(at: moment(at: time), in: outside, slot: slot(at: time))
      .scope(in: outside)
    if cachedScope == nil { parent?.cachingChildren.append(self) }
    cachedScope = (time, scope)
    return scope
  }

  package func forgetScopes() {
    cachedInitialScope = nil
    invalidateScopes()
  }

  private func invalidateScopes() {
    guard cachedScope != nil else { return }
    cachedScope = nil
    for child in cachingChildren { child.invalidateScopes() }
    cachingChildren = []
  }

  // MARK: Editing

  /// - Parameters:
  ///   - time: No earlier than that of any edit before.
  ///   - isInitial: Whether the edit holds from the very start, and not only from that time.
  func edit(at time: Double, isInitial: Bool = false, _ body: (inout LayerTimeline) -> Void) {
    invalidateScopes()
    if !isInitial { timeline.advance(to: moment(at: time)) }
    let revision = timeline.layoutRevision
    body(&timeline)
    if timeline.layoutRevision != revision { invalidateLayout() }
  }

  /// - Returns: A setting that depends on itself, if there is one.
  func countPasses() -> Setting? {
    invalidateScopes()
    defer { invalidateLayout() }
    return timeline.countPasses()
  }

  /// Any layer's size may depend on this one.
  private func invalidateLayout() {
    guard let layout else { return }
    layout.invalidate()
    lineage.last?.invalidateScopes()
  }

  func noteWritten(_ property: Property, tag: Int) {
    for component in property.components.singles { writeTags[component] = tag }
  }

  /// Whether all of a key path has been written since a tag was made.
  func isWritten(_ property: Property, since tag: Int) -> Bool {
    property.components.singles.allSatisfy { writeTags[$0, default: 0] > tag }
  }

  // MARK: Finishing

  /// The layer, with every expression that cannot change folded into its value.
  package func finished() -> Layer {
    guard let layout else { return finished(below: [], layoutMayChange: false) }
    // Whether sizes can change is known only once the expressions that give them have been folded.
    foldAllConstants(below: [])
    _ = slot(at: 0)
    layout.finish()
    return finished(below: [], layoutMayChange: layout.mayChange)
  }

  private func foldAllConstants(below outer: [Set<Variable>]) {
    let changing = foldConstants(below: outer, layoutMayChange: true)
    for child in children { child.foldAllConstants(below: changing) }
  }

  private func finished(below outer: [Set<Variable>], layoutMayChange: Bool) -> Layer {
    let changing = foldConstants(below: outer, layoutMayChange: layoutMayChange)
    return Layer(
      name: name, type: type, timeline: timeline, params: params,
      sublayers: sublayers.map { $0.finished(below: changing, layoutMayChange: layoutMayChange) },
      mask: mask?.finished(below: changing, layoutMayChange: layoutMayChange), embedded: embedded,
      duration: duration, layout: layout)
  }

  /// - Parameter outer: The variables that change in the parent, in its parent, and so on.
  /// - Returns: The same for its children.
  private func foldConstants(below outer: [Set<Variable>], layoutMayChange: Bool) -> [Set<Variable>]
  {
    guard timeline.passes > 0 || !sublayers.isEmpty || mask != nil else { return [] }
    let laidOut = layoutMayChange ? sidesThatMayBeLaidOut : []
    let changing = [timeline.changingVariables(below: outer, laidOut: laidOut)] + outer
    if timeline.passes > 0 {
      let scope = scope(at: 0)
      timeline.foldConstants {
        $0.expression.references.areAny(of: changing) ? nil : try? $0.value(scope)
      }
    }
    return changing
  }
}
