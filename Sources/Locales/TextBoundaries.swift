import CLibraries
import Errors
import Libraries

/// ICU takes some milliseconds to load, so only text that needs it asks for it.
let unicodeLibrary = SharedLibrary.icu.load(for: "wrapping text", with: icu_bind)

/// Where text may be divided, by Unicode's rules (UAX #14 and #29) and by ICU's dictionaries for scripts
/// without spaces, such as Thai.
package enum TextBoundaries {
  case lines, words

  /// The indices of the characters that may start a line, or that start a word or the gap after one.
  package func indices(in characters: [Character], locale: LocaleTag?) throws(Failure) -> Set<Int> {
    let icu = try unicodeLibrary.get()
    var units: [UInt16] = []
    var indexAtOffset: [Int32: Int] = [:]
    for (index, character) in characters.enumerated() {
      indexAtOffset[Int32(units.count)] = index
      units += character.utf16
    }
    return try units.withUnsafeBufferPointer { text throws(Failure) in
      guard let start = text.baseAddress,
        let iterator = icu.open(self == .words, locale?.icuName ?? "root", start, Int32(text.count))
      else { throw Failure("ICU cannot divide text") }
      defer { icu.close(iterator) }
      var found: Set<Int> = []
      while case let offset = icu.next(iterator), offset >= 0 {
        if let index = indexAtOffset[offset] { found.insert(index) }
      }
      return found
    }
  }
}
