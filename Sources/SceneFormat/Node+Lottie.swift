import Assets
import Drawing
import Errors
import Geometry
import JSONSource
import Layers
import Lottie
import PortableMath
import Posix
import Timeline
import Timing

extension Node {
  /// The scene that a Lottie file stands for: one layer that shows it.
  func lottieScene(overrides: SceneOverrides) -> Scene? {
    context.reading.appearance = overrides.appearance ?? .light
    let plays = overrides.plays ?? .forever
    let slots = outsideEntries(overrides, declared: LottieAnimation.slots(in: json).keys.sorted())
    var options = lottieOptions(slots: slots.map { ($0.key, $0.raw) })
    (options.marker, options.loops) = (overrides.marker, plays == .forever)
    guard let embedded = LottieAnimation(json, in: context.source, files: assets, options: options)
    else {
      return nil
    }

    let playback = Playback(
      fps: overrides.fps ?? embedded.frameRate, start: 0,
      duration: overrides.duration ?? embedded.duration, plays: plays)
    guard Playback.fpsRange.contains(playback.fps) else {
      return (self["fr"] ?? self).fail("this frame rate cannot be rendered; give one with --fps")
    }
    guard playback.frameCount <= Playback.largestFrameCount else {
      return (self["op"] ?? self).fail(
        "there would be over \(Playback.largestFrameCount) frames; give a shorter --duration")
    }
    guard
      let viewport = (self["w"] ?? self).viewport(
        size: embedded.size, sizing: overrides.sizing ?? .scale(1))
    else { return nil }
    let root = Layer(
      timeline: LayerTimeline(settings: [.frame(Rect(size: embedded.size))]),
      sublayers: [Layer(type: .lottie, timeline: LayerTimeline(), embedded: embedded)])
    let chosen = background(override: overrides.background)
    var scene = Scene(
      root: root, viewport: viewport, playback: playback, background: chosen ?? .clear,
      appearance: appearance)
    scene.defaultMatte = chosen == nil ? .white : nil
    scene.hasChosenFrameRate = true
    return scene
  }

  /// The file that a `lottie` layer names. The layer's params fill the slots that they are named after.
  func embedded(for names: Names) -> (any EmbeddedAnimation)? {
    guard let name = string() else { return nil }
    let slots: [(id: String, value: Node)] = names.params.compactMap { param in
      param.value.map {
        (
          param.name,
          param.origin.raw(
            JSON($0, range: param.origin.json.range, appearance: appearance), label: label)
        )
      }
    }
    do throws(Failure) {
      let path = try assets.file(named: name)
      let embedded = try readMovie(at: path, slots: slots)
      // The slots are searched for each param, here and when the layer is checked.
      guard afford((embedded?.slots.count ?? 0) * (1 + names.params.count)) else { return nil }
      for slot in names.params.indices
      where embedded?.slots.contains(names.params[slot].name) == true {
        names.params[slot].isUsed = true
      }
      return embedded
    } catch {
      return fail("cannot use \(name.quoted): \(error.message)")
    }
  }

  /// A file is read once for each set of values, and never again after it has failed.
  private func readMovie(at path: FilePath, slots: [(id: String, value: Node)]) throws(Failure)
    -> (any EmbeddedAnimation)?
  {
    let (reading, file) = (context.reading, path.resolved.text)
    var key = file
    for (id, value) in slots {
      let text = value.json.output.text
      guard afford(Cost.param + 4 * (id.utf8.count + text.utf8.count)) else { return nil }
      key += "\0\(id)\0\(text)\0\(ObjectIdentifier(value.assets).hashValue)"
    }
    guard afford(Cost.file) else { return nil }
    let failure = file + "\0"
    if reading.movies.keys.contains(failure) { return nil }
    if let known = reading.movies[key] { return known }

    var embedded: LottieAnimation?
    defer { _ = reading.movies.updateValue(embedded, forKey: embedded == nil ? failure : key) }
    let document = try InputDocument(
      name: path.text, bytes: path.contents(), files: assets.store(in: path.parent))
    guard document.isRecognized || document.isTooLarge else {
      throw Failure("it is not a Lottie file")
    }
    if !document.isRecognized { document.withholdText() }
    reading.add(document.source)
    guard let json = document.json else { return nil }
    guard LottieAnimation.recognizes(json) else { throw Failure("it is not a Lottie file") }
    var options = lottieOptions(slots: slots)
    options.insistsOnSlots = false
    embedded = LottieAnimation(json, in: document.source, files: document.assets, options: options)
    return embedded
  }

  private func lottieOptions(slots: [(id: String, value: Node)]) -> LottieOptions {
    var options = LottieOptions { [appearance] in Color(ifSpelled: $0, appearance: appearance) }
    options.slots = slots.map { ($0, $1.json, $1.context.source, $1.assets) }
    return options
  }
}
