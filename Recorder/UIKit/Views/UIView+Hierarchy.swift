extension UIView {
  public enum ContentMode {
    case scaleToFill, scaleAspectFit, scaleAspectFill, redraw
    case center, top, bottom, left, right, topLeft, topRight, bottomLeft, bottomRight

    /// A gravity has top and bottom the other way round.
    var gravity: CALayerContentsGravity {
      let gravities: [ContentMode: CALayerContentsGravity] = [
        .scaleAspectFit: .resizeAspect, .scaleAspectFill: .resizeAspectFill, .center: .center,
        .left: .left, .right: .right,
        .top: .bottom, .topLeft: .bottomLeft, .topRight: .bottomRight, .bottom: .top,
        .bottomLeft: .topLeft, .bottomRight: .topRight,
      ]
      return gravities[self] ?? .resize
    }
  }

  public struct AutoresizingMask: OptionSet {
    public static let flexibleLeftMargin = Self(rawValue: 1)
    public static let flexibleWidth = Self(rawValue: 2)
    public static let flexibleRightMargin = Self(rawValue: 4)
    public static let flexibleTopMargin = Self(rawValue: 8)
    public static let flexibleHeight = Self(rawValue: 16)
    public static let flexibleBottomMargin = Self(rawValue: 32)

    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }
  }

  public func convert(_ point: CGPoint, from view: UIView?) -> CGPoint {
    layer.convert(point, from: view?.layer)
  }
  public func convert(_ point: CGPoint, to view: UIView?) -> CGPoint {
    layer.convert(point, to: view?.layer)
  }
  public func convert(_ rect: CGRect, from view: UIView?) -> CGRect {
    layer.convert(rect, from: view?.layer)
  }
  public func convert(_ rect: CGRect, to view: UIView?) -> CGRect {
    layer.convert(rect, to: view?.layer)
  }

  func adopt(_ view: UIView, placeLayer: () -> Void) {
    guard view.superview !== self, !isDescendant(of: view) else { return placeLayer() }
    view.move(to: self, placeLayer)
    didAddSubview(view)
  }

  /// Tells the views concerned before and after.
  func move(to newOwner: UIView?, _ moveLayer: () -> Void) {
    let newWindow = newOwner as? UIWindow ?? newOwner?.window
    let changingWindows = newWindow === window ? [] : viewsInTree
    for view in changingWindows { view.willMove(toWindow: newWindow) }
    willMove(toSuperview: newOwner)
    owner?.willRemoveSubview(self)
    owner?.ownedViews.removeAll { $0 === self }
    owner = newOwner
    newOwner?.ownedViews.append(self)
    moveLayer()
    for view in changingWindows.reversed() { view.didMoveToWindow() }
    didMoveToSuperview()
  }

  private var viewsInTree: [UIView] { [self] + subviews.flatMap(\.viewsInTree) }

  /// Follows the subviews' autoresizing masks.
  func resizeSubviews(from oldSize: CGSize) {
    for view in subviews where autoresizesSubviews && !view.autoresizingMask.isEmpty {
      let frame = view.frame
      let bits = view.autoresizingMask.rawValue
      let across = Self.stretch(
        [frame.minX, frame.width, oldSize.width - frame.maxX], where: bits,
        by: bounds.width - oldSize.width)
      let down = Self.stretch(
        [frame.minY, frame.height, oldSize.height - frame.maxY], where: bits >> 3,
        by: bounds.height - oldSize.height)
      view.frame = CGRect(x: across[0], y: down[0], width: across[1], height: down[1])
    }
  }

  /// Shares a change among the flexible ones of a margin, a side and a margin, in proportion to their lengths.
  private static func stretch(_ lengths: [CGFloat], where flexibleBits: UInt, by change: CGFloat)
    -> [CGFloat]
  {
    let flexible = lengths.indices.filter { flexibleBits >> $0 & 1 == 1 }
    let total = flexible.map { lengths[$0] }.reduce(0, +)
    return lengths.enumerated().map { index, length in
      !flexible.contains(index)
        ? length : length + change * (total == 0 ? 1 / CGFloat(flexible.count) : length / total)
    }
  }
}

public struct UIEdgeInsets: Equatable {
  public static let zero = UIEdgeInsets()

  public var top, left, bottom, right: CGFloat

  public init(top: CGFloat = 0, left: CGFloat = 0, bottom: CGFloat = 0, right: CGFloat = 0) {
    self.top = top
    self.left = left
    self.bottom = bottom
    self.right = right
  }
}

extension CGRect {
  public func inset(by insets: UIEdgeInsets) -> CGRect {
    CGRect(
      x: minX + insets.left, y: minY + insets.top, width: width - insets.left - insets.right,
      height: height - insets.top - insets.bottom)
  }
}
