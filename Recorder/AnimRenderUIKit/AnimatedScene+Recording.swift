@_exported import AnimRenderKit
import Diagnostics
import UIKit

extension AnimatedScene {
  /// Records Core Animation code, and loads the scene that it makes.
  ///
  /// The closure stands for a playground's top-level code. Whatever it leaves waiting, such as timers and completions, has run when this returns.
  /// - Parameters:
  ///   - folder: Where `UIImage(named:)` looks.
  ///   - options: The code sees their appearance, and is followed for their duration.
  ///   - makeLiveView: Returns a view, a view controller or a layer, whose size is the canvas. Make those inside it.
  public init(
    folder: String = ".", options: Options = Options(),
    recording makeLiveView: () -> any PlaygroundLiveViewable
  ) throws(AnimRender.Error) {
    try self.init(folder: folder, options: options) { (questions: RecorderQuestions) in
      let session = RecordingSession(isDark: options.isDark == true, duration: options.duration) {
        questions.answer(Array($0.utf8))
      }
      let json = RecordingSession.$current.withValue(session) {
        PlaygroundPage.current.liveView = makeLiveView()
        return session.finish()
      }
      let diagnostics = session.messages.map {
        Diagnostic(
          severity: Diagnostic.Severity(rawValue: $0.severity.rawValue) ?? .error, file: "scene",
          message: $0.text)
      }
      return (json, diagnostics)
    }
  }
}
