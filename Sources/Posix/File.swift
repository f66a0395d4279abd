import Errors

/// An open file. Writes are not buffered.
package final class File {
  /// What messages call it.
  package let name: String
  /// Where it can be opened again; nil for a stream or a device, which cannot seek either.
  package let path: String?
  /// The furthest that writing has reached.
  package private(set) var size = 0
  private var position = 0
  private var descriptor: Int32

  private init(descriptor: Int32, name: String, path: String? = nil) {
    (self.descriptor, self.name, self.path) = (descriptor, name, path)
  }

  private convenience init(opening path: String, flags: Int32, name: String, isSeekable: Bool)
    throws(Failure)
  {
    let descriptor = open(path, flags | O_CLOEXEC, 0o666)
    guard descriptor >= 0 else {
      throw Failure(flags == O_RDONLY ? "cannot read it" : "cannot write it", code: errno)
    }
    self.init(descriptor: descriptor, name: name, path: isSeekable ? path : nil)
  }

  package static var standardInput: File { File(descriptor: 0, name: "standard input") }
  package static var standardOutput: File { File(descriptor: 1, name: "standard output") }
  package static var standardError: File { File(descriptor: 2, name: "standard error") }

  package static func reading(_ path: String) throws(Failure) -> File {
    try File(opening: path, flags: O_RDONLY, name: path, isSeekable: false)
  }

  /// Makes a file that must not exist yet.
  package static func creating(_ path: String, name: String) throws(Failure) -> File {
    try File(opening: path, flags: O_WRONLY | O_CREAT | O_EXCL, name: name, isSeekable: true)
  }

  /// Opens a pipe or a device for writing.
  package static func device(_ path: String) throws(Failure) -> File {
    try File(opening: path, flags: O_WRONLY, name: path, isSeekable: false)
  }

  deinit { try? close() }

  package var isTerminal: Bool { isatty(descriptor) == 1 }

  /// The terminal's width in characters, if this is one and knows.
  package var terminalWidth: Int? {
    var size = winsize()
    return ioctl(descriptor, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col > 0
      ? Int(size.ws_col) : nil
  }

  package func readAll(limit: Int = 256 << 20) throws(Failure) -> [UInt8] {
    var contents: [UInt8] = []
    try forEachChunk { chunk throws(Failure) in
      guard contents.count + chunk.count <= limit else {
        throw Failure("it is over the limit of \(limit >> 20) MiB")
      }
      contents += chunk
    }
    return contents
  }

  /// The start of the file, or of what follows the place that was sought. It is shorter at the end.
  package func readBytes(count: Int) -> [UInt8] {
    [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
      filled = max(0, read(descriptor, buffer.baseAddress, count))
    }
  }

  package func forEachChunk(_ body: (ArraySlice<UInt8>) throws(Failure) -> Void) throws(Failure) {
    var chunk = [UInt8](repeating: 0, count: 1 << 16)
    while case let count = read(descriptor, &chunk, chunk.count), count != 0 {
      if count < 0, errno == EINTR { continue }
      guard count > 0 else { throw Failure("cannot read it", code: errno) }
      try body(chunk[..<count])
    }
  }

  package func write(_ bytes: UnsafeRawBufferPointer) throws(Failure) {
    var rest = bytes
    while !rest.isEmpty {
      let count = writeSome(descriptor, rest)
      if count < 0, errno == EINTR { continue }
      if count < 0, errno == EAGAIN {
        // Whoever shares the pipe has made it non-blocking.
        var request = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
        poll(&request, 1, -1)
        continue
      }
      guard count > 0 else { throw Failure("cannot write it", code: errno) }
      rest = UnsafeRawBufferPointer(rebasing: rest[count...])
      position += count
      size = max(size, position)
    }
  }

  package func write(_ elements: [some BitwiseCopyable]) throws(Failure) {
    try elements.withUnsafeBufferPointer { buffer throws(Failure) in
      try write(UnsafeRawBufferPointer(buffer))
    }
  }

  package func seek(to offset: Int) throws(Failure) {
    guard lseek(descriptor, off_t(offset), SEEK_SET) >= 0 else {
      throw Failure("cannot seek in it", code: errno)
    }
    position = offset
  }

  /// Tells other processes that the file is in use, until the result is let go or this process ends
  /// in any way. The lock outlasts `close`. Nil if the file system has no locks.
  package func lock() -> File? {
    let holder = File(descriptor: fcntl(descriptor, F_DUPFD_CLOEXEC, 3), name: name)
    return flock(holder.descriptor, LOCK_EX) == 0 ? holder : nil
  }

  /// True if no `lock` is held on the file. None can then be taken until this is closed.
  package func blockLocking() -> Bool { flock(descriptor, LOCK_SH | LOCK_NB) == 0 }

  /// Some file systems report a full disk only here. The standard streams stay open.
  package func close() throws(Failure) {
    guard descriptor > 2 else { return }
    defer { descriptor = -1 }
    guard closeDescriptor(descriptor) == 0 else { throw Failure("cannot write it", code: errno) }
  }
}

// Inside the class, its methods would hide these.

private func writeSome(_ descriptor: Int32, _ bytes: UnsafeRawBufferPointer) -> Int {
  write(descriptor, bytes.baseAddress, bytes.count)
}

private func closeDescriptor(_ descriptor: Int32) -> Int32 { close(descriptor) }
