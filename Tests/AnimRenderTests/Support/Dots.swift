import Foundation
import Testing

/// A small scene with a param, for tests of what is done with many scenes.
func dot(_ tint: String = "red", _ more: String = "") -> String {
  """
  {"size": [20, 10], "duration": 0.1, "params": {"tint": "\(tint)", "label": "none", "gap": 0}, \(more)
   "layers": [{"name": "dot", "frame": ["${gap}", 0, 10, 10], "backgroundColor": "${tint}", "hidden": "${label == ''}",
     "animations": [{"keyPath": "position.y", "by": 1, "duration": 0.1}]}]}
  """
}

extension Folder {
  convenience init(files: [String: String]) throws {
    try self.init()
    for (name, text) in files { try write(text, to: name) }
  }

  func text(_ name: String) throws -> String { String(decoding: try read(name), as: UTF8.self) }

  /// The files below a folder, without hidden ones.
  func files(in folder: String) throws -> [String] {
    try check("cd '\(folder)' && find . -type f -not -path '*/.*' | LC_ALL=C sort").output
      .split(separator: "\n").map { String($0.dropFirst(2)) }
  }

  /// The last line that a successful call says.
  func tally(_ line: String) throws -> String {
    String(try check(line).errors.split(separator: "\n").last ?? "")
  }

  /// The fenced blocks of one language in a page of the manual.
  static func examples(_ language: String, in page: String) throws -> [String] {
    String(decoding: try bytes(ofFile: projectRoot + "/" + page), as: UTF8.self)
      .components(separatedBy: "```" + language + "\n").dropFirst().map {
        $0.components(separatedBy: "```")[0]
      }
  }
}
