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
    self.descriptor = descriptor
    self.name = name
    self.path = path
  }

  private convenience init(opening path: String, flags: Int32, name: String, isSeekable: Bool)
    throws(Failure)
  {
    let descriptor = open(path, flags | O_CLOEXEC, 0o666)
    guard descriptor >= 0 else {
      throw flags == O_RDONLY ? .cannotRead(errno) : .cannotWrite(errno)
    }
    self.init(descriptor: descriptor, name: name, path: isSeekable ? path : nil)
  }

  package static var standardInput: File { File(descriptor: STDIN_FILENO, name: "standard input") }
  package static var standardOutput: File {
    File(descriptor: STDOUT_FILENO, name: "standard output")
  }
  package static var standardError: File { File(descriptor: STDERR_FILENO, name: "standard error") }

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

  /// Every input file is read here, so this is where `Limits.fileBytes` is checked.
  package func readAll() throws(Failure) -> [UInt8] {
    var contents: [UInt8] = []
    try forEachChunk { chunk throws(Failure) in
      guard contents.count + chunk.count <= Limits.fileBytes else {
        throw Failure(
          "it is over the limit of \(Limits.fileBytes >> 20) MiB for a file", reason: .cannotRead)
      }
      contents += chunk
    }
    return contents
  }

  /// Up to `count` bytes from the current position.
  package func readBytes(count: Int) -> [UInt8] {
    [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
      filled = max(0, read(descriptor, buffer.baseAddress, count))
    }
  }

  /// Fills a buffer from some place in the file, as far as the file reaches.
  /// - Returns: The count of bytes, which is negative if reading has failed.
  package func readBytes(at offset: Int, into buffer: UnsafeMutableRawBufferPointer) -> Int {
    pread(descriptor, buffer.baseAddress, buffer.count, off_t(offset))
  }

  package func forEachChunk(_ body: (ArraySlice<UInt8>) throws(Failure) -> Void) throws(Failure) {
    var chunk = [UInt8](repeating: 0, count: 1 << 16)
    while case let count = read(descriptor, &chunk, chunk.count), count != 0 {
      if count < 0, errno == EINTR { continue }
      guard count > 0 else { throw .cannotRead(errno) }
      try body(chunk[..<count])
    }
  }

  package func write(_ bytes: UnsafeRawBufferPointer) throws(Failure) {
    var rest = bytes
    while !rest.isEmpty {
      let count = writeSome(descriptor, rest)
      if count < 0, errno == EINTR { continue }
      if count < 0, errno == EAGAIN {
        // Another process that shares the pipe has made it non-blocking, so wait until it has room.
        var request = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
        poll(&request, 1, -1)
        continue
      }
      guard count > 0 else { throw .cannotWrite(errno) }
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
      throw Failure("cannot seek in it", code: errno, reason: .cannotWrite)
    }
    position = offset
  }

  /// Tells other processes that the file is in use, until the result is released or this process ends
  /// in any way. The lock outlasts `close`. Nil if the file system has no locks.
  package func lock() -> File? {
    let holder = File(descriptor: fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), name: name)
    return flock(holder.descriptor, LOCK_EX) == 0 ? holder : nil
  }

  /// Takes a shared lock without waiting, which fails while another process holds `lock`.
  package func tryLockShared() -> Bool { flock(descriptor, LOCK_SH | LOCK_NB) == 0 }

  /// Some file systems report a full disk only here. The standard streams stay open.
  package func close() throws(Failure) {
    guard descriptor > STDERR_FILENO else { return }
    defer { descriptor = -1 }
    guard closeDescriptor(descriptor) == 0 else { throw .cannotWrite(errno) }
  }
}

// Inside `File`, its own `write` and `close` would hide the system calls.

private func writeSome(_ descriptor: Int32, _ bytes: UnsafeRawBufferPointer) -> Int {
  write(descriptor, bytes.baseAddress, bytes.count)
}

private func closeDescriptor(_ descriptor: Int32) -> Int32 { close(descriptor) }
