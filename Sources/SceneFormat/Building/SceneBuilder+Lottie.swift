import Assets
import Diagnostics
import Drawing
import Errors
import Geometry
import JSONSource
import Layers
import Lottie
import Posix
import Timing

extension SceneBuilder {
  /// The scene that a Lottie file stands for: one layer that shows it.
  func lottieScene() -> Scene? {
    guard let root = rootValue else { return nil }
    func place(of key: String) -> SourceValue { root.members?.first { $0.key == key } ?? root }
    let context = BuildContext(builder: self)
    log.appearance = overrides.appearance ?? .light
    let plays = overrides.plays ?? .forever
    let slots = context.givenValues(for: LottieAnimation.slots(in: root.json).keys.sorted())
    var options = lottieOptions(slots: slots.map(\.source))
    options.marker = overrides.marker
    options.loops = plays == .forever
    guard
      let animation = LottieAnimation(
        root.json, in: input.source, files: input.assets, options: options)
    else { return nil }

    let playback = Playback(
      fps: overrides.fps ?? animation.frameRate, start: 0,
      duration: overrides.duration ?? animation.duration, plays: plays)
    guard Playback.fpsRange.contains(playback.fps) else {
      return context.fail(
        at: place(of: "fr"), "this frame rate cannot be rendered; give one with --fps")
    }
    guard playback.frameCount <= Limits.frames else {
      return context.fail(
        at: place(of: "op"),
        "there would be over \(Limits.frames) frames; give a shorter --duration")
    }
    let sizing = overrides.sizing ?? .scale(1)
    guard let viewport = context.viewport(size: animation.size, sizing: sizing, at: place(of: "w"))
    else { return nil }

    let layer = Layer(
      timeline: LayerTimeline(settings: [.frame(Rect(size: animation.size))]),
      sublayers: [Layer(type: .lottie, timeline: LayerTimeline(), embedded: animation)])
    let background = context.backgroundOverride(reportingAt: root)
    var scene = Scene(
      root: layer, viewport: viewport, playback: playback, background: background ?? .clear,
      appearance: appearance)
    scene.defaultMatte = background == nil ? .white : nil
    scene.hasChosenFrameRate = true
    return scene
  }

  /// Reads a file once for each set of values, and never again after it has failed.
  /// - Parameter slots: Each has its slot's id as its key.
  fileprivate func lottieFile(at path: FilePath, assets: AssetStore, slots: [SourceValue])
    throws(Failure) -> (any EmbeddedAnimation)?
  {
    let failureKey = path.resolved.text + "\0"
    let key = slots.reduce(path.resolved.text) {
      $0 + "\0\($1.key)\0\($1.json.output.text)\0\(ObjectIdentifier($1.origin.assets).hashValue)"
    }
    if let known = lottieFiles[failureKey] ?? lottieFiles[key] { return known }
    var animation: LottieAnimation?
    defer { _ = lottieFiles.updateValue(animation, forKey: animation == nil ? failureKey : key) }

    let file = try InputDocument(
      name: path.text, bytes: path.contents(), files: assets.store(in: path.parent))
    guard file.isRecognized || file.isTooLarge else { throw Failure("it is not a Lottie file") }
    if !file.isRecognized { file.withholdText() }
    add(file.source)
    guard let json = file.json else { return nil }
    guard file.kind == .lottie else { throw Failure("it is not a Lottie file") }
    var options = lottieOptions(slots: slots)
    options.insistsOnSlots = false
    animation = LottieAnimation(json, in: file.source, files: file.assets, options: options)
    return animation
  }

  private func lottieOptions(slots: [SourceValue]) -> LottieOptions {
    var options = LottieOptions { [appearance] in Color(ifSpelled: $0, appearance: appearance) }
    options.slots = slots.map { ($0.key, $0.json, $0.origin.file, $0.origin.assets) }
    return options
  }
}

extension BuildContext {
  /// The file that a `lottie` layer names. The layer's params fill the slots that they are named after.
  func lottieFile(_ field: PropertyField) -> (any EmbeddedAnimation)? {
    guard let scope, let name = value(of: Field(field.source, as: FieldType(.string))) else {
      return nil
    }
    let slots = scope.params.compactMap { param in
      param.value.map {
        SourceValue(
          JSON($0, range: param.source.json.range, appearance: builder.appearance),
          label: Label(key: param.name),
          in: SourceOrigin(param.source.origin.file, assets: param.assets))
      }
    }
    do throws(Failure) {
      let assets = assets(for: field.source)
      let animation = try builder.lottieFile(
        at: assets.file(named: name), assets: assets, slots: slots)
      for slot in (animation?.slots ?? []).compactMap(scope.slot(ofParam:)) {
        scope.params[slot].isUsed = true
      }
      return animation
    } catch {
      return fail(at: field, "cannot use \(name.quoted): \(error.message)")
    }
  }
}
