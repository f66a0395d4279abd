import Expressions
import Timing

/// All that acts on a layer from one time until the next thing happens to it. It is applied in the
/// order declared. What is over or covered is left out, so a late frame costs what an early one does.
package struct Epoch: Sendable {
  /// A model value that was set, or the result that a finished animation left before one was.
  package enum Write: Sendable {
    /// - Parameter owner: Whoever may take it back. Until then, what it covers must be kept.
    case setting(Setting, owner: Int?)
    case result(Animation)
  }

  package struct Playing: Sendable {
    package let tag: Int
    package var animation: Animation
    /// The layer's time that it sees at a scene time, if something is controlling it.
    package var warp: (@Sendable (Double) -> Double)?
    /// The serial number of the first setting that it has hidden while it ran. Its result gives way to
    /// that setting and to later ones.
    package internal(set) var firstHiddenSetting: Int?

    package init(tag: Int = 0, _ animation: Animation) {
      (self.tag, self.animation) = (tag, animation)
    }

    /// The same, with what is left of its animation.
    func with(_ rest: Animation) -> Playing {
      var playing = self
      playing.animation = rest
      return playing
    }

    package func isFinished(at moment: Moment) -> Bool {
      (warp?(moment.scene) ?? moment.local) >= animation.timing.endTime - timeSlack
    }
  }

  package internal(set) var start = -Double.infinity
  package var writes: [Write] = []
  /// What is left of changes to the model.
  package var offsets: [Offset] = []
  package var animations: [Playing] = []
  /// What is left of animations that came or went part way.
  package var decays: [Offset] = []
  package var transition: Transition?
  /// The serial number of the latest setting.
  private(set) var latestSetting = 0

  /// How many things act on the layer.
  package var load: Int {
    var load = offsets.count + decays.count + writes.count
    for case .result(let animation) in writes { load += animation.size }
    return animations.indices.reduce(load) { $0 + animations[$1].animation.size }
  }

  /// What its animations do, finished or not.
  var changes: [PropertyChange] {
    var changes = animations.flatMap(\.animation.changes)
    for case .result(let animation) in writes { changes += animation.changes }
    return changes
  }

  var settings: [Setting] {
    writes.compactMap { if case .setting(let setting, _) = $0 { setting } else { nil } }
  }

  /// Sets a model value, and ends the stay of finished animations on it.
  package mutating func write(_ setting: Setting, owner: Int?, at moment: Moment) {
    var setting = setting
    latestSetting += 1
    setting.serial = latestSetting
    animations = animations.compactMap { playing in
      guard playing.isFinished(at: moment) else { return playing }
      let overlaps = { (change: PropertyChange) in change.property.overlaps(setting.property) }
      if let part = playing.animation.filtered(overlaps) { writes.append(.result(part)) }
      return playing.animation.filtered { !overlaps($0) }.map(playing.with)
    }
    writes.append(.setting(setting, owner: owner))

    var covered: Set<String> = []
    writes = writes.reversed().compactMap { write in
      switch write {
      case .result(let animation):
        return animation.filtered { !$0.property.footprint.isSubset(of: covered) }.map(Write.result)
      case .setting(let setting, let owner):
        guard !setting.property.footprint.isSubset(of: covered) else { return nil }
        if owner == nil { covered.formUnion(setting.property.footprint) }
        return write
      }
    }.reversed()
  }

  /// Takes back an owner's model values.
  package mutating func withdraw(owner: Int) {
    writes.removeAll { if case .setting(_, owner) = $0 { true } else { false } }
  }

  /// Adds animations, each in place of any with its key.
  package mutating func play(_ added: [Animation], tag: Int) {
    let keys = Set(added.compactMap(\.key))
    animations.removeAll { $0.animation.key.map(keys.contains) == true }
    var claimed = Set(animations.flatMap(\.animation.changes).flatMap(\.property.footprint))
    animations += added.map { Playing(tag: tag, $0.resolvingDefaultFill(claimed: &claimed)) }
  }

  package mutating func remove(tag: Int) {
    offsets.removeAll { $0.tag == tag }
    decays.removeAll { $0.tag == tag }
    animations.removeAll { $0.tag == tag }
    if transition?.tag == tag { transition = nil }
  }

  /// Makes an owner's model values final.
  package mutating func disown(owner: Int) {
    writes = writes.map {
      if case .setting(let setting, owner) = $0 { .setting(setting, owner: nil) } else { $0 }
    }
  }

  /// Ends what is left of earlier changes to a key path.
  /// - Parameter onlyHeld: Whether to leave those that are running to their end.
  package mutating func settle(
    _ property: Property, offsetsToo: Bool = true, decaysToo: Bool = true, onlyHeld: Bool = false
  ) {
    func release(_ offsets: inout [Offset]) {
      offsets = offsets.compactMap { offset in
        guard offset.property.overlaps(property), !onlyHeld || offset.course.end == .infinity else {
          return offset
        }
        var rest = offset
        rest.exceptions.append(property)
        return offset.property.footprint.isSubset(of: property.footprint) ? nil : rest
      }
    }
    if offsetsToo { release(&offsets) }
    if decaysToo { release(&decays) }
  }

  /// Takes away the animations of a key path.
  package mutating func stopAnimating(_ property: Property) {
    animations = animations.compactMap { playing in
      playing.animation.filtered { !$0.property.overlaps(property) }.map(playing.with)
    }
  }

  /// Drops what can no longer be seen.
  mutating func prune(at moment: Moment) {
    offsets.removeAll { $0.course.isOver(at: moment.scene) }
    decays.removeAll { $0.course.isOver(at: moment.scene) }
    if transition?.course.isOver(at: moment.scene) == true { transition = nil }

    // An animation with a key or a tag may yet be removed, and then what it covers would show.
    var covered: Set<String> = []
    animations = animations.reversed().compactMap { playing in
      guard playing.warp == nil, playing.isFinished(at: moment) else { return playing }
      guard playing.animation.staysAfterEnd else { return nil }
      guard playing.animation.key == nil, playing.tag == 0, playing.firstHiddenSetting == nil else {
        return playing
      }
      let rest = playing.animation.filtered { !$0.property.footprint.isSubset(of: covered) }
      if case .change(let change) = rest?.effect, change.endsAnywhereTheSame,
        rest?.timing.endsAtItsEnd == true
      {
        covered.formUnion(change.property.footprint)
      }
      return rest.map { Playing($0) }
    }.reversed()

    // Steps that each moved a value by so much come to one that moves it by their sum.
    animations = animations.reduce(into: []) { kept, playing in
      guard let change = playing.finishedShift(at: moment),
        let index = kept.lastIndex(where: {
          $0.animation.changes.contains { $0.property.overlaps(change.property) }
        }),
        let earlier = kept[index].finishedShift(at: moment),
        earlier.property.name == change.property.name
      else { return kept.append(playing) }
      let sum = PropertyChange(
        change.property, .basic(from: nil, to: nil, by: earlier.shift.adding(change.shift)))
      kept[index] = Playing(
        Animation(timing: MediaTiming(duration: 1), effect: .change(sum)).added(
          at: min(kept[index].animation.timing.endTime, playing.animation.timing.endTime) - 1))
    }
  }

  func apply(
    at moment: Moment, in scope: Scope?, leavingOutRunning: Bool, to state: inout LayerState
  ) {
    for write in writes {
      switch write {
      case .setting(let setting, _): setting.apply(in: scope, to: &state)
      case .result(let animation):
        animation.apply(atParentTime: animation.timing.endTime, to: &state)
      }
    }
    for offset in offsets { offset.apply(at: moment.scene, to: &state) }
    for playing in animations where !leavingOutRunning || playing.isFinished(at: moment) {
      playing.animation.apply(atParentTime: playing.warp?(moment.scene) ?? moment.local, to: &state)
    }
    for decay in decays where !leavingOutRunning { decay.apply(at: moment.scene, to: &state) }
  }
}

extension Epoch.Playing {
  /// What it has added to a key path, if it is over, did nothing else and cannot be removed.
  fileprivate func finishedShift(at moment: Moment) -> (property: Property, shift: Value)? {
    guard tag == 0, warp == nil, firstHiddenSetting == nil, animation.key == nil,
      isFinished(at: moment),
      animation.staysAfterEnd,
      case .change(let change) = animation.effect, change.isRelative,
      change.property.root != "emitterCells",
      [.number, .angle, .point, .size].contains(change.property.kind),
      !change.property.name.lowercased().hasSuffix("opacity")
    else { return nil }
    var state = LayerState()
    let before = change.property.read(state)
    animation.apply(atParentTime: animation.timing.endTime, to: &state)
    return (change.property, change.property.read(state).adding(before, times: -1))
  }
}
