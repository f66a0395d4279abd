import Errors
import Posix

extension FuzzTarget {
  /// Good inputs to start from: the lines of its file in `Fuzz/Seeds`, with `¶` for a line break, and
  /// the project's own scenes.
  package func seeds(inProject project: FilePath) throws(Failure) -> [[UInt8]] {
    let lines = try project.appending("Fuzz/Seeds/\(self).txt").contents().split(separator: 10)
    var seeds = lines.map {
      Array(String(decoding: $0, as: UTF8.self).map { $0 == "¶" ? "\n" : $0 }.flatMap(\.utf8))
    }
    if self == .scene || self == .json {
      for file in try project.appending("scenes").entries() where file.fileExtension == "json" {
        seeds.append(try file.contents())
      }
    }
    return seeds
  }
}
