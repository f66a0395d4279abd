import Expressions

/// Expressions that read other values of their own layer.
extension LayerTimeline {
  /// No more passes than this are made. A longer chain runs through params, and those are evaluated in
  /// topological order between the passes. That leaves one pass for the values without expressions, one each for
  /// the width, the height and the corner radius, and the last.
  private static var mostPasses: Int { 5 }

  var currentSettings: [Setting] {
    ownSettings + scripted.modelChanges.compactMap(\.setting)
  }

  /// Nil if the layer has no expressions.
  package var currentDependencies: DependencyGraph? {
    passes == 0 ? nil : DependencyGraph(currentSettings)
  }

  /// Raises `passes` to suit the longest chain among the current expressions.
  /// - Returns: A setting that depends on itself, if there is one.
  package mutating func countPasses() -> Setting? {
    let settings = currentSettings
    let bound = settings.filter { $0.binding != nil }
    guard !bound.isEmpty else { return nil }
    let read = bound.flatMap { $0.binding?.expression.references.ownVariables ?? [] }
    let graph = DependencyGraph(read.isEmpty ? [] : settings)
    guard graph.circular.isEmpty else {
      return bound.last { $0.dependencies.contains { graph.circular.contains($0.variable) } }
    }
    // A variable is right after a pass for each link and one more. Reading it takes another.
    passes = max(passes, read.map { graph.depth(of: $0) + 2 }.max() ?? 1)
    return nil
  }

  /// What the layer's expressions read in the last pass.
  func ownScope(at moment: Moment, in parent: Scope, slot: LayoutSlot?, level: EvaluationLevel)
    -> Scope
  {
    let level = level == .model || level == .target ? level : .unclamped
    let params = passes > Self.mostPasses ? liveParams(at: moment, level: level) : []
    var scope = model.scope(in: parent)
    for _ in 1..<min(passes, Self.mostPasses) {
      var state = evaluate(at: moment, in: scope, parentSize: parent.size, slot: slot, level: level)
      for param in params { param.evaluate(at: moment, in: parent, into: &state) }
      scope = state.scope(in: parent)
    }
    return scope
  }

  /// The params that are expressions at a time, each after those that it reads.
  private func liveParams(at moment: Moment, level: EvaluationLevel) -> [LiveParam] {
    let time = moment.changeTime
    let changes =
      ownSettings.map { ModelChange.setting($0, owner: nil) }
      + (level == .model ? [] : scripted.modelChanges.elements(at: time))
    var params: [Variable: LiveParam] = [:]
    func add(to properties: [Property], _ body: (inout LiveParam) -> Void) {
      for variable in Set(properties.flatMap(\.variables).map(\.variable)) {
        guard var param = params.removeValue(forKey: variable) else { continue }
        body(&param)
        params[variable] = param
      }
    }
    for change in changes {
      switch change {
      case .setting(let setting, _):
        guard case .param(let slot) = setting.property.components.value else { continue }
        params[.param(slot)] = setting.binding == nil ? nil : LiveParam(setting: setting)
      case .animationResult(let animation):
        add(to: animation.properties) { $0.add(animation, at: animation.timing.endTime) }
      }
    }
    if level != .model {
      for additive in scripted.additiveAnimations.elements(at: time)
      where level != .target || additive.pushesLayout {
        add(to: [additive.property]) { $0.effects.append(.additive(additive)) }
      }
      for added in animations.elements(at: time) {
        add(to: added.animation.properties) { $0.add(added.animation, at: added.time(at: moment)) }
      }
      for correction in scripted.corrections.elements(at: time) where level != .target {
        add(to: [correction.property]) { $0.effects.append(.additive(correction)) }
      }
    }
    return DependencyGraph(changes.compactMap(\.setting)).order.compactMap { params[$0] }
  }

  /// Its variables that are not the same at every time.
  /// - Parameters:
  ///   - outer: The same of the parent, of its parent, and so on.
  ///   - laidOut: Those that layout may change.
  package func changingVariables(below outer: [Set<Variable>], laidOut: [Variable]) -> Set<Variable>
  {
    var pending = changingProperties.flatMap(\.variables).map(\.variable) + laidOut
    if isAutomatic(.width), outer.first?.contains(.width) == true { pending.append(.width) }
    if isAutomatic(.height), outer.first?.contains(.height) == true { pending.append(.height) }
    var readers: [Variable: [Variable]] = [:]
    for (variable, reads) in settings.filter({ $0.binding != nil }).flatMap(\.dependencies) {
      if reads.areAny(of: [[]] + outer) { pending.append(variable) }
      for source in reads.ownVariables { readers[source, default: []].append(variable) }
    }
    var changing: Set<Variable> = []
    while let variable = pending.popLast() {
      if changing.insert(variable).inserted { pending += readers[variable, default: []] }
    }
    return changing
  }
}

/// A param that is an expression, with all that acts on it, so that it can be evaluated by itself.
private struct LiveParam {
  enum ParamEffect {
    case additive(AdditiveAnimation)
    case animation(Animation, time: Double)
  }

  let setting: Setting
  var effects: [ParamEffect] = []

  mutating func add(_ animation: Animation, at time: Double) {
    guard let part = animation.filtered({ $0.property.overlaps(setting.property) }) else { return }
    effects.append(.animation(part, time: time))
  }

  func evaluate(at moment: Moment, in parent: Scope, into state: inout LayerState) {
    // The scope shares the list of params, so it must be gone before the write, or the list is copied.
    let value = setting.value(in: state.scope(in: parent))
    setting.property.write(value, &state)
    for effect in effects {
      switch effect {
      case .additive(let additive): additive.apply(at: moment.scene, to: &state)
      case .animation(let animation, let time): animation.apply(atParentTime: time, to: &state)
      }
    }
  }
}
