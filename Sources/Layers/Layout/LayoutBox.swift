import Geometry
import PortableMath
import Posix
import Text

/// One layer as layout sees it, with all inside it. Nothing in it changes, so frames and threads share a box
/// for as long as its inputs stay the same, and with it all that has been worked out.
///
/// Widths are settled first, and heights follow from them. Each answer is kept for the next time that the same
/// question is asked, which makes the time for a tree proportional to its size, however deep it is.
final class LayoutBox: @unchecked Sendable {
  /// How a layer takes part in the layout of its parent.
  enum Role {
    /// It keeps its own frame, and only leads to layers that are laid out.
    case ancestor
    case sublayer, mask
  }

  private struct KeptAnswers {
    var width: (room: Double, answer: Double)?
    var height: (width: Double, answer: Double)?
    var slots: (size: Point, answer: [LayoutSlot])?
  }

  let input: LayoutInput
  let role: Role
  let children: [LayoutBox]
  let text: ShapedText?
  // These three are set by `init` alone.
  private(set) var hasSomethingToFit = PerAxis(x: true, y: true)
  /// Whether text inside it would wrap, shrink or be cut short to fit less width.
  private(set) var canNarrow = false
  /// Its fitting width in unlimited room.
  private(set) var naturalWidth = 0.0
  private let kept: Monitor<KeptAnswers>?

  /// - Parameter previous: An earlier box of the same layer, whose text may be used again.
  init(_ input: LayoutInput, role: Role, children: [LayoutBox], previous: LayoutBox?) {
    self.input = input
    self.role = role
    self.children = children
    kept = children.isEmpty ? nil : Monitor(KeptAnswers())
    text =
      if case .text(let style) = input.contents {
        previous?.text?.style == style ? previous?.text : ShapedText(style)
      } else { nil }
    if case .layers = input.contents {
      hasSomethingToFit = PerAxis { axis in children.contains { fits($0, along: axis) } }
    }
    guard input.sides.x.rule != .fixed, role != .ancestor else { return }
    canNarrow =
      text?.style.canNarrow ?? children.contains { $0.canNarrow && fits($0, along: .horizontal) }
    naturalWidth = measureWidth(within: .infinity)
  }

  // MARK: Children

  /// Whether a child has its place in the row or the column of this stack, though it may be hidden.
  func arranges(_ child: LayoutBox) -> Bool {
    input.isStack && child.role == .sublayer && !child.input.sides[input.style.axis].hasPosition
  }

  /// Whether a child counts toward the size that fits this layer, for as long as it is shown.
  func fits(_ child: LayoutBox, along axis: Axis) -> Bool {
    guard case .layers = input.contents, child.role != .ancestor else { return arranges(child) }
    let side = child.input.sides[axis]
    // A mask counts only if it is text that the layer is there to colour.
    if child.role == .mask, child.text == nil || side.hasPosition { return false }
    // A part that is placed by hand in a layer that fills, such as the bar in a track, is sized to suit it.
    if side.hasPosition, input.sides[axis].rule == .fill { return false }
    return switch side.rule {
    case .fixed: true
    case .fit: child.hasSomethingToFit[axis]
    case .fill: false
    case .unspecified: child.input.isStack || child.text != nil
    }
  }

  /// A child's rule, with the default settled and with this stack's say.
  func rule(of child: LayoutBox, along axis: Axis) -> SizeRule {
    let own = child.input.sides[axis].rule
    guard child.role != .ancestor else { return own }
    if arranges(child) {
      let isAlong = axis == input.style.axis
      if isAlong, input.style.distribution == .fillEqually { return .fill }
      if !isAlong, own == .unspecified, alignment(of: child) == .fill { return .fill }
    }
    guard own != .fixed else { return .fixed }
    let fitsByDefault = child.input.isStack || (input.isStack && child.role == .sublayer)
    let wantsToFit = own == .fit || (own == .unspecified && fitsByDefault)
    return wantsToFit && child.hasSomethingToFit[axis] ? .fit : .fill
  }

  func alignment(of child: LayoutBox) -> StackAlignment {
    child.input.style.alignSelf ?? input.style.alignment
  }

  // MARK: Measuring

  /// The width that fits its contents. It is more than the room if they cannot be narrowed that far.
  func fittingWidth(within room: Double) -> Double {
    guard canNarrow, room < naturalWidth else { return naturalWidth }
    if let known = kept?.update(\.width), known.room == room { return known.answer }
    let width = measureWidth(within: room)
    kept?.update { $0.width = (room, width) }
    return width
  }

  func fittingHeight(forWidth width: Double) -> Double {
    if let known = kept?.update(\.height), known.width == width { return known.answer }
    let inner = max(0, width - padding.x)
    let contents: Double =
      switch input.contents {
      case .text: text?.layout(in: Point(inner, largestInnerHeight)).size.y ?? 0
      case .picture(let size): size.x > 0 ? size.y * inner / size.x : size.y
      case .layers, .stack: verticalLayout(forWidth: width).fittingLength(within: .infinity)
      }
    let height = (contents + padding.y).clamped(to: input.sides.y.bounds)
    kept?.update { $0.height = (width, height) }
    return height
  }

  private func measureWidth(within room: Double) -> Double {
    let inner = max(0, room.clamped(to: input.sides.x.bounds) - padding.x)
    let contents: Double =
      switch input.contents {
      case .text: text?.layout(in: Point(inner, largestInnerHeight)).size.x ?? 0
      case .picture(let size):
        size.y > 0
          ? size.x * (min(fixedInnerHeight ?? size.y, largestInnerHeight) / size.y) : size.x
      case .layers, .stack: AxisLayout(of: self, along: .horizontal).fittingLength(within: inner)
      }
    return (contents + padding.x).clamped(to: input.sides.x.bounds)
  }

  private var padding: Point { input.style.padding.total }

  private var fixedInnerHeight: Double? {
    input.sides.y.rule == .fixed ? max(0, input.sides.y.points - padding.y) : nil
  }

  /// The most height that its contents can have.
  private var largestInnerHeight: Double {
    fixedInnerHeight ?? max(0, input.sides.y.bounds.upperBound - padding.y)
  }

  /// How far below its top its first line of text stands; nil if it has none.
  func firstBaseline(in size: Point) -> Double? {
    if let text {
      let inner = Point { max(0, size[$0] - padding[$0]) }
      return input.style.padding.top + text.layout(in: inner).firstBaseline(inHeight: inner.y)
    }
    for slot in slots(in: size) where slot.box.role == .sublayer && !slot.box.input.isHidden {
      if let top = slot.spans.y.place?.start, let baseline = slot.box.firstBaseline(in: slot.size) {
        return top + baseline
      }
    }
    return nil
  }

  // MARK: Placing

  /// One for each child.
  func slots(in size: Point) -> [LayoutSlot] {
    guard let kept else { return [] }
    if let known = kept.update(\.slots), known.size == size { return known.answer }
    let columns = AxisLayout(of: self, along: .horizontal).spans(in: size.x)
    let rows = AxisLayout(of: self, along: .vertical, widths: columns.map(\.length)).spans(
      in: size.y)
    let slots = children.indices.map {
      LayoutSlot(box: children[$0], spans: PerAxis(x: columns[$0], y: rows[$0]))
    }
    kept.update { $0.slots = (size, slots) }
    return slots
  }

  private func verticalLayout(forWidth width: Double) -> AxisLayout {
    let columns = AxisLayout(of: self, along: .horizontal).spans(in: width)
    return AxisLayout(of: self, along: .vertical, widths: columns.map(\.length))
  }
}
