import Diagnostics
import Drawing
import Geometry
import JSONSource

extension LottieText {
  init?(_ object: LottieObject<TextKey>, of layer: LottieObject<LayerKey>) {
    guard let own = object.require(.documents) else { return nil }
    // A slot may give just the words, or some of a document's keys, and leave the rest to the file.
    let slot = own.slot(parsingText: false)
    let declared = own.declaredSlot()
    let words = slot.flatMap { $0.isObject ? nil : $0.string() }
    let source = (words == nil ? slot : declared) ?? own
    let fallbacks = (slot == nil ? [] : [declared, own]).compactMap {
      $0?[PropertyKey.value]?.elements?.first?[KeyframeKey.value]
    }
    func keyframe(at frame: Double, _ document: LottieValue) -> LottieKeyframe<TextDocument> {
      let value = TextDocument(([document] + fallbacks).map { $0.keyed() }, words: words)
      _ = object.decoder.admitObjects(
        value.text.value.unicodeScalars.count, at: value.text.location)
      return LottieKeyframe(frame: frame, value: value, isHold: true)
    }
    let value = source[PropertyKey.value] ?? source
    guard object.decoder.admitObjects(value.json.elements?.count ?? 1, at: value.location) else {
      return nil
    }
    documents =
      value.elements?.compactMap { element in
        guard object.decoder.limitError == nil else { return nil }
        let object = element.keyed(by: KeyframeKey.self)
        return object.require(.value).map { keyframe(at: object.frame(.frame) ?? 0, $0) }
      } ?? [keyframe(at: 0, value)]
    guard !documents.isEmpty else { return nil }
    documentInputs = PropertyInputs(expression: own.expression(in: source), slotID: own.slotID)

    animators = object.objects(.animators).map(TextAnimator.init)
    let alignment = object[.alignment]?.keyed(by: TextAlignmentKey.self)
    anchorGrouping = alignment?.choice(.anchorGrouping, TextAnchorGrouping.init) ?? .character
    anchorAlignment = alignment?.pointProperty(.anchorAlignment) ?? LottieProperty(.zero)
    path = object[.path].flatMap {
      TextPathOptions($0.keyed(), masks: layer[.masks]?.elements ?? [])
    }
  }
}

extension TextDocument {
  /// - Parameter objects: The first that has a key gives its value.
  /// - Parameter words: Take the place of the text.
  fileprivate init(_ objects: [LottieObject<TextDocumentKey>], words: String?) {
    func owner(of key: TextDocumentKey) -> LottieObject<TextDocumentKey> {
      objects.first { $0.has(key) } ?? objects[0]
    }
    func value(_ key: TextDocumentKey) -> LottieValue? { owner(of: key)[key] }

    text = (value(.text) ?? objects[0].value).located(words ?? value(.text)?.string() ?? "")
    fontName = owner(of: .fontName).value.located(value(.fontName)?.text ?? "")
    fontSize = value(.fontSize)?.number() ?? 12
    fillColor = value(.fillColor)?.color()
    strokeColor = value(.strokeColor)?.color()
    strokeWidth = value(.strokeWidth)?.number() ?? 0
    strokesOverFill = owner(of: .strokesOverFill).flag(.strokesOverFill)
    justification = value(.justification)?.integer().flatMap(TextJustification.init) ?? .left
    isUppercased = owner(of: .capitals).flag(.capitals)
    if value(.capitals)?.integer() == TextCapitals.small.rawValue {
      value(.capitals)?.warn("small capitals are drawn as capitals")
    }
    tracking = value(.tracking)?.number() ?? 0
    lineHeight = value(.lineHeight)?.number().flatMap { $0 == 0 ? nil : $0 }
    baselineShift = value(.baselineShift)?.number() ?? 0
    box = value(.boxSize)?.point().flatMap { size in
      guard size.x > 0 else { return nil }
      let origin = value(.boxOrigin)?.point() ?? .zero
      return Rect(origin.x, origin.y, size.x, size.y)
    }
  }
}

