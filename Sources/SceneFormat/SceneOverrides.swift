import Drawing
import Errors
import Layers
import Lottie
import Posix
import Timing

/// Values from the caller that take the place of a scene's own, and rules for reading it.
package struct SceneOverrides: Sendable {
  package var fps: Double?
  package var duration: Double?
  package var sizing: Viewport.Sizing?
  /// A colour's text, which is read in the scene's appearance.
  package var background: String?
  package var appearance: Appearance?
  package var plays: Plays?
  /// The time of the still that is wanted, if one is.
  package var moment: Double?
  /// The part of a Lottie file to play.
  package var marker: String?
  /// The animation and the theme to take from a dotLottie file.
  package var archiveChoice = Archive.Choice()
  /// Where the params file, and files that `params` name, are found.
  package var folder = FilePath(".")
  /// Whether `params` may name a file outside the project. Those of the caller may, but not those that a
  /// page gives.
  package var paramsNameAnyFile = true
  /// Holds all the files that the scene may name. Without it, that is the scene's project.
  package var root: Root?
  /// Reading gives up when it has passed, and returns no scene.
  package var deadline = Deadline.never
  /// Whether a program has written the scene. Nothing in it is then taken for a slip of its author.
  package var isGenerated = false
  /// How many threads may decode its images.
  package var threadCount = coreCount
  /// A JSON file of values for the scene's params.
  package var paramsFile: String?
  /// Values that win over the file's.
  package var row: DataRow?
  /// Values for params, as text. They win over all others.
  package var params: [(name: String, text: String)] = []

  package init() {}
}
