import Drawing
import Geometry
import PortableMath

extension Transition {
  /// Both pictures, in the plane of the new one.
  func render(from old: RenderedLayer?, to new: RenderedLayer?, at time: Double) -> RenderedLayer? {
    guard var result = new ?? old else { return nil }
    let progress = curve.progress(at: time)
    let shift = shifts(at: progress, size: result.box.rect.size)
    let share = progress.clamped(to: 0...1)
    func item(_ layer: RenderedLayer?, id: Int, shift: Point, opacity: Double) -> DisplayItem? {
      guard let layer, let intoResult = result.placement.flattened.inverse else { return nil }
      let placement =
        layer.placement == result.placement ? .identity : layer.placement.flattened.then(intoResult)
      // The two faded pictures are added, so a pixel that is the same in both keeps its value.
      let faded = Group([DisplayItem(layer.content)], opacity: opacity, blendMode: .plusLighter)
      return DisplayItem(
        id: id, kind == .fade ? .group(faded) : layer.content,
        transform: placement.then(Affine(translation: shift)))
    }
    let items = [
      item(old, id: 0, shift: shift.old, opacity: 1 - share),
      item(new, id: 1, shift: shift.new, opacity: share),
    ].compactMap { $0 }
    result.content = .group(
      Group(
        kind == .reveal ? items.reversed() : items,
        clip: result.isClipped && kind != .fade ? .box(result.box) : nil,
        isIsolated: kind == .fade))
    return result
  }
}