extension TextPathOptions {
  /// Nil if the text has no path.
  fileprivate init?(_ object: LottieObject<TextPathOptionsKey>, masks: [LottieValue]) {
    guard let index = object.integer(.maskIndex), masks.indices.contains(index) else { return nil }
    if !object.numberProperty(.forcesAlignment).isAlwaysZero {
      object[.forcesAlignment]?.warn("text on a path is not stretched to fill it")
    }
    let mask = masks[index].keyed(by: MaskKey.self)
    maskIndex = index
    path = mask.pathProperty(.path, closedByDefault: mask.flag(.isClosed))
    firstMargin = object.numberProperty(.firstMargin)
    lastMargin = object.numberProperty(.lastMargin)
    isReversed = object.numberProperty(.isReversed)
    isPerpendicular = object.numberProperty(.isPerpendicular, default: 1)
  }
}

extension TextAnimator {
  fileprivate init(_ object: LottieObject<TextAnimatorPartKey>) {
    names = object.names
    let noSelector = JSON(content: .object([]), range: object.value.json.range)
    selector = TextRangeSelector(
      (object[.selector] ?? object.value.child(noSelector, key: "")).keyed())

    guard let properties = object[.properties]?.keyed(by: TextAnimatorKey.self) else { return }
    for member in properties.value.json.members ?? [] where !member.value.isNull {
      func warn(about name: String) {
        properties.value.child(member.value, key: member.key)
          .warn("a text animator's \(name) is not drawn")
      }
      guard let key = TextAnimatorKey(rawValue: member.key) else {
        warn(about: member.key.quoted)
        continue
      }
      switch key {
      case .anchorPoint, .position, .scale, .lineSpacing:
        points[key] = properties.pointProperty(key)
      case .rotation, .rotationZ, .skew, .skewAxis, .opacity, .fillOpacity, .strokeOpacity,
        .tracking, .strokeWidth:
        numbers[key] = properties.numberProperty(key)
      case .fillColor, .strokeColor: colors[key] = properties.colorProperty(key)
      case .rotationX: warn(about: "x rotation")
      case .rotationY: warn(about: "y rotation")
      case .hue: warn(about: "hue")
      case .saturation: warn(about: "saturation")
      case .brightness: warn(about: "brightness")
      case .blur: warn(about: "blur")
      }
    }
  }
}

extension TextRangeSelector {
  /// An index past the end of any text.
  private static var lastIndex: Double { 1e9 }

  fileprivate init(_ object: LottieObject<TextRangeSelectorKey>) {
    if object.flag(.isRandomized) {
      object[.isRandomized]?.warn("a text animator's random order is drawn in order")
    }
    basedOn = object.choice(.basedOn, TextUnit.init) ?? .characters
    units = object.integer(.units).flatMap(TextRangeUnits.init) ?? .percent
    shape = object.choice(.shape, TextRangeShape.init) ?? .square
    start = object.numberProperty(.start)
    end = object.numberProperty(.end, default: units == .percent ? 100 : Self.lastIndex)
    offset = object.numberProperty(.offset)
    amount = object.numberProperty(.amount, default: 100)
    // Exporters write the expression on the selector, or on its amount.
    expression =
      object.flag(.isExpression)
      ? object.value.expression(in: object.value) ?? amount.inputs?.expression : nil
    smoothness = object.numberProperty(.smoothness, default: 100)
    easeHigh = object.numberProperty(.easeHigh)
    easeLow = object.numberProperty(.easeLow)
  }
}

extension LottieFont {
  static func decode(_ object: LottieObject<FontKey>) -> LottieFont {
    object.decoder.decodePart {
      LottieFont(
        name: object.text(.name) ?? "", family: object.text(.family),
        style: object.text(.style) ?? "", weight: object.text(.weight) ?? "",
        path: object.text(.path) ?? "", ascent: object.number(.ascent),
        problems: object.decoder.problems)
    }
  }
}

extension LottieGlyph {
  /// A glyph's data has the keys of a shape layer, or of a precomp layer.
  static func decode(_ object: LottieObject<GlyphKey>) -> LottieGlyph {
    let data = object[.data]?.keyed(by: LayerKey.self)
    return object.decoder.decodePart {
      LottieGlyph(
        location: data?.location ?? object.location, character: object.text(.character) ?? "",
        family: object.text(.family) ?? "", style: object.text(.style) ?? "",
        advance: object.number(.advance) ?? 0,
        shapes: ShapeItem.decode(data?.objects(.shapes) ?? []),
        isPrecomp: data?.has(.assetID) == true, problems: object.decoder.problems)
    }
  }
}
