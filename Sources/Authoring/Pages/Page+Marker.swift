import Errors
import Posix

extension Page {
  /// A line such as `<!-- animrender scene.json --width 300 -->`.
  package struct Marker {
    /// What follows our name.
    let request: Result<Substring, Failure>
    /// The JSON block just above, after as many empty lines as keep its lines' numbers.
    package let embedded: [UInt8]?
    /// Which of the page's marked blocks that is, from 1.
    package let blockNumber: Int
    let line: Int
    /// If so, Markdown would not be understood here.
    let isInHTML: Bool

    package var words: Result<[String], Failure> { request.flatMap(Self.split) }

    /// As a shell would by spaces and quotes, but with nothing expanded.
    private static func split(_ text: Substring) -> Result<[String], Failure> {
      var (words, word, quote) = ([String](), String?.none, Character?.none)
      for character in text + " " {
        if quote == nil, character.isWhitespace {
          words += word.map { [$0] } ?? []
          word = nil
        } else if character == quote || (quote == nil && "\"'".contains(character)) {
          (word, quote) = (word ?? "", quote == nil ? character : nil)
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
}
