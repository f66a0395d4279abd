import Drawing
import Geometry
import PortableMath
import Posix
import Text

/// Draws the text of one layer, and keeps its outlines from frame to frame.
final class TextDisplay: Sendable {
  /// All that a picture is made from.
  private struct PictureKey: Equatable {
    let layout: ObjectIdentifier
    let box: Point
    let visibleCharacters: Int
    let kinds: [TextPieceKind]
  }

  /// A count or a length that is off by this much has a rounding error.
  private static var roundingSlack: Double { 1e-9 }

  private let layer: Layer
  /// It holds on to the layout, so that no other can get its identity.
  private let latest = Monitor<(key: PictureKey, layout: TextLayout, picture: TextPicture)?>(nil)

  init(_ layer: Layer) {
    self.layer = layer
  }

  /// With the top left of the layer's `contentRect` as the origin. Nil if nothing shows.
  func content(of state: LayerState, in slot: LayoutSlot?, at moment: Moment, counter: FrameCounter)
    -> DisplayItem.Content?
  {
    let layout = state.textLayout(in: slot, latest: layer.latestText)
    let animator = PieceAnimator(layer.timeline, at: moment)
    let visible =
      state.showsAllCharacters
      ? .max : Int((state.visibleCharacters + Self.roundingSlack).clamped(to: 0...1e9))
    let box = state.boxForText(in: slot)
    let key = PictureKey(
      layout: ObjectIdentifier(layout), box: box.size, visibleCharacters: visible,
      kinds: animator.kinds)
    let picture = picture(of: layout, for: key)
    guard !picture.isEmpty, counter.add(DrawingCount(segments: Double(picture.segmentCount))) else {
      return nil
    }
    var group = picture.group(in: state.foregroundColor ?? .clear, animator: animator.effect)
    group.text = state.text.content.string
    if box.origin.length > Self.roundingSlack {
      group = Group([
        DisplayItem(.group(group), transform: Projection(Affine(translation: box.origin)))
      ])
    }
    guard state.isGrowing(toward: slot) else { return .group(group) }
    return .group(Group(group.items, clip: .box(state.box.moved(by: -state.contentRect.origin))))
  }

  private func picture(of layout: TextLayout, for key: PictureKey) -> TextPicture {
    if let latest = latest.update({ $0 }), latest.key == key { return latest.picture }
    let picture = TextPicture(
      layout, in: key.box, visibleCharacters: key.visibleCharacters, kinds: key.kinds)
    latest.update { $0 = (key, layout, picture) }
    return picture
  }
}

extension LayerState {
  /// Whether it shows a box that has yet to grow around its text, which must not stick out meanwhile.
  fileprivate func isGrowing(toward slot: LayoutSlot?) -> Bool {
    guard let slot, backgroundColor != nil || borderWidth > 0 else { return false }
    let padding = layout.padding.total
    return Axis.allCases.contains {
      slot.spans[$0].rule == .fit && slot.size[$0] - bounds.size[$0] > padding[$0] / 4 + 0.5
    }
  }
}
