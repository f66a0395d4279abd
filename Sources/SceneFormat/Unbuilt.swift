/// What format version 1 specifies and this program does not draw yet. Each is refused by name, so
/// that it is neither dropped in silence nor mistaken for a misspelling.
enum Unbuilt {
  static let sceneKeys = ["params", "styles", "components", "include", "timeline", "showsTouches"]

  static let layerTypes = [
    "gradient", "text", "image", "replicator", "emitter", "transformLayer", "lottie",
  ]

  private static let layerKeys = words(
    """
    doubleSided isDoubleSided cornerCurve maskedCorners mask blendMode blur backdropBlur
    shadowColor shadowOpacity shadowOffset shadowRadius shadowPath
    params style use repeat as state states actions
    gradientType colors locations startPoint endPoint
    string font fontSize fontWeight foregroundColor alignmentMode verticalAlignment wrapped
    truncationMode lineHeight kern monospacedDigits
    contents contentsGravity contentsRect contentsCenter
    instanceCount instanceDelay instanceTransform instanceColor
    instanceRedOffset instanceGreenOffset instanceBlueOffset instanceAlphaOffset
    emitterCells seed
    """)

  private static let transformParts = words("rotation.x rotation.y translation.z perspective")

  /// Whether a layer key or key path is one of these.
  static func includes(keyPath: String) -> Bool {
    let pieces = keyPath.split(separator: ".", maxSplits: 1)
    guard let root = pieces.first else { return false }
    let isTransform = root == "transform" || root == "sublayerTransform"
    return isTransform
      ? pieces.dropFirst().contains(where: transformParts.contains) : layerKeys.contains(root)
  }

  static func message(_ subject: String) -> String {
    "the scene format has \(subject), but that is not built yet"
  }

  private static func words(_ text: String) -> Set<Substring> {
    Set(text.split(whereSeparator: \.isWhitespace))
  }
}
