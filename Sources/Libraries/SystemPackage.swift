import Posix

/// The kinds of system whose package names we know.
package enum OperatingSystem: Sendable {
  /// Also Ubuntu, and others that are made from it.
  case debian
  case macOS
  case other

  package static var current: OperatingSystem {
    #if os(macOS)
      .macOS
    #else
      FilePath("/etc/debian_version").kind == nil ? .other : .debian
    #endif
  }
}

/// The names by which one piece of software is installed.
package struct SystemPackage: Sendable {
  package let debian: String
  package let homebrew: String

  package init(debian: String, homebrew: String) {
    self.debian = debian
    self.homebrew = homebrew
  }

  /// Nil if its name on that system is not known.
  package func description(on system: OperatingSystem) -> String? {
    switch system {
    case .debian: "the package \(debian)"
    case .macOS: "Homebrew's \(homebrew)"
    case .other: nil
    }
  }
}
