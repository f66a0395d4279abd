import AnimRenderKit
import Drawing
import Errors
import Geometry
import Layers
import PortableMath
import Posix
import Timing

/// Several moments of a scene in one picture. With rows of data, it has those moments for each row.
package struct ContactSheet {
  private static let gap = 8.0
  private static let captionHeight = 22.0
  private static let captionWidth = 56.0
  /// Of the whole sheet, unless the columns are given.
  private static let aspectRatio = 1.4

  /// Whether a scene's frames are overlaid, and so take one cell.
  private let isOnion: Bool
  private var cells: [(picture: Bitmap, caption: String)] = []
  /// Of the scene that was added last.
  private var cellsPerScene = 1
  private var colors = ChartColors(.light)
  private var pixelCount = 0

  package init(isOnion: Bool) {
    self.isOnion = isOnion
  }

  /// Moments spread evenly. A loop's end is left out, since it is its start.
  package static func times(in playback: Playback, count: Int) -> [Double] {
    let count = playback.duration > 0 ? count : 1
    let steps = max(1, playback.plays == .forever ? count : count - 1)
    return (0..<count).map { playback.start + playback.duration * Double($0) / Double(steps) }
  }

  /// Draws a scene's frames.
  /// - Parameters:
  ///   - inputs: The log that the scene was read with.
  ///   - title: What tells it from the other scenes on the sheet.
  /// - Returns: What went wrong in drawing the frames, each once.
  package mutating func add(
    _ scene: Scene, inputs: InputLog, at times: [Double], title: String?, deadline: Deadline
  ) throws(Failure) -> [String] {
    // They are all held at once.
    pixelCount += scene.viewport.width * scene.viewport.height * times.count
    guard pixelCount <= Limits.imagePixels else {
      throw Failure(
        "the frames would be over the limit of \(Limits.imagePixels) pixels; ask for fewer or smaller ones"
      )
    }
    let stills = StillRenderer(scene, inputs: inputs)
    var frames: [Bitmap] = []
    var warnings: [String] = []
    for time in times {
      let frame = try stills.picture(at: time, deadline: deadline)
      frames.append(frame.bitmap)
      warnings += frame.warnings.filter { !warnings.contains($0) }
    }
    if isOnion {
      cells.append((.onionSkin(of: frames, on: scene.background.pixel()), title ?? ""))
    } else {
      let captions = times.map { $0.description(decimals: 3) + " s" }
      cells += zip(frames, captions).map { frame, time in
        (frame, title.map { "\(time), \($0)" } ?? time)
      }
    }
    cellsPerScene = isOnion ? 1 : times.count
    colors = ChartColors(scene.appearance)
    return warnings
  }

  /// In rows, each picture over its caption. Nil if no scene has been added.
  /// - Parameter columns: Nil makes the sheet a little wider than tall.
  package func image(columns: Int?) throws(Failure) -> LabelledImage? {
    guard let first = cells.first else { return nil }
    if cells.count == 1, first.caption.isEmpty {
      var image = try LabelledImage(size: first.picture.size, background: .clear)
      image.place(first.picture, at: .zero)
      return image
    }
    let room = cells.reduce(Point(Self.captionWidth, 0)) { room, cell in
      Point(max(room.x, cell.picture.size.x), max(room.y, cell.picture.size.y))
    }
    let pitch = room + Point(Self.gap, Self.captionHeight + Self.gap)
    let columns = min(cells.count, columns ?? fittingColumns(at: pitch))
    let rows = (cells.count + columns - 1) / columns
    let margin = Point(Self.gap, Self.gap)
    var image = try LabelledImage(
      size: pitch * Point(Double(columns), Double(rows)) + margin, background: colors.background)
    for (index, (picture, caption)) in cells.enumerated() {
      let corner = margin + pitch * Point(Double(index % columns), Double(index / columns))
      image.place(picture, at: corner + Point(((room.x - picture.size.x) / 2).rounded(.down), 0))
      image.label(
        caption, in: Rect(corner.x, corner.y + picture.size.y, room.x, Self.captionHeight),
        color: colors.text)
    }
    return image
  }

  /// Where there are several scenes, the frames of each stay on one line.
  private func fittingColumns(at pitch: Point) -> Int {
    let fitting = (Self.aspectRatio * Double(cells.count) * pitch.y / pitch.x).squareRoot()
    let unit = cells.count > cellsPerScene ? cellsPerScene : 1
    return unit * max(1, Int((fitting / Double(unit)).rounded()))
  }
}
