/// How a layer's or an animation's own time follows its parent's.
package struct Clock: Equatable, Sendable {
  package var beginTime: Double
  package var speed: Double
  package var timeOffset: Double

  package init(beginTime: Double = 0, speed: Double = 1, timeOffset: Double = 0) {
    self.beginTime = beginTime
    self.speed = speed
    self.timeOffset = timeOffset
  }

  package func localTime(atParentTime time: Double) -> Double {
    (time - beginTime) * speed + timeOffset
  }

  /// The speed must not be 0.
  package func parentTime(atLocalTime time: Double) -> Double {
    (time - timeOffset) / speed + beginTime
  }

  /// The single clock that does what `child` does when it runs on this one.
  package func driving(_ child: Clock) -> Clock {
    Clock(
      beginTime: beginTime, speed: speed * child.speed,
      timeOffset: child.localTime(atParentTime: timeOffset))
  }
}
