/// What can be a playground's live view: a view, a view controller or a layer.
public protocol PlaygroundLiveViewable: AnyObject {}

extension UIView: PlaygroundLiveViewable {}
extension UIViewController: PlaygroundLiveViewable {}
extension CALayer: PlaygroundLiveViewable {}

public final class PlaygroundPage {
  public static var current: PlaygroundPage { PlaygroundPage() }

  public var liveView: (any PlaygroundLiveViewable)? {
    get { RecordingSession.current.liveView }
    set { RecordingSession.current.liveView = newValue }
  }

  /// Code that is waiting always runs.
  public var needsIndefiniteExecution = true

  /// The scene goes on to the end of its animations.
  public func finishExecution() {}

  public func setLiveView(_ view: some PlaygroundLiveViewable) { liveView = view }
}
