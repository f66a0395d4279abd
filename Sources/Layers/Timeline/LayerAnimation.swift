import Timing

/// An animation that has been added to a layer.
package struct LayerAnimation: Sendable {
  /// Identifies it to the state or the step that added it. 0 if neither will look for it again.
  package let tag: Int
  package var animation: Animation
  /// Takes the place of the layer's clock once a step has paused, scrubbed or reversed the animation.
  package var control: AnimationControl?
  /// The serial number of the first setting that it hid while it ran. Its result gives way to that setting
  /// and to later ones.
  package internal(set) var firstHiddenSetting: Int?

  package init(tag: Int = 0, _ animation: Animation) {
    self.tag = tag
    self.animation = animation
  }

  /// The time that the animation is evaluated at.
  func time(at moment: Moment) -> Double { control?.layerTime(at: moment.scene) ?? moment.local }

  package func isFinished(at moment: Moment) -> Bool {
    time(at: moment) >= animation.timing.endTime - timeSlack
  }

  /// Whether nothing can remove or control it any more.
  var isFinal: Bool {
    tag == 0 && control == nil && firstHiddenSetting == nil && animation.key == nil
  }

  /// The edit that takes some of its changes away.
  func removingChanges(where matches: (PropertyChange) -> Bool) -> ListEdit<LayerAnimation> {
    guard animation.hasChange(where: matches) else { return .keep }
    guard let rest = animation.filtered({ !matches($0) }) else { return .remove }
    var result = self
    result.animation = rest
    return .replace(result)
  }
}

/// Maps the scene's time to a stretch of a layer's time, by way of a progress curve.
package final class AnimationControl: Sendable {
  /// The layer's time at a progress of 0.
  package let start: Double
  /// The seconds of the layer's time from there to a progress of 1.
  package let duration: Double
  package let curve: ProgressCurve

  package init(start: Double, duration: Double, curve: ProgressCurve) {
    self.start = start
    self.duration = duration
    self.curve = curve
  }

  func layerTime(at sceneTime: Double) -> Double {
    start + curve.progress(at: sceneTime) * duration
  }
}
