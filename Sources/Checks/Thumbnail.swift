import Drawing
import Errors
import Geometry
import Layers
import Raster

/// A small, opaque picture of a frame, which is judged in square cells.
struct Thumbnail {
  /// In pixels.
  static var cellSide: Int { 8 }

  let frame: Frame
  let bitmap: Bitmap

  private var columns: Int { bitmap.width / Self.cellSide }
  private var rows: Int { bitmap.height / Self.cellSide }
  /// They count along each row in turn.
  var cells: Range<Int> { 0..<columns * rows }

  /// Adds up some measure of the pixels of a cell.
  @inline(__always)
  func sum<Measure>(
    over cell: Int, from zero: Measure, _ add: (inout Measure, _ x: Int, _ y: Int) -> Void
  ) -> Measure {
    let left = cell % columns * Self.cellSide
    let top = cell / columns * Self.cellSide
    var total = zero
    for y in top..<top + Self.cellSide {
      for x in left..<left + Self.cellSide { add(&total, x, y) }
    }
    return total
  }

  /// For each cell, the sum of some values over the five by five cells around it.
  func sumsOverNeighborhoods(of values: [Int]) -> [Int] {
    let near = { (place: Int, count: Int) in max(0, place - 2)..<min(count, place + 3) }
    let alongRows = cells.map { cell in
      near(cell % columns, columns).reduce(0) { $0 + values[cell - cell % columns + $1] }
    }
    return cells.map { cell in
      near(cell / columns, rows).reduce(0) { $0 + alongRows[$1 * columns + cell % columns] }
    }
  }

  /// In points.
  func bounds(of cells: [Int]) -> Bounds {
    let size = frame.canvas.high / Point(Double(columns), Double(rows))
    return cells.reduce(.empty) { bounds, cell in
      let corner = Point(Double(cell % columns), Double(cell / columns)) * size
      return bounds.union(Bounds(low: corner, high: corner + size))
    }
  }
}

struct ThumbnailRenderer {
  private static var cellsAlongLongerSide: Double { 32 }

  private let rasterizer: Rasterizer
  private let fromPoints: Projection
  /// What a clear background is taken to be shown on.
  private let backdrop: Color
  private var latest: Bitmap?

  init(for scene: Scene, deadline: Deadline) {
    let cellsPerPoint = Self.cellsAlongLongerSide / max(scene.size.x, scene.size.y)
    func length(_ points: Double) -> Double {
      max(1, (points * cellsPerPoint).rounded()) * Double(Thumbnail.cellSide)
    }
    let pixels = Point(length(scene.size.x), length(scene.size.y))
    rasterizer = Rasterizer(width: Int(pixels.x), height: Int(pixels.y))
    rasterizer.deadline = deadline
    fromPoints = Projection(Affine(scale: pixels / scene.size))
    backdrop = scene.appearance.backdrop
  }

  /// A frame that looks like the one before has the very same bitmap.
  mutating func thumbnail(of frame: Frame) -> Thumbnail {
    let list = DisplayList(
      background: frame.background.over(backdrop).pixel(),
      items: [DisplayItem(.group(Group(frame.items)), transform: fromPoints)])
    let isUnchanged = rasterizer.draw(list).isEmpty
    let bitmap = (isUnchanged ? latest : nil) ?? rasterizer.canvas.copy()
    latest = bitmap
    return Thumbnail(frame: frame, bitmap: bitmap)
  }
}
