import Drawing
import Geometry

extension ShapeItem {
  /// A group's transform is written among its items, and is left out here.
  static func decode(_ objects: [LottieObject<ShapeItemKey>]) -> [ShapeItem] {
    objects.compactMap { object in
      let isHidden = object.flag(.isHidden)
      let content = object.decoder.ignoringProblems(if: isHidden) { ShapeContent.decode(object) }
      return content.map {
        ShapeItem(location: object.location, names: object.names, isHidden: isHidden, content: $0)
      }
    }
  }
}

extension ShapeContent {
  fileprivate static func decode(_ object: LottieObject<ShapeItemKey>) -> ShapeContent? {
    guard let typeName = object.require(.type)?.string() else { return nil }
    guard let type = ShapeItemType(rawValue: typeName) else { return .unknown(type: typeName) }
    guard type == .group else { return decodeLeaf(object, type: type) }
    let objects = object.objects(.items, keyedBy: ShapeItemKey.self)
    let transform = objects.last { $0.text(.type) == ShapeItemType.transform.rawValue }
    return .group(
      ShapeItem.decode(objects), LottieTransform(transform?.rekeyed()), object.blendMode(.blendMode)
    )
  }

  /// It is not inlined, so that its large locals are not on the stack once for each nested group.
  @inline(never)
  private static func decodeLeaf(_ object: LottieObject<ShapeItemKey>, type: ShapeItemType)
    -> ShapeContent?
  {
    switch type {
    case .group, .transform, .noStyle: nil
    case .path, .rectangle, .ellipse, .polystar:
      .geometry(ShapeGeometry(object.rekeyed(), type: type))
    case .fill, .stroke, .gradientFill, .gradientStroke:
      .style(ShapeStyle(object.rekeyed(), type: type))
    case .trim: .modifier(.trim(ShapeTrim(object.rekeyed())))
    case .roundCorners: .modifier(.roundCorners(radius: object.numberProperty(.radiusOrRidges)))
    case .puckerAndBloat: .modifier(.puckerAndBloat(amount: object.numberProperty(.amount)))
    case .merge: .merge(object.choice(.mergeMode) { LottieCodes.mergeModes[$0] } ?? nil)
    case .repeater: .repeater(ShapeRepeater(object.rekeyed()))
    case .offsetPath:
      .modifier(
        .offset(
          amount: object.numberProperty(.amount),
          object.choice(.lineJoin) { LottieCodes.lineJoins[$0] } ?? .miter,
          miterLimit: object.numberProperty(.miterLimit, default: 4)))
    case .zigZag:
      .modifier(
        .zigZag(
          size: object.numberProperty(.size), ridges: object.numberProperty(.radiusOrRidges),
          pointType: object.numberProperty(.pointType, default: 1)))
    case .twist:
      .modifier(
        .twist(angle: object.numberProperty(.amount), center: object.pointProperty(.center)))
    }
  }
}

extension ShapeGeometry {
  fileprivate init(_ object: LottieObject<ShapeGeometryKey>, type: ShapeItemType) {
    let direction = object[.direction]?.wholeNumber.flatMap(ShapeDirection.init) ?? .clockwise
    switch type {
    case .rectangle:
      self = .rectangle(
        center: object.pointProperty(.center), size: object.pointProperty(.size),
        cornerRadius: object.numberProperty(.cornerRadius), direction: direction)
    case .ellipse:
      self = .ellipse(
        center: object.pointProperty(.center), size: object.pointProperty(.size),
        direction: direction)
    case .polystar: self = .polystar(Polystar(object.rekeyed()), direction: direction)
    default: self = .path(object.pathProperty(.path, closedByDefault: object.flag(.isClosed)))
    }
  }
}

extension Polystar {
  fileprivate init(_ object: LottieObject<PolystarKey>) {
    func ring(_ radius: PolystarKey, _ roundness: PolystarKey) -> PolystarRing {
      PolystarRing(
        radius: object.numberProperty(radius), roundness: object.numberProperty(roundness))
    }
    center = object.pointProperty(.center)
    pointCount = object.numberProperty(.pointCount)
    rotation = object.numberProperty(.rotation)
    let outer = ring(.outerRadius, .outerRoundness)
    let isPolygon = object.integer(.type) == PolystarType.polygon.rawValue
    rings = isPolygon ? [outer] : [outer, ring(.innerRadius, .innerRoundness)]
  }
}

