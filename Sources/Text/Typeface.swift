import CLibraries
import Diagnostics
import Drawing
import Errors
import Geometry
import Images
import Libraries
import Posix

/// One font at one weight, through HarfBuzz and FreeType. Lengths are in ems with y down, and nothing is hinted,
/// so text has the same shape at every size and position.
final class Typeface: @unchecked Sendable {
  /// What a glyph draws, back to front.
  enum GlyphLayer: Sendable {
    /// Without a colour, it has the text's.
    case outline(Path, Color?)
    case picture(Image, Rect)
  }

  struct ShapedGlyph {
    let id: UInt32
    /// The place, in the shaped text, of the first scalar that it stands for.
    let source: Int
    let advance: Double
    let offset: Point
  }

  let ascent: Double
  let lineHeight: Double
  let weight: Double
  let hasWeightAxis: Bool
  let hasColor: Bool

  private let library: HarfBuzz
  /// Immutable, so any thread may use it.
  private let font: OpaquePointer?
  private let unit: Double
  private let name: String
  private let inputs: InputLog
  private let glyphCache = Monitor([UInt32: [GlyphLayer]]())
  /// This and the budget for bitmap glyphs are used only while `glyphCache` is locked.
  private var outlines: OutlineReader?
  private let imageBudget = ImageBudget()

  /// A colour glyph gets no more layers past this, with a warning. A small file could list its largest
  /// outline 65,535 times.
  private static let maxColorGlyphSegments = 50_000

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
    hasColor = library.hb_ot_color_has_png(face) != 0 || library.hb_ot_color_has_layers(face) != 0

    var count = library.hb_ot_var_get_axis_infos(face, 0, nil, nil)
    var axes = [hb_ot_var_axis_info_t](repeating: hb_ot_var_axis_info_t(), count: Int(count))
    _ = library.hb_ot_var_get_axis_infos(face, 0, &count, &axes)
    var place = axes.map(\.default_value)
    if case let instance = UInt32(location.namedInstance), instance > 0 {
      _ = library.hb_ot_var_named_instance_get_design_coords(face, instance - 1, &count, &place)
    }
    let weightAxis = axes.firstIndex { $0.tag == Self.tag("wght") }
    if let weightAxis, let weight { place[weightAxis] = Float(weight) }
    library.hb_font_set_var_coords_design(font, place, UInt32(place.count))
    library.hb_font_make_immutable(font)
    hasWeightAxis = weightAxis != nil
    self.weight =
      weightAxis.map { Double(place[$0]) } ?? Self.weightClass(of: face, library: library)

    var extents = hb_font_extents_t()
    _ = library.hb_font_get_h_extents(font, &extents)
    let above = Double(extents.ascender)
    let below = -Double(extents.descender)
    let gap = Double(extents.line_gap)
    ascent = (above + gap / 2) * unit
    lineHeight = (above + below + gap) * unit

