import Layers
import PortableMath

/// All that one step or one `done` event set moving. It is UIKit's property animator too.
final class Run {
  enum Phase { case running, paused, over }

  let cause: String
  /// Its place in the timeline.
  let step: Int?
  /// Under which its values are written, if a later step may take them back.
  var owner: Int?
  var strands: [Strand] = []
  /// What it changed at once, which goes back at once too.
  var jumps: [(layer: LayerBuilder, property: Property)] = []
  /// Makes its changes afresh, once they have been undone.
  var redo: (() -> Void)?
  var visits: [Visit] = []
  /// What puts things back as they were, last first.
  var undoing: [(inout Transaction) -> Void] = []
  /// It is not complete before this time, even if nothing moves.
  var earliestEnd: Double
  var phase = Phase.running
  var isReversed = false
  var isUndone = false
  /// The steps that set it going again, and complete when it next comes to rest.
  var followers: [Run] = []
  /// Raised to cancel what was planned for it.
  var plan = 0

  init(cause: String, step: Int? = nil, start: Double) {
    (self.cause, self.step, earliestEnd) = (cause, step, start)
  }

  private var finiteStrands: [Strand] { strands.filter { !$0.isEndless } }

  var end: Double { (isReversed ? strands : finiteStrands).map(\.end).reduce(earliestEnd, max) }

  /// The original duration.
  private var span: Double { finiteStrands.map(\.pace.length).max() ?? 0 }

  /// How far its longest change has come, which is counted from the far end when it is reversed.
  func fractionComplete(at time: Double) -> Double {
    let progress = finiteStrands.max { $0.pace.length < $1.pace.length }?.course.progress(time) ?? 0
    return isReversed ? 1 - progress : progress
  }

  func pause(at time: Double) {
    for strand in strands { strand.pause(at: time) }
    (phase, earliestEnd) = (.paused, time)
  }

  /// Pauses it, and moves its fraction by hand.
  /// - Parameter path: Gives the fraction at each time, from the one that a strand has now.
  func scrub(at time: Double, along path: (_ start: Double) -> @Sendable (Double) -> Double) {
    pause(at: time)
    for strand in finiteStrands {
      let progress = strand.course.progress(time)
      let fraction = path(isReversed ? 1 - progress : progress)
      let course = Course(end: .infinity) { [isReversed] in
        isReversed ? 1 - fraction($0) : fraction($0)
      }
      strand.steer(at: time, along: course, until: .infinity)
    }
  }

  /// - Parameter durationFactor: The time left, as a share of the original duration; 0 for the
  ///   time that it would take by itself.
  func resume(at time: Double, retiming: Retiming?, durationFactor: Double) {
    let span = span
    let natural =
      finiteStrands.map { $0.timeLeft(at: time, isReversed: isReversed, span: span) }.max() ?? 0
    let wanted = durationFactor > 0 ? durationFactor * span : natural
    let pace = retiming?(wanted)
    for strand in strands {
      if let pace, !strand.isEndless {
        strand.glide(at: time, isReversed: isReversed, pace: pace)
      } else {
        let rate = strand.isEndless || !(natural > 0 && wanted > 0) ? 1 : natural / wanted
        strand.resume(at: time, isReversed: isReversed, span: span, rate: rate)
      }
    }
    (phase, earliestEnd) = (.running, time)
  }
}

/// One stay of a layer in one of its states.
final class Visit {
  let machine: StateMachine
  let name: String
  let previous: String?
  let start: Double
  /// Under which its values are written.
  let owner: Int
  var animations: [(layer: LayerBuilder, tag: Int)] = []
  /// The states that `done` events alone have led through to this one, with when each was entered.
  var chain: [String: Double] = [:]
  var isDone = false
  /// What a stop has since written in its name.
  var held: [(layer: LayerBuilder, property: Property)] = []
  weak var run: Run?

  /// Whether the change to it is paused or on its way back.
  var isInDoubt: Bool { run.map { $0.phase == .paused || $0.isReversed } ?? false }

  init(
    _ machine: StateMachine, to name: String, from previous: String?, at start: Double, owner: Int
  ) {
    (self.machine, self.name, self.previous, self.start, self.owner) = (
      machine, name, previous, start, owner
    )
  }

  var state: StateMachine.State { machine.states[name] ?? StateMachine.State() }
}
