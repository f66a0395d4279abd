import CLibraries
import Errors

/// One face of a font file, as fontconfig locates it.
struct FontLocation: Hashable, Sendable {
  let file: String
  /// Holds both `faceIndex` and `namedInstance`.
  let index: Int
  /// The file's contents, if it is not on disk.
  var bytes: [UInt8]?

  var faceIndex: Int { index & 0xFFFF }
  /// Of a variable font, counted from 1; 0 for none.
  var namedInstance: Int { index >> 16 }

  func hash(into hasher: inout Hasher) { hasher.combine(file) }

  /// Opens the face, which the caller must destroy. HarfBuzz takes a damaged table for an empty one,
  /// so damage is looked for here.
  func face(from library: HarfBuzz) throws(Failure) -> OpaquePointer? {
    let blob = try blob(from: library)
    let face = library.hb_face_create(blob, UInt32(faceIndex))
    defer {
      library.hb_face_destroy(face)
      library.hb_blob_destroy(blob)
    }
    guard library.hb_face_get_glyph_count(face) > 0 else {
      throw Failure("\(file) is not a readable TrueType or OpenType font")
    }
    guard Self.tablesFit(in: library.contents(of: blob), face: faceIndex) else {
      throw Failure("\(file) is cut short")
    }
    guard Self.hasDrawableGlyph(face, library: library) else {
      throw Failure("\(file) has no glyph that can be drawn")
    }
    return library.hb_face_reference(face)
  }

  /// HarfBuzz reads only fonts that are not packed.
  private func blob(from library: HarfBuzz) throws(Failure) -> OpaquePointer? {
    func copy(of bytes: [UInt8]) -> OpaquePointer? {
      bytes.withUnsafeBytes {
        library.hb_blob_create(
          $0.bindMemory(to: CChar.self).baseAddress, UInt32($0.count), HB_MEMORY_MODE_DUPLICATE,
          nil, nil)
      }
    }
    let stored = bytes.map(copy) ?? library.hb_blob_create_from_file(file)
    guard library.contents(of: stored).starts(with: "wOF".utf8) else { return stored }
    defer { library.hb_blob_destroy(stored) }
    return copy(of: try OutlineReader.unpacking(webFont: library.contents(of: stored)) ?? [])
  }

  private static func tablesFit(in file: UnsafeRawBufferPointer, face: Int) -> Bool {
    func number(at place: Int, bytes count: Int = 4) -> Int {
      file.dropFirst(place).prefix(count).reduce(0) { $0 << 8 | Int($1) }
    }
    let directory = file.starts(with: "ttcf".utf8) ? number(at: 12 + 4 * face) : 0
    // Each entry is a tag, a checksum, an offset and a length.
    return (0..<number(at: directory + 4, bytes: 2)).allSatisfy { index in
      let entry = directory + 12 + 16 * index
      return number(at: entry + 8) + number(at: entry + 12) <= file.count
    }
  }

  private static func hasDrawableGlyph(_ face: OpaquePointer?, library: HarfBuzz) -> Bool {
    // Versions of HarfBuzz differ in how they measure colour glyphs. A damaged one is found when it is drawn.
    let colorTable = library.table("COLR", of: face)
    defer { library.hb_blob_destroy(colorTable) }
    if library.hb_ot_color_has_png(face) != 0 || !library.contents(of: colorTable).isEmpty {
      return true
    }
    let font = library.hb_font_create(face)
    defer { library.hb_font_destroy(font) }
    var box = hb_glyph_extents_t()
    for glyph in 0..<library.hb_face_get_glyph_count(face) {
      if library.hb_font_get_glyph_extents(font, glyph, &box) != 0, box.width != 0 { return true }
    }
    return false
  }
}
