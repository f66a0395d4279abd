import Diagnostics
import Layers

/// The one declaration of an option, which parsing and help both read.
struct Option {
  let name: String
  var letter: Character?
  /// What help calls the value; nil for a flag.
  var value: String?
  let help: String
  var isRepeatable = false
  /// Values for a shell to offer.
  var choices: [String] = []
  /// Whether an output's bytes may depend on its words.
  var affectsOutput = true

  var spellings: [String] { (letter.map { ["-\($0)"] } ?? []) + ["--" + name] }

  static let help = Option(name: "help", letter: "h", help: "show help")
  static let version = Option(name: "version", help: "show the version")
}

/// A call's words, sorted into options and the rest.
struct Arguments {
  private(set) var positionals: [String] = []
  private var values: [String: [String]] = [:]
  private let options: [Option]

  /// Takes `--name value`, `--name=value`, `-n value` and `-nvalue`; after `--`, nothing is an option.
  init(_ words: ArraySlice<String>, options: [Option]) throws(UsageError) {
    self.options = options
    if let index = words.firstIndex(where: \.hasTooManyMarks) {
      throw UsageError("in argument \(index - words.startIndex + 1), \(String.tooManyMarks)")
    }
    var words = words
    while let word = words.popFirst() {
      if word == "--" {
        positionals += words
        break
      }
      if word.hasPrefix("\u{2013}") || word.hasPrefix("\u{2014}") {
        throw UsageError("\(word.quoted) starts with a typographic dash; use - or --")
      }
      guard word.hasPrefix("-"), word != "-" else {
        positionals.append(word)
        continue
      }
      let (option, attached) = try Self.option(in: word, among: options)
      if option.value == nil, attached != nil {
        throw UsageError("--\(option.name) takes no value")
      }
      // The next word is a value even if it is a negative number, but not if it is an option.
      let takesNext =
        option.value != nil && attached == nil && !(words.first?.hasPrefix("--") ?? true)
      guard let value = option.value == nil ? "" : takesNext ? words.popFirst() : attached else {
        throw UsageError("--\(option.name) needs a value: \(option.value ?? "")")
      }
      if has(option), option.value != nil, !option.isRepeatable {
        throw UsageError("--\(option.name) is given twice; keep only one")
      }
      values[option.name, default: []].append(value)
    }
  }

  private static func option(in word: String, among options: [Option]) throws(UsageError) -> (
    Option, attached: String?
  ) {
    let pieces = word.drop { $0 == "-" }.split(
      separator: "=", maxSplits: 1, omittingEmptySubsequences: false
    ).map(String.init)
    let named = options.first { $0.name == pieces[0] }
    if word.hasPrefix("--") {
      if let named { return (named, pieces.dropFirst().first) }
    } else if named == nil,
      let option = options.first(where: { $0.letter == word.dropFirst().first })
    {
      let rest = word.dropFirst(word.dropFirst(2).first == "=" ? 3 : 2)
      return (option, word.count > 2 ? String(rest) : nil)
    }
    let advice = Spelling.advice(for: "--" + pieces[0], among: options.map { "--" + $0.name })
    throw UsageError("unknown option \(word.quoted); \(advice)")
  }

  func has(_ option: Option) -> Bool { values[option.name] != nil }

  func all(_ option: Option) -> [String] { values[option.name] ?? [] }

  /// The options that affect an output, in one spelling and order.
  var signature: [String] {
    options.filter(\.affectsOutput).flatMap { option in all(option).map { "\(option.name)=\($0)" } }
  }

  /// With another call's values for some options that this one lacks.
  /// - Parameter alternatives: Sets of options, of which a call gives one. If this call does, it takes
  ///   none of that set from the other.
  func fallingBack(on other: Arguments, for options: [Option], alternatives: [[Option]])
    -> Arguments
  {
    let overridden = alternatives.filter { $0.contains(where: has) }.joined().map(\.name)
    var merged = self
    for option in options where !has(option) && !overridden.contains(option.name) {
      merged.values[option.name] = other.values[option.name]
    }
    return merged
  }

  /// The option's value, if it was given. `parse` returns nil for text that is not what is `wanted`.
  func value<Value>(of option: Option, _ wanted: String, parse: (String) -> Value?)
    throws(UsageError) -> Value?
  {
    guard let text = all(option).first else { return nil }
    guard let value = parse(text) else {
      throw UsageError("--\(option.name) must be \(wanted), not \(text.quoted)")
    }
    return value
  }

  func integer(of option: Option, in range: ClosedRange<Int>) throws(UsageError) -> Int? {
    try value(of: option, "a whole number from \(range.lowerBound) to \(range.upperBound)") {
      Int($0).flatMap { range.contains($0) ? $0 : nil }
    }
  }

  /// The one scene that a command works on.
  func onlyScene() throws(UsageError) -> String {
    guard let first = positionals.first else {
      throw UsageError("name a scene file, or - for standard input")
    }
    guard positionals.count == 1 else {
      throw UsageError(
        "name one scene, not \(positionals.count); an output goes after -o"
      )
    }
    return first
  }
}
