/// A layer as the keys of a scene's layer. Most have the same names and defaults there.
extension CALayer {
  /// What messages and the scene call it.
  var displayName: String { name ?? view.map { "\(type(of: $0))" } ?? "\(Self.self)" }

  private static let spatialKeys: Set = [
    "bounds", "position", "anchorPoint", "anchorPointZ", "zPosition", "transform",
    "sublayerTransform",
    "opacity", "hidden",
  ]
  private static let imageKeys: Set = [
    "contents", "contentsGravity", "contentsRect", "contentsCenter", "contentsScale",
  ]

  /// The keyed properties of this module's classes, by the type of their scene layer. A user's own are not among them.
  private static let builtInKeys = Dictionary(
    uniqueKeysWithValues: [
      CALayer(), CAShapeLayer(), CAGradientLayer(), CATextLayer(), CAReplicatorLayer(),
      CAEmitterLayer(),
    ]
    .map { ($0.sceneType, Set($0.properties.map(\.key))) })

  /// Whether the scene's layer has this key too.
  func hasInScene(_ key: String) -> Bool {
    if self is CATransformLayer { return Self.spatialKeys.contains(key) }
    if Self.imageKeys.contains(key) { return sceneType == "image" }
    let keys = Self.builtInKeys[sceneType] ?? Self.builtInKeys["layer"] ?? []
    return keys.contains(key) || key.hasPrefix("emitterCells.")
  }

  /// Every key that a step can change, with its value.
  var sceneProperties: JSONObject { sceneProperties(of: properties) }

  /// Among them, those that may have changed since the scene was last written to.
  var changedSceneProperties: JSONObject {
    sceneProperties(of: changedKeys.union(["hidden"]).sorted().compactMap(property))
  }

  private func sceneProperties(of properties: [PropertyDescription]) -> JSONObject {
    var json = JSONObject()
    for property in properties where hasInScene(property.key) {
      let special: JSONObject? =
        switch property.key {
        case "bounds":
          [
            "size": JSON([bounds.width, bounds.height]),
            "bounds.origin": JSON([bounds.minX, bounds.minY]),
          ]
        case "maskedCorners": ["maskedCorners": maskedCorners.json]
        case "compositingFilter": ["blendMode": blendMode]
        case "hidden":
          [
            "hidden": .bool(
              isHidden || timeOfAppearing ?? 0 > RecordingSession.current.events.now + 1e-6)
          ]
        default: property.kind == .other ? [:] : nil
        }
      if let special {
        json = json + special
        continue
      }
      let value = property.kind.json(of: plainValue(forKey: property.key))
      if value == nil { warnOfIgnored(plainValue(forKey: property.key), forKeyPath: property.key) }
      json[Self.sceneKey(for: property.key)] = value ?? property.kind.json(of: property.standard)
    }
    // Core Animation names these for a y that runs up.
    if let gravity = json["contentsGravity"]?.string {
      let (old, new) = gravity.hasPrefix("top") ? ("top", "bottom") : ("bottom", "top")
      json["contentsGravity"] = .string(gravity.replacingOccurrences(of: old, with: new))
    }
    json = json + extraSceneProperties
    check(json)
    return json
  }

  private static func sceneKey(for key: String) -> String { key == "type" ? "gradientType" : key }

  /// Leaves out the keys that a scene gives the same value anyway.
  func withoutSceneDefaults(_ json: JSONObject) -> JSONObject {
    var defaults = JSONObject()
    for property in properties where property.key != "position" {
      defaults[Self.sceneKey(for: property.key)] = property.kind.json(of: property.standard)
    }
    defaults =
      defaults + [
        "bounds.origin": [0, 0], "maskedCorners": CACornerMask(rawValue: 15).json,
        "blendMode": "normal",
      ]
    defaults = defaults + UIFont.systemFont(ofSize: 17).json
    defaults =
      defaults + [
        "foregroundColor": "label", "alignmentMode": "natural", "minimumScaleFactor": 1,
        "wrapped": false, "padding": [0, 0],
      ]
    return JSONObject(
      json.members.filter { defaults[$0.key] != $0.value }.map { ($0.key, $0.value) })
  }

  /// From a name such as `multiplyBlendMode`.
  private var blendMode: JSON {
    guard let filter = unwrapped(compositingFilter) else { return "normal" }
    return JSON(literal: "\(filter)".replacingOccurrences(of: "BlendMode", with: ""))
  }

  func warnOfIgnored(_ value: Any?, forKeyPath keyPath: String) {
    let given = value.map { "\(type(of: $0))" } ?? "nil"
    let advice =
      value is UIColor || value is [UIColor]
      ? "; use cgColor"
      : value is UIImage ? "; use cgImage" : value is UIBezierPath ? "; use cgPath" : ""
    RecordingSession.warn(
      "\(displayName): a value of the type \(given) is ignored for \"\(keyPath)\"\(advice)"
    )
  }

  private func check(_ json: JSONObject) {
    for member in json.members where member.value.hasNaN {
      RecordingSession.fail("\(displayName): \"\(member.key)\" is not a number (NaN)")
    }
    // A radius that is up to a point too large looks the same either way.
    if case let side = min(bounds.width, bounds.height), side > 0,
      cornerRadius > side / 2 + 1,
      (backgroundColor?.alpha ?? 0) > 0 || borderWidth > 0 || masksToBounds
    {
      RecordingSession.warn(
        "\(displayName): a cornerRadius over half the shorter side pinches the outline on iOS, and is drawn as a pill here"
      )
    }
    if !allowsGroupOpacity,
      children.count + (backgroundColor == nil && sceneType == "layer" ? 0 : 1) > 1,
      (opacity > 0 && opacity < 1)
        || animations.contains(where: { $0.animation.animatedKeys.contains("opacity") })
    {
      RecordingSession.fail(
        "\(displayName): fading without allowsGroupOpacity is not supported; fade each sublayer")
    }
    if isGeometryFlipped {
      RecordingSession.fail("\(displayName): isGeometryFlipped is not supported; use a transform")
    }
    if duration < .infinity {
      RecordingSession.fail(
        "\(displayName): a layer's own duration is not supported; time its animations")
    }
    if hasShownImage, sceneType != "image" {
      RecordingSession.fail(
        "\(displayName): only a plain CALayer can have contents here; put the image in a sublayer")
    }
  }
}
