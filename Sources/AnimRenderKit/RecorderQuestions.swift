import Diagnostics
import Errors
import JSONSource
import Posix
import SceneFormat

/// Answers the recorder of Core Animation code, which can neither measure a text nor evaluate an animation. `RendererClient` in `Recorder/UIKit` has the other end.
package struct RecorderQuestions {
  /// Has every file that a question has named, whether or not it was there.
  package let inputs = InputLog()
  private let folder: FilePath
  private var overrides = SceneOverrides()

  /// - Parameter folder: Where images are found.
  package init(in folder: FilePath, for given: SceneOverrides) {
    self.folder = folder
    overrides.appearance = given.appearance
    overrides.deadline = given.deadline
    overrides.root = given.root
  }

  package func answer(_ bytes: [UInt8]) -> String {
    guard let question = JSON.parse(SourceFile(name: "question", bytes: bytes)),
      let text = question["scene"].map({ Array(bytes[$0.range]) })
    else {
      return JSONOutput.null.text
    }
    let source = SceneSource(name: "question", stem: "question", bytes: text, folder: folder)
    let scene = SceneFile(source, overrides: overrides, inputs: inputs).scene
    let answer: JSONOutput? =
      if let keyPath = question["keyPath"]?.string {
        try? scene?.values(ofLayer: "subject", keyPath: keyPath, at: [0]).first?.json
      } else {
        scene.map { .number($0.playback.duration) }
      }
    return (answer ?? .null).text
  }
}
