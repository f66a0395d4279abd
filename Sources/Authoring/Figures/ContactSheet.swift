import AnimRenderKit
import Drawing
import Errors
import Geometry
import Layers
import PortableMath
import Posix
import Timing

/// Several moments of a scene in one picture.
package struct ContactSheet {
  private let scene: Scene
  private let times: [Double]

  package init(of scene: Scene, at times: [Double]) {
    (self.scene, self.times) = (scene, times)
  }

  /// Moments spread evenly. A loop's end is left out, since it is its start.
  package init(of scene: Scene, count: Int) {
    let playback = scene.playback
    let count = playback.duration > 0 ? count : 1
    let steps = max(1, playback.plays == .forever ? count : count - 1)
    self.init(
      of: scene,
      at: (0..<count).map { playback.start + playback.duration * Double($0) / Double(steps) })
  }

  private var cell: Point { Point(Double(scene.viewport.width), Double(scene.viewport.height)) }
  private var colors: FigureColors { FigureColors(scene.appearance) }
  private static let (gap, caption, narrowest) = (8.0, 22.0, 56.0)

  /// In rows, each over its time.
  /// - Parameter columns: Nil makes the sheet a little wider than tall.
  package func grid(columns: Int?) throws(Failure) -> Figure {
    let pitch = Point(max(cell.x, Self.narrowest) + Self.gap, cell.y + Self.caption + Self.gap)
    let fitting = (1.4 * Double(times.count) * pitch.y / pitch.x).squareRoot().rounded()
    let columns = min(times.count, columns ?? max(1, Int(fitting)))
    let rows = (times.count + columns - 1) / columns
    var figure = try Figure(
      size: Point(pitch.x * Double(columns) + Self.gap, pitch.y * Double(rows) + Self.gap),
      background: colors.paper)
    for (index, frame) in try frames().enumerated() {
      let corner = Point(
        Self.gap + pitch.x * Double(index % columns), Self.gap + pitch.y * Double(index / columns))
      let room = pitch.x - Self.gap
      figure.place(frame, at: corner + Point(((room - cell.x) / 2).rounded(.down), 0))
      figure.label(
        times[index].description(decimals: 3) + " s",
        in: Rect(corner.x, corner.y + cell.y, room, Self.caption), color: colors.ink)
    }
    return figure
  }

  /// One over another, the later the stronger.
  package func onion() throws(Failure) -> Figure {
    var figure = try Figure(size: cell, background: .clear)
    let frames = try frames()
    let result = frames[0].copy()
    var samples = [UInt32](repeating: 0, count: frames.count)
    for y in 0..<result.height {
      for x in 0..<result.width {
        for index in frames.indices { samples[index] = frames[index].row(y)[x] }
        if samples.contains(where: { $0 != samples[0] }) { result.row(y)[x] = overlay(samples) }
      }
    }
    figure.place(result, at: .zero)
    return figure
  }

  private func overlay(_ samples: [UInt32]) -> UInt32 {
    let colors = samples.map { SIMD4<Double>(unsafeBitCast($0, to: SIMD4<UInt8>.self)) }
    // What lies under the moving things is the background if that ever shows, or else the median.
    let still =
      samples.firstIndex(of: scene.background.pixel().bits).map { colors[$0] }
      ?? colors.sorted { $0.sum() < $1.sum() }[colors.count / 2]
    var mixed = still
    for (index, color) in colors.enumerated() {
      // A pixel that barely differs is an edge, and hides little of what came before.
      let gap = pointwiseMax(color - still, still - color).max()
      let strength = 0.2 + 0.8 * Double(index) / Double(colors.count - 1)
      mixed += (color - mixed) * (strength * min(1, gap / 48))
    }
    return unsafeBitCast(SIMD4<UInt8>(mixed, rounding: .toNearestOrEven), to: UInt32.self)
  }

  private func frames() throws(Failure) -> [Bitmap] {
    // They are all held at once.
    guard cell.x * cell.y * Double(times.count) <= 0x1p28 else {
      throw Failure("the frames would have over 268 million pixels; ask for fewer or smaller ones")
    }
    return times.map(scene.displayLists()).map {
      $0.rasterized(width: scene.viewport.width, height: scene.viewport.height)
    }
  }
}
