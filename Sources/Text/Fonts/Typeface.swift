import CLibraries
import Diagnostics
import Drawing
import Errors
import Geometry
import Images
import Libraries
import Locales
import Posix

/// One font at one weight, through HarfBuzz and FreeType. Lengths are in ems with y down, and nothing is hinted,
/// so text has the same shape at every size and position.
final class Typeface: GlyphSource, @unchecked Sendable {
  let metrics: FontMetrics
  let weight: Double
  let hasWeightAxis: Bool
  let hasColor: Bool

  private let library: HarfBuzz
  /// Immutable, so any thread may use it.
  private let font: OpaquePointer?
  private let colorTable: OpaquePointer?
  private let unit: Double
  /// The name of its file.
  let name: String
  private let inputs: InputLog
  private let glyphCache = Monitor([UInt32: Glyph]())
  /// This and the budget for bitmap glyphs are used only while `glyphCache` is locked.
  private var outlines: OutlineReader?
  /// The pixels of all the glyphs so far that are pictures.
  private let bitmapPixels = Monitor(0.0)

  static let harfBuzz = SharedLibrary.harfBuzz.load(for: "text", with: harfbuzz_bind)

  /// - Parameters:
  ///   - weight: If the font is variable, this replaces the weight of its named instance.
  ///   - sibling: Another weight at the same location, whose copy of the file is shared.
  init(_ location: FontLocation, weight: Double?, inputs: InputLog, sibling: Typeface? = nil)
    throws(Failure)
  {
    let library = try Self.harfBuzz.get()
    if location.bytes == nil { inputs.note(FilePath(location.file)) }
    let face: OpaquePointer?
    if let sibling {
      face = library.hb_face_reference(library.hb_font_get_face(sibling.font))
    } else {
      face = try location.face(from: library)
    }
    defer { library.hb_face_destroy(face) }
    self.library = library
    self.inputs = inputs
    name = FilePath(location.file).name
    font = library.hb_font_create(face)
    unit = 1 / Double(library.hb_face_get_upem(face))
    colorTable = library.table("COLR", of: face)
    hasColor = library.hb_ot_color_has_png(face) != 0 || !library.contents(of: colorTable).isEmpty

    var count = library.hb_ot_var_get_axis_infos(face, 0, nil, nil)
    var axes = [hb_ot_var_axis_info_t](repeating: hb_ot_var_axis_info_t(), count: Int(count))
    _ = library.hb_ot_var_get_axis_infos(face, 0, &count, &axes)
    var place = axes.map(\.default_value)
    if case let instance = UInt32(location.namedInstance), instance > 0 {
      _ = library.hb_ot_var_named_instance_get_design_coords(face, instance - 1, &count, &place)
    }
    let weightAxis = axes.firstIndex { $0.tag == HarfBuzz.tag("wght") }
    if let weightAxis, let weight { place[weightAxis] = Float(weight) }
    library.hb_font_set_var_coords_design(font, place, UInt32(place.count))
    library.hb_font_make_immutable(font)
    hasWeightAxis = weightAxis != nil
    self.weight =
      weightAxis.map { Double(place[$0]) } ?? library.weightClass(of: face)

    metrics = library.metrics(of: font, unit: unit)

    // The font keeps the face, which keeps its file in memory.
    let blob = library.hb_face_reference_blob(face)
    defer { library.hb_blob_destroy(blob) }
    outlines = try OutlineReader(
      file: library.contents(of: blob).bindMemory(to: CChar.self), faceIndex: location.faceIndex,
      axes: place, unit: unit)
    guard outlines != nil else {
      throw Failure("\(location.file) is not a readable TrueType or OpenType font")
    }
  }

  deinit {
    outlines = nil
    library.hb_blob_destroy(colorTable)
    library.hb_font_destroy(font)
  }

  // MARK: Shaping

  /// Whether the font has glyphs for a character, whole or in parts.
  func covers(_ character: Character) -> Bool {
    var glyph = hb_codepoint_t()
    if let only = character.unicodeScalars.first, character.unicodeScalars.count == 1,
      library.hb_font_get_nominal_glyph(font, only.value, &glyph) != 0
    {
      return true
    }
    return glyphIDs(of: character).allSatisfy { $0 != 0 }
  }

  /// Whether nothing is drawn for a character, as when its picture is in a format that is not read.
  func isBlank(_ character: Character) -> Bool {
    glyphIDs(of: character).allSatisfy { glyph($0).isBlank }
  }

