import CLibraries
import Errors
import Posix

extension Typeface.Address {
  /// The caller destroys it. HarfBuzz reports no damage: it takes a bad table for an empty one.
  func face(from library: HarfBuzz) throws(Failure) -> OpaquePointer? {
    let blob: OpaquePointer?
    if let bytes {
      blob = bytes.withUnsafeBytes {
        library.hb_blob_create(
          $0.bindMemory(to: CChar.self).baseAddress, UInt32($0.count), HB_MEMORY_MODE_DUPLICATE,
          nil, nil)
      }
    } else {
      blob = library.hb_blob_create_from_file(file)
    }
    let face = library.hb_face_create(blob, UInt32(index & 0xFFFF))
    defer {
      library.hb_face_destroy(face)
      library.hb_blob_destroy(blob)
    }
    guard library.hb_face_get_glyph_count(face) > 0 else {
      throw Failure("\(file) is not a readable TrueType or OpenType font")
    }
    var length = UInt32()
    let start = library.hb_blob_get_data(blob, &length)
    let contents = UnsafeRawBufferPointer(start: start, count: Int(length))
    guard Self.tablesFit(in: contents, face: index & 0xFFFF) else {
      throw Failure("\(file) is cut short")
    }
    guard Self.hasInk(face, library: library) else {
      throw Failure("\(file) has no glyph that can be drawn")
    }
    return library.hb_face_reference(face)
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

  private static func hasInk(_ face: OpaquePointer?, library: HarfBuzz) -> Bool {
    if library.hb_ot_color_has_png(face) != 0 || library.hb_ot_color_has_layers(face) != 0 {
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
