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
  private var frames: [Bitmap] = []
  /// What went wrong in drawing the frames, each once.
  package private(set) var warnings: [String] = []

  /// Draws the frames.
  /// - Parameter inputs: The log that the scene was read with.
  package init(of scene: Scene, inputs: InputLog, at times: [Double], deadline: Deadline)
    throws(Failure)
  {
    self.scene = scene
    self.times = times
    // They are all held at once.
    guard cell.x * cell.y * Double(times.count) <= Double(Limits.imagePixels) else {
      throw Failure(
        "the frames would be over the limit of \(Limits.imagePixels) pixels; ask for fewer or smaller ones"
      )
    }
    let stills = StillRenderer(scene, inputs: inputs)
    for time in times {
      let frame = try stills.picture(at: time, deadline: deadline)
      frames.append(frame.bitmap)
      warnings += frame.warnings.filter { !warnings.contains($0) }
    }
  }

  /// Moments spread evenly. A loop's end is left out, since it is its start.
  package static func times(in playback: Playback, count: Int) -> [Double] {
    let count = playback.duration > 0 ? count : 1
    let steps = max(1, playback.plays == .forever ? count : count - 1)
    return (0..<count).map { playback.start + playback.duration * Double($0) / Double(steps) }
  }

  private var cell: Point { Point(Double(scene.viewport.width), Double(scene.viewport.height)) }
  private var colors: ChartColors { ChartColors(scene.appearance) }

  private static let gap = 8.0
  private static let captionHeight = 22.0
  private static let captionWidth = 56.0
  /// Of the whole sheet, unless the columns are given.
  private static let aspectRatio = 1.4

  /// In rows, each over its time.
  /// - Parameter columns: Nil makes the sheet a little wider than tall.
  package func grid(columns: Int?) throws(Failure) -> LabelledImage {
    let pitch = Point(
      max(cell.x, Self.captionWidth) + Self.gap, cell.y + Self.captionHeight + Self.gap)
    let fitting = (Self.aspectRatio * Double(times.count) * pitch.y / pitch.x).squareRoot()
      .rounded()
    let columns = min(times.count, columns ?? max(1, Int(fitting)))
    let rows = (times.count + columns - 1) / columns
    var image = try LabelledImage(
      size: Point(pitch.x * Double(columns) + Self.gap, pitch.y * Double(rows) + Self.gap),
      background: colors.background)
    for (index, frame) in frames.enumerated() {
      let corner = Point(
        Self.gap + pitch.x * Double(index % columns), Self.gap + pitch.y * Double(index / columns))
      let room = pitch.x - Self.gap
      image.place(frame, at: corner + Point(((room - cell.x) / 2).rounded(.down), 0))
      image.label(
        times[index].description(decimals: 3) + " s",
        in: Rect(corner.x, corner.y + cell.y, room, Self.captionHeight), color: colors.text)
    }
    return image
  }

  /// An onion skin: the frames overlaid, with later ones more opaque.
  package func onion() throws(Failure) -> LabelledImage {
    var image = try LabelledImage(size: cell, background: .clear)
    let result = frames[0].copy()
    var samples = [UInt32](repeating: 0, count: frames.count)
    for y in 0..<result.height {
      for x in 0..<result.width {
        for index in frames.indices { samples[index] = frames[index].row(y)[x] }
        if samples.contains(where: { $0 != samples[0] }) { result.row(y)[x] = overlay(samples) }
      }
    }
    image.place(result, at: .zero)
    return image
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
      let fullGap = 48.0
      let opacity = 0.2 + 0.8 * Double(index) / Double(colors.count - 1)
      mixed += (color - mixed) * (opacity * min(1, gap / fullGap))
    }
    return unsafeBitCast(SIMD4<UInt8>(mixed, rounding: .toNearestOrEven), to: UInt32.self)
  }
}
