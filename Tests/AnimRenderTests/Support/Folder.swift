import Batches
import Foundation
import Testing

let projectRoot = URL(filePath: #filePath).appending(path: "../../../..").standardized.path

/// The command is built beside the test program.
let binary = Bundle.main.bundleURL.appending(path: "animrender").path

func bytes(ofFile path: String) throws -> [UInt8] {
  Array(try Data(contentsOf: URL(filePath: path)))
}

func names(inFolder path: String) throws -> [String] {
  try FileManager.default.subpathsOfDirectory(atPath: path).sorted()
}

/// A scratch folder to run commands in, removed when it is let go.
final class Folder {
  struct Outcome {
    let status: Int32
    let bytes: [UInt8]
    let errors: String

    var output: String { String(decoding: bytes, as: UTF8.self) }
  }

  private let root = FileManager.default.temporaryDirectory.appending(path: "animrender-\(UUID())")
  var path: String { root.appending(path: "work").path }

  /// - Parameter scene: The contents of `scene.json`.
  init(scene: String? = nil) throws {
    try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
    if let scene { try write(scene, to: "scene.json") }
  }

  deinit { try? FileManager.default.removeItem(at: root) }

  /// Every file and folder inside, hidden ones too.
  var contents: [String] { get throws { try names(inFolder: path) } }

  func write(_ text: String, to name: String) throws {
    let url = URL(filePath: path).appending(path: name)
    try FileManager.default.createDirectory(
      at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
    try Data(text.utf8).write(to: url)
  }

  func read(_ name: String) throws -> [UInt8] { try bytes(ofFile: path + "/" + name) }

  /// Runs a shell line here, with `animrender` on the path.
  func run(_ line: String) throws -> Outcome {
    let script =
      "cd '\(path)' && exec </dev/null >../output 2>../errors || exit 99; set -o pipefail; \(line)"
    let inherited = ProcessInfo.processInfo.environment["PATH"] ?? ""
    let words = ["bash", "-c", script].map { (text: String) in strdup(text) }
    let variables = [
      "PATH=\(Bundle.main.bundleURL.path):\(inherited)", "PROJECT=\(projectRoot)", "TERM=xterm",
    ].map { (text: String) in strdup(text) }
    defer { for text in words + variables { free(text) } }
    var (child, status) = (pid_t(), Int32())
    // The threads that run tests block every signal, and a child would inherit that.
    var (attributes, none) = (posix_spawnattr_t(), sigset_t())
    posix_spawnattr_init(&attributes)
    defer { posix_spawnattr_destroy(&attributes) }
    posix_spawnattr_setsigmask(&attributes, &none)
    posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK))
    try #require(
      posix_spawn(&child, "/bin/bash", nil, &attributes, words + [nil], variables + [nil]) == 0)
    try #require(waitpid(child, &status, 0) == child && status & 0x7F == 0)
    return Outcome(
      status: status >> 8, bytes: try read("../output"),
      errors: String(decoding: try read("../errors"), as: UTF8.self))
  }

  /// Runs a line that must succeed.
  @discardableResult
  func check(_ line: String, sourceLocation: SourceLocation = #_sourceLocation) throws -> Outcome {
    let outcome = try run(line)
    try #require(outcome.status == 0, "\(line): \(outcome.errors)", sourceLocation: sourceLocation)
    return outcome
  }

  /// The frames that a line prints as raw RGBA.
  func frames(from line: String, width: Int, height: Int) throws -> [Picture] {
    let pixels = try check(line).bytes.withUnsafeBytes { Array($0.bindMemory(to: UInt32.self)) }
    try #require(pixels.count.isMultiple(of: width * height))
    return stride(from: 0, to: pixels.count, by: width * height).map {
      Picture(width: width, pixels: Array(pixels[$0..<$0 + width * height]))
    }
  }

  /// The exact frames of `scene.json`.
  func rendered(_ options: String = "", width: Int = 100, height: Int = 100) throws -> [Picture] {
    try frames(
      from: "animrender scene.json -o - --format rgba \(options)", width: width, height: height)
  }

  /// Each picture in a file, as ffmpeg composes it.
  func decoded(
    _ name: String, width: Int = 100, height: Int = 100, input: String = "", output: String = ""
  ) throws -> [Picture] {
    try frames(
      from: "ffmpeg -v error -xerror \(input) -i '\(name)' \(output) -vsync passthrough "
        + "-sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgba -",
      width: width, height: height)
  }
}
