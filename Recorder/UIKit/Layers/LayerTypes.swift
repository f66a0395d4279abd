open class CAShapeLayer: CALayer {
  @KeyedProperty("path") open var path: CGPath? = nil
  @KeyedProperty("fillColor") open var fillColor: CGColor? = CGColor(gray: 0, alpha: 1)
  @KeyedProperty("fillRule") open var fillRule = CAShapeLayerFillRule.nonZero
  @KeyedProperty("strokeColor") open var strokeColor: CGColor? = nil
  @KeyedProperty("lineWidth") open var lineWidth: CGFloat = 1
  @KeyedProperty("lineCap") open var lineCap = CAShapeLayerLineCap.butt
  @KeyedProperty("lineJoin") open var lineJoin = CAShapeLayerLineJoin.miter
  @KeyedProperty("miterLimit") open var miterLimit: CGFloat = 10
  @KeyedProperty("lineDashPattern") open var lineDashPattern: [NSNumber]? = nil
  @KeyedProperty("lineDashPhase") open var lineDashPhase: CGFloat = 0
  @KeyedProperty("strokeStart") open var strokeStart: CGFloat = 0
  @KeyedProperty("strokeEnd") open var strokeEnd: CGFloat = 1

  override var sceneType: String { "shape" }

  /// A path can be changed after it was given, and the layer does not follow that.
  override func store(_ value: Any, forKey key: String) {
    super.store((unwrapped(value) as? CGPath)?.copy() ?? value, forKey: key)
  }
}

open class CAGradientLayer: CALayer {
  @KeyedProperty("type") open var type = CAGradientLayerType.axial
  @KeyedProperty("colors") open var colors: [Any]? = nil
  @KeyedProperty("locations") open var locations: [NSNumber]? = nil
  @KeyedProperty("startPoint") open var startPoint = CGPoint(x: 0.5, y: 0)
  @KeyedProperty("endPoint") open var endPoint = CGPoint(x: 0.5, y: 1)

  override var sceneType: String { "gradient" }

  /// A scene wants a location for each colour. Core Animation pairs up as many as there are.
  override var extraSceneProperties: JSONObject {
    guard let colors = ValueKind.colors.json(of: colors)?.elements else { return [:] }
    let places = ValueKind.numbers.json(of: locations)?.elements ?? []
    let count = places.isEmpty || colors.isEmpty ? Int.max : min(colors.count, places.count)
    return [
      "colors": .array(Array(colors.prefix(count))),
      "locations": .array(Array(places.prefix(count))),
    ]
  }
}

open class CATextLayer: CALayer {
  @KeyedProperty("string") open var string: Any? = nil
  /// A `UIFont`, whose size does not count, or a font's name.
  @KeyedProperty("font") open var font: Any? = nil
  @KeyedProperty("fontSize") open var fontSize: CGFloat = 36
  @KeyedProperty("foregroundColor") open var foregroundColor: CGColor? = CGColor(gray: 1, alpha: 1)
  @KeyedProperty("alignmentMode") open var alignmentMode = CATextLayerAlignmentMode.natural
  @KeyedProperty("truncationMode") open var truncationMode = CATextLayerTruncationMode.none
  @KeyedProperty("wrapped") open var isWrapped = false
  open var allowsFontSubpixelQuantization = false

  open override func preferredFrameSize() -> CGSize { text.size() }

  override var sceneType: String { "text" }
  override var extraSceneProperties: JSONObject { text.json + ["masksToBounds": true] }

  private var text: TextContent {
    let face =
      font as? UIFont
      ?? (font as? String ?? (font as? CGFont)?.name).flatMap { UIFont(name: $0, size: fontSize) }
    return TextContent(
      unwrapped(string), font: face?.withSize(fontSize) ?? .systemFont(ofSize: fontSize),
      color: foregroundColor, alignment: alignmentMode.rawValue)
  }
}

open class CAReplicatorLayer: CALayer {
  @KeyedProperty("instanceCount") open var instanceCount = 1
  @KeyedProperty("instanceDelay") open var instanceDelay: CFTimeInterval = 0
  @KeyedProperty("instanceTransform") open var instanceTransform = CATransform3DIdentity
  @KeyedProperty("instanceColor") open var instanceColor: CGColor? = CGColor(gray: 1, alpha: 1)
  @KeyedProperty("instanceRedOffset") open var instanceRedOffset: Float = 0
  @KeyedProperty("instanceGreenOffset") open var instanceGreenOffset: Float = 0
  @KeyedProperty("instanceBlueOffset") open var instanceBlueOffset: Float = 0
  @KeyedProperty("instanceAlphaOffset") open var instanceAlphaOffset: Float = 0
  open var preservesDepth = false

  override var sceneType: String { "replicator" }
  override var delaysItsCopies: Bool { instanceDelay != 0 && instanceCount > 1 }

  override var extraSceneProperties: JSONObject {
    let moves = [instanceTransform] + children.map(\.transform)
    if preservesDepth, !moves.allSatisfy(CATransform3DIsAffine) {
      RecordingSession.fail(
        "\(displayName): preservesDepth is not supported; use a CATransformLayer")
    }
    return ["instanceColor": instanceColor?.json ?? "#ffffff"]
  }
}

open class CATransformLayer: CALayer {
  override var sceneType: String { "transformLayer" }
}
