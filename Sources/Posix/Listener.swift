import Errors

/// A TCP port on 127.0.0.1, which no other machine can reach.
package final class Listener: Sendable {
  package let port: Int
  private let descriptor: Int32

  /// - Parameter port: 0 takes any that is free.
  package init(port: Int) throws(Failure) {
    #if canImport(Glibc)
      let descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
    #else
      let descriptor = socket(AF_INET, SOCK_STREAM, 0)
    #endif
    var (address, size) = (sockaddr_in(), socklen_t(MemoryLayout<sockaddr_in>.size))
    address.sin_family = sa_family_t(AF_INET)
    (address.sin_port, address.sin_addr.s_addr) = (
      UInt16(port).bigEndian, UInt32(0x7F00_0001).bigEndian
    )
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, [1 as Int32], 4)
    let isListening = withUnsafeMutablePointer(to: &address) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        bind(descriptor, $0, size) == 0 && listen(descriptor, 64) == 0
          && getsockname(descriptor, $0, &size) == 0
      }
    }
    guard isListening else {
      defer { close(descriptor) }
      throw Failure("cannot listen on port \(port)", code: errno)
    }
    (self.descriptor, self.port) = (descriptor, Int(UInt16(bigEndian: address.sin_port)))
  }

  deinit { close(descriptor) }

  /// Waits for a caller. Nil if it gave up first, or if there is no room for another.
  package func next() -> Connection? {
    let connection = accept(descriptor, nil, nil)
    guard connection >= 0 else {
      usleep(10_000)
      return nil
    }
    return Connection(descriptor: connection)
  }
}

/// One caller. It is closed when it is let go, and gives up on a peer that stalls for ten seconds.
package final class Connection: Sendable {
  private let descriptor: Int32

  fileprivate init(descriptor: Int32) {
    self.descriptor = descriptor
    for option in [SO_RCVTIMEO, SO_SNDTIMEO] {
      setsockopt(
        descriptor, SOL_SOCKET, option, [timeval(tv_sec: 10, tv_usec: 0)],
        socklen_t(MemoryLayout<timeval>.size))
    }
    setsockopt(descriptor, Int32(IPPROTO_TCP), TCP_NODELAY, [1 as Int32], 4)
  }

  deinit { close(descriptor) }

  /// Empty at the end.
  package func receive() -> [UInt8] {
    Array(unsafeUninitializedCapacity: 4096) {
      $1 = max(0, recv(descriptor, $0.baseAddress, 4096, 0))
    }
  }

  /// Whether the peer hangs up or speaks within some time.
  package func stirs(withinMilliseconds time: Int32) -> Bool {
    var request = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
    return poll(&request, 1, time) > 0
  }

  /// A peer that has gone is not told.
  package func write(_ bytes: [UInt8]) {
    var rest = bytes[...]
    while !rest.isEmpty {
      let count = rest.withUnsafeBytes {
        send(descriptor, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL))
      }
      guard count > 0 else { return }
      rest = rest.dropFirst(count)
    }
  }
}
