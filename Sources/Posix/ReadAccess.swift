import Errors

/// Decides which files a scene may read. Without a root from the caller, that is the scene's project:
/// the working folder, the scene's own folder, and the git work tree around that.
package struct ReadAccess: Sendable {
  private enum Boundary {
    /// The caller's choice, which takes the place of every default.
    case root(Root)
    /// The working folder, and these folders with their work trees.
    case projects([FilePath])
    /// The folder of a file of some kind, such as `Lottie`.
    case ownFolder(FilePath, kind: String)
  }

  private var boundary: Boundary
  /// Files that the caller has named one by one.
  private var namedFiles: [FilePath] = []

  /// - Parameter folder: Where the scene is.
  package init(root: Root? = nil, sceneFolder folder: FilePath) {
    boundary = root.map(Boundary.root) ?? .projects([folder])
  }

  /// For values from outside the scene, which may name files in the project that they come from.
  /// - Parameter files: Those that may be read wherever they are.
  package func widened(toProjectOf folder: FilePath, and files: [FilePath] = []) -> ReadAccess {
    guard case .projects(let folders) = boundary else { return self }
    var access = self
    access.boundary = .projects(folders + [folder])
    access.namedFiles += files
    return access
  }

  /// A Lottie or SVG file is usually a download, so it may read only its own folder.
  package func narrowed(to folder: FilePath, ofKind kind: String) -> ReadAccess {
    if case .root = boundary { return self }
    var access = self
    access.boundary = .ownFolder(folder, kind: kind)
    access.namedFiles = []
    return access
  }

  /// Nothing is said of what lies outside, not even whether it exists.
  package func check(_ path: FilePath) throws(Failure) {
    func isInside(_ folder: FilePath?) -> Bool { folder.flatMap(Root.init)?.holds(path) == true }
    let remedy = "move it there, or allow a folder that holds it with --root"
    switch boundary {
    case .root(let root):
      try root.confine(path)
    case .projects(let folders):
      if folders.contains(where: isInside) || isInside(FilePath(".")) { return }
      if namedFiles.contains(path) || folders.map(\.gitWorkTree).contains(where: isInside) {
        return
      }
      throw Failure(
        "it is outside the project, which is the working folder, the scene's own folder and the git "
          + "work tree around that; \(remedy)")
    case .ownFolder(let folder, let kind):
      if !isInside(folder) {
        throw Failure("it is outside the \(kind) file's own folder; \(remedy)")
      }
    }
  }
}

extension FilePath {
  /// The nearest folder, from this one upward, that has a `.git`.
  fileprivate var gitWorkTree: FilePath? {
    let ancestors = sequence(first: resolved) { $0.parent == $0 ? nil : $0.parent }
    return ancestors.first { $0.appending(".git").kind != nil }
  }
}
