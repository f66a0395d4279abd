extension UInt8 {
  package static var lineFeed: UInt8 { UInt8(ascii: "\n") }
  package static var carriageReturn: UInt8 { UInt8(ascii: "\r") }
  package static var space: UInt8 { UInt8(ascii: " ") }

  package var isLineEnding: Bool { self == .lineFeed || self == .carriageReturn }
}
