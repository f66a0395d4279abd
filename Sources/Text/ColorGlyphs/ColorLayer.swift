import Drawing
import Geometry

/// A part of a colour glyph. It becomes a display item once the colour of the text is known.
enum ColorLayer: Sendable {
  case fill(Path, Paint)
  case fillWithTextColor(Path, alpha: Double)
  case clipped([ColorLayer], to: Path)
  case masked([ColorLayer], by: [ColorLayer], MaskMode)
  case blended([ColorLayer], BlendMode, onto: [ColorLayer])

  fileprivate func content(textColor: Color) -> DisplayItem.Content {
    func items(_ layers: [ColorLayer]) -> [DisplayItem] { layers.items(textColor: textColor) }
    switch self {
    case .fill(let path, let paint): return .fill(.glyphs(path), paint)
    case .fillWithTextColor(let path, let alpha):
      return .fill(.glyphs(path), .color(textColor.withAlpha(alpha)))
    case .clipped(let layers, let path): return .group(Group(items(layers), clip: .glyphs(path)))
    case .masked(let layers, let mask, let mode):
      return .group(Group(items(layers), mask: items(mask), maskMode: mode))
    case .blended(let source, let mode, let backdrop):
      let top = DisplayItem(id: backdrop.count, .group(Group(items(source), blendMode: mode)))
      return .group(Group(items(backdrop) + [top], isIsolated: true))
    }
  }

  fileprivate var segmentCount: Int {
    switch self {
    case .fill(let path, _), .fillWithTextColor(let path, _): path.segments.count
    case .clipped(let layers, let path): layers.segmentCount + path.segments.count
    case .masked(let first, let second, _), .blended(let first, _, let second):
      first.segmentCount + second.segmentCount
    }
  }
}

extension [ColorLayer] {
  /// Each layer counts as one more, so that empty ones are not free.
  var segmentCount: Int { reduce(0) { $0 + 1 + $1.segmentCount } }

  /// The layers keep their colours, but fade with the text's.
  func content(textColor: Color) -> DisplayItem.Content {
    let whole =
      count == 1
      ? self[0].content(textColor: textColor) : .group(Group(items(textColor: textColor)))
    return textColor.isOpaque ? whole : whole.faded(to: Swift.max(0, textColor.alpha))
  }

  fileprivate func items(textColor: Color) -> [DisplayItem] {
    enumerated().map { DisplayItem(id: $0, $1.content(textColor: textColor)) }
  }
}
