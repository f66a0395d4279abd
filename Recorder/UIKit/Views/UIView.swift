/// This file has all that a subclass may override, which Swift wants in the class's own body. The extensions do the work.
open class UIView: UIResponder, CALayerDelegate {
  public static let noIntrinsicMetric: CGFloat = -1

  private let backingLayer: CALayer
  /// In the order in which they were added. Their layers have the order on screen.
  var ownedViews: [UIView] = []
  weak var owner: UIView?
  weak var controller: UIViewController?
  var hugging: [NSLayoutConstraint.Axis: UILayoutPriority] = [:]
  private var ownTintColor: UIColor?

  open class var layerClass: AnyClass { CALayer.self }

  public init(frame: CGRect) {
    backingLayer = LayerFactory.makeLayer(of: Self.layerClass as? CALayer.Type ?? CALayer.self)
    super.init()
    backingLayer.delegate = self
    backingLayer.setNeedsDisplay()
    UIView.performWithoutAnimation { self.frame = frame }
  }

  public override convenience init() { self.init(frame: .zero) }
  public required init?(coder: NSCoder) { nil }

  open var layer: CALayer { backingLayer }

  // MARK: Properties that are the layer's

  open var frame: CGRect {
    get { layer.frame }
    set { layer.frame = newValue }
  }

  open var bounds: CGRect {
    get { layer.bounds }
    set { layer.bounds = newValue }
  }

  open var center: CGPoint {
    get { layer.position }
    set { layer.position = newValue }
  }

  open var transform: CGAffineTransform {
    get { layer.affineTransform() }
    set { layer.setAffineTransform(newValue) }
  }

  open var transform3D: CATransform3D {
    get { layer.transform }
    set { layer.transform = newValue }
  }

  open var alpha: CGFloat {
    get { CGFloat(layer.opacity) }
    set { layer.opacity = Float(newValue) }
  }

  open var isHidden: Bool {
    get { layer.isHidden }
    set {
      layer.isHidden = newValue
      (superview as? UIStackView)?.arrangementDidChange()
    }
  }

  open var backgroundColor: UIColor? {
    get { layer.backgroundColor.map(UIColor.init(cgColor:)) }
    set { layer.backgroundColor = newValue?.cgColor }
  }

  open var clipsToBounds: Bool {
    get { layer.masksToBounds }
    set { layer.masksToBounds = newValue }
  }

  open var mask: UIView? { didSet { layer.mask = mask?.layer } }

  // MARK: Other properties

  open var tag = 0
  open var contentMode = ContentMode.scaleToFill {
    didSet { layer.contentsGravity = contentMode.gravity }
  }

  open var anchorPoint: CGPoint {
    get { layer.anchorPoint }
    set { layer.anchorPoint = newValue }
  }

  open var autoresizingMask: AutoresizingMask = []
  open var autoresizesSubviews = true
  open var layoutMargins = UIEdgeInsets(top: 8, left: 8, bottom: 8, right: 8) {
    didSet { setNeedsLayout() }
  }
  open var safeAreaInsets: UIEdgeInsets { .zero }
  open var effectiveUserInterfaceLayoutDirection: UIUserInterfaceLayoutDirection { .leftToRight }

  open var tintColor: UIColor! {
    get { ownTintColor ?? superview?.tintColor ?? .systemBlue }
    set {
      ownTintColor = newValue
      announceTintColor()
    }
  }

  open func tintColorDidChange() {}

  private func announceTintColor() {
    layer.noteChange()
    tintColorDidChange()
    for view in subviews where view.ownTintColor == nil { view.announceTintColor() }
  }

  // MARK: The tree

  open var superview: UIView? { owner }
  open var subviews: [UIView] { layer.children.compactMap(\.view) }
  open var window: UIWindow? { superview.flatMap { $0 as? UIWindow ?? $0.window } }

  open func addSubview(_ view: UIView) { adopt(view) { layer.addSublayer(view.layer) } }
  open func insertSubview(_ view: UIView, at index: Int) {
    adopt(view) { layer.attach(view.layer, at: index) }
  }
  open func insertSubview(_ view: UIView, belowSubview sibling: UIView) {
    adopt(view) { layer.insertSublayer(view.layer, below: sibling.layer) }
  }
  open func insertSubview(_ view: UIView, aboveSubview sibling: UIView) {
    adopt(view) { layer.insertSublayer(view.layer, above: sibling.layer) }
  }
  open func bringSubviewToFront(_ view: UIView) {
    if view.superview === self { layer.addSublayer(view.layer) }
  }
  open func sendSubviewToBack(_ view: UIView) {
    if view.superview === self { layer.attach(view.layer, at: 0) }
  }
  open func exchangeSubview(at first: Int, withSubviewAt second: Int) {
    layer.children.swapAt(first, second)
    layer.noteChange()
  }
  open func removeFromSuperview() { if superview != nil { move(to: nil, layer.detach) } }
  open func isDescendant(of view: UIView) -> Bool {
    self === view || superview?.isDescendant(of: view) == true
  }

