import CLibraries
import Libraries

/// Reads what a font says of itself.
extension HarfBuzz {
  static func tag(_ name: String) -> hb_tag_t { name.utf8.reduce(0) { $0 << 8 | UInt32($1) } }

  /// The caller must destroy the blob.
  func table(_ name: String, of face: OpaquePointer?) -> OpaquePointer? {
    hb_face_reference_table(face, Self.tag(name))
  }

  /// The bytes last as long as the blob does.
  func contents(of blob: OpaquePointer?) -> UnsafeRawBufferPointer {
    var length = UInt32()
    let start = hb_blob_get_data(blob, &length)
    return UnsafeRawBufferPointer(start: start, count: Int(length))
  }

  /// The weight that a font states in its OS/2 table.
  func weightClass(of face: OpaquePointer?) -> Double {
    let blob = self.table("OS/2", of: face)
    defer { hb_blob_destroy(blob) }
    var table = FontTable(contents(of: blob), start: 4)
    return Double((try? table.integer(2)) ?? 400)
  }

  func metrics(of font: OpaquePointer?, unit: Double) -> FontMetrics {
    var extents = hb_font_extents_t()
    _ = hb_font_get_h_extents(font, &extents)
    let above = Double(extents.ascender)
    let below = -Double(extents.descender)
    let gap = Double(extents.line_gap)
    var metrics = FontMetrics(
      ascent: (above + gap / 2) * unit, lineHeight: (above + below + gap) * unit)
    func line(_ offsetTag: hb_ot_metrics_tag_t, _ sizeTag: hb_ot_metrics_tag_t) -> (Double, Double)?
    {
      var offset = hb_position_t()
      var size = hb_position_t()
      _ = hb_ot_metrics_get_position(font, offsetTag, &offset)
      _ = hb_ot_metrics_get_position(font, sizeTag, &size)
      return size > 0 ? (-Double(offset) * unit, Double(size) * unit) : nil
    }
    metrics.underline =
      line(HB_OT_METRICS_TAG_UNDERLINE_OFFSET, HB_OT_METRICS_TAG_UNDERLINE_SIZE)
      ?? metrics.underline
    metrics.strikethrough =
      line(HB_OT_METRICS_TAG_STRIKEOUT_OFFSET, HB_OT_METRICS_TAG_STRIKEOUT_SIZE)
      ?? metrics.strikethrough
    return metrics
  }
}
