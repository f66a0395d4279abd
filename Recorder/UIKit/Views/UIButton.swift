/// Shows its image and its title side by side, in the middle.
open class UIButton: UIControl {
  public enum ButtonType { case custom, system, roundedRect }

  public let titleLabel: UILabel? = UILabel()
  public let imageView: UIImageView? = UIImageView()
  public private(set) var buttonType = ButtonType.custom
  open var contentEdgeInsets = UIEdgeInsets.zero { didSet { setNeedsLayout() } }
  open var imageEdgeInsets = UIEdgeInsets.zero { didSet { setNeedsLayout() } }
  open var titleEdgeInsets = UIEdgeInsets.zero { didSet { setNeedsLayout() } }
  open var adjustsImageWhenHighlighted = true
  open var adjustsImageWhenDisabled = true
  private let backgroundView = UIImageView()
  private var backgroundImages: [State: UIImage] = [:] { didSet { showState() } }
  private var titles: [State: String] = [:] { didSet { showState() } }
  private var titleColors: [State: UIColor] = [:] { didSet { showState() } }
  private var images: [State: UIImage] = [:] { didSet { showState() } }

  public override init(frame: CGRect) {
    super.init(frame: frame)
    titleLabel?.font = .systemFont(ofSize: UIFont.buttonFontSize)
  }

  public required init?(coder: NSCoder) { nil }

  public convenience init(type: ButtonType) {
    self.init(frame: .zero)
    buttonType = type
    if type != .custom { titleLabel?.font = .systemFont(ofSize: 15) }
  }

  open func setTitle(_ title: String?, for state: State) { titles[state] = title }
  open func setTitleColor(_ color: UIColor?, for state: State) { titleColors[state] = color }
  open func setImage(_ image: UIImage?, for state: State) { images[state] = image }
  open func setBackgroundImage(_ image: UIImage?, for state: State) {
    backgroundImages[state] = image
  }
  open func backgroundImage(for state: State) -> UIImage? {
    backgroundImages[state] ?? backgroundImages[.normal]
  }
  open func title(for state: State) -> String? { titles[state] ?? titles[.normal] }
  open func titleColor(for state: State) -> UIColor? { titleColors[state] ?? titleColors[.normal] }
  open func image(for state: State) -> UIImage? { images[state] ?? images[.normal] }
  open var currentTitle: String? { title(for: state) }
  open var currentImage: UIImage? { image(for: state) }
  open var currentTitleColor: UIColor {
    titleColor(for: state) ?? (buttonType == .custom ? .white : tintColor)
  }

  open override var intrinsicContentSize: CGSize {
    let title = titleLabel?.intrinsicContentSize ?? .zero
    let image = currentImage?.size ?? .zero
    let insets =
      contentEdgeInsets == .zero && currentTitle != nil
      ? UIEdgeInsets(top: 6, bottom: 6) : contentEdgeInsets
    return CGSize(
      width: title.width + image.width + insets.left + insets.right,
      height: max(title.height, image.height) + insets.top + insets.bottom)
  }

  open override func sizeThatFits(_ size: CGSize) -> CGSize { intrinsicContentSize }

  open override func layoutSubviews() {
    showState()
    backgroundView.frame = bounds
    let area = bounds.inset(by: contentEdgeInsets)
    let parts = [imageView, titleLabel].compactMap { $0 }.filter { $0.superview === self }
    let sizes = parts.map { $0.sizeThatFits(.zero) }.map {
      CGSize(width: min($0.width, area.width), height: min($0.height, area.height))
    }
    var left = area.midX - sizes.map(\.width).reduce(0, +) / 2
    for (part, size) in zip(parts, sizes) {
      let insets = part === imageView ? imageEdgeInsets : titleEdgeInsets
      let room = CGRect(x: left, y: area.minY, width: size.width, height: area.height).inset(
        by: insets)
      let height = part === imageView ? min(size.height, room.height) : size.height
      part.bounds.size = CGSize(width: size.width, height: height)
      part.center = CGPoint(x: room.midX, y: room.midY)
      left += size.width
    }
  }

  private func showState() {
    guard let titleLabel, let imageView else { return }
    let isTinted = buttonType != .custom && currentImage?.renderingMode == .automatic
    if titleLabel.text != currentTitle || imageView.image?.cgImage !== currentImage?.cgImage {
      setNeedsLayout()
    }
    titleLabel.text = currentTitle
    titleLabel.textColor = currentTitleColor
    imageView.image = isTinted ? currentImage?.withRenderingMode(.alwaysTemplate) : currentImage
    backgroundView.image = backgroundImage(for: state)
    if backgroundView.image != nil, backgroundView.superview == nil {
      insertSubview(backgroundView, at: 0)
    }
    if currentTitle != nil, titleLabel.superview == nil { addSubview(titleLabel) }
    if currentImage != nil, imageView.superview == nil { addSubview(imageView) }
  }
}
