/// What format version 1 specifies and this program does not draw yet. Each is refused by name, so
/// that it is neither dropped in silence nor mistaken for a misspelling.
enum Unbuilt {
  static let sceneKeys = ["params", "styles", "components", "include", "timeline", "showsTouches"]
  static let layerTypes = ["lottie"]
  static let layerKeys = ["params", "style", "use", "repeat", "as", "state", "states", "actions"]

  static func message(_ subject: String) -> String {
    "the scene format has \(subject), but that is not built yet"
  }
}
