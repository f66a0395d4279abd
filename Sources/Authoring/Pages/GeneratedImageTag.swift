import Encoders
import Posix

/// The comment by which `docs` knows the pictures that it has made, and so may replace. It is in the
/// file itself, so that it holds in any checkout.
package enum GeneratedImageTag {
  package static let text = "animrender docs"

  package static func isIn(_ path: FilePath) -> Bool {
    guard let size = path.size, let file = try? File.reading(path.text),
      (try? file.seek(to: max(0, size - Clip.commentReach))) != nil
    else { return false }
    return file.readBytes(count: Clip.commentReach)[...].firstIndex(ofText: text) != nil
  }
}
