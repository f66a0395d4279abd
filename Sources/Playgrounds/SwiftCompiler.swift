import Errors
import Posix

/// The user's own `swiftc`.
enum SwiftCompiler {
  /// Playgrounds and the libraries that they try are mostly in Swift 5. Recording takes so little time that optimizing would not pay.
  private static let options = [
    "-swift-version", "5", "-Onone", "-wmo", "-suppress-warnings", "-diagnostic-style", "llvm",
    "-no-color-diagnostics",
  ]

  /// - Returns: Whether it succeeded.
  static func compile(_ arguments: [String], log: FilePath, deadline: Deadline) throws(Failure)
    -> Bool
  {
    let modules = try Recorder.cacheFolder().appending("modules")
    return try run(
      options + ["-module-cache-path", modules.text] + arguments, log: log, deadline: deadline)
  }

  /// What it says of itself.
  static func version(log: FilePath, deadline: Deadline) throws(Failure) -> [UInt8] {
    _ = try run(["-version"], log: log, deadline: deadline)
    return try log.contents()
  }

  private static func run(_ arguments: [String], log: FilePath, deadline: Deadline) throws(Failure)
    -> Bool
  {
    let missing = Failure(
      "Swift code needs the Swift compiler, and there is no swiftc in PATH; install Swift 6.2 or later",
      reason: .missingLibrary)
    let ending: ChildProcess.Ending
    do {
      // Its temporary files then go with the log's folder, even if it is killed.
      let process = try ChildProcess(
        ["swiftc"] + arguments, variables: ["TMPDIR=\(log.parent.text)"], log: log, logsOutput: true
      )
      ending = try process.wait(until: deadline)
    } catch {
      throw error.reason == .missingFile ? missing : error
    }
    // POSIX lets a missing program show only as this status, with no message. Under qemu it does.
    if ending == .status(127), try log.contents().isEmpty { throw missing }
    return ending == .status(0)
  }
}
