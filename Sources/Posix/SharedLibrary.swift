import Errors

/// Fills a table of a shared library's functions.
///
/// - Parameters:
///   - need: What the failure says, such as `video needs the package libavformat59`.
///   - load: Returns nil, or the loader's reason for failing.
package func loadLibrary<Table>(
  or need: String, _ load: (UnsafeMutablePointer<Table>) -> UnsafePointer<CChar>?
) -> Result<Table, Failure> {
  let table = UnsafeMutablePointer<Table>.allocate(capacity: 1)
  defer { table.deallocate() }
  return load(table).map {
    .failure(Failure("\(need): \(String(cString: $0))", reason: .missingLibrary))
  }
    ?? .success(table.pointee)
}
