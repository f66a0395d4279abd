import Assets
import Drawing
import Expressions
import Geometry
import Timing

package enum Appearance: String, CaseIterable, Sendable {
  case light, dark

  /// What lies behind a scene that names no background.
  package var backdrop: Color { self == .light ? .white : .black }
}

/// A valid scene, with every default and name settled.
package struct Scene: Sendable {
  package let viewport: Viewport
  package let playback: Playback
  /// If it changes, this is its clearest colour; see `background(at:)`.
  package private(set) var background: Color
  private var backgroundBinding: Binding?
  /// Loads the files that expressions name while frames are drawn.
  package var liveAssets: LiveAssets?
  /// What a format without full alpha shows a clear background on, unless it is given a matte. Nil if the
  /// background was chosen to be clear.
  package var defaultMatte: Color?
  /// Whether the frame rate was asked for, and is not just the default.
  package var hasChosenFrameRate = false
  package let appearance: Appearance
  /// Has the scene's size, params and layers.
  package let root: Layer
  /// Drawn over the root.
  package var touches: [Layer] = []
  /// What states and the timeline did, for people to read. The layers' scores hold the effects.
  package var history: [TimelineEntry] = []

  package init(
    root: Layer, viewport: Viewport, playback: Playback, background: Color, appearance: Appearance
  ) {
    (self.root, self.viewport, self.playback) = (root, viewport, playback)
    (self.background, self.appearance) = (background, appearance)
  }

  /// Makes the background follow an expression of the scene's params.
  package mutating func bindBackground(to binding: Binding) {
    guard !root.timeline.isStill else { return }
    backgroundBinding = binding
    // Encoders must know beforehand whether any frame has alpha. A long scene is only sampled.
    let last = playback.frameCount - 1
    for frame in stride(from: last, through: 0, by: -max(1, last / 3000)) {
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

  package var rootAddress: LayerAddress { LayerAddress(layer: root, ancestors: []) }

  /// Every layer but the root, each before its sublayers.
  package var allLayers: [LayerAddress] {
    func below(_ parent: LayerAddress) -> [LayerAddress] {
      parent.layer.children.map(parent.appending).flatMap { [$0] + below($0) }
    }
    return below(rootAddress)
  }

  /// The layers that a name, or a path of names such as `wifi/knob`, could mean.
  package func layers(named path: String) -> [LayerAddress] {
    (path == "scene" ? [[]] : root.find(path).ways).map {
      $0.reduce(rootAddress) { $0.appending($1) }
    }
  }
}

/// One row of a scene's timeline: an animation or a change, placed on the scene's clock.
package struct TimelineEntry: Sendable {
  package let layer: String
  /// Nil for a group.
  package let keyPath: String?
  package var key: String?
  /// How many groups enclose it. Inside one, the times are those of the group's first pass.
  package var depth = 0
  /// Not finite on a clock that is stopped.
  package let begin: Double
  /// Not finite if it never ends.
  package var end: Double
  /// The step or the change of state that made it; nil for a layer's own animations.
  package var cause: String?
  /// Which action answered the change.
  package var action: String?

  package init(layer: String, keyPath: String?, begin: Double, end: Double, cause: String?) {
    (self.layer, self.keyPath, self.begin, self.end, self.cause) = (
      layer, keyPath, begin, end, cause
    )
  }

  /// The rows for an animation and those inside it.
  /// - Parameter clock: From the scene's time to the time that the animation runs on.
  package static func rows(
    for animation: Animation, of layer: String, on clock: Clock, cause: String? = nil,
    depth: Int = 0
  ) -> [TimelineEntry] {
    let timing = animation.timing
    var (keyPath, inner) = (String?.none, [TimelineEntry]())
    switch animation.effect {
    case .change(let change): keyPath = change.property.name
    case .group(let children):
      inner = children.flatMap {
        rows(for: $0, of: layer, on: clock.driving(timing.clock), cause: cause, depth: depth + 1)
      }
    }
    var row = TimelineEntry(
      layer: layer, keyPath: keyPath, begin: clock.parentTime(atLocalTime: timing.clock.beginTime),
      end: clock.parentTime(atLocalTime: timing.endTime), cause: cause)
    (row.key, row.depth) = (animation.key, depth)
    return [row] + inner
  }
}
