extension String {
  /// Whether it is a URL, with or without a scheme.
  package var isRemote: Bool {
    let longestScheme = 32
    return hasPrefix("//")
      || (first?.isLetter == true && prefix(longestScheme).drop(while: \.isLetter).hasPrefix("://"))
  }
}

extension Collection<UInt8> {
  /// With the bytes that escapes such as `%23` stand for.
  package var percentDecodedBytes: [UInt8] {
    var rest = self[...]
    var bytes: [UInt8] = []
    while let byte = rest.popFirst() {
      let value =
        byte == UInt8(ascii: "%")
        ? UInt8(String(decoding: rest.prefix(2), as: UTF8.self), radix: 16) : nil
      bytes.append(value ?? byte)
      if value != nil { rest = rest.dropFirst(2) }
    }
    return bytes
  }

  package var percentDecoded: String { String(decoding: percentDecodedBytes, as: UTF8.self) }
}
