import Diagnostics
import Drawing
import Expressions
import Geometry
import Layers
import Timeline

extension BuildContext {
  /// A value for a key path of some kind. Nil if it is a mistake, or if it is absent or `null`; but `null`
  /// is a value for a colour and for an image.
  /// - Parameter live: The field's expression, if that will be evaluated for every frame.
  func value(of field: PropertyField?, as kind: ValueKind, live: ParsedExpression? = nil) -> Value?
  {
    guard let field, builder.countValues(1, at: field, in: self) else { return nil }
    if let constant = field.constant { return constant }
    let source = field.source
    let datum: Datum?
    if let live {
      guard let result = evaluate(live, at: source, willCopy: true) else { return nil }
      let isRuns = kind == .text && live.expression.givesRuns(result)
      if !isRuns, let value = Value(live: result, as: kind) { return value }
      datum = kind.isParam ? result : written(result, at: source)
    } else {
      datum = kind.isParam ? evaluate(source) : substituted(source)
    }
    guard let datum else { return nil }

    switch kind {
    case .image: return datum == .null ? .image(nil) : image(datum, at: source).map(Value.image)
    case _ where datum == .null && kind != .color && source.label.isKey: return nil
    case .text where datum.list != nil: return runs(datum, at: source)
    case .font: return font(datum, at: source).map(Value.font)
    case .param(let declared): return paramValue(datum, like: declared, at: source).map(Value.datum)
    default:
      let value = decode(source, as: datum) { $0.value(of: kind) }
      // A path that is put together for each layer can be far larger than its text.
      guard case .path(let path)? = value else { return value }
      return builder.countValues(path.segments.count, at: field, in: self) ? value : nil
    }
  }

  /// Checks a new value for a param against the one that it was declared with.
  func paramValue(_ datum: Datum, like declared: Datum, at source: SourceValue) -> Datum? {
    let areNumbers = datum.number != nil && declared.number != nil
    let areColors = datum.color != nil && declared.color != nil
    if !areNumbers, !areColors { builder.hasLooseParams = true }
    return decode(source, as: datum) { $0.param(like: declared) }
  }

  /// Gives a layer its model values, its cells and its file.
  /// - Parameter type: Nil if it is a mistake.
  func defineProperties(of scope: LayerScope, as type: LayerType?, from cascade: StyleCascade)
    -> KeyPaths
  {
    var ofLayer: [StyleCascade.PropertyEntry] = []
    var ofCells: [StyleCascade.PropertyEntry] = []
    var file: StyleCascade.PropertyEntry?
    for entry in cascade.properties {
      if type?.showsFile == true, entry.field.source.key == "contents" {
        file = entry
      } else if entry.field.property == nil, entry.field.source.key.hasPrefix("emitterCells.") {
        ofCells.append(entry)
      } else {
        ofLayer.append(entry)
      }
    }

    var keyPaths = KeyPaths(of: type, cells: [], params: scope.layer.params)
    var own = Assignment.ordered(ofLayer, among: keyPaths)
    let ownLocale = own.firstIndex { $0.property.kind == .locale }.map { own.remove(at: $0) }
    // Expressions may read one another's results, so they are evaluated only when all are in place.
    let hasReaders =
      !scope.pendingParams.isEmpty || ownLocale != nil || own.contains(where: \.mayReadLayer)
    if hasReaders {
      define(own.compactMap(\.provisionalSetting))
      evaluateParams()
    }
    if let ownLocale {
      setLocale(to: ownLocale.setting()?.value)
      define(own.compactMap(\.provisionalSetting))
    } else if scope.locale != nil, !hasReaders {
      define([])
    }
    var settings = own.compactMap { $0.setting() }
    if type == .text { settings = textDefaults(beside: settings, at: cascade.location) + settings }
    define(settings)

    let (cells, liveCellSettings) = cells(of: type, from: cascade)
    if !cells.isEmpty { keyPaths = KeyPaths(of: type, cells: cells, params: scope.layer.params) }
    let cellSettings = Assignment.ordered(ofCells, among: keyPaths).compactMap { $0.setting() }
    if !cells.isEmpty { define(settings + liveCellSettings + cellSettings, cells: cells) }
    let loop = cascade.nearest(\.loop)
    let duration = cascade.nearest(\.duration)
    if type == .video || type == .scene {
      scope.layer.duration = duration?.context.value(of: duration?.field) ?? .infinity
    } else if type != nil {
      loop?.context.refuse(loop?.field, "is for video and scene layers")
      duration?.context.refuse(duration?.field, "is for animations, and for video and scene layers")
    }
    if let file {
      scope.layer.embedded = file.context.embeddedFile(
        file.field, loops: loop?.context.value(of: loop?.field))
    }
    if case .svg(let document)? = scope.layer.embedded {
      define(settings + [Setting(.svgSize, .pair(document.size))])
    }
    return keyPaths
  }

  /// Gives the layer a locale of its own, which those inside it inherit.
  func setLocale(to value: Value?) {
    guard case .locale(let locale?)? = value, let property = Property.named("locale") else {
      return
    }
    scope?.locale = Setting(property, .locale(locale))
  }

  /// The defaults that depend on the machine and on the appearance.
  private func textDefaults(beside given: [Setting], at layer: BuildLocation) -> [Setting] {
    let color = NamedColors.color("label", appearance: builder.appearance)
    var defaults = [("foregroundColor", Value.color(color))]
    if !given.contains(where: { $0.property.kind == .font }) {
      defaults.append(("font", .font(font(.string("system"), at: layer.source))))
    }
    return defaults.compactMap { name, value in Property.named(name).map { Setting($0, value) } }
  }
}

extension ValueKind {
  /// A param keeps the meanings of its strings, since expressions compute with them.
  fileprivate var isParam: Bool {
    if case .param = self { true } else { false }
  }
}
