import CLibraries
import Errors
import Libraries

/// Where a line may end, by Unicode's line breaking algorithm (UAX #14) and ICU's dictionaries for
/// scripts without spaces, such as Thai.
enum LineBreaks {
  private static let icu = SharedLibrary.icu.load(for: "wrapping text", with: icu_bind)

  /// The indices of the characters that may start a line.
  static func opportunities(in characters: [Character]) throws(Failure) -> Set<Int> {
    let icu = try Self.icu.get()
    var units: [UInt16] = []
    var indexAtOffset: [Int32: Int] = [:]
    for (index, character) in characters.enumerated() {
      indexAtOffset[Int32(units.count)] = index
      units += character.utf16
    }
    return try units.withUnsafeBufferPointer { text throws(Failure) in
      guard let start = text.baseAddress, let iterator = icu.open(start, Int32(text.count)) else {
        throw Failure("ICU cannot break lines")
      }
      defer { icu.close(iterator) }
      var breaks: Set<Int> = []
      while case let offset = icu.next(iterator), offset >= 0 {
        if let index = indexAtOffset[offset] { breaks.insert(index) }
      }
      return breaks
    }
  }
}

extension Character {
  /// A space that may hang past the end of a line. The three others are no-break spaces.
  var isBreakingSpace: Bool { isWhitespace && !"\u{A0}\u{2007}\u{202F}".contains(self) }
}
