import CBuildID
import Errors

/// A place in the file system.
package struct FilePath: Equatable, Sendable {
  package enum FileType: Sendable { case regular, folder, other }

  package let text: String

  package init(_ text: String) {
    self.text = text
  }

  // MARK: The text alone

  private var nameStart: String.Index {
    text.utf8.lastIndex(of: UInt8(ascii: "/")).map(text.utf8.index(after:)) ?? text.startIndex
  }

  package var name: String { String(text.unicodeScalars[nameStart...]) }

  /// The names between the slashes, without any `.`.
  var components: [String] {
    text.unicodeScalars.split(separator: "/").map { String($0) }.filter { $0 != "." }
  }

  package var parent: FilePath {
    let folder = text.unicodeScalars[..<nameStart]
    return FilePath(folder.isEmpty ? "." : folder.count == 1 ? "/" : String(folder.dropLast()))
  }

  /// In lower case, without the dot; empty if there is none.
  package var fileExtension: String { parts.ending.lowercased() }

  /// The name without its extension.
  package var stem: String { parts.stem }

  private var parts: (stem: String, ending: String) {
    let name = text.unicodeScalars[nameStart...]
    guard let dot = name.dropFirst().lastIndex(of: "."), name.last != "." else {
      return (String(name), "")
    }
    return (String(name[..<dot]), String(name[dot...].dropFirst()))
  }

  package func appending(_ name: String) -> FilePath {
    FilePath(text.hasSuffix("/") ? text + name : text + "/" + name)
  }

  /// A path taken from this folder, unless it is absolute.
  package func finding(_ path: String) -> FilePath {
    path.utf8.first == UInt8(ascii: "/") || text == "." ? FilePath(path) : appending(path)
  }

  /// The rest of the path, if it is written as one below `folder`.
  package func below(_ folder: FilePath) -> String? {
    let prefix = folder.appending("").text.utf8
    return text.utf8.starts(with: prefix)
      ? String(decoding: text.utf8.dropFirst(prefix.count), as: UTF8.self) : nil
  }

  package static var temporaryFolder: FilePath {
    FilePath(environmentVariable("TMPDIR").flatMap { $0.isEmpty ? nil : $0 } ?? "/tmp")
  }

  /// The file of the running program.
  package static var program: FilePath? {
    #if canImport(Glibc)
      FilePath("/proc/self/exe").linkTarget
    #else
      image_path_of(#dsohandle).flatMap { FilePath(String(cString: $0)).realPath }
    #endif
  }

  // MARK: What is there

  /// Changes whenever the file is saved.
  package struct Fingerprint: Hashable, Sendable {
    fileprivate let numbers: [Int]
  }

  package var fingerprint: Fingerprint? {
    status.map {
      #if canImport(Glibc)
        let time = $0.st_ctim
      #else
        let time = $0.st_ctimespec
      #endif
      return Fingerprint(
        numbers: [
          Int(truncatingIfNeeded: $0.st_dev), Int(truncatingIfNeeded: $0.st_ino), Int($0.st_size),
          time.tv_sec, time.tv_nsec,
        ])
    }
  }

  /// In bytes.
  package var size: Int? { status.map { Int($0.st_size) } }

  package var modificationTime: timespec? {
    #if canImport(Glibc)
      status?.st_mtim
    #else
      status?.st_mtimespec
    #endif
  }

  /// Whether a file is there that must not be written. The superuser may write to any file, so the
  /// permissions are looked at too.
  package var isReadOnly: Bool {
    status.map { $0.st_mode & 0o222 == 0 || access(text, W_OK) != 0 } ?? false
  }

  package func contents() throws(Failure) -> [UInt8] { try File.reading(text).readAll() }

  /// False unless both are regular files that can be read. Neither is held in memory whole.
  package func hasSameContents(as other: FilePath) -> Bool {
    guard kind == .regular, other.kind == .regular, size == other.size,
      let ours = try? File.reading(text), let theirs = try? File.reading(other.text)
    else { return false }
    var isSame = true
    let isRead: Void? = try? ours.forEachChunk { chunk in
      isSame = isSame && theirs.readBytes(count: chunk.count)[...] == chunk
    }
    return isRead != nil && isSame
  }

  /// The relative path to this from a folder, with `..` where it is needed.
  package func relative(to folder: FilePath) -> String {
    let from = folder.resolved.components
    let to = parent.resolved.components
    let shared = zip(from, to).prefix(while: ==).count { _ in true }
    return (from[shared...].map { _ in ".." } + to[shared...] + [name]).joined(separator: "/")
  }

  private var status: stat? {
    var status = stat()
    return stat(text, &status) == 0 ? status : nil
  }

  /// Links are followed. Nil if nothing is there.
  package var kind: FileType? {
    status.map {
      $0.st_mode & S_IFMT == S_IFREG ? .regular : $0.st_mode & S_IFMT == S_IFDIR ? .folder : .other
    }
  }

  /// Where this leads, if it is a symbolic link.
  package var linkTarget: FilePath? {
    var bytes = [UInt8](repeating: 0, count: Int(PATH_MAX))
    let count = readlink(text, &bytes, bytes.count)
    guard count > 0 else { return nil }
    let target = String(decoding: bytes[..<count], as: UTF8.self)
    return parent.finding(target)
  }

  /// The absolute path without links, whether or not the file exists yet. One that cannot be followed
  /// is returned as it is, so code that grants access must use `realPath` instead.
  package var resolved: FilePath { realPath ?? self }

  /// Like `resolved`, but nil if the path is too long, has too many links or is not UTF-8.
  ///
  /// `realpath` handles files that exist. For one that does not, the links are followed here.
  package var realPath: FilePath? {
    if let real = realpath(text, nil) {
      defer { free(real) }
      return String(validatingCString: real).map { FilePath($0) }
    }
    // A file that exists although `realpath` failed has an absolute path that is too long.
    guard kind == nil, text != ".", text.utf8.count < Int(PATH_MAX) else { return nil }
    let isAbsolute = text.utf8.first == UInt8(ascii: "/")
    guard var place = FilePath(isAbsolute ? "/" : ".").realPath else { return nil }
    // A `..` can lead back out of a folder that is missing, so any name may be a link.
    var ahead = Array(components.reversed())
    var linksLeft = 40  // As many as Linux follows.
    while let step = ahead.popLast() {
      let next = step == ".." ? place.parent : place.appending(step)
      guard next.text.utf8.count < Int(PATH_MAX), linksLeft >= 0 else { return nil }
      if let target = next.linkTarget {
        ahead.append(contentsOf: target.components.reversed())
        place = FilePath("/")
        linksLeft -= 1
      } else {
        place = next
      }
    }
    return place
  }

  /// What a folder holds, sorted by name.
  package func entries(startingWith prefix: String = "") throws(Failure) -> [FilePath] {
    guard let folder = opendir(text) else { throw .cannotRead(errno) }
    defer { closedir(folder) }
    var names: [String] = []
    while let entry = readdir(folder) {
      // The record is only as long as its name, so the field must not be copied whole.
      let offset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
      names.append(
        String(cString: (UnsafeRawPointer(entry) + offset).assumingMemoryBound(to: CChar.self)))
    }
    return names.filter { $0.utf8.starts(with: prefix.utf8) && $0 != "." && $0 != ".." }.sorted()
      .map(appending)
  }

  // MARK: Changing it

  /// Returns false if another process has just made the folder.
  package func makeFolder() throws(Failure) -> Bool {
    if mkdir(text, 0o777) == 0 { return true }
    guard case let code = errno, code != EEXIST else { return false }
    throw Failure("cannot make the folder \(text)", code: code, reason: .cannotWrite)
  }

  /// Puts this file in the place of `target` in one step, keeping the permissions that it had.
  package func replace(_ target: FilePath) throws(Failure) {
    if let old = target.status { chmod(text, old.st_mode & 0o777) }
    guard rename(text, target.text) == 0 else {
      throw Failure("cannot replace \(target.text)", code: errno, reason: .cannotWrite)
    }
  }

  /// Sets the time of the last access too, if it can.
  package func setModificationTime(_ time: timespec) { utimensat(AT_FDCWD, text, [time, time], 0) }

  /// Removes a file or an empty folder, if it can.
  package func removeQuietly() { remove(text) }
}
