import Drawing
import Expressions
import Geometry
import Media
import Timing

/// A valid scene, with every default and name settled.
package struct Scene: Sendable {
  package let viewport: Viewport
  package let playback: Playback
  /// If the background changes, this is its most transparent colour; see `background(at:)`.
  package private(set) var background: Color
  private var backgroundBinding: Binding?
  /// The sounds of its `audio`, and of its layers.
  package var sounds: [Sound] = []
  /// The pixels of a frame of its largest recording, also among the scenes inside it. 0 if there is none.
  package var recordingPixels = 0
  /// What a format without full alpha shows a clear background on, unless it is given a matte. Nil if the
  /// background was chosen to be clear.
  package var defaultMatte: Color?
  /// Whether the frame rate was asked for, and is not just the default.
  package var hasChosenFrameRate = false
  package let appearance: Appearance
  /// Has the scene's size, params and layers.
  package let root: Layer
  /// The discs that show where fingers are, which are drawn over the root.
  package var touches: [Layer] = []
  /// What states and the timeline did, for people to read. The layers' timelines hold the effects.
  package var history: [TimelineEntry] = []
  /// The steps of its timeline that have ids.
  package var markers: [Marker] = []

  package init(
    root: Layer, viewport: Viewport, playback: Playback, background: Color, appearance: Appearance
  ) {
    self.root = root
    self.viewport = viewport
    self.playback = playback
    self.background = background
    self.appearance = appearance
  }

  /// Makes the background follow an expression of the scene's params.
  package mutating func bindBackground(to binding: Binding) {
    guard !root.timeline.isStill else { return }
    backgroundBinding = binding
    // Encoders must know beforehand whether any frame has alpha. A long scene is only sampled.
    let samples = 3000
    let last = playback.frameCount - 1
    for frame in stride(from: last, through: 0, by: -max(1, last / samples)) {
      let color = boundBackground(at: playback.time(ofFrame: frame)) ?? background
      if color.alpha < background.alpha { background = color }
    }
  }

  package func background(at time: Double) -> Color {
    guard let color = boundBackground(at: time) else { return background }
    return background.pixel().isOpaque ? color.over(appearance.backdrop) : color
  }

  private func boundBackground(at time: Double) -> Color? {
    guard let backgroundBinding else { return nil }
    let scope = root.timeline.presentation(at: Moment(time), in: .nowhere).scope(in: .nowhere)
    guard case .color(let color)? = try? backgroundBinding.value(scope) else { return nil }
    return (color ?? .clear).clamped
  }

  /// In points.
  package var size: Point { root.timeline.model.bounds.size }

  var paramNames: [String] { root.params.map { String($0.name.dropFirst("params.".count)) } }

  package var rootAddress: LayerAddress { LayerAddress(root: root) }

  /// Every layer but the root, each before its sublayers.
  package var allLayers: [LayerAddress] {
    var all: [LayerAddress] = []
    func addDescendants(of parent: LayerAddress) {
      for child in parent.children {
        all.append(child)
        addDescendants(of: child)
      }
    }
    addDescendants(of: rootAddress)
    return all
  }

  /// The layers that a name, or a path of names such as `wifi/knob`, could mean.
  package func layers(named path: String) -> [LayerAddress] {
    (path == "scene" ? [[]] : root.find(path).ways).map {
      $0.reduce(rootAddress) { $0.appending($1) }
    }
  }
}
