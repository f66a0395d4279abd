import Diagnostics
import PortableMath

/// Something in a scene's motion that its viewers would take for a fault.
package struct Finding: Sendable {
  package enum Kind: String, CaseIterable, Sendable {
    case clipped, overlap, contrast, seam, flashing
  }

  package let kind: Kind
  /// A path of names, as `inspect` prints it.
  package let layer: String
  /// On the scene's clock.
  package let time: Double
  /// What is wrong and how to mend it.
  let problem: String
  /// A note is for what is often meant.
  package var severity = Diagnostic.Severity.warning

  package var message: String { "at \(time.description(decimals: 2)) s, \(problem) [\(kind)]" }
}
