import Diagnostics
import Drawing
import Errors
import Geometry
import JSONSource
import Layers
import PortableMath
import Timeline
import Timing

/// The way from a document to a scene, step by step.
extension SceneBuilder {
  func scene(from document: SceneDocument) -> Scene? {
    let context = BuildContext(builder: self)
    context.depth = host?.depth ?? 0
    defer { for resources in runResources { resources.finishReading() } }
    if overrides.marker != nil {
      context.error(at: document, "--marker chooses a part of a Lottie file, and this is a scene")
    }
    guard context.hasKnownVersion(document), chooseAppearance(of: document) else { return nil }
    context.checkKeys(of: document)
    // It was needed before any expression could be evaluated, and so is always plain text.
    if document.base?.source.json.string == nil { _ = context.value(of: document.base) }

    // The root is a layer that has the scene's params and size.
    let root = LayerScope(inside: nil)
    context.scope = root
    layers[ObjectIdentifier(root.layer)] = ExpandedLayer(scope: root, cascade: nil)
    context.declareParams(of: document)
    let size = context.require("size", document.size, of: document, example: "[320, 240]")
    let frame = [Setting.frame(Rect(size: size ?? Point(1, 1)))]
    context.define(frame)
    context.evaluateParams()
    context.setLocale(to: context.value(of: document.locale, as: .locale))
    context.define(frame)

    definitions.add(document, in: context)
    root.layer.sublayers = context.layers(document.layers)
    let script = context.script(of: document)
    context.layOut(root)
    let audio = context.audioClips(of: document)
    let timing = SceneTiming(of: document, in: context)
    let background = context.background(of: document)
    let sizing = Viewport.Sizing.scale(context.value(of: document.scale) ?? 1)
    guard let size, let sizeField = document.size,
      let viewport = context.viewport(size: size, sizing: overrides.sizing ?? sizing, at: sizeField)
    else { return nil }

    // A faulty scene is not simulated, since that would only add false problems.
    let simulation =
      hasFailed
      ? nil : script.simulate(on: root.layer, until: timing.end, deadline: overrides.deadline)
    guard !checkDeadline() else { return nil }
    context.report(simulation?.layoutProblem)
    let rootLayer = context.finish(root)
    guard let simulation, !hasFailed,
      let playback = timing.playback(of: rootLayer, lastStep: simulation.end, in: context)
    else { return nil }
    if let excess = rootLayer.exceededLimit(until: playback.start + playback.duration) {
      let cascade = layers.values.first { $0.scope.finished === excess.layer }?.cascade
      let whole = context.location(of: document.layers?.source ?? document.source)
      (cascade?.location(ofProperty: excess.key) ?? cascade?.location ?? whole).report(
        excess.message)
      return nil
    }
    checkBindings(during: playback)
    checkTextsFit(in: rootLayer, during: playback, history: simulation.history)
    checkLayersAreSeen(in: rootLayer, during: playback, history: simulation.history)

    var scene = Scene(
      root: rootLayer, viewport: viewport, playback: playback, background: background.color,
      appearance: appearance)
    scene.touches = simulation.touches
    scene.history = simulation.history
    scene.markers = simulation.markers
    scene.sounds = audio.map { $0.sound(endingBy: playback.start + playback.duration) }
    if !players.isEmpty || !embeddedScenes.isEmpty { addMedia(to: &scene) }
    scene.hasChosenFrameRate = overrides.fps != nil || document.fps.isGiven
    if let binding = background.binding { scene.bindBackground(to: binding) }
    return scene
  }

  /// Colours are resolved as they are built, so the appearance comes before everything else.
  /// - Returns: False if the params that choose it are faulty.
  private func chooseAppearance(of document: SceneDocument) -> Bool {
    let context = BuildContext(builder: self)
    if document.appearance?.source.isExpression == true {
      context.scope = LayerScope(inside: nil)
      context.declareParams(of: document)
      guard !hasFailed else { return false }
    }
    let named = context.value(of: document.appearance)
    log.appearance = overrides.appearance ?? named ?? host?.appearance ?? .light
    return true
  }
}

extension BuildContext {
  func hasKnownVersion(_ document: DefinitionsElement) -> Bool {
    guard document.version.isGiven else { return true }
    guard let version = value(of: document.version) else { return false }
    guard version > Double(Scene.formatVersion) else { return true }
    error(
      at: document.version,
      "this scene is in format version \(version.shortDescription), and this animrender reads "
        + "version \(Scene.formatVersion); use a newer animrender")
    return false
  }

  func viewport(size: Point, sizing: Viewport.Sizing, at place: some Located) -> Viewport? {
    guard size.x > 0, size.y > 0 else {
      return fail(at: place, #"both sides of "size" must be above 0"#)
    }
    return Viewport(size: size, sizing: sizing)
      ?? fail(
        at: place,
        "the picture would be over \(Limits.pixelsOnASide) pixels on a side; lower the size or the scale"
      )
  }

  /// The colour that the caller has chosen for the background, if any.
  func backgroundOverride(reportingAt place: SourceValue) -> Color? {
    builder.overrides.background.flatMap { text in
      let json = JSON(content: .string(text), range: place.json.range)
      let option = SourceValue(json, label: "--background", in: place.origin)
      return decode(option, as: .string(text), with: ValueType.color.decode)
    }
  }

  /// The binding is there if the colour is an expression that reads something.
  fileprivate func background(of document: SceneDocument) -> (color: Color, binding: Binding?) {
    var own: Color?
    if case .color(let color)? = value(of: document.background, as: .color) {
      own = color ?? .clear
    }
    if let chosen = backgroundOverride(reportingAt: document.source) { return (chosen, nil) }
    guard let own, let source = document.background?.source, source.hasExpression,
      let parsed = parse(source), !parsed.expression.references.isEmpty
    else { return (own ?? builder.appearance.backdrop, nil) }
    return (own, binding(parsed, as: .color, at: source))
  }
}
