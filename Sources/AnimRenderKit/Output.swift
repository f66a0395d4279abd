import Posix

/// One thing to write.
package struct Output: Sendable {
  /// A file, a pattern such as `frames/%04d.png`, or `-` for standard output.
  package let path: String
  package let format: OutputFormat
  private let pattern: (prefix: Substring, digits: Int, suffix: Substring)?

  package init(path: String, format: OutputFormat) {
    self.path = path
    self.format = format
    // The last `%d`, `%4d` or `%04d` takes the frame's number. Any other `%` is itself, as in the
    // `%20d` of an escaped space.
    let scalars = path.unicodeScalars
    pattern =
      scalars.indices.reversed().lazy.filter { scalars[$0] == "%" }.compactMap { index in
        let rest = scalars[index...].dropFirst()
        let width = rest.prefix { ("0"..."9").contains($0) }
        let after = rest[width.endIndex...]
        guard width.count <= (width.first == "0" ? 2 : 1), after.first == "d" else { return nil }
        return (Substring(scalars[..<index]), Int(String(width)) ?? 0, Substring(after.dropFirst()))
      }.first
  }

  /// One file, even if its name looks like a pattern.
  package init(file path: String, format: OutputFormat) {
    self.path = path
    self.format = format
    pattern = nil
  }

  /// What messages call it.
  package var name: String { isStandardOutput ? File.standardOutput.name : path }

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
