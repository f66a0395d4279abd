open class UIResponder: NSObject {
  // Nothing touches a scene, so these are never called.
  open func touchesBegan(_ touches: Set<UITouch>, with event: UIEvent?) {}
  open func touchesMoved(_ touches: Set<UITouch>, with event: UIEvent?) {}
  open func touchesEnded(_ touches: Set<UITouch>, with event: UIEvent?) {}
  open func touchesCancelled(_ touches: Set<UITouch>, with event: UIEvent?) {}

  open var traitCollection: UITraitCollection { .current }
  open func traitCollectionDidChange(_ previous: UITraitCollection?) {}

  open var overrideUserInterfaceStyle = UIUserInterfaceStyle.unspecified {
    didSet {
      guard case let style = overrideUserInterfaceStyle, style != .unspecified,
        style != traitCollection.userInterfaceStyle
      else { return }
      RecordingSession.fail(
        "overrideUserInterfaceStyle is not supported; render with the appearance \(style)")
    }
  }

  open var isAccessibilityElement = false
  open var accessibilityElementsHidden = false
  open var accessibilityLabel: String?
  open var accessibilityValue: String?
  open var accessibilityHint: String?
  open var accessibilityIdentifier: String?
  open var accessibilityTraits: UIAccessibilityTraits = []
  open func accessibilityActivate() -> Bool { false }
}
