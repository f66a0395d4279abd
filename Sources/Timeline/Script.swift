import Errors
import Expressions
import Geometry
import Layers
import Timing

/// All that a scene says should happen to its layers, with every name resolved.
package struct Script {
  /// The machines of inner layers come first.
  package var machines: [StateMachine] = []
  package var actions: [ObjectIdentifier: ActionTable] = [:]
  package var steps: [Step] = []
  package var showsTouches = true

  package init() {}

  package static var tooManyChanges: String {
    "states and steps would make over \(Limits.timelineChanges) changes to layers; let them change "
      + "fewer layers, or repeat an animation instead"
  }
}

/// Something that is read when it is used, because its expressions see the values of that moment.
package typealias Deferred<Result> = (@autoclosure () -> Scope) -> Result?

/// The place in a file to report a problem at.
package protocol DiagnosticLocation {
  func report(_ message: String)
  func warn(_ message: String)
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
    self.owner = owner
    self.states = states
    self.initial = initial
    self.location = location
  }
}

package struct Step {
  /// Other steps are given by their indices.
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
    case tap([TouchLocation], duration: Double)
    case drag(Drag)
  }

  /// What `inspect` and messages call it.
  let label: String
  let id: String?
  let start: Start
  let delay: Double
  package let verb: Verb
  let location: any DiagnosticLocation

  package init(
    label: String, id: String?, start: Start, delay: Double, verb: Verb,
    location: any DiagnosticLocation
  ) {
    self.label = label
    self.id = id
    self.start = start
    self.delay = delay
    self.verb = verb
    self.location = location
  }
}

/// The verbs that make one transaction.
package struct Commit {
  package var changes = Changes()
  package var removals: [(layer: LayerBuilder, key: String)] = []
  /// The layers that it shows or hides.
  package var orders: [(layer: LayerBuilder, shows: Bool)] = []
  package var states: [(machine: StateMachine, name: String)] = []
  package var events: [(machine: StateMachine, name: String)] = []
  /// The step's own action, which is used for all of its changes.
  package var action: Deferred<Action>?
  package var isPaused = false

  package init() {}
}

/// UIViewPropertyAnimator's controls.
package enum Control {
  case pause, stop
  case scrub(to: Double, duration: Double)
  case resume(reversing: Bool, Easing?, durationFactor: Double)
}

extension Easing {
  /// The timing with which it takes over from another, which had some time left. A real spring takes its own
  /// time, and must be one that settles.
  func timing(lasting duration: Double) -> AnimationTiming {
    if case .spring(let spring) = self { return AnimationTiming(spring) }
    return AnimationTiming(duration: duration, curve: function(lasting: duration))
  }
}

/// Where a finger goes.
package enum TouchLocation {
  case point(Point)
  case center(of: LayerBuilder)
}

package struct Drag {
  package enum Release: String, CaseIterable { case stay, snap, decelerate }

  package enum Subject {
    case keyPath(LayerBuilder, Property)
    case fraction(ofStep: Int)
  }

  package var locations: [TouchLocation] = []
  package var duration = 0.5
  package var subjects: [Subject] = []
  package var perPoint = Point(1, 0)
  package var range: ClosedRange<Double>?
  package var release = Release.stay
  package var snapping: Easing?

  package init() {}
}
