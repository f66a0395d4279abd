extension [UInt8] {
  /// By RFC 4648, with padding.
  var base64: String {
    let digits = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)
    var text: [UInt8] = []
    for start in stride(from: 0, to: count, by: 3) {
      let present = Swift.min(3, count - start)
      let bits = (0..<present).reduce(0) { $0 | Int(self[start + $1]) << (16 - 8 * $1) }
      for place in 0..<4 {
        text.append(place <= present ? digits[bits >> (18 - 6 * place) & 63] : UInt8(ascii: "="))
      }
    }
    return String(decoding: text, as: UTF8.self)
  }
}
