import Geometry
import PortableMath

/// Sizes and places the children of one box along one axis.
struct AxisLayout {
  typealias Span = LayoutSlot.Span

  let box: LayoutBox
  let axis: Axis
  /// The children's widths, if the axis is vertical.
  private let widths: [Double]

  init(of box: LayoutBox, along axis: Axis, widths: [Double] = []) {
    self.box = box
    self.axis = axis
    self.widths = widths
  }

  var style: LayoutStyle { box.input.style }
  private var isStackAxis: Bool { box.input.isStack && style.axis == axis }

  /// The indices of the children that take up room.
  var counted: [Int] {
    box.children.indices.filter {
      !box.children[$0].input.isHidden && box.fits(box.children[$0], along: axis)
    }
  }

  /// The length that fits the children, without the padding.
  func fittingLength(within room: Double) -> Double {
    if isStackAxis { return fittingLengthOfRow(within: room) }
    let counted = counted
    let longest = counted.reduce(0) {
      max($0, side(of: $1).animating(wantedLength(of: $1, within: room)))
    }
    let baselines = counted.compactMap { baseline(of: $0, within: room) }
    let above = baselines.reduce(0) { max($0, $1.above) }
    return baselines.reduce(longest) { max($0, above + $1.below) }
  }

  /// One for each child, in a box of some length.
  func spans(in length: Double) -> [Span] {
    let room = max(0, length - style.padding.total[axis])
    let arranged = box.children.indices.filter { box.arranges(box.children[$0]) }
    var flow = (isStackAxis ? row(of: arranged, in: room) : column(of: arranged, in: room))[...]
    let isMirrored = axis == .horizontal && box.input.isRightToLeft
    return box.children.indices.map { index in
      guard box.arranges(box.children[index]), var span = flow.popFirst() else {
        return overlay(index, in: length)
      }
      let start = span.place?.start ?? 0
      let place = LayoutSlot.Extent(
        start: style.padding.start[axis] + (isMirrored ? room - start - span.length : start),
        length: span.length)
      span.place = side(of: index).hasPosition ? nil : place
      if isMirrored { span.growthAnchor = 1 - span.growthAnchor }
      return span
    }
  }

  // MARK: One child

  func side(of index: Int) -> LayoutInput.SideInput { box.children[index].input.sides[axis] }

  func rule(of index: Int) -> SizeRule { box.rule(of: box.children[index], along: axis) }

  /// What a child would take if it did not fill.
  func wantedLength(of index: Int, within room: Double) -> Double {
    let child = box.children[index]
    if side(of: index).rule == .fixed { return side(of: index).points }
    return axis == .horizontal
      ? child.fittingWidth(within: room) : child.fittingHeight(forWidth: widths[index])
  }

  /// A child's length, without a place yet.
  func span(of index: Int, within room: Double, filling share: Double) -> Span {
    let rule = rule(of: index)
    let base =
      switch rule {
      case .fixed, .fit: wantedLength(of: index, within: room)
      case .fill: share.clamped(to: side(of: index).bounds)
      case .unspecified: share
      }
    return Span(rule: rule, baseLength: base, length: side(of: index).animating(base))
  }

  // MARK: Outside a stack's flow

  /// A child is centred within the padding. A mask, and a child with a position, have the whole box.
  private func overlay(_ index: Int, in length: Double) -> Span {
    let child = box.children[index]
    let side = side(of: index)
    let isInset = child.role == .sublayer && !side.hasPosition
    let room = isInset ? max(0, length - style.padding.total[axis]) : length
    // A parent without a size only groups layers, and a callout may be larger than what it belongs to.
    let isLimited = length > 0 && !(side.hasPosition && side.bounds.upperBound.isFinite)
    var span = span(of: index, within: isLimited ? room : .infinity, filling: room)
    guard child.role != .ancestor, !side.hasPosition else { return span }
    let start = (isInset ? style.padding.start[axis] : 0) + (room - span.baseLength) / 2
    span.place = LayoutSlot.Extent(start: start, length: span.baseLength)
    span.growthAnchor = 0.5
    return span
  }

  // MARK: Across a stack's axis

  private func column(of children: [Int], in room: Double) -> [Span] {
    let above = counted.reduce(0) { max($0, baseline(of: $1, within: room)?.above ?? 0) }
    return children.map { index in
      var span = span(of: index, within: room, filling: room)
      let spare = room - span.length
      let alignment = box.alignment(of: box.children[index])
      span.growthAnchor =
        alignment == .center ? 0.5 : alignment == .trailing || alignment == .bottom ? 1 : 0
      let start =
        switch alignment {
        case .leading, .top, .fill: 0.0
        case .center: span.rule == .fill ? (room - span.baseLength) / 2 : spare / 2
        case .trailing, .bottom: spare
        case .firstBaseline: baseline(of: index, within: room).map { above - $0.above } ?? 0
        }
      span.place = LayoutSlot.Extent(start: start, length: span.length)
      return span
    }
  }

  /// Nil unless the child is aligned by its baseline. One without text stands on its bottom edge.
  private func baseline(of index: Int, within room: Double) -> (above: Double, below: Double)? {
    let child = box.children[index]
    guard axis == .vertical, box.arranges(child), box.alignment(of: child) == .firstBaseline,
      rule(of: index) != .fill
    else { return nil }
    let height = span(of: index, within: room, filling: room).length
    let above = child.firstBaseline(in: Point(widths[index], height)) ?? height
    return (above, height - above)
  }
}
