import Errors
import Posix

/// A system library that is loaded when it is first needed.
package struct SharedLibrary: Sendable {
  /// Without `lib`, as in `harfbuzz`.
  let name: String
  /// The version in its file's name.
  let version: String
  let source: SystemPackage
  /// Whether releases of a system differ in that version, so that a build runs only on its own.
  var variesByRelease = false
  /// The part of macOS that takes the place of a library from Homebrew.
  var framework: String?
  /// The GiB of address space that it needs in order to start. It aborts the process if they are refused.
  var reservedGiB = 0

  package var fileName: String {
    #if os(macOS)
      "lib\(name).\(version).dylib"
    #else
      "lib\(name).so.\(version)"
    #endif
  }

  /// Fills a table of its functions.
  /// - Parameters:
  ///   - purpose: What needs it, such as `video`, for the failure.
  ///   - bind: Returns nil, or the name of a function that is missing.
  package func load<Table>(
    for purpose: String,
    with bind: (UnsafeMutableRawPointer, UnsafeMutablePointer<Table>) -> UnsafePointer<CChar>?
  ) -> Result<Table, Failure> {
    func failure(_ cause: String) -> Result<Table, Failure> {
      .failure(
        Failure("\(purpose) needs \(remedy(on: .current)): \(cause)", reason: .missingLibrary))
    }
    guard hasAddressSpace else {
      return .failure(
        Failure("\(purpose) needs \(reservedGiB) GiB of address space, which is over `ulimit -v`"))
    }
    guard let handle = open() else { return failure(String(cString: dlerror())) }
    let table = UnsafeMutablePointer<Table>.allocate(capacity: 1)
    defer { table.deallocate() }
    if let missing = bind(handle, table) {
      return failure("the installed one is too old, and lacks \(String(cString: missing))")
    }
    return .success(table.pointee)
  }

  /// What to install.
  package func remedy(on system: OperatingSystem) -> String {
    let install = source.description(on: system) ?? "the library \(fileName)"
    return variesByRelease ? install + ", or a build that was made for this system" : install
  }

  /// A function of this library, or of one that it links. Nil if either cannot be loaded.
  package func address(of function: String) -> UnsafeRawPointer? {
    hasAddressSpace ? open().flatMap { UnsafeRawPointer(dlsym($0, function)) } : nil
  }

  private var hasAddressSpace: Bool { addressLimit >> 30 >= reservedGiB }

  private func open() -> UnsafeMutableRawPointer? {
    #if os(macOS)
      // A bare name would not find Homebrew's libraries, and might find a file in the working folder.
      #if arch(arm64)
        let homebrew = "/opt/homebrew"
      #else
        let homebrew = "/usr/local"
      #endif
      let path =
        framework.map { "/System/Library/Frameworks/\($0).framework/\($0)" }
        ?? "\(homebrew)/opt/\(source.homebrew)/lib/\(fileName)"
    #else
      let path = fileName
    #endif
    return dlopen(path, RTLD_LAZY | RTLD_LOCAL)
  }
}
