import Expressions
import Geometry
import Layers
import Timing

/// All that a scene says should happen to its layers, with every name resolved.
package struct Script {
  /// Inner layers' come first.
  package var machines: [StateMachine] = []
  package var actions: [ObjectIdentifier: ActionTable] = [:]
  package var steps: [Step] = []
  package var showsTouches = true

  package init() {}
}

/// Something that is read when it is used, because its expressions see the values of that moment.
package typealias Deferred<Result> = (@autoclosure () -> Scope) -> Result?

/// The place in a file to report a problem at.
package protocol DiagnosticLocation {
  func report(_ message: String)
  func warn(_ message: String)
  /// Says that the work of reading has run out here.
  func refuse(remedy: String)
}

/// What a state or a step does to layers.
package struct Changes {
  package var settings:
    [(layer: LayerBuilder, setting: Setting, location: any DiagnosticLocation)] = []
  package var additions: [(layer: LayerBuilder, animations: Deferred<[Animation]>)] = []

  package init() {}
}

/// A layer's states.
package final class StateMachine {
  package struct State {
    package var changes = Changes()
    /// The state that each event leads to.
    package var exits: [String: String] = [:]

    package init() {}
  }

  package let owner: LayerBuilder
  package let states: [String: State]
  let initial: String
  let location: any DiagnosticLocation

  package init(
    owner: LayerBuilder, states: [String: State], initial: String, location: any DiagnosticLocation
  ) {
    (self.owner, self.states, self.initial, self.location) = (owner, states, initial, location)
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
  let location: any DiagnosticLocation

  package init(
    label: String, start: Start, delay: Double, verb: Verb, location: any DiagnosticLocation
  ) {
    (self.label, self.start, self.delay, self.verb, self.location) = (
      label, start, delay, verb, location
    )
  }
}

/// The verbs that make one transaction.
package struct Commit {
  package var changes = Changes()
  package var removals: [(layer: LayerBuilder, key: String)] = []
  package var orders: [(layer: LayerBuilder, shows: Bool)] = []
  package var states: [(machine: StateMachine, name: String)] = []
  package var events: [(machine: StateMachine, name: String)] = []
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
package typealias Retiming = (_ duration: Double) -> AnimationTiming

/// Where a finger goes.
package enum Spot {
  case point(Point)
  case middle(of: LayerBuilder)
}

package struct Drag {
  package enum Release: String, CaseIterable { case stay, snap, decelerate }

  package enum Subject {
    case keyPath(LayerBuilder, Property)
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
