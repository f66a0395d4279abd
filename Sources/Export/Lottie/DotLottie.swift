import Diagnostics
import Errors
import Timing

extension Export {
  /// A zip file with a manifest, in the first version of dotLottie's layout, which all its players read.
  package func dotLottie() throws(Failure) -> [UInt8] {
    // lottie-ios refuses a count for `loop`.
    let animation = JSONOutput.object([
      "id": .string("animation"), "autoplay": .bool(true),
      "loop": .bool(source.playback.plays == .forever),
    ])
    let manifest = JSONOutput.object([
      "version": .string("1.0"), "generator": .string("animrender"),
      "animations": .array([animation]),
    ])
    return try zipFile(of: [
      "manifest.json": Array(manifest.compactText.utf8), "animations/animation.json": try lottie(),
    ])
  }
}
