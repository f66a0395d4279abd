import Diagnostics
import Errors
import Libraries
import Locales
import PortableMath
import Posix

/// The weights of one font, and the fonts that stand in for the characters it lacks.
package final class FontFamily: Equatable, Sendable {
  /// What the scene called it.
  package let name: String
  private let descriptors: [FontDescriptor]
  /// Empty if it has none.
  private let italics: [FontDescriptor]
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
      var language: String?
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
      let advice = FontAdvice.advice(for: name, installed: try InstalledFonts().familyNames)
      throw Failure("it is not installed; \(advice)")
    }
    try self.init(name: name, descriptors: descriptors, inputs: inputs)
  }

  package convenience init(file: String, bytes: [UInt8]? = nil, name: String, inputs: InputLog)
    throws(Failure)
  {
    let location = FontLocation(file: file, index: 0, bytes: bytes)
    try self.init(
      name: name, descriptors: [FontDescriptor(location: location, weight: nil)],
      inputs: inputs)
  }

  private init(name: String, descriptors: [FontDescriptor], inputs: InputLog) throws(Failure) {
    _ = try Paragraph.friBidi.get()
    // Italics and other widths count only if there is nothing plainer.
    func plainest(of all: [FontDescriptor]) -> [FontDescriptor] {
      let least = all.map(\.styleDistance).min()
      return all.filter { $0.styleDistance == least }
    }
    italics = plainest(of: descriptors.filter(\.isSlanted))
    let descriptors = plainest(of: descriptors)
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

  /// What cannot be drawn of some text. Each character that this font lacks costs a search of the installed
  /// ones, so the search stops at the deadline.
  package func gaps(in text: String, weight: Double = 400, deadline: Deadline = .never) -> FontGaps
  {
    let primary = typeface(weight: weight)
    var gaps = FontGaps()
    var seen: Set<Character> = []
    for character in text where seen.insert(character).inserted && !character.isNewline {
      guard character != "\t", !deadline.hasPassed else { continue }
      guard let found = typeface(for: character, primary: primary, weight: weight, locale: nil)
      else {
        gaps.missing.append(character)
        continue
      }
      if character.hasInk, found.isBlank(character) { gaps.blank.append((character, found.name)) }
    }
    return gaps
  }

  /// The nearest weight that is installed, or exactly that weight of a variable font.
  func typeface(weight: Double) -> Typeface {
    guard onlyWeight == nil else { return regular }
    return typeface(at: Self.nearest(to: weight, in: descriptors), weight: weight) ?? regular
  }

  /// Nil if the family has no italics.
  func italicTypeface(weight: Double) -> Typeface? {
    guard !descriptors[0].isSlanted else { return typeface(weight: weight) }
    return italics.isEmpty
      ? nil : typeface(at: Self.nearest(to: weight, in: italics), weight: weight)
  }

  /// The typeface that draws a character; nil if there is none.
  func typeface(for character: Character, primary: Typeface, weight: Double, locale: LocaleTag?)
    -> Typeface?
  {
    let wantsColor = character.isEmoji && !primary.hasColor
    if !wantsColor, primary.covers(character) { return primary }
    for case let asked? in [character.representativeOfScript, character] {
      let location = fallback(for: asked, weight: weight, locale: locale, inColor: wantsColor)
      if let found = location.flatMap({ typeface(at: $0, weight: weight) }), found.covers(character)
      {
        return found
      }
    }
    return primary.covers(character) ? primary : nil
  }

  private func fallback(for character: Character, weight: Double, locale: LocaleTag?, inColor: Bool)
    -> FontLocation?
  {
    let key = FontCache.WeightedKey(
      subject: character, weight: Int(weight.clamped(to: Self.weights) / 100 + 0.5),
      language: inColor ? nil : locale?.fontconfigName)
    return cache.update { cache in
      if let known = cache.fallbacks[key] { return known }
      inputs.noteFontSearch()
      let found = try? InstalledFonts().fallback(
        for: character, weight: Double(key.weight * 100), language: key.language, inColor: inColor)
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
