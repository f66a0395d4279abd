import Assets
import Diagnostics
import Errors
import Media
import PortableMath

/// An entry of a scene's `audio`, with its defaults settled.
struct AudioClip {
  let file: SoundFile
  let beginTime: Double
  let timeOffset: Double
  let duration: Double
  let volume: Double
  let fadeIn: Double
  let fadeOut: Double

  /// - Parameter sceneEnd: A sound that is longer than the scene fades out before this.
  func sound(endingBy sceneEnd: Double) -> Sound {
    let end = min(beginTime + duration, sceneEnd)
    return Sound(file) { time in
      func share(_ elapsed: Double, of fade: Double) -> Double {
        elapsed < 0 ? 0 : elapsed < fade ? elapsed / fade : 1
      }
      return Sound.Playhead(
        time: time - beginTime + timeOffset,
        volume: volume * share(time - beginTime, of: fadeIn) * share(end - time, of: fadeOut))
    }
  }
}

extension BuildContext {
  func audioClips(of document: SceneDocument) -> [AudioClip] {
    (value(of: document.audio) ?? []).compactMap { element(of: $0).flatMap(audioClip) }
  }

  private func audioClip(_ element: AudioElement) -> AudioClip? {
    let beginTime = value(of: element.beginTime) ?? 0
    let timeOffset = value(of: element.timeOffset) ?? 0
    let duration = value(of: element.duration) ?? .infinity
    let volume = value(of: element.volume) ?? 1
    let fades = [element.fadeIn, element.fadeOut].map { value(of: $0) ?? 0 }
    guard let contents = element.contents, let name = value(of: contents) else { return nil }
    let file: SoundFile
    do {
      file = try assets(for: contents.source).sound(name)
    } catch {
      return fail(at: contents, "cannot use the sound \(name.quoted): \(error.message)")
    }
    guard timeOffset < file.duration else {
      return fail(
        at: element.timeOffset,
        "this is past the end of \(name.quoted), which lasts \(file.duration.description(decimals: 2)) s"
      )
    }
    return AudioClip(
      file: file, beginTime: beginTime, timeOffset: timeOffset,
      duration: min(duration, file.duration - timeOffset),
      volume: volume, fadeIn: fades[0], fadeOut: fades[1])
  }
}
