import Errors
import Posix

/// The hidden files in which one output is written, before they are moved to their places.
///
/// They share a random name, and the first is locked for as long as this object lives. The system
/// frees that lock however the process ends, which is how a later run tells the files of a killed run
/// from those of one that is still at work.
final class TemporaryFiles {
  let folder: FilePath
  private var name = ""
  private var count = 0
  private var lock: File?

  private static let prefix = ".animrender-"
  private static let suffix = ".tmp"
  private static let cleanedFolders = Monitor(Set<String>())

  init(in folder: FilePath) {
    self.folder = folder
  }

  /// - Parameter label: What messages call the file.
  func create(for label: String) throws(Failure) -> (path: FilePath, file: File) {
    while count == 0 {
      name = Self.prefix + String(UInt64.random(in: 0 ... .max), radix: 36)
      let path = folder.appending(name + Self.suffix)
      let file = try File.creating(path.text, name: label)
      lock = file.lock()
      // Before it was locked, another run may have removed it as abandoned.
      guard path.kind != nil else { continue }
      count = 1
      return (path, file)
    }
    count += 1
    let path = folder.appending("\(name)-\(count)\(Self.suffix)")
    return (path, try File.creating(path.text, name: label))
  }

  /// Removes what killed runs have left in a folder. A process looks into each folder once.
  static func removeAbandoned(in folder: FilePath) {
    guard cleanedFolders.update({ $0.insert(folder.text).inserted }),
      let entries = try? folder.entries(startingWith: prefix)
    else { return }
    let groups = Dictionary(grouping: entries.filter { $0.name.hasSuffix(suffix) }) {
      prefix + $0.stem.dropFirst(prefix.count).prefix { $0 != "-" }
    }
    for (name, files) in groups {
      let first = folder.appending(name + suffix)
      let opened = first.kind == .regular ? try? File.reading(first.text) : nil
      guard first.kind == nil || opened?.tryLockShared() == true else { continue }
      withExtendedLifetime(opened) {
        for file in files { file.removeQuietly() }
      }
    }
  }
}
