import Drawing
import Geometry
import Media
import PortableMath
import SVG
import Timing

/// The file that a layer shows for as long as it lives, on the layer's clock.
package enum EmbeddedFile: Sendable {
  /// It always loops.
  case lottie(any EmbeddedAnimation)
  case recording(RecordingPlayer, loops: Bool)
  case scene(EmbeddedScene, loops: Bool)
  /// The layers inside draw it, and each of those has an `svgPart`.
  case svg(SVGDocument)
  case svgPart(SVGPart)

  /// The size that a layer fits.
  package var size: Point? {
    switch self {
    case .lottie(let animation): animation.size
    case .recording(let player, _): player.recording.size
    case .scene(let embedded, _): embedded.scene.size
    case .svg(let document): document.size
    case .svgPart: nil
    }
  }

  /// The params of the layer that the file reads. Nil for the kinds that have none.
  package var params: [String]? {
    switch self {
    case .lottie(let animation): animation.slots
    case .scene(let embedded, _): embedded.scene.paramNames
    case .recording, .svg, .svgPart: nil
    }
  }

  package var lottie: (any EmbeddedAnimation)? {
    if case .lottie(let animation) = self { animation } else { nil }
  }

  /// Nil if it does not move by itself.
  var play: (duration: Double, loops: Bool)? {
    switch self {
    case .lottie(let animation): (animation.duration, true)
    case .recording(let player, let loops): (player.recording.duration, loops)
    case .scene(let embedded, let loops) where embedded.scene.playback.duration > 0:
      (embedded.scene.playback.duration, loops)
    case .scene, .svg, .svgPart: nil
    }
  }

  /// Whether it looks the same at every time, whatever the layers around it do.
  var isStill: Bool {
    if case .svgPart(let part) = self { !part.usesCurrentColor } else { play == nil }
  }

  /// How far into the file the layer is, at a time on its own clock. One that does not loop rests at its ends.
  func position(at time: Double) -> Double {
    guard let (duration, loops) = play else { return 0 }
    let plays = loops ? ((time + timeSlack) / duration).rounded(.down) : 0
    return (time - plays * duration).clamped(to: 0...duration)
  }

  /// The most that it draws in a frame.
  var drawingCount: DrawingCount {
    switch self {
    case .lottie(let animation):
      DrawingCount(layers: animation.mostLayers, segments: animation.mostSegments)
    case .scene(let embedded, _): embedded.drawingCount
    case .svg(let document): document.drawingCount
    case .recording, .svgPart: DrawingCount()
    }
  }
}
