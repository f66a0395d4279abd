import Geometry
import Posix
import Text

/// How a text layer's bounds and its slot decide where its lines break.
extension LayerState {
  /// The size that the text is fitted into.
  ///
  /// A side that fits the text does not squeeze it in turn. So lines keep their breaks while the layer grows
  /// or shrinks around them.
  func roomForText(in slot: LayoutSlot?) -> Point {
    let onScreen = contentRect.size
    guard let slot else { return onScreen }
    // The text on screen may still be the old one, or be on its way to another size.
    let isMeasured = slot.box.text?.style == text
    return Point { axis in
      guard slot.spans[axis].rule == .fit else { return onScreen[axis] }
      let laidOut = max(0, slot.size[axis] - slot.box.input.style.padding.total[axis])
      return isMeasured ? laidOut : max(laidOut, onScreen[axis])
    }
  }

  /// Where the lines are aligned, from the origin of `contentRect`.
  ///
  /// While a layer grows or shrinks to fit its text, the lines are at their final place already.
  func boxForText(in slot: LayoutSlot?) -> Rect {
    guard let slot, slot.box.text?.style == text else { return Rect(size: contentRect.size) }
    let size = roomForText(in: slot)
    let anchor = Point {
      slot.spans[$0].place == nil ? anchorPoint[$0] : slot.spans[$0].growthAnchor
    }
    return Rect(origin: (contentRect.size - size) * anchor, size: size)
  }

  /// - Parameter latest: The layer's text as it was last shaped, which is kept up to date.
  package func textLayout(in slot: LayoutSlot?, latest: Monitor<ShapedText?>? = nil) -> TextLayout {
    var shaped = slot?.box.text
    if shaped?.style != text { shaped = latest?.update { $0 } }
    guard let shaped, shaped.style == text else {
      let new = ShapedText(text)
      latest?.update { $0 = new }
      return new.layout(in: roomForText(in: slot))
    }
    return shaped.layout(in: roomForText(in: slot))
  }
}
