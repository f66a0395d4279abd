import Assets
import CLibraries
import Diagnostics
import Errors
import Libraries
import Posix

/// Unpacks zip files, through libzip.
enum Zip {
  private static let library = SharedLibrary.libZip.load(for: "a dotLottie file", with: zip_bind)

  /// Every record of a zip file starts with "PK" and a small number.
  static func recognizes(_ bytes: [UInt8]) -> Bool {
    bytes.starts(with: "PK".utf8) && bytes.count > 2 && bytes[2] < 8
  }

  /// All the files, by their paths.
  static func unpack(_ bytes: [UInt8]) throws(Failure) -> [String: [UInt8]] {
    let libzip = try library.get()
    return try bytes.withUnsafeBufferPointer { buffer throws(Failure) in
      var error = zip_error_t()
      libzip.zip_error_init(&error)
      defer { libzip.zip_error_fini(&error) }
      let source = libzip.zip_source_buffer_create(
        buffer.baseAddress, UInt64(buffer.count), 0, &error)
      guard let source else { throw .outOfMemory }
      // An archive that opens takes over its source.
      guard let archive = libzip.zip_open_from_source(source, ZIP_RDONLY, &error) else {
        libzip.zip_source_free(source)
        throw Failure(
          "the zip file is cut short or damaged: \(text(libzip.zip_error_strerror(&error)))")
      }
      defer { libzip.zip_discard(archive) }

      var files: [String: [UInt8]] = [:]
      for entry in try entries(of: archive, packedSize: buffer.count, libzip) {
        files[text(entry.name)] = try contents(of: entry, in: archive, libzip)
      }
      return files
    }
  }

  /// Reads the directory, and checks its sizes before anything is unpacked.
  private static func entries(of archive: OpaquePointer, packedSize: Int, _ libzip: LibZip)
    throws(Failure) -> [zip_stat_t]
  {
    var entries: [zip_stat_t] = []
    var unpackedSize = 0
    var unclaimedBytes = UInt64(packedSize)
    for index in 0..<libzip.zip_get_num_entries(archive, 0) {
      var entry = zip_stat_t()
      guard libzip.zip_stat_index(archive, UInt64(index), ZIP_FL_ENC_RAW, &entry) == 0,
        // Entries that share their data could have it unpacked over and over.
        entry.comp_size <= unclaimedBytes
      else { throw Failure("the zip file's directory is damaged") }
      unclaimedBytes -= entry.comp_size
      let name = text(entry.name)
      guard name.utf8.count <= Limits.nameBytes else {
        throw Failure("the name \(name.quoted) is over the limit of \(Limits.nameBytes) bytes")
      }
      unpackedSize += Int(UInt32(clamping: entry.size))
      try Limits.checkUnpackedSize(unpackedSize)
      entries.append(entry)
    }
    return entries
  }

  private static func contents(of entry: zip_stat_t, in archive: OpaquePointer, _ libzip: LibZip)
    throws(Failure) -> [UInt8]
  {
    let name = text(entry.name).quoted
    guard let file = libzip.zip_fopen_index(archive, entry.index, 0) else {
      throw Failure("\(name) in the zip file cannot be read: \(text(libzip.zip_strerror(archive)))")
    }
    defer { _ = libzip.zip_fclose(file) }
    var contents = [UInt8](repeating: 0, count: Int(entry.size))
    // Reading on past the end makes libzip compare the checksum.
    var excess: UInt8 = 0
    guard libzip.zip_fread(file, &contents, entry.size) == entry.size,
      libzip.zip_fread(file, &excess, 1) == 0
    else { throw Failure("\(name) in the zip file is damaged") }
    return contents
  }

  private static func text(_ string: UnsafePointer<CChar>?) -> String {
    string.map { String(cString: $0) } ?? ""
  }
}
