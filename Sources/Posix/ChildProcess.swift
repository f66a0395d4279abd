import Errors

/// Another program, which has a socket to this one as its descriptor 3. It is killed, with all that it has started, when this object is released.
package final class ChildProcess {
  package enum Ending: Equatable {
    case status(Int32)
    case signal(Int32)
  }

  private let id: pid_t
  private let connection: Connection
  private var unread: [UInt8] = []
  private var ending: Ending?

  private static let running = Monitor(Set<pid_t>())

  /// No shell is involved. The failure's reason is `missingFile` if there is no such program.
  /// - Parameters:
  ///   - arguments: The first is the program, which is looked for in `PATH`.
  ///   - variables: As `NAME=value`. They win over those of this process.
  ///   - log: A new file for its standard error.
  ///   - logsOutput: Whether its standard output goes there too, and not to this process's standard error.
  package init(_ arguments: [String], variables: [String] = [], log: FilePath, logsOutput: Bool)
    throws(Failure)
  {
    var sockets: [Int32] = [0, 0]
    #if canImport(Glibc)
      let socketType = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)
      var actions = posix_spawn_file_actions_t()
      var attributes = posix_spawnattr_t()
      let flags = POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK
    #else
      let socketType = SOCK_STREAM
      var (actions, attributes): (posix_spawn_file_actions_t?, posix_spawnattr_t?)
      let flags = POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_CLOEXEC_DEFAULT
    #endif
    guard socketpair(AF_UNIX, socketType, 0, &sockets) == 0 else {
      throw Failure("cannot start \(arguments[0])", code: errno)
    }
    defer { close(sockets[1]) }
    let connection = Connection(descriptor: sockets[0])

    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    posix_spawn_file_actions_adddup2(&actions, sockets[1], 3)
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0)
    if !logsOutput { posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO) }
    posix_spawn_file_actions_addopen(
      &actions, STDERR_FILENO, log.text, O_WRONLY | O_CREAT | O_TRUNC, 0o600)
    if logsOutput { posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO) }

    // This process blocks the signals that end it, and the child must not inherit that.
    var noSignals = sigset_t()
    sigemptyset(&noSignals)
    posix_spawnattr_init(&attributes)
    defer { posix_spawnattr_destroy(&attributes) }
    posix_spawnattr_setsigmask(&attributes, &noSignals)
    posix_spawnattr_setflags(&attributes, Int16(flags))

    let words = arguments.map { strdup($0) }
    let added = variables.map { strdup($0) }
    defer { for text in words + added { free(text) } }
    let inherited = (0...).lazy.map { environ[$0] }.prefix { $0 != nil }
    var id = pid_t()
    let code = posix_spawnp(
      &id, arguments[0], &actions, &attributes, words + [nil], added + inherited + [nil])
    guard code == 0 else {
      throw Failure(
        "cannot start \(arguments[0])", code: code, reason: code == ENOENT ? .missingFile : .other)
    }
    self.id = id
    self.connection = connection
    Self.running.update { [id] in _ = $0.insert(id) }
  }

  deinit {
    if ending == nil {
      kill(-id, SIGKILL)
      waitpid(id, nil, 0)
    }
    Self.running.update { [id] in _ = $0.remove(id) }
  }

  static func killAll() {
    for id in running.update({ $0 }) { kill(-id, SIGKILL) }
  }

  /// Without its line feed. Nil once the socket is closed.
  package func readLine(until deadline: Deadline) throws(Failure) -> [UInt8]? {
    var searched = 0
    while true {
      try deadline.check()
      if let end = unread[searched...].firstIndex(of: UInt8(ascii: "\n")) {
        defer { unread.removeFirst(end + 1) }
        return Array(unread[..<end])
      }
      searched = unread.count
      guard searched <= Limits.fileBytes else {
        throw Failure("the scene is over the limit of \(Limits.fileBytes >> 20) MiB for a file")
      }
      guard connection.becomesReadable(withinMilliseconds: 20) else { continue }
      guard case let bytes = connection.receive(), !bytes.isEmpty else { return nil }
      unread += bytes
    }
  }

  package func writeLine(_ text: String) { connection.write(Array((text + "\n").utf8)) }

  package func wait(until deadline: Deadline) throws(Failure) -> Ending {
    var status = Int32()
    while case let result = waitpid(id, &status, WNOHANG), result != id {
      guard result == 0 || errno == EINTR else {
        throw Failure("cannot wait for a program", code: errno)
      }
      try deadline.check()
      usleep(1000)
    }
    let result: Ending = status & 0x7F == 0 ? .status(status >> 8 & 0xFF) : .signal(status & 0x7F)
    ending = result
    return result
  }
}
