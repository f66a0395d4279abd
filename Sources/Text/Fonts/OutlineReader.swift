import CLibraries
import Errors
import Geometry
import Libraries

/// Reads the outlines of one face through FreeType, unhinted. One thread may use it at a time.
///
/// HarfBuzz could do this too, but not in the version that Ubuntu 22.04 has.
final class OutlineReader {
  private static let freeType = SharedLibrary.freeType.load(for: "text", with: freetype_bind)

  private let library: FreeType
  private let face: UnsafeMutableRawPointer
  private let unit: Double
  private var path = Path()
  private var contour: [Segment] = []
  private var pen = Point.zero

  /// Nil if FreeType cannot read the file.
  /// - Parameters:
  ///   - file: It must outlive the reader.
  ///   - axes: The value of each axis of a variable font.
  ///   - unit: The length of one unit of the font, in ems.
  init?(file: UnsafeBufferPointer<CChar>, faceIndex: Int, axes: [Float], unit: Double)
    throws(Failure)
  {
    library = try Self.freeType.get()
    guard
      let face = library.open(
        file.baseAddress, file.count, Int32(faceIndex), axes, Int32(axes.count))
    else { return nil }
    self.face = face
    self.unit = unit
  }

  deinit { library.close(face) }

  /// The TrueType or OpenType file in a WOFF or a WOFF2 file. Nil if it is damaged.
  static func unpacking(webFont file: UnsafeRawBufferPointer) throws(Failure) -> [UInt8]? {
    guard
      let reader = try OutlineReader(
        file: file.bindMemory(to: CChar.self), faceIndex: 0, axes: [], unit: 1)
    else { return nil }
    var bytes = [UInt8](repeating: 0, count: reader.library.copy(reader.face, nil, 0))
    return reader.library.copy(reader.face, &bytes, bytes.count) > 0 ? bytes : nil
  }

  /// In ems, with y down. Nil if the glyph is damaged.
  func outline(of glyph: UInt32) -> Path? {
    path = Path()
    let isWhole = library.draw(face, glyph, Unmanaged.passUnretained(self).toOpaque()) {
      Unmanaged<OutlineReader>.fromOpaque($0).takeUnretainedValue().add($1, coordinates: $2)
    }
    endContour()
    return isWhole ? path : nil
  }

  private func add(_ verb: OutlineVerb, coordinates: UnsafePointer<Double>) {
    func point(_ index: Int) -> Point {
      Point(coordinates[2 * index], -coordinates[2 * index + 1]) * unit
    }
    let end = point(2)
    switch verb {
    case .move: endContour()
    case .line: contour.append(Segment(lineFrom: pen, to: end))
    case .quadratic:
      contour.append(
        Segment(pen, pen.lerp(to: point(0), by: 2 / 3), end.lerp(to: point(0), by: 2 / 3), end))
    case .cubic: contour.append(Segment(pen, point(0), point(1), end))
    }
    pen = end
  }

  private func endContour() {
    // FreeType has drawn the closing line, and filling needs no other.
    path.addSubpath(contour, closed: false)
    contour = []
  }
}
