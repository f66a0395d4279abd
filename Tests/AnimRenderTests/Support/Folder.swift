import Batches
import Foundation
import Posix
import Testing

let projectRoot = URL(filePath: #filePath).appending(path: "../../../..").standardized.path

/// The command is built beside the tests, which on macOS are a bundle that another program loads.
#if os(macOS)
  private let products = Bundle(for: Folder.self).bundleURL.deletingLastPathComponent()
#else
  private let products = Bundle.main.bundleURL
#endif
let binary = products.appending(path: "animrender").path

/// The path of an installed font's file, such as `Inter-Bold.otf`.
func installedFont(_ name: String) throws -> String {
  let paths = try Folder().check(#"fc-list -f '%{file}\n'"#).output.split(separator: "\n")
  return String(try #require(paths.first { $0.hasSuffix("/" + name) }))
}

/// Shell functions for what the tools of GNU and of macOS spell differently.
private let shellFunctions = #"""
  # Prints a file without some bytes at its end.
  without_last() { head -c $(($(wc -c < "$2") - $1)) "$2"; }
  # Runs a command that prints nothing, and prints the most memory that it had, in KiB.
  peak_memory() {
    if [[ $OSTYPE = darwin* ]]; then
      /usr/bin/time -l "$@" 2>&1 | awk '/maximum resident/ { print int($1 / 1024) }'
    else
      /usr/bin/time -f %M "$@" 2>&1
    fi
  }
  # Runs a line with a terminal.
  on_terminal() {
    if [[ $OSTYPE = darwin* ]]; then script -q /dev/null sh -c "$1"; else script -qec "$1" /dev/null; fi
  }

  """#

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

  /// Without links, as messages name it. The way to a Mac's temporary folder has one.
  private let root = URL(filePath: FilePath.temporaryFolder.resolved.text).appending(
    path: "animrender-\(UUID())")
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
      shellFunctions
      + "cd '\(path)' && exec </dev/null >../output 2>../errors || exit 99; set -o pipefail; \(line)"
    let inherited = ProcessInfo.processInfo.environment["PATH"] ?? ""
    let words = ["bash", "-c", script].map { (text: String) in strdup(text) }
    let variables = [
      "PATH=\(products.path):\(inherited)", "PROJECT=\(projectRoot)", "TERM=xterm",
      "HOME=\(NSHomeDirectory())",
    ].map { (text: String) in strdup(text) }
    defer { for text in words + variables { free(text) } }
    var (child, status) = (pid_t(), Int32())
    // The threads that run tests block every signal, and a child would inherit that.
    var none = sigset_t()
    #if os(macOS)
      var attributes: posix_spawnattr_t?
    #else
      var attributes = posix_spawnattr_t()
    #endif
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

  /// FFmpeg 5.1 renamed this option.
  private static let everyFrameOnce =
    (try? Folder().run("ffmpeg -h full | grep -c ^-fps_mode").output) == "0\n"
    ? "-vsync passthrough" : "-fps_mode passthrough"

  /// Each picture in a file, as ffmpeg composes it.
  func decoded(
    _ name: String, width: Int = 100, height: Int = 100, input: String = "", output: String = ""
  ) throws -> [Picture] {
    try frames(
      from: "ffmpeg -v error -xerror \(input) -i '\(name)' \(output) \(Self.everyFrameOnce) "
        + "-sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgba -",
      width: width, height: height)
  }
}
