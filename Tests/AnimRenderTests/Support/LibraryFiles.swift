import CBuildID
import Libraries
import Testing

/// Put before a command, this makes it take shared libraries from the working folder first.
let preferringLocalLibraries = "LD_LIBRARY_PATH=. DYLD_LIBRARY_PATH=. "

/// The path of the file that holds a function of a library, or of one that it links.
func libraryFile(with function: String, behind library: SharedLibrary) throws -> String {
  let path = library.address(of: function).flatMap(image_path_of)
  return try #require(path.map { String(cString: $0) })
}
