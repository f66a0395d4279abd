import Media
import Timing

extension Scene {
  /// The sounds of the recordings and of the scenes that its layers show.
  package var soundsOfLayers: [Sound] { allLayers.flatMap(\.sounds) }
}

extension LayerAddress {
  fileprivate var sounds: [Sound] {
    guard let file = layer.embedded, let (duration, loops) = file.play else { return [] }
    let clock = clock
    let playhead = { @Sendable (time: Double) in
      let local = clock.localTime(atParentTime: time)
      let isPlaying = loops || (-timeSlack..<duration).contains(local)
      // Before its start it keeps time, so that its first samples are not late.
      return Sound.Playhead(
        time: loops ? file.position(at: local) : local, volume: isPlaying ? volume(at: time) : 0)
    }
    switch file {
    case .recording(let player, _):
      return player.recording.sound.map { [Sound($0, speed: clock.speed, playhead: playhead)] }
        ?? []
    case .scene(let embedded, _):
      let start = embedded.scene.playback.start
      return embedded.scene.sounds.map { sound in
        sound.played(at: clock.speed) { time in
          let own = playhead(time)
          return Sound.Playhead(time: start + own.time, volume: own.volume)
        }
      }
    case .lottie, .svg, .svgPart: return []
    }
  }

  /// A layer is silent while it, or one around it, is hidden or is not there.
  private func volume(at time: Double) -> Double {
    var isAudible = true
    let state = presentation(at: time) { layer, state, parentTime in
      isAudible =
        isAudible && !state.isHidden
        && layer.clock.isRunning(atParentTime: parentTime, for: layer.duration)
    }
    return isAudible ? state.volume : 0
  }
}