  open func viewWithTag(_ wanted: Int) -> UIView? {
    tag == wanted ? self : subviews.lazy.compactMap { $0.viewWithTag(wanted) }.first
  }

  open func didAddSubview(_ subview: UIView) {}
  open func willRemoveSubview(_ subview: UIView) {}
  open func willMove(toSuperview newSuperview: UIView?) {}
  open func didMoveToSuperview() {}
  open func willMove(toWindow newWindow: UIWindow?) {}
  open func didMoveToWindow() {}

  // MARK: Layout and display

  open var intrinsicContentSize: CGSize {
    CGSize(width: Self.noIntrinsicMetric, height: Self.noIntrinsicMetric)
  }
  open func invalidateIntrinsicContentSize() { (superview as? UIStackView)?.arrangementDidChange() }
  open func setContentHuggingPriority(
    _ priority: UILayoutPriority, for axis: NSLayoutConstraint.Axis
  ) { hugging[axis] = priority }
  open func sizeThatFits(_ size: CGSize) -> CGSize { bounds.size }
  open func sizeToFit() { frame.size = sizeThatFits(bounds.size) }
  open func setNeedsLayout() { layer.setNeedsLayout() }
  open func layoutIfNeeded() { layer.layoutIfNeeded() }
  open func layoutSubviews() {}
  open func setNeedsDisplay() { layer.setNeedsDisplay() }
  open func setNeedsDisplay(_ rect: CGRect) { setNeedsDisplay() }
  open func draw(_ rect: CGRect) {}

  open func display(_ layer: CALayer) {}
  open func draw(_ layer: CALayer, in context: CGContext) { draw(bounds) }

  open func layoutSublayers(of layer: CALayer) {
    guard layer === self.layer else { return }
    controller?.viewWillLayoutSubviews()
    layoutSubviews()
    controller?.viewDidLayoutSubviews()
  }

  /// A view's layer animates only inside an animation block.
  open func action(for layer: CALayer, forKey event: String) -> (any CAAction)? {
    let animation =
      RecordingSession.current.areViewAnimationsEnabled
      ? RecordingSession.current.viewAnimation : nil
    return animation?.action(for: layer, forKey: event) ?? NSNull()
  }

  // MARK: What has no effect without touches, constraints or a device

  open var isUserInteractionEnabled = true
  open var isExclusiveTouch = false
  open var isMultipleTouchEnabled = false
  open var gestureRecognizers: [UIGestureRecognizer]?
  open var translatesAutoresizingMaskIntoConstraints = true
  open var preservesSuperviewLayoutMargins = false
  open var isOpaque = true
  open var clearsContextBeforeDrawing = true
  open var contentScaleFactor = UIScreen.main.scale

  open func setContentCompressionResistancePriority(
    _ priority: UILayoutPriority, for axis: NSLayoutConstraint.Axis
  ) {}
  open func setNeedsUpdateConstraints() {}
  open func updateConstraints() {}
  open func layoutMarginsDidChange() {}
  open func safeAreaInsetsDidChange() {}
  open func gestureRecognizerShouldBegin(_ recognizer: UIGestureRecognizer) -> Bool { true }
  open func addGestureRecognizer(_ recognizer: UIGestureRecognizer) {
    gestureRecognizers = (gestureRecognizers ?? []) + [recognizer]
  }
  open func removeGestureRecognizer(_ recognizer: UIGestureRecognizer) {
    gestureRecognizers?.removeAll { $0 === recognizer }
  }
  open func point(inside point: CGPoint, with event: UIEvent?) -> Bool { bounds.contains(point) }
  open func hitTest(_ point: CGPoint, with event: UIEvent?) -> UIView? { nil }

  // MARK: What the subclasses here add

  /// Nil leaves it to the layer.
  var sceneType: String? { nil }
  var extraSceneProperties: JSONObject { [:] }
}
