import Encoders
import Posix

/// What was written for one output.
package struct OutputSummary: Sendable {
  package let output: Output
  package let clip: Clip
  package let bytes: Int
  package let seconds: Double
  package let times: StageTimes
  /// Frames of an earlier, longer render, which are removed when this one is committed.
  package internal(set) var staleFrames: [FilePath] = []

  package var paths: [String] {
    output.isNumbered ? clip.frames.map(output.path(forFrame:)) : [output.path]
  }
}
