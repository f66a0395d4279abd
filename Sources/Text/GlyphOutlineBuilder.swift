import CLibraries
import Geometry

/// Turns HarfBuzz's drawing calls into a path. HarfBuzz raises quadratics to cubics by itself.
final class GlyphOutlineBuilder {
  private let unit: Double
  private var path = Path()
  private var contour: [Segment] = []

  private init(unit: Double) {
    self.unit = unit
  }

  static func outline(of glyph: UInt32, in font: OpaquePointer?, unit: Double, library: HarfBuzz)
    -> Path
  {
    let builder = GlyphOutlineBuilder(unit: unit)
    library.hb_font_get_glyph_shape(
      font, glyph, callbacks, Unmanaged.passUnretained(builder).toOpaque())
    return builder.path
  }

  /// Never changed once it is made.
  nonisolated(unsafe) private static let callbacks: OpaquePointer? = {
    guard let library = try? Typeface.harfBuzz.get() else { return nil }
    let callbacks = library.hb_draw_funcs_create()
    library.hb_draw_funcs_set_line_to_func(
      callbacks,
      { _, builder, state, x, y, _ in
        GlyphOutlineBuilder.add(to: builder, state, [(x, y)]) {
          Segment(lineFrom: $0[0], to: $0[1])
        }
      }, nil, nil)
    library.hb_draw_funcs_set_cubic_to_func(
      callbacks,
      { _, builder, state, x1, y1, x2, y2, x, y, _ in
        GlyphOutlineBuilder.add(to: builder, state, [(x1, y1), (x2, y2), (x, y)]) {
          Segment($0[0], $0[1], $0[2], $0[3])
        }
      }, nil, nil)
    library.hb_draw_funcs_set_close_path_func(
      callbacks, { _, builder, _, _ in GlyphOutlineBuilder.at(builder)?.close() }, nil, nil)
    return callbacks
  }()

  private static func at(_ address: UnsafeMutableRawPointer?) -> GlyphOutlineBuilder? {
    address.map { Unmanaged<GlyphOutlineBuilder>.fromOpaque($0).takeUnretainedValue() }
  }

  /// `make` is given the pen's place and then the points.
  private static func add(
    to address: UnsafeMutableRawPointer?, _ state: UnsafeMutablePointer<hb_draw_state_t>?,
    _ points: [(x: Float, y: Float)], make: ([Point]) -> Segment
  ) {
    guard let builder = at(address), let pen = state?.pointee else { return }
    let all = [(x: pen.current_x, y: pen.current_y)] + points
    builder.contour.append(make(all.map { Point(Double($0.x), -Double($0.y)) * builder.unit }))
  }

  private func close() {
    // HarfBuzz has drawn the closing line, and filling needs no other.
    path.addSubpath(contour, closed: false)
    contour = []
  }
}
