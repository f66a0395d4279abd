import Diagnostics
import Errors
import Libraries
import PortableMath
import Posix

/// The weights of one font, and the fonts that stand in for the characters it lacks.
package final class FontFamily: Equatable, Sendable {
  /// What the scene called it.
  package let name: String
  private let descriptors: [FontDescriptor]
  /// Known to be readable, and used if another weight is not.
  private let regular: Typeface
  /// The weight that is drawn whatever is asked for, if the name leaves no choice.
  package let onlyWeight: Double?
  let inputs: InputLog
  private let cache = Monitor(FontCache())

  private static let regularWeight = 400.0
  private static let weights = 1.0...1000

  private struct FontCache {
    var typefaces: [WeightedKey<FontLocation>: Typeface] = [:]
    var fallbacks: [WeightedKey<Character>: FontLocation?] = [:]

    struct WeightedKey<Subject: Hashable & Sendable>: Hashable {
      let subject: Subject
      let weight: Int
    }
  }

  package convenience init(installed name: String, inputs: InputLog) throws(Failure) {
    let standard = DefaultFont(named: name)
    var descriptors = standard?.knownFonts ?? []
    if descriptors.isEmpty, !name.utf8.contains(0) {
      inputs.noteFontSearch()
      descriptors = try InstalledFonts().descriptors(named: standard?.family ?? name)
    }
    guard !descriptors.isEmpty else {
      if let standard {
        let remedy = standard.source.description(on: .current) ?? "to be installed"
        throw Failure("it is \(standard.family), which needs \(remedy)")
      }
      let known = try ["system", "monospace"] + InstalledFonts().familyNames
      throw Failure("it is not installed; " + Spelling.advice(for: name, among: known))
    }
    try self.init(name: name, descriptors: descriptors, inputs: inputs)
  }

  package convenience init(file: String, bytes: [UInt8]? = nil, name: String, inputs: InputLog)
    throws(Failure)
  {
    let location = FontLocation(file: file, index: 0, bytes: bytes)
    try self.init(
      name: name, descriptors: [FontDescriptor(location: location, weight: nil, styleDistance: 0)],
      inputs: inputs)
  }

  private init(name: String, descriptors: [FontDescriptor], inputs: InputLog) throws(Failure) {
    _ = try Paragraph.friBidi.get()
    // Italics and other widths count only if there is nothing plainer.
    let plainest = descriptors.map(\.styleDistance).min()
    let descriptors = descriptors.filter { $0.styleDistance == plainest }
    self.name = name
    self.descriptors = descriptors
    self.inputs = inputs
    // One instance of a variable font is as fixed as a file of its own would be.
    let isOneStyle = descriptors.allSatisfy {
      $0.weight != nil && $0.weight == descriptors[0].weight
    }
    regular = try Typeface(
      Self.nearest(to: Self.regularWeight, in: descriptors),
      weight: isOneStyle ? nil : Self.regularWeight, inputs: inputs)
    onlyWeight =
      isOneStyle
      ? descriptors[0].weight
      : descriptors.count == 1 && !regular.hasWeightAxis ? regular.weight : nil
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
    return typeface(at: Self.nearest(to: weight, in: descriptors), weight: weight) ?? regular
  }

  /// The typeface that draws a character; nil if there is none.
  func typeface(
    for character: Character, primary: Typeface, weight: Double
  ) -> Typeface? {
    let wantsColor = character.isEmoji && !primary.hasColor
    if !wantsColor, primary.covers(character) { return primary }
    for asked in [character.representativeOfScript, character] {
      guard let asked else { continue }
      let location = fallback(for: asked, weight: weight, inColor: wantsColor)
      if let found = location.flatMap({ typeface(at: $0, weight: weight) }), found.covers(character)
      {
        return found
      }
    }
    return primary.covers(character) ? primary : nil
  }

  private func fallback(
    for character: Character, weight: Double, inColor: Bool
  ) -> FontLocation? {
    let key = FontCache.WeightedKey(
      subject: character, weight: Int(weight.clamped(to: Self.weights) / 100 + 0.5))
    return cache.update { cache in
      if let known = cache.fallbacks[key] { return known }
      inputs.noteFontSearch()
      let found = try? InstalledFonts().fallback(
        for: character, weight: Double(key.weight * 100), inColor: inColor)
      cache.fallbacks[key] = .some(found)
      return found
    }
  }

  private func typeface(at location: FontLocation, weight: Double) -> Typeface? {
    cache.update { cache in
      func load(_ weight: Int, sibling: Typeface? = nil) -> Typeface? {
        let key = FontCache.WeightedKey(subject: location, weight: weight)
        cache.typefaces[key] =
          cache.typefaces[key]
          ?? (try? Typeface(location, weight: Double(weight), inputs: inputs, sibling: sibling))
        return cache.typefaces[key]
      }
      return load(Int(Self.regularWeight)).flatMap {
        $0.hasWeightAxis ? load(Int(weight.clamped(to: Self.weights) + 0.5), sibling: $0) : $0
      }
    }
  }

  /// Ties go to the heavier, and then by file, so that the order of the list does not matter.
  private static func nearest(to weight: Double, in descriptors: [FontDescriptor])
    -> FontLocation
  {
    let wanted = weight.clamped(to: Self.weights)
    func rank(_ descriptor: FontDescriptor) -> (Double, Double, String, Int) {
      let weight = descriptor.weight ?? wanted
      return (abs(weight - wanted), -weight, descriptor.location.file, descriptor.location.index)
    }
    return descriptors.reduce(descriptors[0]) { rank($1) < rank($0) ? $1 : $0 }.location
  }
}

extension Character {
  /// Han and Hangul have thousands of characters, and asking fontconfig about each would be slow. The
  /// font that has the script's first character is tried for all of them first.
  fileprivate var representativeOfScript: Character? {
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
