open class UIViewController: UIResponder {
  open var title: String?
  open var preferredContentSize = CGSize.zero
  private var loadedView: UIView?

  public init(nibName: String?, bundle: Bundle?) {
    if let nibName { RecordingSession.fail("nib files such as \"\(nibName)\" are not supported") }
  }

  public override convenience init() { self.init(nibName: nil, bundle: nil) }
  public required init?(coder: NSCoder) { nil }

  open var view: UIView! {
    get {
      if loadedView == nil {
        loadView()
        viewDidLoad()
      }
      return loadedView
    }
    set {
      loadedView = newValue
      newValue?.controller = self
    }
  }

  open var isViewLoaded: Bool { loadedView != nil }

  open func loadView() {
    view = UIView(
      frame: preferredContentSize == .zero
        ? UIScreen.main.bounds : CGRect(origin: .zero, size: preferredContentSize))
  }

  open func viewDidLoad() {}
  open func viewWillAppear(_ animated: Bool) {}
  open func viewIsAppearing(_ animated: Bool) {}
  open func viewDidAppear(_ animated: Bool) {}
  open func viewWillDisappear(_ animated: Bool) {}
  open func viewDidDisappear(_ animated: Bool) {}
  open func viewWillLayoutSubviews() {}
  open func viewDidLayoutSubviews() {}
  open func didReceiveMemoryWarning() {}
  open func loadViewIfNeeded() { _ = view }
  open var preferredStatusBarStyle: UIStatusBarStyle { .default }
  open var prefersStatusBarHidden: Bool { false }
}

/// The canvas. It holds the live view, and has the size of the first one.
public final class UIWindow: UIView {
  private var shown: (any PlaygroundLiveViewable)?

  public var screen: UIScreen { .main }

  func show(_ liveView: any PlaygroundLiveViewable) {
    guard liveView !== shown else { return }
    shown = liveView
    let controller = liveView as? UIViewController
    let view = controller?.view ?? liveView as? UIView
    guard let content = view?.layer ?? liveView as? CALayer else { return }
    if let controller, let view, controller.preferredContentSize != .zero || view.bounds.isEmpty {
      view.frame.size =
        controller.preferredContentSize == .zero
        ? UIScreen.main.bounds.size : controller.preferredContentSize
    }
    if content.bounds.isEmpty {
      RecordingSession.fail("the live view has no size; give it a frame")
    }
    if bounds.isEmpty { frame.size = content.bounds.size }

    // Where it would be without its transform, which an animation may already have changed.
    let size = content.bounds.size
    let anchor = content.anchorPoint
    content.position = CGPoint(x: anchor.x * size.width, y: anchor.y * size.height)
    controller?.viewWillAppear(false)
    for old in subviews { old.removeFromSuperview() }
    layer.sublayers = nil
    if let view { addSubview(view) } else { layer.addSublayer(content) }
    controller?.viewIsAppearing(false)
    RecordingSession.current.events.schedule { controller?.viewDidAppear(false) }
  }
}
