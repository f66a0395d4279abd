import Drawing
import Errors
import Geometry
import PortableMath

/// Reads one glyph from a font's COLR table.
///
/// Version 0 lists outlines with a colour each. Version 1 is a graph of paints: gradients, transforms, clips and
/// blends. HarfBuzz can walk that graph only from version 7, which Debian 12 and Ubuntu 22.04 do not have. The
/// paints of a variable font keep their default values.
struct ColorGlyphReader {
  /// A small file could name its largest outline millions of times.
  private static var mostSegments: Int { 50_000 }
  private static var deepestNesting: Int { 64 }
  /// The composite modes from number 12 on.
  private static let blendModes: [BlendMode] = [
    .plusLighter, .screen, .overlay, .darken, .lighten, .colorDodge, .colorBurn, .hardLight,
    .softLight, .difference, .exclusion, .multiply, .hue, .saturation, .color, .luminosity,
  ]

  /// Where the header has the offset of each list of version 1.
  private enum HeaderField: Int {
    case glyphs = 14
    case layers = 18
    case clips = 22
  }

  /// What the paints further out have set up.
  struct PaintContext {
    /// From the paint's space, which has the font's units and y up, to ems with y down.
    var map: Affine
    /// What a colour or a gradient fills.
    var area: Path
    /// Whether that is a glyph's outline, and not just the box around the whole.
    var isClipped = false
    var depth = 0
  }

  let table: FontTable
  /// The length of one unit of the font, in ems.
  let unit: Double
  /// Nil stands for the text's colour.
  let paletteColor: (Int) -> Color?
  let outline: (_ glyph: Int) -> Path
  var segmentCount = 0

  /// Back to front. Empty if the table does not have the glyph.
  mutating func layers(of glyph: Int) throws(Failure) -> [ColorLayer] {
    guard let paint = try rootPaint(of: glyph) else { return try plainLayers(of: glyph) }
    let map = Affine(scale: Point(unit, -unit))
    let box = Path(rect: try clipBox(of: glyph)).applying(map)
    return try layers(from: paint, in: PaintContext(map: map, area: box))
  }

  mutating func count(segments: Int) throws(Failure) {
    segmentCount += 1 + segments
    guard segmentCount <= Self.mostSegments else {
      throw Failure("it is over the limit of \(Self.mostSegments) segments")
    }
  }

  // MARK: Lists

  private mutating func plainLayers(of glyph: Int) throws(Failure) -> [ColorLayer] {
    var header = table
    header.skip(2)
    let glyphCount = try header.integer(2)
    let glyphs = try header.subtable(4)
    var records = try header.subtable(4)
    guard var record = try glyphs.record(for: glyph, among: glyphCount, size: 6),
      try record.integer(2) == glyph
    else { return [] }
    records.skip(try record.integer(2) * 4)
    var layers: [ColorLayer] = []
    for _ in 0..<(try record.integer(2)) {
      let path = outline(try records.integer(2))
      try count(segments: path.segments.count)
      layers.append(solid(path, colorIndex: try records.integer(2), alpha: 1))
    }
    return layers
  }

  private func list(_ field: HeaderField) throws(Failure) -> FontTable? {
    var header = table
    guard try header.integer(2) > 0 else { return nil }
    header.skip(field.rawValue - 2)
    var offset = header
    return try offset.integer(4) == 0 ? nil : header.subtable(4)
  }

  private func rootPaint(of glyph: Int) throws(Failure) -> FontTable? {
    guard var glyphs = try list(.glyphs), case let count = try glyphs.integer(4),
      var record = try glyphs.record(for: glyph, among: count, size: 6),
      try record.integer(2) == glyph
    else { return nil }
    return try record.subtable(4)
  }

  /// In the font's units. Without one, it is wide enough for any glyph.
  private func clipBox(of glyph: Int) throws(Failure) -> Rect {
    let roomy = Rect(origin: Point(-2, -2) * (1 / unit), size: Point(5, 5) * (1 / unit))
    guard var clips = try list(.clips) else { return roomy }
    clips.skip(1)
    let count = try clips.integer(4)
    guard var record = try clips.record(for: glyph, among: count, size: 7) else { return roomy }
    record.skip(2)
    guard try record.integer(2) >= glyph else { return roomy }
    var box = try record.subtable(3)
    box.skip(1)
    return try Bounds(low: box.point(), high: box.point()).rect
  }

  // MARK: Paints

