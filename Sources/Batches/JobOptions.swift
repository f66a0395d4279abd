import AnimRenderKit
import Errors
import SceneFormat

/// How a job reads its scene and writes its outputs.
package struct JobOptions: Sendable {
  package var overrides: SceneOverrides
  package var settings: RenderSettings
  /// The words of all the options that affect an output's bytes. Stamps hash them.
  package var signature: [String]
  /// The seconds that each job may take. It affects no bytes, so it is not in the signature.
  package var timeout: Double?

  package init(overrides: SceneOverrides, settings: RenderSettings, signature: [String]) {
    self.overrides = overrides
    self.settings = settings
    self.signature = signature
  }

  /// The overrides for a job that starts now, with its deadline.
  package func overridesStartingNow() -> SceneOverrides {
    var overrides = overrides
    overrides.deadline = Deadline(after: timeout)
    return overrides
  }
}
