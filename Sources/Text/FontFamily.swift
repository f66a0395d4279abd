import Diagnostics
import Errors
import PortableMath
import Posix

/// The weights of one font, and the fonts that stand in for the characters it lacks.
package final class FontFamily: Equatable, Sendable {
  /// What the scene called it.
  package let name: String
  private let entries: [InstalledFonts.Entry]
  /// Known to be readable, and used if another weight is not.
  private let regular: Typeface
  /// The weight that is drawn whatever is asked for, if the name leaves no choice.
  package let onlyWeight: Double?
  private let inputs: InputLog
  private let cache = Monitor(Cache())

  private struct Cache {
    var typefaces: [Pair<Typeface.Address>: Typeface] = [:]
    var fallbacks: [Pair<Character>: Typeface.Address?] = [:]

    struct Pair<Subject: Hashable & Sendable>: Hashable {
      let subject: Subject
      let weight: Int
    }
  }

  package convenience init(installed name: String, inputs: InputLog) throws(Failure) {
    let standard = DefaultFont(named: name)
    var entries = standard?.packagedEntries ?? []
    if entries.isEmpty, !name.utf8.contains(0) {
      inputs.noteFontSearch()
      entries = try InstalledFonts().entries(named: standard?.family ?? name)
    }
    guard !entries.isEmpty else {
      if let standard {
        throw Failure("it is \(standard.family), which needs the package \(standard.package)")
      }
      let known = try ["system", "monospace"] + InstalledFonts().familyNames
      throw Failure("it is not installed; " + Spelling.advice(for: name, among: known))
    }
    try self.init(name: name, entries: entries, inputs: inputs)
  }

  package convenience init(file: String, bytes: [UInt8]? = nil, name: String, inputs: InputLog)
    throws(Failure)
  {
    let address = Typeface.Address(file: file, index: 0, bytes: bytes)
    try self.init(
      name: name, entries: [InstalledFonts.Entry(address: address, weight: nil, oddness: 0)],
      inputs: inputs)
  }

  private init(name: String, entries: [InstalledFonts.Entry], inputs: InputLog) throws(Failure) {
    _ = try Paragraph.friBidi.get()
    // Italics and other widths count only if there is nothing plainer.
    let plainest = entries.map(\.oddness).min()
    let entries = entries.filter { $0.oddness == plainest }
    (self.name, self.entries, self.inputs) = (name, entries, inputs)
    // One instance of a variable font is as fixed as a file of its own would be.
    let isOneStyle = entries.allSatisfy { $0.weight != nil && $0.weight == entries[0].weight }
    regular = try Typeface(
      Self.nearest(to: 400, in: entries), weight: isOneStyle ? nil : 400, inputs: inputs)
    onlyWeight =
      isOneStyle
      ? entries[0].weight : entries.count == 1 && !regular.hasWeightAxis ? regular.weight : nil
  }

  package static func == (a: FontFamily, b: FontFamily) -> Bool { a === b }

  /// The characters of some text that no installed font can draw. Each character that this font lacks
  /// costs a search of the installed ones, so the search stops at the deadline.
  package func missingCharacters(in text: String, weight: Double = 400, deadline: Deadline = .never)
    -> [Character]
  {
    let primary = typeface(weight: weight)
    var seen: Set<Character> = []
    return text.filter {
      seen.insert($0).inserted && !$0.isNewline && $0 != "\t"
        && !deadline.hasPassed
        && typeface(for: $0, primary: primary, weight: weight) == nil
    }
  }

  /// The nearest weight that is installed, or exactly that weight of a variable font.
  func typeface(weight: Double) -> Typeface {
    guard onlyWeight == nil else { return regular }
    return typeface(at: Self.nearest(to: weight, in: entries), weight: weight) ?? regular
  }

  /// The typeface that draws a character; nil if there is none.
  func typeface(
    for character: Character, primary: Typeface, weight: Double
  ) -> Typeface? {
    let wantsColor = character.isEmoji && !primary.hasColor
    if !wantsColor, primary.covers(character) { return primary }
    for asked in [character.scriptSample, character] {
      guard let asked else { continue }
      let address = fallback(for: asked, weight: weight, inColor: wantsColor)
      if let found = address.flatMap({ typeface(at: $0, weight: weight) }), found.covers(character)
      {
        return found
      }
    }
    return primary.covers(character) ? primary : nil
  }

  private func fallback(
    for character: Character, weight: Double, inColor: Bool
  ) -> Typeface.Address? {
    let key = Cache.Pair(subject: character, weight: Int(weight.clamped(to: 1...1000) / 100 + 0.5))
    return cache.update { cache in
      if let known = cache.fallbacks[key] { return known }
      inputs.noteFontSearch()
      let found = try? InstalledFonts().fallback(
        for: character, weight: Double(key.weight * 100), inColor: inColor)
      cache.fallbacks[key] = .some(found)
      return found
    }
  }

  private func typeface(at address: Typeface.Address, weight: Double) -> Typeface? {
    cache.update { cache in
      func load(_ weight: Int, sibling: Typeface? = nil) -> Typeface? {
        let key = Cache.Pair(subject: address, weight: weight)
        cache.typefaces[key] =
          cache.typefaces[key]
          ?? (try? Typeface(address, weight: Double(weight), inputs: inputs, sibling: sibling))
        return cache.typefaces[key]
      }
      return load(400).flatMap {
        $0.hasWeightAxis ? load(Int(weight.clamped(to: 1...1000) + 0.5), sibling: $0) : $0
      }
    }
  }

  /// Ties go to the heavier, and then by file, so that the order of the list does not matter.
  private static func nearest(to weight: Double, in entries: [InstalledFonts.Entry])
    -> Typeface.Address
  {
    let wanted = weight.clamped(to: 1...1000)
    func rank(_ entry: InstalledFonts.Entry) -> (Double, Double, String, Int) {
      let weight = entry.weight ?? wanted
      return (abs(weight - wanted), -weight, entry.address.file, entry.address.index)
    }
    return entries.reduce(entries[0]) { rank($1) < rank($0) ? $1 : $0 }.address
  }
}

extension Character {
  /// For a script of thousands of characters, the one whose font is tried for them all. Asking
  /// fontconfig for each would be slow.
  fileprivate var scriptSample: Character? {
    guard unicodeScalars.count == 1 else { return nil }
    return switch unicodeScalars[unicodeScalars.startIndex] {
    case "\u{4E00}"..."\u{9FFF}": "\u{4E00}"
    case "\u{AC00}"..."\u{D7A3}": "\u{AC00}"
    default: nil
    }
  }

  /// Whether it is shown as a picture: by default, by a variation selector, or as a keycap.
  var isEmoji: Bool {
    !isASCII && !unicodeScalars.contains("\u{FE0E}")
      && unicodeScalars.contains {
        $0.properties.isEmojiPresentation || $0 == "\u{FE0F}" || $0 == "\u{20E3}"
      }
  }
}
