import Drawing
import Geometry

struct Mask: Sendable {
  fileprivate enum Mode: String {
    case add = "a"
    case subtract = "s"
    case intersect = "i"
    case lighten = "l"
    case darken = "d"
    case difference = "f"
  }

  fileprivate let mode: Mode
  fileprivate let isInverted: Bool
  fileprivate let path: Track<Path>
  private let opacity: Track<Double>
  private let expansion: Track<Double>
  private let feather: Track<Point>

  /// Nil if it is switched off.
  init?(_ element: Element) {
    let name = element["mode"]?.string() ?? "i"
    guard let mode = Mode(rawValue: name) else {
      if name != "n" {
        element["mode"]?.warn("a mask of the unknown mode \(name.quoted) is left out")
      }
      return nil
    }
    (self.mode, isInverted, path) = (
      mode, element.flag("inv"), element.path(track: "pt", isClosed: true)
    )
    (opacity, expansion) = (element.number(track: "o", or: 100), element.number(track: "x"))
    feather = element.point(track: "f")
  }

  var isStill: Bool { path.isStill && opacity.isStill && expansion.isStill && feather.isStill }
  var weight: Double { path.weight }

  /// Whether it is just its path.
  fileprivate func isPlain(at frame: Double) -> Bool {
    !isInverted && opacity[frame] >= 100 && expansion[frame] == 0 && feather[frame] == .zero
  }

  /// In white, with the alpha that it lets through.
  fileprivate func coverage(at frame: Double) -> DisplayItem {
    let (outline, growth) = (path[frame], expansion[frame])
    var item = DisplayItem(.fill(.interior(outline, .nonZero), .color(.white)))
    if growth != 0 {
      var style = StrokeStyle()
      (style.width, style.join, style.cap) = (2 * abs(growth), .round, .round)
      let rim = DisplayItem(id: 1, .fill(.stroke(outline, style), .color(.white)))
      item = DisplayItem(
        .group(
          growth > 0 ? Group([item, rim]) : Group([item], mask: [rim], maskMode: .invertedAlpha)))
    }
    item = item.blurred(by: feather[frame] * Effect.sigmaPerSize)
    if isInverted { item = DisplayItem.plane(.white).masked(by: item, .invertedAlpha) }
    item.content = item.content.faded(to: opacity[frame].share)
    return item
  }
}

extension [Mask] {
  func apply(to content: DisplayItem.Content, at frame: Double) -> DisplayItem.Content {
    guard let first else { return content }
    let item = DisplayItem(content)
    if count == 1, first.mode != .subtract, first.isPlain(at: frame) {
      return .group(Group([item], clip: .interior(first.path[frame], .nonZero)))
    }
    if count == 1, first.mode == .subtract {
      return item.masked(by: first.coverage(at: frame), .invertedAlpha).content
    }

    // A first mask that takes away starts from everything, and any other from nothing.
    var sum = first.coverage(at: frame)
    if first.mode == .subtract { sum = DisplayItem.plane(.white).masked(by: sum, .invertedAlpha) }
    for mask in dropFirst() {
      var next = mask.coverage(at: frame)
      next.id = 1
      switch mask.mode {
      case .add: sum = DisplayItem(.group(Group([sum, next])))
      case .subtract: sum = sum.masked(by: next, .invertedAlpha)
      case .intersect: sum = sum.masked(by: next, .alpha)
      case .lighten: sum = sum.mixed(with: next, by: .lighten)
      case .darken: sum = sum.mixed(with: next, by: .darken)
      case .difference: sum = sum.mixed(with: next, by: .difference)
      }
    }
    return item.masked(by: sum, .alpha).content
  }
}

extension DisplayItem {
  fileprivate static func plane(_ color: Color) -> DisplayItem {
    DisplayItem(id: -1, .fill(.box(RoundedRect(Rect(-1e6, -1e6, 2e6, 2e6))), .color(color)))
  }

  fileprivate func masked(by mask: DisplayItem, _ mode: MaskMode) -> DisplayItem {
    DisplayItem(.group(Group([self], mask: [mask], maskMode: mode)))
  }

  /// Blend modes work on colours, so the two alphas become greys, and the result an alpha again.
  fileprivate func mixed(with other: DisplayItem, by mode: BlendMode) -> DisplayItem {
    let top = DisplayItem(id: 1, .group(Group([.plane(.black), other], blendMode: mode)))
    return DisplayItem.plane(.white).masked(
      by: DisplayItem(.group(Group([.plane(.black), self, top], isIsolated: true))), .luma)
  }
}
