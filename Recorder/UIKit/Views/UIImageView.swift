open class UIImageView: UIView {
  open var image: UIImage? {
    didSet {
      showImage()
      invalidateIntrinsicContentSize()
    }
  }

  open var animationImages: [UIImage]?
  open var animationDuration: TimeInterval = 0
  open var animationRepeatCount = 0

  public override init(frame: CGRect) { super.init(frame: frame) }
  public required init?(coder: NSCoder) { nil }

  public init(image: UIImage?) {
    self.image = image
    super.init(frame: CGRect(origin: .zero, size: image?.size ?? .zero))
    showImage()
  }

  open override var intrinsicContentSize: CGSize { image?.size ?? super.intrinsicContentSize }
  open override func sizeThatFits(_ size: CGSize) -> CGSize { image?.size ?? .zero }

  open var isAnimating: Bool { layer.animation(forKey: "contents") != nil }
  open func stopAnimating() { layer.removeAnimation(forKey: "contents") }

  open func startAnimating() {
    guard let images = animationImages, !images.isEmpty else { return }
    let animation = CAKeyframeAnimation(keyPath: "contents")
    animation.values = images.compactMap(\.cgImage)
    animation.calculationMode = .discrete
    animation.duration = animationDuration > 0 ? animationDuration : Double(images.count) / 30
    animation.repeatCount = animationRepeatCount > 0 ? Float(animationRepeatCount) : .infinity
    layer.add(animation, forKey: "contents")
  }

  private func showImage() {
    layer.contents = image?.cgImage
    layer.contentsScale = image?.scale ?? 1
  }

  override var sceneType: String? { "image" }

  override var extraSceneProperties: JSONObject {
    let shown =
      image?.renderingMode == .alwaysTemplate
      ? image?.withTintColor(tintColor).cgImage : layer.contents
    return ["contents": ValueKind.image.json(of: shown) ?? .null]
  }
}
