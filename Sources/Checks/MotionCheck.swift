import Drawing
import Errors
import Layers

/// Watches a scene as a viewer would, frame after frame.
///
/// It works on display lists and pixels, and so needs to know nothing of springs, layout or the kind of file.
package enum MotionCheck {
  /// - Returns: In the order of their times.
  package static func findings(
    of kinds: Set<Finding.Kind>, in scene: Scene, deadline: Deadline
  ) throws(Failure) -> [Finding] {
    var scene = scene
    scene.touches = []
    let playback = scene.playback
    let display = SceneDisplay(scene, namesAllLayers: true)
    var thumbnails = ThumbnailRenderer(for: scene, deadline: deadline)
    var texts = TextCheck(for: scene)
    var seam = SeamCheck(fps: playback.fps)
    var flashes = FlashCheck(for: scene)
    let checksPictures = !kinds.isDisjoint(with: [.seam, .flashing])
    let checksTexts = !kinds.isDisjoint(with: [.clipped, .overlap, .contrast])

    // A loop can flash across its seam, so it is followed for one second more.
    let loops = playback.plays != .count(1) && playback.frameCount > 1
    let repeatedFrames = loops ? Int(playback.fps.rounded(.up)) : 0
    for index in 0..<playback.frameCount + repeatedFrames {
      let time = playback.time(ofFrame: index % playback.frameCount)
      let frame = try Frame(of: scene, in: display, at: time)
      let isFirstPlay = index < playback.frameCount
      if checksPictures {
        let thumbnail = thumbnails.thumbnail(of: frame)
        flashes.add(thumbnail)
        if isFirstPlay { seam.add(thumbnail) }
      }
      if checksTexts, isFirstPlay { try texts.add(frame, number: index, deadline: deadline) }
      try deadline.check()
    }
    let all = texts.findings + [loops ? seam.finding : nil, flashes.finding].compactMap(\.self)
    return all.filter { kinds.contains($0.kind) }.sorted { $0.time < $1.time }
  }
}
