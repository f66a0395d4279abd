import CLibraries
import Errors
import Libraries
import Posix

/// One installed style of a font.
struct FontDescriptor {
  let location: FontLocation
  /// From 100 to 900. Nil stands for all the weights that the font has.
  let weight: Double?
  /// How far its slant and width are from upright and normal, which is 0.
  var styleDistance = 0.0
  var isSlanted = false
}

/// The fonts of this machine, through fontconfig, which starts when it is first asked.
package struct InstalledFonts {
  private static let fontconfig = SharedLibrary.fontconfig.load(
    for: "finding a font", with: fontconfig_bind)
  private let library: Fontconfig

  package init() throws(Failure) {
    library = try Self.fontconfig.get()
  }

  /// The fonts of a family, or the one with a full name or a PostScript name.
  func descriptors(named name: String) -> [FontDescriptor] {
    [FC_FAMILY, FC_FULLNAME, FC_POSTSCRIPT_NAME].lazy.map { key in
      list(
        where: key, is: name, wanting: [FC_FILE, FC_INDEX, FC_WEIGHT, FC_SLANT, FC_WIDTH],
        descriptor)
    }.first { !$0.isEmpty } ?? []
  }

  var familyNames: [String] {
    Set(list(where: nil, is: "", wanting: [FC_FAMILY]) { text(FC_FAMILY, of: $0) }).sorted()
  }

  /// The file of every font, sorted.
  package var files: [FilePath] {
    let names = list(where: nil, is: "", wanting: [FC_FILE], onlyScalable: false) {
      text(FC_FILE, of: $0)
    }
    return Set(names).sorted().map(FilePath.init)
  }

  /// The files of rules by which fontconfig chooses among the fonts.
  package var configurationFiles: [FilePath] {
    guard let list = library.FcConfigGetConfigFiles(nil) else { return [] }
    defer { library.FcStrListDone(list) }
    var files: [FilePath] = []
    while let name = library.FcStrListNext(list) { files.append(FilePath(String(cString: name))) }
    return files.filter { $0.kind == .regular }
  }

  /// The environment variables that point fontconfig at other fonts or rules.
  package static let variables = ["FONTCONFIG_FILE", "FONTCONFIG_PATH", "FONTCONFIG_SYSROOT"]

  /// The font that fontconfig would use for a character. That font may lack the character too.
  /// - Parameter language: As fontconfig names it.
  func fallback(for character: Character, weight: Double, language: String?, inColor: Bool)
    -> FontLocation?
  {
    let pattern = library.FcPatternCreate()
    let wanted = library.FcCharSetCreate()
    defer {
      library.FcPatternDestroy(pattern)
      library.FcCharSetDestroy(wanted)
    }
    for scalar in character.unicodeScalars where !scalar.properties.isDefaultIgnorableCodePoint {
      _ = library.FcCharSetAddChar(wanted, scalar.value)
    }
    _ = library.FcPatternAddCharSet(pattern, FC_CHARSET, wanted)
    _ = library.FcPatternAddString(pattern, FC_FAMILY, Self.bytes(inColor ? "emoji" : "sans-serif"))
    _ = library.FcPatternAddBool(pattern, FC_COLOR, inColor ? FcTrue : FcFalse)
    _ = library.FcPatternAddDouble(pattern, FC_WEIGHT, library.FcWeightFromOpenTypeDouble(weight))
    // Without a language, the user's locale would affect the choice.
    _ = library.FcPatternAddString(pattern, FC_LANG, Self.bytes(language ?? "en"))
    _ = library.FcConfigSubstitute(nil, pattern, FcMatchPattern)
    library.FcDefaultSubstitute(pattern)
    var result = FcResultMatch
    guard let match = library.FcFontMatch(nil, pattern, &result) else { return nil }
    defer { library.FcPatternDestroy(match) }
    // A Mac's font of last resort claims every character, and draws a box for each.
    guard text(FC_FAMILY, of: match)?.hasSuffix("LastResort") != true else { return nil }
    return descriptor(match)?.location
  }

  private func list<Item>(
    where key: String?, is value: String, wanting keys: [String], onlyScalable: Bool = true,
    _ read: (OpaquePointer?) -> Item?
  ) -> [Item] {
    let pattern = library.FcPatternCreate()
    let wanted = library.FcObjectSetCreate()
    defer {
      library.FcPatternDestroy(pattern)
      library.FcObjectSetDestroy(wanted)
    }
    if let key { _ = library.FcPatternAddString(pattern, key, Self.bytes(value)) }
    if onlyScalable { _ = library.FcPatternAddBool(pattern, FC_SCALABLE, FcTrue) }
    for key in keys { _ = library.FcObjectSetAdd(wanted, key) }
    guard let fonts = library.FcFontList(nil, pattern, wanted) else { return [] }
    defer { library.FcFontSetDestroy(fonts) }
    return (0..<Int(fonts.pointee.nfont)).compactMap { read(fonts.pointee.fonts[$0]) }
  }

  private func descriptor(_ pattern: OpaquePointer?) -> FontDescriptor? {
    func number(_ key: String) -> Double? {
      var value = 0.0
      return library.FcPatternGetDouble(pattern, key, 0, &value) == FcResultMatch ? value : nil
    }
    // A variable font is listed once with ranges in place of numbers, and once for each instance.
    return text(FC_FILE, of: pattern).map {
      FontDescriptor(
        location: FontLocation(file: $0, index: Int(number(FC_INDEX) ?? 0)),
        weight: number(FC_WEIGHT).map(library.FcWeightToOpenTypeDouble),
        styleDistance: (number(FC_SLANT) ?? 0)
          + (number(FC_WIDTH).map { abs($0 - Double(FC_WIDTH_NORMAL)) } ?? 0),
        isSlanted: number(FC_SLANT) ?? 0 > 0)
    }
  }

  private func text(_ key: String, of pattern: OpaquePointer?) -> String? {
    var value: UnsafeMutablePointer<FcChar8>?
    guard library.FcPatternGetString(pattern, key, 0, &value) == FcResultMatch else { return nil }
    return value.map { String(cString: $0) }
  }

  private static func bytes(_ text: String) -> [FcChar8] { text.utf8 + [0] }
}
