import Diagnostics

/// A file inside a string, by RFC 2397.
enum DataURI {
  /// Nil if it is damaged.
  static func contents(of uri: String) -> [UInt8]? {
    let parts = uri.utf8.split(separator: UInt8(ascii: ","), maxSplits: 1)
    guard parts.count == 2 else { return nil }
    return Substring(parts[0]).hasSuffix(";base64")
      ? decodeBase64(parts[1]) : parts[1].percentDecodedBytes
  }

  /// Takes what exporters write: either alphabet of RFC 4648, with or without padding and spaces.
  private static func decodeBase64(_ text: Substring.UTF8View) -> [UInt8]? {
    var bytes: [UInt8] = []
    bytes.reserveCapacity(text.count * 3 / 4)
    var bits: UInt32 = 0
    var bitCount = 0
    for byte in text where byte > UInt8(ascii: " ") && byte != UInt8(ascii: "=") {
      let digit: UInt8
      switch Unicode.Scalar(byte) {
      case "A"..."Z": digit = byte - UInt8(ascii: "A")
      case "a"..."z": digit = byte - UInt8(ascii: "a") + 26
      case "0"..."9": digit = byte - UInt8(ascii: "0") + 52
      case "+", "-": digit = 62
      case "/", "_": digit = 63
      default: return nil
      }
      bits = bits &<< 6 | UInt32(digit)
      bitCount += 6
      if bitCount >= 8 {
        bitCount -= 8
        bytes.append(UInt8(truncatingIfNeeded: bits >> bitCount))
      }
    }
    return bytes
  }
}
