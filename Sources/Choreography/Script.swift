import Expressions
import Geometry
import Layers
import Timing

/// All that a scene says should happen to its layers, with every name resolved.
package struct Script {
  /// Inner layers' come first.
  package var machines: [Machine] = []
  package var actions: [ObjectIdentifier: ActionTable] = [:]
  package var steps: [Step] = []
  package var showsTouches = true

  package init() {}
}

/// Something that is read when it is used, because its expressions see the values of that moment.
package typealias Deferred<Result> = (@autoclosure () -> Scope) -> Result?

/// The place in a file to report a problem at.
package protocol Blame {
  func report(_ message: String)
  func warn(_ message: String)
  /// Says that the work of reading has run out here.
  func refuse(remedy: String)
}

/// What a state or a step does to layers.
package struct Changes {
  package var settings: [(layer: Draft, setting: Setting, blame: any Blame)] = []
  package var additions: [(layer: Draft, animations: Deferred<[Animation]>)] = []

  package init() {}
}

/// A layer's states.
package final class Machine {
  package struct State {
    package var changes = Changes()
    /// The state that each event leads to.
    package var exits: [String: String] = [:]

    package init() {}
  }

  package let owner: Draft
  package let states: [String: State]
  let initial: String
  let blame: any Blame

  package init(owner: Draft, states: [String: State], initial: String, blame: any Blame) {
    (self.owner, self.states, self.initial, self.blame) = (owner, states, initial, blame)
  }
}

package struct Step {
  /// Other steps go by their places in the timeline.
  package enum Start: Equatable {
    case at(Double)
    case with(Int)
    case after(Int)
    /// After the step before, unless that is paused.
    case next
  }

  package enum Verb {
    case commit(Commit)
    case control(step: Int, Control)
    case tap([Spot], duration: Double)
    case drag(Drag)
  }

  /// What `inspect` and messages call it.
  let label: String
  let start: Start
  let delay: Double
  let verb: Verb
  let blame: any Blame

  package init(label: String, start: Start, delay: Double, verb: Verb, blame: any Blame) {
    (self.label, self.start, self.delay, self.verb, self.blame) = (label, start, delay, verb, blame)
  }
}

/// The verbs that make one transaction.
package struct Commit {
  package var changes = Changes()
  package var removals: [(layer: Draft, key: String)] = []
  package var orders: [(layer: Draft, shows: Bool)] = []
  package var states: [(machine: Machine, name: String)] = []
  package var events: [(machine: Machine, name: String)] = []
  /// The step's own, which answers every change.
  package var action: Deferred<Action>?
  package var isPaused = false

  package init() {}
}

/// UIViewPropertyAnimator's controls.
package enum Control {
  case pause, stop
  case scrub(to: Double, duration: Double)
  case resume(reversing: Bool, Retiming?, durationFactor: Double)
}

/// A new timing. It is offered a duration, which a real spring ignores.
package typealias Retiming = (_ duration: Double) -> Pace

/// Where a finger goes.
package enum Spot {
  case point(Point)
  case middle(of: Draft)
}

package struct Drag {
  package enum Release: String, CaseIterable { case stay, snap, decelerate }

  package enum Subject {
    case keyPath(Draft, Property)
    case fraction(ofStep: Int)
  }

  package var spots: [Spot] = []
  package var duration = 0.5
  package var subjects: [Subject] = []
  package var perPoint = Point(1, 0)
  package var range: ClosedRange<Double>?
  package var release = Release.stay
  package var snapping: Retiming?

  package init() {}
}
