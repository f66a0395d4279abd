import Batches
import Diagnostics
import Posix

/// The head of an HTTP/1.1 request. Nothing that the preview answers has a body.
package struct HTTPRequest {
  package let method: String
  package let path: String
  private(set) var query: [(name: String, value: String)] = []
  /// By their names in lower case.
  private(set) var headers: [String: String] = [:]

  private static let maxBytes = 64 << 10

  init?(from connection: Connection) {
    var head: [UInt8] = []
    while !head.indices.contains(where: { head[$0...].starts(with: "\r\n\r\n".utf8) }) {
      let more = connection.receive()
      guard !more.isEmpty, head.count < Self.maxBytes else { return nil }
      head += more
    }
    self.init(head)
  }

  package init?(_ head: [UInt8]) {
    let lines = head.split(whereSeparator: \.isLineEnding)
    guard let words = lines.first?.split(separator: .space), words.count == 3,
      !Self.decode(head[...]).hasTooManyMarks
    else { return nil }
    let (path, query) = Self.cut(words[1], at: "?")
    method = String(decoding: words[0], as: UTF8.self)
    self.path = Self.decode(path)
    self.query = query.split(separator: UInt8(ascii: "&")).map { Self.cut($0, at: "=") }.map {
      (Self.decode($0), Self.decode($1))
    }
    for (name, value) in lines.dropFirst().map({ Self.cut($0, at: ":") }) {
      headers[String(decoding: name, as: UTF8.self).lowercased()] = String(
        String(decoding: value, as: UTF8.self).trimmed)
    }
  }

  package subscript(name: String) -> String? { query.first { $0.name == name }?.value }

  private static func cut(_ bytes: ArraySlice<UInt8>, at mark: Unicode.Scalar) -> (
    ArraySlice<UInt8>, ArraySlice<UInt8>
  ) {
    let first = bytes.prefix { $0 != UInt8(ascii: mark) }
    return (first, bytes.dropFirst(first.count + 1))
  }

  private static func decode(_ escaped: ArraySlice<UInt8>) -> String {
    escaped.map { $0 == UInt8(ascii: "+") ? .space : $0 }.percentDecoded
  }
}

struct HTTPResponse {
  var status = "200 OK"
  let type: String
  let body: [UInt8]

  static func error(_ status: String) -> HTTPResponse {
    HTTPResponse(status: status, type: "text/plain", body: Array(status.utf8))
  }

  func send(on connection: Connection) {
    let head = [
      "HTTP/1.1 \(status)", "Content-Type: \(type)", "Content-Length: \(body.count)",
      "Connection: close",
      "Cache-Control: no-store", "X-Content-Type-Options: nosniff",
      "Cross-Origin-Resource-Policy: same-origin",
      "Content-Security-Policy: default-src 'self'; style-src 'unsafe-inline'; frame-ancestors 'none'",
      "", "",
    ]
    connection.write(Array(head.joined(separator: "\r\n").utf8))
    connection.write(body)
  }
}
