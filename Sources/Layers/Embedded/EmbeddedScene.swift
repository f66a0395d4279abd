import Drawing
import Geometry
import Posix

/// A scene that layers of another scene show. It has its background, and is clipped to its size.
package final class EmbeddedScene: Sendable {
  package let scene: Scene
  let drawingCount: DrawingCount
  /// It is made when the first frame needs it, and serves all the layers.
  private let display = Monitor<SceneDisplay?>(nil)

  package init(_ scene: Scene) {
    self.scene = scene
    let end = scene.playback.start + scene.playback.duration
    drawingCount = (try? scene.root.drawingCount(untilParentTime: end)) ?? DrawingCount()
  }

  /// - Parameter position: Seconds from its first frame.
  func displayItems(at position: Double, counter: FrameCounter) -> [DisplayItem] {
    let display = display.update { kept in
      let display = kept ?? SceneDisplay(scene)
      kept = display
      return display
    }
    let time = scene.playback.start + position
    let bounds = Rect(size: scene.size)
    let background = DisplayItem(
      id: -1, .fill(.touchedPixels(bounds), .color(scene.background(at: time))))
    let items = [background] + display.items(at: time, counter: counter)
    // Its layers blend with one another, and not with what lies behind it.
    return [DisplayItem(.group(Group(items, clip: .box(RoundedRect(bounds)), isIsolated: true)))]
  }
}