  /// Most kinds of paint have two formats, of which the odd one adds variations at its end.
  private mutating func layers(from paint: FontTable, in outer: PaintContext) throws(Failure)
    -> [ColorLayer]
  {
    var paint = paint
    var context = outer
    context.depth += 1
    guard context.depth <= Self.deepestNesting else { throw Failure("its paints form a cycle") }
    try count(segments: 0)
    switch try paint.integer(1) {
    case 1:
      let count = try paint.integer(1)
      guard var list = try list(.layers) else { throw Failure("its table is damaged") }
      list.skip(4 + 4 * (try paint.integer(4)))
      var all: [ColorLayer] = []
      for _ in 0..<count { all += try layers(from: list.subtable(4), in: context) }
      return all
    case 2, 3:
      try count(segments: context.area.segments.count)
      return [try solid(context.area, colorIndex: paint.integer(2), alpha: paint.fraction())]
    case let format where (4...9).contains(format):
      try count(segments: context.area.segments.count)
      return try gradient(from: paint, format: format, in: context).map {
        [.fill(context.area, $0)]
      }
        ?? []
    case 10:
      let inner = try paint.subtable(3)
      // An outline is in ems already.
      let fromEms = Affine(scale: Point(1 / unit, -1 / unit)).then(context.map)
      context.area = outline(try paint.integer(2)).applying(fromEms)
      context.isClipped = true
      try count(segments: context.area.segments.count)
      let layers = try layers(from: inner, in: context)
      return outer.isClipped ? [.clipped(layers, to: outer.area)] : layers
    case 11:
      guard let other = try rootPaint(of: paint.integer(2)) else { return [] }
      return try layers(from: other, in: context)
    case let format where (12...31).contains(format):
      let inner = try paint.subtable(3)
      context.map = try Self.transform(from: paint, format: format & ~1).then(context.map)
      return try layers(from: inner, in: context)
    case 32:
      return try composite(
        paint.subtable(3), mode: paint.integer(1), onto: paint.subtable(3), in: context)
    default: throw Failure("it has a kind of paint that COLR version 1 does not")
    }
  }

  private func solid(_ path: Path, colorIndex: Int, alpha: Double) -> ColorLayer {
    paletteColor(colorIndex).map { .fill(path, .color($0.faded(to: alpha))) }
      ?? .fillWithTextColor(path, alpha: alpha)
  }

  private static func transform(from paint: FontTable, format: Int) throws(Failure) -> Affine {
    var paint = paint
    func tangent(ofHalfTurns angle: Double) -> Double {
      let direction = Point(angle: angle * .pi)
      return direction.y / direction.x
    }
    let map: Affine
    switch format {
    case 12:
      var matrix = try paint.subtable(3)
      func column() throws(Failure) -> Point { try Point(matrix.fixed(), matrix.fixed()) }
      return try Affine(xAxis: column(), yAxis: column(), translation: column())
    case 14: return Affine(translation: try paint.point())
    case 16, 18: map = Affine(scale: try Point(paint.fraction(), paint.fraction()))
    case 20, 22: map = Affine(scale: try paint.fraction())
    case 24, 26: map = Affine(rotation: try paint.fraction() * .pi)
    default:
      let skew = try Point(paint.fraction(), paint.fraction())
      map = Affine(
        xAxis: Point(1, tangent(ofHalfTurns: skew.y)),
        yAxis: Point(-tangent(ofHalfTurns: skew.x), 1))
    }
    // Every second one of these goes on with a centre.
    let center = format.isMultiple(of: 4) ? .zero : try paint.point()
    return map.pivoting(on: center, placedAt: center)
  }

  /// Modes 0 to 11 are Porter and Duff's, which are made of masks here.
  private mutating func composite(
    _ sourcePaint: FontTable, mode: Int, onto backdropPaint: FontTable, in context: PaintContext
  ) throws(Failure) -> [ColorLayer] {
    let source = try layers(from: sourcePaint, in: context)
    let backdrop = try layers(from: backdropPaint, in: context)
    let sourceIn = [ColorLayer.masked(source, by: backdrop, .alpha)]
    let backdropIn = [ColorLayer.masked(backdrop, by: source, .alpha)]
    let sourceOut = [ColorLayer.masked(source, by: backdrop, .invertedAlpha)]
    let backdropOut = [ColorLayer.masked(backdrop, by: source, .invertedAlpha)]
    let porterDuff: [[ColorLayer]] = [
      [], source, backdrop, backdrop + source, source + backdrop, sourceIn, backdropIn, sourceOut,
      backdropOut, [.blended(sourceIn, .plusLighter, onto: backdropOut)],
      [.blended(backdropIn, .plusLighter, onto: sourceOut)],
      [.blended(sourceOut, .plusLighter, onto: backdropOut)],
    ]
    if mode < porterDuff.count {
      // The last three hold each side twice.
      if mode >= 9 { try count(segments: (source + backdrop).segmentCount) }
      return porterDuff[mode]
    }
    let blend = Self.blendModes.dropFirst(mode - porterDuff.count).first
    return blend.map { [.blended(source, $0, onto: backdrop)] } ?? []
  }
}
