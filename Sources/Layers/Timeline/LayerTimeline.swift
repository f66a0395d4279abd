import Expressions
import Geometry
import PortableMath
import Timing

/// One layer's values at every time, as plain data.
///
/// The on-screen values are the model values, with these applied in order: model changes, additive animations,
/// animations and corrections. Each of those lists holds, at any time, only what can still be seen then. So a
/// late frame costs no more than an early one.
package struct LayerTimeline: Sendable {
  /// How much of the on-screen value is wanted.
  package enum EvaluationLevel: Sendable {
    /// The model alone, laid out in its parent.
    case model
    /// Where states and steps are taking it, with explicit animations and drags on top. Layout reads this.
    case target
    /// All but the animations that are still running, and their corrections. Nothing is clamped.
    case resting
    /// Everything, but nothing is clamped.
    case unclamped
    case onScreen
  }

  /// What only states and steps add. It takes no memory in the layers that they leave alone.
  struct ScriptedChanges: Boxable {
    static let blank = ScriptedChanges()

    var modelChanges = TimedList<ModelChange>()
    var additiveAnimations = TimedList<AdditiveAnimation>()
    /// Fading corrections that hide the jump when an animation is added or removed mid-flight.
    var corrections = TimedList<AdditiveAnimation>()
    /// There is at most one at a time.
    var transitions = TimedList<Transition>()
    /// The serial number of the latest setting.
    var lastSerial = 0
  }

  @Boxed private var storedModel: LayerState
  /// The layer's own settings from the first live one on, which must be applied afresh for each frame.
  private(set) var liveSettings: [Setting] = []
  /// Parts of `frame`, which can only be applied once the rest of the frame is known.
  private(set) var frameParts: [Setting] = []
  @Boxed var scripted: ScriptedChanges
  var animations = TimedList<LayerAnimation>()
  /// The keys of all the animations that were ever added.
  var animationKeys: Set<String> = []
  /// Before this time on the layer's clock, pruning the animations would change nothing.
  var nextPruningTime = Double.infinity
  /// How often it is evaluated for one time; 0 if it has no expressions. An expression reads the layer's own
  /// on-screen values from the pass before.
  package internal(set) var passes = 0
  /// Rises with each edit that layout may see.
  package internal(set) var layoutRevision = 0
  /// Whether an explicit animation or a drag has ever changed a value that layout may see.
  var animatesLayout = false
  /// Whether an animation of the pieces of its text was ever added.
  var animatesPieces = false

  /// - Parameter settings: In the order to apply them.
  package init(settings: [Setting] = [], params: [Datum] = [], cells: [EmitterCell] = []) {
    storedModel.params = params
    if !cells.isEmpty { storedModel.emission.cells = cells }
    for setting in settings {
      let property = setting.property
      if case .geometry = property.components.value, property.root == "frame",
        property.name != "frame"
      {
        frameParts.append(setting)
        continue
      }
      setting.apply(in: nil, to: &storedModel)
      if setting.binding != nil || !liveSettings.isEmpty { liveSettings.append(setting) }
    }
  }

  package static let blank = LayerTimeline()

  /// The values that the layer is given in the scene, before any layout.
  package var model: LayerState {
    _read { yield storedModel }
  }

  package var clock: Clock { storedModel.clock }

  /// Whether its parent's size matters to it.
  var followsParent: Bool {
    let sizing = storedModel.sizing
    return sizing.rules != PerAxis(x: .fixed, y: .fixed)
      || sizing.hasPosition != PerAxis(x: true, y: true)
  }

  /// Whether the scene gave no number for a part of the geometry. Unless the layer is laid out, a size is then
  /// the parent's, and a position centres the layer in the parent.
  package func isAutomatic(_ components: PropertyComponents) -> Bool {
    let sizing = storedModel.sizing
    return Axis.allCases.contains {
      (components.overlaps(.side($0)) && sizing.rules[$0] != .fixed)
        || (components.overlaps(.position(along: $0)) && !sizing.hasPosition[$0])
    }
  }

  /// Where its width and its height come from, by its own keys.
  package var sizeRules: [SizeRule] { [storedModel.sizing.rules.x, storedModel.sizing.rules.y] }

  /// Turns the bindings that cannot change into plain values.
  package mutating func foldConstants(_ constant: (Binding) -> Value?) {
    func folded(_ setting: Setting) -> Setting {
      setting.binding.flatMap(constant).map { Setting(setting.property, $0) } ?? setting
    }
    liveSettings = liveSettings.map(folded)
    frameParts = frameParts.map(folded)
    for setting in liveSettings { setting.apply(in: nil, to: &storedModel) }
    liveSettings = Array(liveSettings.drop { $0.binding == nil })
    if !scripted.modelChanges.history.isEmpty {
      scripted.modelChanges.rewriteHistory { change in
        change.setting.map { .setting(folded($0), owner: change.owner) } ?? change
      }
    }
    if settings.allSatisfy({ $0.binding == nil }) { passes = 0 }
  }

  /// The on-screen values: the model, laid out in its parent, with all that acts on it applied.
  /// - Parameter slot: Nil if the layer takes no part in layout.
  package func presentation(
    at moment: Moment, in parent: Scope, slot: LayoutSlot? = nil, level: EvaluationLevel = .onScreen
  ) -> LayerState {
    let scope = passes > 0 ? ownScope(at: moment, in: parent, slot: slot, level: level) : nil
    var state = evaluate(at: moment, in: scope, parentSize: parent.size, slot: slot, level: level)
    if level == .onScreen { state.finish() }
    return state
  }

  /// One pass.
  /// - Parameter scope: What the layer's expressions read.
  @inline(__always)
  func evaluate(
    at moment: Moment, in scope: Scope?, parentSize: Point, slot: LayoutSlot?,
    level: EvaluationLevel
  ) -> LayerState {
    var state = storedModel
    if state.sizing.rules.x != .fixed { state.bounds.size.x = parentSize.x }
    if state.sizing.rules.y != .fixed { state.bounds.size.y = parentSize.y }
    for setting in liveSettings { setting.apply(in: scope, to: &state) }
    slot?.applySize(to: &state)
    let centered = parentSize * 0.5 + (state.anchorPoint - Point(0.5, 0.5)) * state.bounds.size
    if !state.sizing.hasPosition.x { state.position.x = centered.x }
    if !state.sizing.hasPosition.y { state.position.y = centered.y }
    slot?.applyPosition(to: &state)
    for part in frameParts { part.apply(in: scope, to: &state) }
    guard level != .model else { return state }

    scripted.modelChanges.forEach(at: moment.changeTime) { $0.apply(in: scope, to: &state) }
    // A side that fits or fills may have had a number before.
    slot?.applySize(to: &state)
    applyAnimations(at: moment, level: level, to: &state)
    return state
  }

  @inline(__always)
  func applyAnimations(at moment: Moment, level: EvaluationLevel, to state: inout LayerState) {
    let time = moment.changeTime
    scripted.additiveAnimations.forEach(at: time) {
      if level != .target || $0.pushesLayout { $0.apply(at: moment.scene, to: &state) }
    }
    animations.forEach(at: time) { added in
      if level != .resting || added.isFinished(at: moment) {
        added.animation.apply(atParentTime: added.time(at: moment), to: &state)
      }
    }
    if level != .resting, level != .target {
      scripted.corrections.forEach(at: time) { $0.apply(at: moment.scene, to: &state) }
    }
  }
}

extension LayerState {
  /// What expressions read of this layer.
  package func scope(in parent: Scope?) -> Scope {
    Scope(
      size: box.rect.size, cornerRadius: cornerRadius, params: params, locale: text.locale,
      parent: parent)
  }

  /// Clamps the opacities, and merges `fade` into the opacity and `pathRotation` into the transform.
  fileprivate mutating func finish() {
    clampOpacities()
    if fade != 0 {
      let shown = visibility.clamped(to: 0...1)
      opacity *= shown
      isHidden = shown == 0
      fade = 0
    }
    if pathRotation != 0 {
      var turn = Transform()
      turn.rotation.z = pathRotation
      transform = turn.then(transform)
    }
  }
}
