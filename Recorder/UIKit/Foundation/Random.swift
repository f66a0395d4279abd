// swift-format-ignore-file: AlwaysUseLowerCamelCase

/// SplitMix64 from a fixed seed, so that every run of some code makes the same scene.
struct SeededGenerator: RandomNumberGenerator {
  private var state: UInt64 = 0

  mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    let first = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    let second = (first ^ first >> 27) &* 0x94D0_49BB_1331_11EB
    return second ^ second >> 31
  }
}

public struct SystemRandomNumberGenerator: RandomNumberGenerator {
  public init() {}
  public mutating func next() -> UInt64 { RecordingSession.current.random.next() }
}

public func arc4random() -> UInt32 { .random(in: 0 ... .max) }
public func arc4random_uniform(_ bound: UInt32) -> UInt32 { .random(in: 0..<max(1, bound)) }

extension FixedWidthInteger {
  public static func random(in range: Range<Self>) -> Self {
    random(in: range, using: &RecordingSession.current.random)
  }

  public static func random(in range: ClosedRange<Self>) -> Self {
    random(in: range, using: &RecordingSession.current.random)
  }
}

extension BinaryFloatingPoint where RawSignificand: FixedWidthInteger {
  public static func random(in range: Range<Self>) -> Self {
    random(in: range, using: &RecordingSession.current.random)
  }

  public static func random(in range: ClosedRange<Self>) -> Self {
    random(in: range, using: &RecordingSession.current.random)
  }
}

extension Bool {
  public static func random() -> Bool { random(using: &RecordingSession.current.random) }
}

extension Collection {
  public func randomElement() -> Element? { randomElement(using: &RecordingSession.current.random) }
}

extension Sequence {
  public func shuffled() -> [Element] {
    Array(self).shuffled(using: &RecordingSession.current.random)
  }
}

extension MutableCollection where Self: RandomAccessCollection {
  public mutating func shuffle() { shuffle(using: &RecordingSession.current.random) }
}
