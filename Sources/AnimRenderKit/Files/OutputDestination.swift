import Encoders
import Errors
import Posix

/// Makes an output's files, and counts what is written to them.
final class OutputDestination: Destination {
  private let output: Output
  private let files: FileTransaction
  /// Whether the output is written only to learn its size. If so, nothing may reach a pipe or a device.
  private let isTrial: Bool
  private var earlierBytes = 0
  private var latest: File?

  init(output: Output, files: FileTransaction, isTrial: Bool = false) {
    self.output = output
    self.files = files
    self.isTrial = isTrial
  }

  var bytesWritten: Int { earlierBytes + (latest?.size ?? 0) }

  func file(forFrame index: Int) throws(Failure) -> File {
    let file: File
    if isTrial, output.isStandardOutput || output.isNumbered || FilePath(output.path).kind == .other
    {
      file = try File.device("/dev/null")
    } else if output.isStandardOutput {
      file = File.standardOutput
    } else {
      file = try files.create(output.path(forFrame: index), isNextFrame: latest != nil)
    }
    earlierBytes = bytesWritten
    latest = file
    return file
  }
}
