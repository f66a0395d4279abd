import Errors

/// A folder that paths are kept inside. Links are followed before anything is decided.
package struct Root: Sendable {
  private let folder: FilePath

  /// Nil unless it is a folder.
  package init?(_ path: FilePath) {
    guard path.kind == .folder else { return nil }
    folder = path.resolved
  }

  /// For a path that a scene or a page names. Nothing is said of what lies outside, not even whether
  /// it exists.
  package func confine(_ path: FilePath) throws(Failure) {
    guard holds(path) else { throw Failure("it is outside the root folder that --root gives") }
  }

  /// For a path that the caller names. That may be anywhere, but whoever wrote the root's contents
  /// may have put a link on the way.
  package func refuseEscape(_ path: FilePath) throws(Failure) {
    var place = FilePath("/")
    for name in FilePath(".").resolved.finding(path.text).components {
      let next = place.appending(name)
      guard name == ".." || !holds(place) || holds(next) else {
        throw Failure("a link leads from the root folder to outside it")
      }
      place = next.resolved
    }
  }

  package func holds(_ path: FilePath) -> Bool {
    guard let real = path.realPath else { return false }
    // The system would stop reading the path at a null byte.
    return !path.text.utf8.contains(0)
      && (real.text.utf8.elementsEqual(folder.text.utf8) || real.below(folder) != nil)
  }
}
