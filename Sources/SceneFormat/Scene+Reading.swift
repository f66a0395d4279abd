import Diagnostics
import Layers

extension Scene {
  /// Reads a scene or a Lottie file. Any error makes the scene nil.
  package static func read(_ input: InputDocument, overrides: SceneOverrides = SceneOverrides())
    -> (scene: Scene?, diagnostics: [Diagnostic])
  {
    let builder = SceneBuilder(input, overrides: overrides)
    let scene =
      input.kind == .lottie
      ? builder.lottieScene() : builder.decodeDocument().flatMap(builder.scene)
    return (builder.hasFailed ? nil : scene, builder.diagnostics)
  }
}
