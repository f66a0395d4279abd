import Drawing
import Encoders

/// A kind of output. Its name is also its file extension.
package enum OutputFormat: String, CaseIterable, Sendable {
  case gif, mp4, png, rgba

  /// Formats that the command line specifies and this program does not write yet.
  package static let unbuilt = ["webm", "mov", "webp", "apng"]

  func encoder(matte: Color?) -> any Encoder {
    switch self {
    case .gif: GIFEncoder(matte: matte)
    case .mp4: MP4Encoder()
    case .png: PNGEncoder()
    case .rgba: RawEncoder()
    }
  }
}

/// One thing to write.
package struct Output: Sendable {
  /// A file, a pattern such as `frames/%04d.png`, or `-` for standard output.
  package let path: String
  package let format: OutputFormat
  private let pattern: (prefix: Substring, digits: Int, suffix: Substring)?

  package init(path: String, format: OutputFormat) {
    (self.path, self.format) = (path, format)
    // The last `%d`, `%4d` or `%04d` takes the frame's number. Any other `%` is itself, as in the
    // `%20d` of an escaped space.
    pattern =
      path.indices.reversed().lazy.compactMap { index in
        let rest = path[index...].dropFirst()
        let width = rest.prefix { $0.isASCII && $0.isNumber }
        guard path[index] == "%", width.count <= (width.first == "0" ? 2 : 1),
          rest.dropFirst(width.count).first == "d"
        else { return nil }
        return (path[..<index], Int(width) ?? 0, rest.dropFirst(width.count + 1))
      }.first
  }

  /// Whether the path has a place for a frame's number.
  package var isNumbered: Bool { pattern != nil }
  package var isStandardOutput: Bool { path == "-" }

  /// Whether this is a single picture.
  package var isStill: Bool { format == .png && pattern == nil }

  package func path(forFrame index: Int) -> String {
    guard let pattern else { return path }
    let number = String(index)
    return pattern.prefix + String(repeating: "0", count: max(0, pattern.digits - number.count))
      + number + pattern.suffix
  }
}
