extension Sequence<UInt8> {
  /// It has no early exit, so that it goes through many bytes at a time.
  @inlinable package var isASCII: Bool {
    (withContiguousStorageIfAvailable { $0.reduce(0, |) } ?? reduce(0, |)) < 0x80
  }
}
