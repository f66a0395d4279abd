import Layers
import PortableMath
import Timing

/// One thing that a step set moving.
final class Strand {
  enum Kind {
    case offset(Offset)
    case decay(Offset)
    case transition(Transition)
    /// The stretch of its layer's time that it plays in.
    case animation(start: Double, length: Double)
  }

  /// While it follows its own curve: how far along that it was at some time, and how fast it goes.
  private struct Playhead {
    var time: Double
    var elapsed = 0.0
    var rate = 1.0

    func elapsed(at now: Double) -> Double { elapsed + rate * (now - time) }
  }

  let layer: LayerBuilder
  let tag: Int
  let kind: Kind
  let pace: AnimationTiming
  /// The stay in a state that waits for it.
  var visit: Visit?
  /// Its row in the history.
  var row: Int?
  private(set) var course: Course
  /// When it comes to rest, at either end. Infinite while it is held.
  private(set) var end: Double
  private var playhead: Playhead?

  /// An endless animation is given this many seconds, so that it can be paused like any other.
  static var endlessLength: Double { 0x1p24 }

  init(_ kind: Kind, on layer: LayerBuilder, tag: Int, pace: AnimationTiming, start: Double) {
    (self.kind, self.layer, self.tag, self.pace) = (kind, layer, tag, pace)
    (course, end, playhead) = (
      Course(pace, from: start), start + pace.length, Playhead(time: start)
    )
  }

  var isEndless: Bool { pace.duration == Self.endlessLength }

  /// A key that has been set since belongs to the later step, and is no longer controlled with this one.
  var isOvertaken: Bool {
    if case .offset(let offset) = kind {
      layer.isWritten(offset.property, since: tag)
    } else {
      false
    }
  }

  // MARK: Controls

  func pause(at time: Double) {
    let (progress, elapsed) = (course.progress(time), playhead?.elapsed(at: time))
    steer(at: time, along: Course(end: .infinity) { _ in progress }, until: .infinity)
    // A spring that was stopped has lost its speed, and will start afresh.
    playhead = pace.isSpring ? nil : elapsed.map { Playhead(time: time, elapsed: $0, rate: 0) }
  }

  /// Hands it to something else, which says where it is at each time.
  func steer(at time: Double, along course: Course, until end: Double) {
    let wasOver = self.course.isOver(at: time)
    (self.course, self.end, playhead) = (course, end, nil)
    guard !isOvertaken else { return }
    layer.edit(at: time) { install(in: &$0, isRevived: wasOver) }
  }

  /// How long it would take to either end at its own speed.
  /// - Parameter span: The length of the whole step, which a shorter strand waits out on the way back.
  func timeLeft(at time: Double, isReversed: Bool, span: Double) -> Double {
    guard let elapsed = elapsed(at: time, span: span) else { return pace.duration }
    return isReversed ? elapsed : max(0, pace.length - elapsed)
  }

  /// Goes on along its own curve.
  func resume(at time: Double, isReversed: Bool, span: Double, rate: Double) {
    guard let elapsed = elapsed(at: time, span: span) else {
      return glide(
        at: time, isReversed: isReversed,
        pace: AnimationTiming(duration: pace.duration / rate, curve: pace.curve))
    }
    let head = Playhead(time: time, elapsed: elapsed, rate: isReversed ? -rate : rate)
    let end = time + timeLeft(at: time, isReversed: isReversed, span: span) / rate
    let course = Course(end: isReversed ? .infinity : end) { [pace] now in
      isReversed && now >= end - timeSlack ? 0 : pace.progress(after: head.elapsed(at: now))
    }
    steer(at: time, along: course, until: end)
    playhead = head
  }

  /// Covers the distance that is left with another curve.
  func glide(at time: Double, isReversed: Bool, pace: AnimationTiming) {
    let (start, goal, end) = (course.progress(time), isReversed ? 0.0 : 1, time + pace.length)
    let course = Course(end: isReversed ? .infinity : end) {
      start.lerp(to: goal, by: pace.progress(after: $0 - time))
    }
    steer(at: time, along: course, until: end)
  }

  /// Nil if its curve cannot be picked up where it is.
  private func elapsed(at time: Double, span: Double) -> Double? {
    if let playhead { return playhead.elapsed(at: time).clamped(to: 0...max(span, pace.length)) }
    let progress = course.progress(time)
    return pace.isSpring || !(0...1).contains(progress) ? nil : pace.elapsed(reaching: progress)
  }

  // MARK: In its layer

  /// - Parameter isRevived: Whether to add it if it is not there. Otherwise something has ended it.
  func install(in epoch: inout Epoch, isRevived: Bool) {
    func place(_ offset: Offset, in offsets: inout [Offset]) {
      if isRevived, !offsets.contains(where: { $0.tag == tag }) { offsets.append(offset) }
      for index in offsets.indices where offsets[index].tag == tag {
        offsets[index].course = course
      }
    }
    switch kind {
    case .offset(let offset): place(offset, in: &epoch.offsets)
    case .decay(let decay): place(decay, in: &epoch.decays)
    case .transition(let transition):
      if isRevived, epoch.transition == nil { epoch.transition = transition }
      if epoch.transition?.tag == tag { epoch.transition?.course = course }
    case .animation(let start, let length):
      for index in epoch.animations.indices where epoch.animations[index].tag == tag {
        epoch.animations[index].warp = { [course] in start + course.progress($0) * length }
      }
    }
  }
}

extension Course {
  init(_ pace: AnimationTiming, from start: Double) {
    self.init(end: start + pace.length) { pace.progress(after: $0 - start) }
  }
}
