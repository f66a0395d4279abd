import Expressions
import Geometry
import PortableMath
import Timing

/// A time, as one layer sees it.
package struct Moment: Sendable {
  /// On the layer's clock, which its animations run on.
  package var local: Double
  /// On the scene's clock, which says what has happened to it.
  package var scene: Double
  /// Nothing from this scene time on has happened. This gives the old picture of a transition.
  var cutoff = Double.infinity

  package init(_ time: Double) {
    (local, scene) = (time, time)
  }

  /// The same moment for a sublayer.
  package func on(_ clock: Clock) -> Moment {
    var result = self
    result.local = clock.localTime(atParentTime: local)
    return result
  }
}

/// What one layer's values are at every time.
package struct LayerTimeline: Sendable {
  /// How much of the on-screen value is wanted.
  package enum Depth: Sendable {
    /// The model, what is left of its changes, and finished animations. Nothing is clamped.
    case resting
    /// With running animations too.
    case unclamped
    case shown
  }

  package private(set) var model = LayerState()
  /// The axes that the scene left open, which follow the parent.
  private var inherits = (width: true, height: true)
  private var centers = (x: true, y: true)
  /// The settings from the first live one on, which must be applied afresh.
  private(set) var liveSettings: [Setting] = []
  /// Parts of `frame`, which can only be placed once the rest of it is known.
  private var frameParts: [Setting] = []
  /// By rising start. The first has always been there.
  package private(set) var epochs = [Epoch()]
  /// How often it is evaluated. Expressions read the layer's own on-screen values from the pass
  /// before, so a chain of them needs a pass for each link. 0 if there are no expressions.
  package internal(set) var passes = 0

  /// - Parameter settings: In the order to apply them.
  package init(settings: [Setting] = [], params: [Datum] = [], cells: [EmitterCell] = []) {
    model.params = params
    if !cells.isEmpty { model.emission.cells = cells }
    for setting in settings {
      if setting.property.root == "frame", setting.property.name != "frame" {
        frameParts.append(setting)
        continue
      }
      setting.apply(in: nil, to: &model)
      if setting.property.isPlacing { fixAxes(setting.property.footprint) }
      if setting.binding != nil || !liveSettings.isEmpty { liveSettings.append(setting) }
    }
  }

  package static let blank = LayerTimeline()

  /// Stops them following the parent.
  private mutating func fixAxes(_ lanes: Set<String>) {
    for lane in lanes {
      switch lane {
      case "bounds.width": inherits.width = false
      case "bounds.height": inherits.height = false
      case "position.x": centers.x = false
      case "position.y": centers.y = false
      default: break
      }
    }
  }

  package var clock: Clock { model.clock }

  /// Whether its parent's size matters to it.
  var followsParent: Bool { inherits.width || inherits.height || centers.x || centers.y }

  var inheritedVariables: [Variable] {
    (inherits.width ? [.width] : []) + (inherits.height ? [.height] : [])
  }

  /// Changes what acts on the layer from a time on, which is no earlier than any before it.
  package mutating func edit(
    at moment: Moment, isInitial: Bool = false, _ body: (inout Epoch) -> Void
  ) {
    if !isInitial, var next = epochs.last, next.start < moment.scene {
      next.start = moment.scene
      next.prune(at: moment)
      epochs.append(next)
    }
    body(&epochs[epochs.count - 1])
  }

  /// Turns the bindings that cannot change into plain values.
  package mutating func fold(_ constant: (Binding) -> Value?) {
    func folded(_ setting: Setting) -> Setting {
      setting.binding.flatMap(constant).map { Setting(setting.property, $0) } ?? setting
    }
    (liveSettings, frameParts) = (liveSettings.map(folded), frameParts.map(folded))
    for setting in liveSettings { setting.apply(in: nil, to: &model) }
    liveSettings = Array(liveSettings.drop { $0.binding == nil })
    for index in epochs.indices {
      epochs[index].writes = epochs[index].writes.map {
        if case .setting(let setting, let owner) = $0 {
          .setting(folded(setting), owner: owner)
        } else {
          $0
        }
      }
    }
    if settings.allSatisfy({ $0.binding == nil }) { passes = 0 }
  }

  /// Those that are not in the model for good.
  package var settings: [Setting] {
    liveSettings + frameParts + epochs.flatMap(\.settings)
  }

  package func settings(at moment: Moment) -> [Setting] {
    settings(inEpoch: epochIndex(at: moment))
  }

  func settings(inEpoch index: Int) -> [Setting] {
    liveSettings + frameParts + epochs[index].settings
  }

  /// Every key path that is animated, or is set after the start.
  package var changingProperties: [Property] {
    var seen: Set<String> = []
    return epochs.flatMap { epoch in
      let written = epoch.writes.flatMap { write -> [Property] in
        switch write {
        case .setting(let setting, _): epochs.count > 1 ? [setting.property] : []
        case .result(let animation): animation.changes.map(\.property)
        }
      }
      return (written + epoch.animations.flatMap(\.animation.changes).map(\.property))
        .filter { seen.insert($0.name).inserted }
    }
  }

  var isStill: Bool { epochs.count == 1 && epochs[0].animations.isEmpty && passes == 0 }

  var onlyMoves: Bool {
    let displaced = epochs.flatMap { $0.offsets.map(\.property) + $0.decays.map(\.property) }
    return passes == 0 && epochs.allSatisfy { $0.transition == nil }
      && (changingProperties + displaced).allSatisfy {
        ["position", "transform", "zPosition"].contains($0.root)
      }
  }

  func epochIndex(at moment: Moment) -> Int {
    let time = min(moment.scene + timeSlack, moment.cutoff - timeSlack)
    var (low, high) = (0, epochs.count)
    while high - low > 1 {
      let middle = (low + high) / 2
      if epochs[middle].start <= time { low = middle } else { high = middle }
    }
    return low
  }

  /// The on-screen values: the model, laid out in its parent, with all that acts on it applied.
  package func presentation(at moment: Moment, in parent: Scope, depth: Depth = .shown)
    -> LayerState
  {
    let epoch = epochIndex(at: moment)
    var scope = passes > 0 ? model.scope(in: parent) : nil
    var pass = 1
    while true {
      var state = model
      if inherits.width { state.bounds.size.x = parent.size.x }
      if inherits.height { state.bounds.size.y = parent.size.y }
      for setting in liveSettings { setting.apply(in: scope, to: &state) }
      let centered = parent.size * 0.5 + (state.anchorPoint - Point(0.5, 0.5)) * state.bounds.size
      if centers.x { state.position.x = centered.x }
      if centers.y { state.position.y = centered.y }
      for part in frameParts { part.apply(in: scope, to: &state) }

      let isLast = pass >= passes || parent.work?.isSpent == true
      epochs[epoch].apply(
        at: moment, in: scope, leavingOutRunning: isLast && depth == .resting, to: &state)
      parent.work?.afford(cost(of: state, inEpoch: epoch))
      if isLast {
        if depth == .shown { state.finish() }
        return state
      }
      (scope, pass) = (state.scope(in: parent), pass + 1)
    }
  }
}

extension LayerState {
  /// What expressions read of this layer.
  package func scope(in parent: Scope?) -> Scope {
    Scope(size: box.rect.size, cornerRadius: cornerRadius, params: params, parent: parent)
  }

  fileprivate mutating func finish() {
    clampOpacities()
    if fade != 0 {
      let shown = visibility.clamped(to: 0...1)
      (opacity, isHidden, fade) = (opacity * shown, shown == 0, 0)
    }
    if pathRotation != 0 {
      var turn = Transform()
      turn.rotation.z = pathRotation
      transform = turn.then(transform)
    }
  }
}
