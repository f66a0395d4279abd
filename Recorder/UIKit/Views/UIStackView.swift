/// Lays out its views by their frames. A view's natural size is its intrinsic one, or else the size that it was added with.
open class UIStackView: UIView {
  public enum Distribution {
    case fill, fillEqually, fillProportionally, equalSpacing, equalCentering
  }

  public enum Alignment {
    case fill, leading, center, trailing
    public static let top = leading
    public static let bottom = trailing
  }

  open var axis = NSLayoutConstraint.Axis.horizontal { didSet { arrangementDidChange() } }
  open var distribution = Distribution.fill { didSet { arrangementDidChange() } }
  open var alignment = Alignment.fill { didSet { arrangementDidChange() } }
  open var spacing: CGFloat = 0 { didSet { arrangementDidChange() } }
  open var isLayoutMarginsRelativeArrangement = false { didSet { arrangementDidChange() } }
  private var items: [(view: UIView, addedSize: CGSize)] = [] { didSet { arrangementDidChange() } }

  public override init(frame: CGRect) { super.init(frame: frame) }
  public required init(coder: NSCoder) { super.init(frame: .zero) }

  public convenience init(arrangedSubviews views: [UIView]) {
    self.init(frame: .zero)
    for view in views { addArrangedSubview(view) }
  }

  open var arrangedSubviews: [UIView] { items.map(\.view) }
  open func addArrangedSubview(_ view: UIView) { insertArrangedSubview(view, at: .max) }
  open func removeArrangedSubview(_ view: UIView) { items.removeAll { $0.view === view } }
  open override func willRemoveSubview(_ subview: UIView) { removeArrangedSubview(subview) }

  open func insertArrangedSubview(_ view: UIView, at index: Int) {
    removeArrangedSubview(view)
    addSubview(view)
    items.insert((view, view.bounds.size), at: min(index, items.count))
  }

  /// Inside an animation block, the views move to their new places.
  func arrangementDidChange() {
    setNeedsLayout()
    if RecordingSession.current.viewAnimation != nil, layer.committed != nil { layoutIfNeeded() }
  }

  open override var intrinsicContentSize: CGSize {
    let sizes = shownItems.map(\.size)
    let lengths =
      distribution == .fillEqually
      ? sizes.map { _ in sizes.map(\.width).max() ?? 0 } : sizes.map(\.width)
    return turned(
      CGSize(
        width: lengths.reduce(0, +) + spacing * CGFloat(max(0, sizes.count - 1)),
        height: sizes.map(\.height).max() ?? 0))
  }

  open override func layoutSubviews() {
    let area = isLayoutMarginsRelativeArrangement ? bounds.inset(by: layoutMargins) : bounds
    let room = turned(area.size)
    let shown = shownItems
    guard !shown.isEmpty else { return }
    for (item, span) in zip(shown, spans(of: shown.map(\.size.width), in: room.width)) {
      let thickness = alignment == .fill ? room.height : item.size.height
      let slack =
        (room.height - thickness) * (alignment == .center ? 0.5 : alignment == .trailing ? 1 : 0)
      let size = turned(CGSize(width: span.length, height: thickness))
      let offset = turned(CGSize(width: span.start, height: slack))
      // A frame would be wrong for a view that has a transform.
      let anchor = item.view.layer.anchorPoint
      item.view.bounds.size = size
      item.view.center = CGPoint(
        x: area.minX + offset.width + anchor.x * size.width,
        y: area.minY + offset.height + anchor.y * size.height)
    }
  }

  /// Exchanges the sides in a vertical stack, so that `width` is always along the axis.
  private func turned(_ size: CGSize) -> CGSize {
    axis == .horizontal ? size : CGSize(width: size.height, height: size.width)
  }

  /// With their natural sizes, turned.
  private var shownItems: [(view: UIView, size: CGSize)] {
    items.filter { !$0.view.isHidden }.map { view, added in
      let own = view.intrinsicContentSize
      return (
        view,
        turned(
          CGSize(
            width: own.width < 0 ? added.width : own.width,
            height: own.height < 0 ? added.height : own.height))
      )
    }
  }

  private func spans(of natural: [CGFloat], in length: CGFloat) -> [(
    start: CGFloat, length: CGFloat
  )] {
    let gapCount = CGFloat(natural.count - 1)
    let free = length - spacing * gapCount
    let total = natural.reduce(0, +)
    var lengths = natural
    var gap = spacing
    switch distribution {
    case .fillProportionally where total > 0: lengths = natural.map { $0 * free / total }
    case .fillEqually, .fillProportionally:
      lengths = natural.map { _ in free / CGFloat(natural.count) }
    case .equalCentering where gapCount > 0:
      let pitch = (length - (natural[0] + natural[natural.count - 1]) / 2) / gapCount
      return natural.enumerated().map { (natural[0] / 2 + pitch * CGFloat($0) - $1 / 2, $1) }
    case .equalSpacing where gapCount > 0: gap = max(spacing, (length - total) / gapCount)
    default:
      // The view that hugs its contents least takes what is left. One without a size of its own does not hug at all.
      let priorities = zip(shownItems, natural).map {
        $1 == 0 ? 0 : ($0.view.hugging[axis] ?? .defaultLow).rawValue
      }
      let index = priorities.firstIndex(of: priorities.min() ?? 0) ?? 0
      lengths[index] = max(0, natural[index] + free - total)
    }
    var next: CGFloat = 0
    return lengths.map { length in
      defer { next += length + gap }
      return (next, length)
    }
  }
}
