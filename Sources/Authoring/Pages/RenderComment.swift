import Errors

/// A line of a page such as `<!-- animrender scene.json --width 300 -->`.
package struct RenderComment {
  /// What follows our name.
  let request: Result<Substring, Failure>
  /// The block of JSON just above it, if there is one.
  package let embedded: [UInt8]?
  /// Which of the page's rendered blocks that is, from 1.
  package let blockNumber: Int
  let line: Int
  /// If so, Markdown would not be understood here.
  let isInHTML: Bool

  package var words: Result<[String], Failure> { request.flatMap(Self.split) }

  /// Splits at spaces and obeys quotes as a shell would, but expands nothing.
  private static func split(_ text: Substring) -> Result<[String], Failure> {
    var words: [String] = []
    var word: String?
    var quote: Character?
    for character in text + " " {
      if quote == nil, character.isWhitespace {
        words += word.map { [$0] } ?? []
        word = nil
      } else if character == quote || (quote == nil && "\"'".contains(character)) {
        word = word ?? ""
        quote = quote == nil ? character : nil
      } else if word == nil, character == "\u{201C}" || character == "\u{2018}" {
        return .failure(Failure("this comment has a curly quote; use straight ones"))
      } else {
        if word == nil { word = "" }
        word?.append(character)
      }
    }
    return quote == nil ? .success(words) : .failure(Failure("a quote is never closed"))
  }
}
