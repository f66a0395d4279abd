extension Double {
  /// The shortest text that reads back as this number, with no `.0` on a whole one.
  package var shortDescription: String {
    abs(self) < 1e15 && self == rounded() ? String(Int(self)) : description
  }

  /// The number rounded for people to read, with no trailing zeros.
  package func description(decimals: Int) -> String {
    let unit = (0..<decimals).reduce(1.0) { unit, _ in unit * 10 }
    return abs(self) < 1e15 ? ((self * unit).rounded() / unit).shortDescription : description
  }

  /// Reads a plain, finite decimal number: no hexadecimal, `inf` or `nan`.
  package init?(decimal text: some StringProtocol) {
    let text = String(text)
    guard text.utf8.allSatisfy(Self.isDecimalByte), let value = Double(text),
      value.isFinite
    else { return nil }
    self = value
  }

  private static func isDecimalByte(_ byte: UInt8) -> Bool {
    switch Unicode.Scalar(byte) {
    case "0"..."9", "+", "-", ".", "e", "E": true
    default: false
    }
  }
}
