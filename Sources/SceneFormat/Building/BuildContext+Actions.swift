import Diagnostics
import Layers
import Timeline
import Timing

/// Builds the actions that say how changes are animated.
extension BuildContext {
  /// Unlike other keys, `actions` adds up: the layer's own table comes first, and then each style's.
  func actions(of layer: LayerBuilder, from cascade: StyleCascade, machine: StateMachine?)
    -> ActionTable
  {
    var table = ActionTable()
    let own = cascade.levels.prefix(cascade.ownCount).firstIndex { $0.element.actions != nil }
    for (index, level) in cascade.levels.enumerated()
    where index == own || index >= cascade.ownCount {
      guard let fields = level.context.value(of: level.element.actions)?.definitions else {
        continue
      }
      let entries = fields.compactMap {
        level.context.actionEntry($0, of: layer, machine: machine, isInStyle: index != own)
      }
      table.levels.append((index == own ? layer.path : level.label, entries))
    }
    return table
  }

  /// - Parameter isInStyle: A style may serve layers of several types and with other states, so a key that
  ///   this layer lacks is no mistake there.
  private func actionEntry(
    _ field: Field<ActionElement>, of layer: LayerBuilder, machine: StateMachine?, isInStyle: Bool
  ) -> ActionTable.Entry? {
    var key = field.source.key
    var defaults = AnimationDefaults(keyPaths: KeyPaths(of: layer))
    var property: Property?
    let orderingKeys = ["onOrderIn", "onOrderOut"]
    if let arrow = key.indices.first(where: { key[$0...].hasPrefix("->") }) {
      let ends = [key[..<arrow], key[arrow...].dropFirst(2)].map { String($0.trimmed) }
      key = ends.joined(separator: "->")
      if !isInStyle, let unknown = ends.first(where: { $0 != "*" && machine?.states[$0] == nil }) {
        let advice = Spelling.advice(for: unknown, among: machine?.states.keys.sorted() ?? [])
        error(atKeyOf: field, "this layer has no state \(unknown.quoted); \(advice)")
      }
    } else if orderingKeys.contains(key) {
      defaults.property = Property.named("opacity")
    } else if let found = defaults.keyPaths.find(key) {
      guard defaults.keyPaths.includes(found) else {
        if !isInStyle { error(atKeyOf: field, defaults.keyPaths.mistake(in: key)) }
        return nil
      }
      property = found
      defaults.property = found
    } else {
      if !isInStyle || !key.hasPrefix("params.") {
        let advice = Spelling.advice(for: key, among: defaults.keyPaths.names + orderingKeys)
        error(atKeyOf: field, "an action cannot answer \(key.quoted); \(advice)")
      }
      return nil
    }
    return ActionTable.Entry(
      key: key, property: property,
      action: deferred { [defaults] in $0.action(field, in: defaults) })
  }

  private func action(_ field: Field<ActionElement>, in defaults: AnimationDefaults) -> Action {
    switch value(of: field) {
    case nil:
      return .jump
    case .animations(let fields):
      return .animations(animations(fields, in: defaults))
    case .timing(let written):
      let element = corrected(written)
      let keyPath =
        #""keyPath" needs values to go with it, such as "from"; without them, leave it out"#
      checkKeys(of: element, explaining: ["keyPath": keyPath])
      var standard = AnimationTiming.standard
      standard.delay = startTime(element.delay, beside: element.duration) ?? 0
      return action(timedBy: element, delay: standard.delay) ?? .blend(standard)
    }
  }

  /// The action that the timing keys of an action or of a step describe; nil if there are none.
  func action(timedBy element: TimedElement, delay: Double = 0) -> Action? {
    let writtenDuration = self.duration(element.duration)
    let writtenEasing = value(of: element.timing)
    let transition = value(of: element.transition)
    let side = value(of: element.subtype)
    if side != nil, !element.transition.isGiven {
      error(at: element.subtype, #""subtype" goes with "transition""#)
    }
    let fades = value(of: element.fades)
    if fades != nil, !element.transition.isGiven {
      error(at: element.fades, #""fades" goes with "transition""#)
    }
    guard writtenDuration != nil || writtenEasing != nil || transition != nil else { return nil }

    // With a duration the curve is UIView's, and without one it is Core Animation's.
    let standard = AnimationTiming.standard
    let easing =
      writtenEasing ?? .curve(writtenDuration == nil ? standard.curve : .bezier(.easeInEaseOut))
    var duration = writtenDuration ?? easing.naturalDuration ?? standard.duration
    if duration == .infinity {
      error(
        at: element.timing, #"this spring does not settle; add damping, or give it a "duration""#)
      duration = 1
    }
    let timing = AnimationTiming(
      delay: delay, duration: duration,
      curve: curve(easing, lasting: duration, warningAt: element.duration))
    guard let transition else { return .blend(timing) }
    return .transition(
      Transition.Effect(transition, from: side ?? .fromLeft, fades: fades ?? false), timing)
  }

  /// A timing that takes over from another.
  func retiming(_ field: Field<Easing>?) -> Easing? {
    let easing = value(of: field)
    return easing?.naturalDuration == .infinity
      ? fail(at: field, "this spring does not settle; add damping") : easing
  }
}
