import Encoders
import Errors
import Posix

/// Makes an output's files, and counts what is written to them.
final class StagedDestination: Destination {
  private let output: Output
  private let files: StagedFiles
  /// If so, nothing may reach a pipe or a device.
  private let isTrial: Bool
  private var earlierBytes = 0
  private var latest: File?

  init(output: Output, files: StagedFiles, isTrial: Bool = false) {
    (self.output, self.files, self.isTrial) = (output, files, isTrial)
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
    (earlierBytes, latest) = (bytesWritten, file)
    return file
  }
}
