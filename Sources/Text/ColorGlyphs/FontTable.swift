import Errors
import Geometry

/// Reads the big-endian numbers of an OpenType table, from some place in it on.
struct FontTable {
  private let bytes: UnsafeRawBufferPointer
  private let start: Int
  private var position: Int

  /// - Parameter bytes: They must outlive the table.
  init(_ bytes: UnsafeRawBufferPointer, start: Int = 0) {
    self.bytes = bytes
    self.start = start
    position = start
  }

  mutating func skip(_ count: Int) { position += count }

  /// An unsigned integer of some bytes.
  mutating func integer(_ size: Int) throws(Failure) -> Int {
    guard position + size <= bytes.count else { throw Failure("its table is damaged") }
    defer { position += size }
    return bytes[position..<position + size].reduce(0) { $0 << 8 | Int($1) }
  }

  /// Follows an offset of some bytes, which counts from where this reader began.
  mutating func subtable(_ size: Int) throws(Failure) -> FontTable {
    FontTable(bytes, start: start + (try integer(size)))
  }

  /// OpenType's FWORD, in the font's units.
  mutating func length() throws(Failure) -> Double {
    Double(Int16(truncatingIfNeeded: try integer(2)))
  }

  mutating func point() throws(Failure) -> Point { try Point(length(), length()) }

  /// OpenType's F2DOT14.
  mutating func fraction() throws(Failure) -> Double { try length() / 16384 }

  /// OpenType's Fixed.
  mutating func fixed() throws(Failure) -> Double {
    Double(Int32(truncatingIfNeeded: try integer(4))) / 65536
  }

  /// Among records that are sorted by the glyph that they start with, this finds the last that is not above
  /// a glyph.
  func record(for glyph: Int, among count: Int, size: Int) throws(Failure) -> FontTable? {
    var candidates = 0..<count
    var found: FontTable?
    while !candidates.isEmpty {
      let middle = (candidates.lowerBound + candidates.upperBound) / 2
      var record = self
      record.skip(middle * size)
      var key = record
      if try key.integer(2) <= glyph {
        found = record
        candidates = middle + 1..<candidates.upperBound
      } else {
        candidates = candidates.lowerBound..<middle
      }
    }
    return found
  }
}