    // The font keeps the face, which keeps its file in memory.
    let blob = library.hb_face_reference_blob(face)
    defer { library.hb_blob_destroy(blob) }
    var length = UInt32()
    let start = library.hb_blob_get_data(blob, &length)
    outlines = try OutlineReader(
      file: UnsafeBufferPointer(start: start, count: Int(length)), faceIndex: location.faceIndex,
      axes: place, unit: unit)
    guard outlines != nil else {
      throw Failure("\(location.file) is not a readable TrueType or OpenType font")
    }
  }

  deinit {
    outlines = nil
    library.hb_font_destroy(font)
  }

  /// The weight that a font states in its OS/2 table.
  private static func weightClass(of face: OpaquePointer?, library: HarfBuzz) -> Double {
    let table = library.hb_face_reference_table(face, tag("OS/2"))
    defer { library.hb_blob_destroy(table) }
    var length = UInt32()
    guard let bytes = library.hb_blob_get_data(table, &length), length >= 6 else { return 400 }
    return Double(
      UnsafeRawPointer(bytes).loadUnaligned(fromByteOffset: 4, as: UInt16.self).bigEndian)
  }

  /// Whether the font can draw a character, whole or from parts.
  func covers(_ character: Character) -> Bool {
    let scalars = character.unicodeScalars.map(\.value)
    var glyph = hb_codepoint_t()
    if scalars.count == 1, library.hb_font_get_nominal_glyph(font, scalars[0], &glyph) != 0 {
      return true
    }
    return shape(scalars, range: scalars.indices, script: HB_SCRIPT_COMMON, isRightToLeft: false)
      .allSatisfy { $0.id != 0 }
  }

  /// The glyphs for a run, from left to right. The text around the run decides how its ends join.
  func shape(
    _ text: [UInt32], range: Range<Int>, script: hb_script_t, isRightToLeft: Bool,
    features: KeyValuePairs<String, Bool> = [:]
  ) -> [ShapedGlyph] {
    let buffer = library.hb_buffer_create()
    defer { library.hb_buffer_destroy(buffer) }
    library.hb_buffer_add_codepoints(
      buffer, text, Int32(text.count), UInt32(range.lowerBound), Int32(range.count))
    library.hb_buffer_set_direction(buffer, isRightToLeft ? HB_DIRECTION_RTL : HB_DIRECTION_LTR)
    library.hb_buffer_set_script(buffer, script)
    let settings = features.map {
      hb_feature_t(tag: Self.tag($0), value: $1 ? 1 : 0, start: 0, end: .max)
    }
    library.hb_shape(font, buffer, settings, UInt32(settings.count))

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

  func glyphLayers(of glyph: UInt32) -> [GlyphLayer] {
    glyphCache.update { known in
      let found = known[glyph] ?? picture(of: glyph).map { [$0] } ?? colorLayers(of: glyph)
      known[glyph] = found
      return found
    }
  }

  private func picture(of glyph: UInt32) -> GlyphLayer? {
    let blob = library.hb_ot_color_glyph_reference_png(font, glyph)
    defer { library.hb_blob_destroy(blob) }
    var length = UInt32()
    var box = hb_glyph_extents_t()
    let data = library.hb_blob_get_data(blob, &length)
    guard length > 0, library.hb_font_get_glyph_extents(font, glyph, &box) != 0 else { return nil }
    let frame = Rect(
      origin: Point(Double(box.x_bearing), -Double(box.y_bearing)) * unit,
      size: Point(Double(box.width), -Double(box.height)) * unit)
    do {
      let file = Array(UnsafeRawBufferPointer(start: data, count: Int(length)))
      return .picture(try Image(decoding: file, budget: imageBudget), frame)
    } catch {
      inputs.warn("a colour glyph of the font \(name.quoted) is not drawn: \(error.message)")
      return nil
    }
  }

  private func colorLayers(of glyph: UInt32) -> [GlyphLayer] {
    let face = library.hb_font_get_face(font)
    var count = library.hb_ot_color_glyph_get_layers(face, glyph, 0, nil, nil)
    guard count > 0 else { return [.outline(outline(of: glyph), nil)] }
    var layers = [hb_ot_color_layer_t](repeating: hb_ot_color_layer_t(), count: Int(count))
    _ = library.hb_ot_color_glyph_get_layers(face, glyph, 0, &count, &layers)
    var room = Self.maxColorGlyphSegments
    return layers.compactMap { layer in
      guard room > 0 else {
        inputs.warn(
          "a colour glyph of the font \(name.quoted) is over the limit of "
            + "\(Self.maxColorGlyphSegments) segments, so its upper layers are not drawn")
        return nil
      }
      // An index beyond the palette means the text's colour.
      var found: UInt32 = 1
      var bits = hb_color_t()
      _ = library.hb_ot_color_palette_get_colors(face, 0, layer.color_index, &found, &bits)
      let color = Color(hex: bits.byteSwapped, alpha: Double(bits & 255) / 255)
      let path = outline(of: layer.glyph)
      room -= 1 + path.segments.count
      return .outline(path, found == 1 ? color : nil)
    }
  }

  private func outline(of glyph: UInt32) -> Path {
    if let path = outlines?.outline(of: glyph) { return path }
    inputs.warn("a glyph of the font \(name.quoted) is damaged, and is not drawn")
    return Path()
  }

  private static func tag(_ name: String) -> hb_tag_t {
    name.utf8.reduce(0) { $0 << 8 | UInt32($1) }
  }
}
