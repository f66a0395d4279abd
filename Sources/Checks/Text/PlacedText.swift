import Drawing
import Geometry

/// The picture of one text layer in one frame.
struct PlacedText {
  let layer: LayerPath
  /// The way to it through the frame's display list, as an index for each level.
  let indices: [Int]
  let group: Group
  let toCanvas: Projection
  /// The opacities of its own layer and of all around it, multiplied.
  let opacity: Double
  /// The canvas, and then each layer around it that hides what lies outside itself.
  let clips: [Clip]
  /// Whether a layer around it has a mask.
  let isMasked: Bool

  struct Clip {
    /// Nil for the canvas.
    let layer: LayerPath?
    let bounds: Bounds
  }

  var string: String { group.text ?? "" }
  /// On the canvas.
  var bounds: Bounds { toCanvas.apply(to: group.bounds) }
  /// The part of its bounds that is inside all its clips.
  var visibleBounds: Bounds { clips.reduce(bounds) { $0.intersection($1.bounds) } }

  /// Whether the other is the same text at nearly the same place, as a shadow, an outline, a second colour or a second half is.
  func isCopy(of other: PlacedText) -> Bool {
    guard string == other.string else { return false }
    let offset = max(
      (bounds.low - other.bounds.low).length, (bounds.high - other.bounds.high).length)
    return offset < bounds.rect.size.y / 3
  }
}

extension Frame {
  /// From back to front. Texts that are blurred, or that are masks, are left out.
  var texts: [PlacedText] {
    var texts: [PlacedText] = []
    func addTexts(inside outer: PlacedText) {
      guard outer.group.text == nil else { return texts.append(outer) }
      for (index, item) in outer.group.items.enumerated() {
        guard let group = item.content.group else { continue }
        var layer = outer.layer
        layer.append(item)
        let toCanvas = item.transform.then(outer.toCanvas)
        let clip = group.clip.map {
          PlacedText.Clip(layer: layer, bounds: toCanvas.apply(to: $0.bounds))
        }
        addTexts(
          inside: PlacedText(
            layer: layer, indices: outer.indices + [index], group: group, toCanvas: toCanvas,
            opacity: outer.opacity * group.opacity, clips: outer.clips + [clip].compactMap(\.self),
            isMasked: outer.isMasked || group.mask != nil))
      }
    }
    addTexts(
      inside: PlacedText(
        layer: LayerPath(), indices: [], group: Group(items), toCanvas: .identity, opacity: 1,
        clips: [PlacedText.Clip(layer: nil, bounds: canvas)], isMasked: false))
    return texts
  }

  /// What the frame shows in a region, with the letters of one text in other colours and without those of any other text.
  func items(in region: Bounds, showing text: PlacedText, as recolor: (Color) -> Color)
    -> [DisplayItem]
  {
    func edit(_ group: Group, at indices: [Int], under toCanvas: Projection) -> Group {
      guard group.text == nil else {
        return indices == text.indices
          ? group.recoloringLetters(recolor) : group.recoloringLetters { _ in .clear }
      }
      let items = group.items.enumerated().compactMap { index, item -> DisplayItem? in
        guard !toCanvas.apply(to: item.bounds).intersection(region).isEmpty else { return nil }
        return item.editingGroup {
          edit($0, at: indices + [index], under: item.transform.then(toCanvas))
        }
      }
      return group.with(items: items)
    }
    let whole = Group(items, clip: .box(RoundedRect(canvas.rect)))
    return [DisplayItem(.group(edit(whole, at: [], under: .identity)))]
  }
}

extension Group {
  /// - Parameter keepsOthers: Whether what is no letter stays, such as an emoji or the background of a run.
  func recoloringLetters(keepsOthers: Bool = true, _ recolor: (Color) -> Color) -> Group {
    with(
      items: items.compactMap { item in
        guard case .fill(.glyphs(let path), .color(let color)) = item.content else {
          guard keepsOthers || item.content.group != nil else { return nil }
          return item.editingGroup { $0.recoloringLetters(keepsOthers: keepsOthers, recolor) }
        }
        var item = item
        item.content = .fill(.glyphs(path), .color(recolor(color)))
        return recolor(color).alpha > 0 ? item : nil
      })
  }
}

extension DisplayItem {
  fileprivate func editingGroup(_ edit: (Group) -> Group) -> DisplayItem {
    var result = self
    switch content {
    case .group(let group): result.content = .group(edit(group))
    case .dropShadow(var blur, let offset):
      blur.source = edit(blur.source)
      result.content = .dropShadow(blur, offset: offset)
    case .fill, .blur, .backdrop: break
    }
    return result
  }
}
