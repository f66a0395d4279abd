import Drawing
import Geometry

extension LottieMask {
  var isStatic: Bool { path.isStatic && opacity.isStatic && expansion.isStatic && feather.isStatic }

  /// Whether it is just its path, and so can be a clip.
  fileprivate func isPlain(at frame: Double) -> Bool {
    !isInverted && opacity[frame] >= 100 && expansion[frame] == 0 && feather[frame] == .zero
  }

  /// In white, with the alpha that it lets through.
  fileprivate func coverage(at frame: Double) -> DisplayItem {
    let path = path[frame]
    let expansion = expansion[frame]
    var item = DisplayItem(.fill(.interior(path, .nonZero), .color(.white)))
    if expansion != 0 {
      // A round stroke covers all that lies within some distance of the path.
      var style = StrokeStyle()
      style.width = 2 * abs(expansion)
      style.join = .round
      style.cap = .round
      let rim = DisplayItem(id: 1, .fill(.stroke(path, style), .color(.white)))
      item =
        expansion > 0
        ? DisplayItem(.group(Group([item, rim]))) : item.masked(by: rim, mode: .invertedAlpha)
    }
    item = item.blurred(by: feather[frame] * DisplayItem.sigmaPerBlurSize)
    if isInverted { item = item.invertedCoverage }
    item.content = item.content.faded(to: opacity[frame].fraction)
    return item
  }
}

extension [LottieMask] {
  func apply(to content: DisplayItem.Content, at frame: Double) -> DisplayItem.Content {
    guard let first else { return content }
    let item = DisplayItem(content)
    if count == 1, first.mode != .subtract, first.isPlain(at: frame) {
      return .group(Group([item], clip: .interior(first.path[frame], .nonZero)))
    }
    if count == 1, first.mode == .subtract {
      return item.masked(by: first.coverage(at: frame), mode: .invertedAlpha).content
    }

    // A first mask that subtracts starts from everything, and any other from nothing.
    var total = first.coverage(at: frame)
    if first.mode == .subtract { total = total.invertedCoverage }
    for mask in dropFirst() {
      var next = mask.coverage(at: frame)
      next.id = 1
      switch mask.mode {
      case .off: break
      case .add: total = DisplayItem(.group(Group([total, next])))
      case .subtract: total = total.masked(by: next, mode: .invertedAlpha)
      case .intersect: total = total.masked(by: next, mode: .alpha)
      case .lighten: total = total.blendingCoverage(with: next, by: .lighten)
      case .darken: total = total.blendingCoverage(with: next, by: .darken)
      case .difference: total = total.blendingCoverage(with: next, by: .difference)
      }
    }
    return item.masked(by: total, mode: .alpha).content
  }
}

extension DisplayItem {
  fileprivate var invertedCoverage: DisplayItem {
    Self.plane(.white).masked(by: self, mode: .invertedAlpha)
  }

  /// Blend modes work on colours, so the two alphas become greys, and the result an alpha again.
  fileprivate func blendingCoverage(with other: DisplayItem, by mode: BlendMode) -> DisplayItem {
    let top = DisplayItem(id: 1, .group(Group([.plane(.black), other], blendMode: mode)))
    let greys = DisplayItem(.group(Group([.plane(.black), self, top], isIsolated: true)))
    return Self.plane(.white).masked(by: greys, mode: .luma)
  }
}
