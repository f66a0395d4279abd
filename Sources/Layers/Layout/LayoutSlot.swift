import Geometry

/// Where layout puts one layer. The layer's own values are then applied on top of that.
package struct LayoutSlot: Sendable {
  struct Extent: Equatable, Sendable {
    var start: Double
    var length: Double
  }

  /// The result along one axis.
  struct Span: Equatable, Sendable {
    /// Where its length comes from: `fixed`, `fit` or `fill`. It is `unspecified` for a layer that follows its
    /// parent as it would without any layout.
    var rule: SizeRule
    /// Before explicit animations of the size.
    var baseLength: Double
    var length: Double
    /// The stretch of the parent that the anchor is placed in. Nil if the layer places itself.
    var place: Extent?
    /// If it has a place: the share of its length at which it stays put when it grows. That is 0.5 if it is centred.
    var growthAnchor = 0.0

    var isLaidOut: Bool { rule == .fit || rule == .fill }
  }

  let box: LayoutBox
  let spans: PerAxis<Span>

  var size: Point { Point(spans.x.length, spans.y.length) }

  /// The slots of the mask and the sublayers that take part in layout.
  package var children: [LayoutSlot] { box.slots(in: size) }

  package func hasSameFrame(as other: LayoutSlot) -> Bool { spans == other.spans }

  package func hasSameText(as other: LayoutSlot) -> Bool { box.text === other.box.text }

  /// Whether all inside both is sure to be laid out alike.
  package func hasSameContents(as other: LayoutSlot) -> Bool {
    box === other.box && size == other.size
  }

  func applySize(to state: inout LayerState) {
    if spans.x.isLaidOut { state.bounds.size.x = spans.x.baseLength }
    if spans.y.isLaidOut { state.bounds.size.y = spans.y.baseLength }
  }

  func applyPosition(to state: inout LayerState) {
    if let x = spans.x.place { state.position.x = x.start + state.anchorPoint.x * x.length }
    if let y = spans.y.place { state.position.y = y.start + state.anchorPoint.y * y.length }
  }
}