  private func glyphIDs(of character: Character) -> [UInt32] {
    let scalars = character.unicodeScalars.map(\.value)
    return shape(scalars, range: scalars.indices, options: ShapingOptions()).map(\.id)
  }

  func shape(_ text: [UInt32], range: Range<Int>, options: ShapingOptions) -> [ShapedGlyph] {
    let buffer = library.hb_buffer_create()
    defer { library.hb_buffer_destroy(buffer) }
    library.hb_buffer_add_codepoints(
      buffer, text, Int32(text.count), UInt32(range.lowerBound), Int32(range.count))
    library.hb_buffer_set_direction(
      buffer, options.isRightToLeft ? HB_DIRECTION_RTL : HB_DIRECTION_LTR)
    library.hb_buffer_set_script(buffer, options.script)
    if let locale = options.locale {
      library.hb_buffer_set_language(buffer, library.hb_language_from_string(locale.name, -1))
    }
    let features = options.features.map {
      hb_feature_t(tag: HarfBuzz.tag($0), value: $1 ? 1 : 0, start: 0, end: .max)
    }
    library.hb_shape(font, buffer, features, UInt32(features.count))

    var count = UInt32()
    guard let infos = library.hb_buffer_get_glyph_infos(buffer, &count),
      let positions = library.hb_buffer_get_glyph_positions(buffer, nil)
    else { return [] }
    return (0..<Int(count)).map {
      ShapedGlyph(
        id: infos[$0].codepoint, source: Int(infos[$0].cluster),
        advance: Double(positions[$0].x_advance) * unit,
        offset: Point(Double(positions[$0].x_offset), -Double(positions[$0].y_offset)) * unit)
    }
  }

  // MARK: Glyphs

  func glyph(_ id: UInt32) -> Glyph {
    glyphCache.update { known in
      if let glyph = known[id] { return glyph }
      let layers = hasColor ? colorLayers(of: id) : []
      let glyph = layers.isEmpty ? Glyph(outline: outline(of: id)) : Glyph(colorLayers: layers)
      known[id] = glyph
      return glyph
    }
  }

  private func colorLayers(of glyph: UInt32) -> [ColorLayer] {
    do {
      if let bitmap = try bitmap(of: glyph) { return [bitmap] }
      let table = library.contents(of: colorTable)
      guard !table.isEmpty else { return [] }
      var reader = ColorGlyphReader(table: FontTable(table), unit: unit, paletteColor: paletteColor)
      {
        self.outline(of: UInt32($0))
      }
      return try reader.layers(of: Int(glyph))
    } catch {
      inputs.warn(
        "a colour glyph of the font \(name.quoted) is drawn only as its outline: \(error.message)")
      return []
    }
  }

  private func bitmap(of glyph: UInt32) throws(Failure) -> ColorLayer? {
    let blob = library.hb_ot_color_glyph_reference_png(font, glyph)
    defer { library.hb_blob_destroy(blob) }
    let file = library.contents(of: blob)
    var box = hb_glyph_extents_t()
    guard !file.isEmpty, library.hb_font_get_glyph_extents(font, glyph, &box) != 0 else {
      return nil
    }
    let frame = Rect(
      origin: Point(Double(box.x_bearing), -Double(box.y_bearing)) * unit,
      size: Point(Double(box.width), -Double(box.height)) * unit)
    let decoder = try ImageDecoder(Array(file))
    try bitmapPixels.update { pixels throws(Failure) in
      pixels += decoder.size.x * decoder.size.y
      guard pixels > Double(Limits.imagePixels) else { return }
      throw Failure("the font's pictures are over the limit of \(Limits.imagePixels) pixels")
    }
    let image = Image(try decoder.bitmap())
    let toPixels = Affine(scale: image.size / frame.size).pivoting(
      on: frame.origin, placedAt: .zero)
    return .fill(Path(rect: frame), .image(ImagePaint(image, map: toPixels)))
  }

  /// Nil for an index beyond the palette, which means the text's colour.
  private func paletteColor(at index: Int) -> Color? {
    var found: UInt32 = 1
    var bits = hb_color_t()
    let face = library.hb_font_get_face(font)
    _ = library.hb_ot_color_palette_get_colors(face, 0, UInt32(index), &found, &bits)
    return found == 1 ? Color(hex: bits.byteSwapped, alpha: Double(bits & 255) / 255) : nil
  }

  private func outline(of glyph: UInt32) -> Path {
    if let path = outlines?.outline(of: glyph) { return path }
    inputs.warn("a glyph of the font \(name.quoted) is damaged, and is not drawn")
    return Path()
  }
}