extension ShapeTrim {
  fileprivate init(_ object: LottieObject<ShapeTrimKey>) {
    start = object.numberProperty(.start)
    end = object.numberProperty(.end, default: 100)
    offset = object.numberProperty(.offset)
    mode = object.integer(.mode).flatMap(TrimMode.init) ?? .parallel
  }
}

extension ShapeRepeater {
  fileprivate init(_ object: LottieObject<ShapeRepeaterKey>) {
    let step = object[.transform]?.keyed(by: TransformKey.self)
    copies = object.numberProperty(.copies, default: 1)
    offset = object.numberProperty(.offset)
    transform = LottieTransform(step)
    startOpacity = step?.numberProperty(.startOpacity, default: 100) ?? LottieProperty(100)
    endOpacity = step?.numberProperty(.endOpacity, default: 100) ?? LottieProperty(100)
    order = object.integer(.order).flatMap(RepeaterOrder.init) ?? .firstOnTop
  }
}

extension ShapeStyle {
  fileprivate init(_ object: LottieObject<ShapeStyleKey>, type: ShapeItemType) {
    let isGradient = type == .gradientFill || type == .gradientStroke
    let isStroke = type == .stroke || type == .gradientStroke
    paint =
      isGradient ? .gradient(ShapeGradient(object.rekeyed())) : .color(object.colorProperty(.color))
    opacity = object.numberProperty(.opacity, default: 100)
    stroke = isStroke ? ShapeStroke(object.rekeyed()) : nil
    fillRule = object[.fillRule]?.wholeNumber.flatMap { LottieCodes.fillRules[$0] } ?? .nonZero
    blendMode = object.blendMode(.blendMode)
  }
}

extension ShapeStroke {
  fileprivate init(_ object: LottieObject<ShapeStrokeKey>) {
    lineCap = object.choice(.lineCap) { LottieCodes.lineCaps[$0] } ?? .round
    lineJoin = object.choice(.lineJoin) { LottieCodes.lineJoins[$0] } ?? .round
    width = object.numberProperty(.width)
    miterLimit = object.numberProperty(
      .animatedMiterLimit, default: object.number(.miterLimit) ?? 4)

    func isOffset(_ element: LottieObject<DashElementKey>) -> Bool {
      element.text(.type) == DashElementType.offset.rawValue
    }
    func decode(_ element: LottieObject<DashElementKey>) -> DashElement {
      DashElement(names: element.names, length: element.numberProperty(.length))
    }
    let elements = object.objects(.dashes, keyedBy: DashElementKey.self)
    dashPattern = elements.filter { !isOffset($0) }.map(decode)
    dashOffset = elements.first(where: isOffset).map(decode)
  }
}

extension ShapeGradient {
  fileprivate init(_ object: LottieObject<ShapeGradientKey>) {
    kind = object.choice(.kind) { LottieCodes.gradientKinds[$0] } ?? .axial
    stops = GradientStops(object.require(.stops))
    start = object.pointProperty(.start)
    end = object.pointProperty(.end)
    highlightLength = object.numberProperty(.highlightLength)
    highlightAngle = object.numberProperty(.highlightAngle)
  }
}

extension GradientStops {
  /// A slot may hold the whole object with the count of colours, or just the numbers.
  init(_ own: LottieValue?) {
    let slot = own?.slot(parsingText: true)
    let isWholeInSlot = slot?[GradientStopsKey.colorCount] != nil
    let source = (isWholeInSlot ? slot : own)?.keyed(by: GradientStopsKey.self)
    let list = slot != nil && !isWholeInSlot ? own : source?[.numbers]
    numbers = list?.property(default: []) { $0.numbers() } ?? LottieProperty([])
    let numberCount = numbers.finalValue.count
    colorCount = max(0, source?.integer(.colorCount) ?? numberCount / Self.numbersPerColor)

    let colorNumberCount = colorCount * Self.numbersPerColor
    if colorCount == 0 || numbers.values.contains(where: { $0.count < colorNumberCount }) {
      source?.value.error(
        #"a gradient needs four numbers for each of its "p" colours, and at least one"#)
    }
    // In a list from outside, numbers that are meant as more colours would be read as opacities.
    let ownCount = source?[.numbers]?[PropertyKey.value]?.json.elements?.count
    if let slot, slot.slotOverride != nil, slot.json.elements != nil,
      numberCount > colorNumberCount, numberCount != ownCount
    {
      slot.error(
        "the gradient has \(colorCount) colours; for another count, write "
          + #"{"p": count, "k": {"k": [...]}}"#)
    }
  }
}
