import Layers
import Timing

/// When a change begins, how long it takes and how it is eased.
package struct AnimationTiming: Sendable {
  package var delay = 0.0
  package var duration: Double
  package var curve: TimingFunction

  package init(delay: Double = 0, duration: Double, curve: TimingFunction) {
    (self.delay, self.duration, self.curve) = (delay, duration, curve)
  }

  /// Core Animation's implicit animation.
  package static let standard = AnimationTiming(duration: 0.25, curve: .bezier(.ease))

  var length: Double { delay + duration }

  var isSpring: Bool {
    if case .spring = curve { true } else { false }
  }

  func progress(after elapsed: Double) -> Double {
    elapsed >= length - timeSlack
      ? 1 : elapsed < delay ? 0 : curve.value(at: (elapsed - delay) / duration)
  }

  /// The first time at which it has come so far.
  func elapsed(reaching progress: Double) -> Double {
    guard progress > 0 else { return 0 }
    let samples = 256
    let past =
      (1...samples).first { curve.value(at: Double($0) / Double(samples)) >= progress } ?? samples
    var (low, high) = (Double(past - 1) / Double(samples), Double(past) / Double(samples))
    for _ in 0..<50 {
      let middle = (low + high) / 2
      if curve.value(at: middle) >= progress { high = middle } else { low = middle }
    }
    return delay + high * duration
  }
}

/// The answer to a changed key.
package enum Action {
  case jump
  case blend(AnimationTiming)
  case transition(Transition.Kind, from: Transition.Side, AnimationTiming)
  /// The value jumps, and these play.
  case animations([Animation])

  /// For whatever has to fade away while it runs.
  var pace: AnimationTiming? {
    switch self {
    case .jump: nil
    case .blend(let pace), .transition(_, _, let pace): pace
    case .animations(let animations):
      animations.map(\.timing.endTime).filter(\.isFinite).max().map {
        AnimationTiming(duration: max(0, $0), curve: AnimationTiming.standard.curve)
      } ?? .standard
    }
  }
}

/// A layer's `actions`, and then those of each of its styles.
package struct ActionTable {
  package struct Entry {
    let key: String
    let property: Property?
    let action: Deferred<Action>

    /// - Parameter property: What the key names, if it is a key path.
    package init(key: String, property: Property?, action: @escaping Deferred<Action>) {
      (self.key, self.property, self.action) = (key, property, action)
    }
  }

  /// The source is what `inspect` calls the level.
  package var levels: [(source: String, entries: [Entry])] = []

  package init() {}

  var count: Int { levels.reduce(0) { $0 + $1.entries.count } }

  /// The entry for a key path or else for the smallest whole that it is a part of, in the nearest
  /// level that has one.
  /// - Parameter keys: Other keys that answer as well, and come first.
  func entry(for property: Property, or keys: [String]) -> (entry: Entry, source: String)? {
    first { entries in
      if let named = entries.first(where: { keys.contains($0.key) }) { return named }
      let wholes = entries.filter {
        guard let whole = $0.property else { return false }
        return property.name == "frame"
          ? whole.overlaps(property) : whole.footprint.isSuperset(of: property.footprint)
      }
      return wholes.first { $0.key == property.name }
        ?? wholes.min { $0.property?.footprint.count ?? 0 < $1.property?.footprint.count ?? 0 }
    }
  }

  func entry(from old: String, to new: String) -> (entry: Entry, source: String)? {
    ["\(old)->\(new)", "*->\(new)", "\(old)->*", "*->*"].lazy.compactMap { key in
      first { $0.first { $0.key == key } }
    }.first
  }

  private func first(_ find: ([Entry]) -> Entry?) -> (entry: Entry, source: String)? {
    for level in levels {
      if let entry = find(level.entries) { return (entry, level.source) }
    }
    return nil
  }
}
