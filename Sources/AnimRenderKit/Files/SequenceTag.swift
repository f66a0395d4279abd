import Posix

/// Marks the files of one numbered output, so that a shorter render can remove those that are left over
/// and be sure of removing nothing else.
///
/// The mark cannot be in the files, because a frame has the same bytes as a still of its time. It is
/// the last six digits of each file's modification time in nanoseconds, which shifts that time by under
/// a millisecond. A frame that is edited or copied loses it, and is then no longer removed.
struct SequenceTag {
  private let output: Output
  private let digits: Int

  private static let modulus = 1_000_000
  /// A search for stale frames ends after so many missing frames in a row.
  private static let longestGap = 100

  init(of output: Output) {
    self.output = output
    let name = FilePath(output.path(forFrame: 0)).name
    // A simple hash of the name. It is odd, so that it matches nothing on a file system
    // whose times are coarser.
    digits = name.utf8.reduce(314_159) { ($0 * 257 + Int($1) * 2) % Self.modulus } | 1
  }

  func apply(to file: FilePath) {
    guard var time = file.modificationTime else { return }
    time.tv_nsec += digits - time.tv_nsec % Self.modulus
    file.setModificationTime(time)
  }

  func isOn(_ file: FilePath) -> Bool {
    file.kind == .regular && file.linkTarget == nil
      && file.modificationTime.map { $0.tv_nsec % Self.modulus } == digits
  }

  /// The files that have the tag, from a frame's number on.
  func frames(from first: Int) -> [FilePath] {
    var found: [FilePath] = []
    var latest = first
    for index in first... {
      guard index - latest <= Self.longestGap else { break }
      guard case let file = FilePath(output.path(forFrame: index)), isOn(file) else { continue }
      found.append(file)
      latest = index
    }
    return found
  }
}
