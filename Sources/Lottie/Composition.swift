import Drawing
import Geometry

/// A stack of layers: the file itself, or a precomp.
final class Composition: Sendable {
  /// The top one first.
  private let layers: [Layer]
  private let parents: [Int?]
  private let mattes: [(source: Int, mode: MaskMode)?]
  private let isDrawn: [Bool]
  /// The most shapes and layers that it becomes.
  let expansion: Double
  /// How deeply its picture is nested.
  let depth: Int
  /// Those of all the images that it may show.
  let pixels: Double

  init(_ element: Element) {
    let (elements, reader) = (element.objects("layers"), element.reader)
    let outerName = reader.layerName
    defer { reader.layerName = outerName }
    let places = Dictionary(
      elements.enumerated().compactMap { place, layer in layer.integer("ind").map { ($0, place) } }
    ) { first, _ in first }

    var (layers, parents, mattes) = ([Layer](), [Int?](), [(source: Int, mode: MaskMode)?]())
    var isDrawn = elements.map { !$0.flag("hd") && !$0.flag("td") }
    let matteSources = Set(
      elements.indices.filter { elements[$0].flag("tt") }.compactMap {
        elements[$0].integer("tp").map { places[$0] } ?? $0 - 1
      })
    for (place, layer) in elements.enumerated() {
      guard layer.afford(Cost.layer) else { break }
      reader.layerName = layer["nm"]?.text?.quoted ?? "\(place + 1)"
      func find(_ key: String, _ role: String) -> Int? {
        guard let index = layer.integer(key) else { return nil }
        if places[index] == nil {
          layer[key]?.warn("its \(role), layer \(index), is not in the file and is left out")
        }
        return places[index]
      }
      layers.append(Layer(layer, isSeen: isDrawn[place] || matteSources.contains(place)))
      parents.append(find("parent", "parent"))
      let mode = layer.choice("tt", among: [MaskMode.alpha, .invertedAlpha, .luma, .invertedLuma])
      let source =
        mode == nil ? nil : layer["tp"] != nil ? find("tp", "matte") : place > 0 ? place - 1 : nil
      if let source, layer["tp"] == nil { isDrawn[source] = false }
      mattes.append(source.flatMap { source in mode.map { (source, $0) } })
    }

    func ancestors(of place: Int, among parents: [Int?]) -> Int {
      let count = sequence(first: place) { parents[$0] }.prefix(1001).count { _ in true } - 1
      element.afford(count / 8)
      return count
    }
    var (expansion, depth, pixels) = (0.0, 0, 0.0)
    for place in layers.indices where expansion <= Budget.largestExpansion && !element.isRefused() {
      let chain = sequence(first: place) { mattes[$0]?.source }.prefix(65)
      let isEndless = ancestors(of: place, among: parents) >= 1000
      if isEndless || chain.count(where: { _ in true }) > 64 {
        reader.layerName = elements[place]["nm"]?.text?.quoted ?? "\(place + 1)"
        elements[place].report(
          "its \(isEndless ? "parents" : "mattes") form a cycle, or a chain of over \(isEndless ? 1000 : 64)"
        )
        (parents, mattes) = (parents.map { _ in nil }, mattes.map { _ in nil })
      } else if isDrawn[place] {
        for (rank, link) in chain.enumerated() {
          expansion += layers[link].expansion + Double(ancestors(of: link, among: parents) / 16)
          depth = max(depth, rank + layers[link].depth)
          pixels += layers[link].pixels
        }
      }
    }
    reader.layerName = outerName
    if expansion > Budget.largestExpansion, element.source.errorCount == 0 {
      element.report(
        "precomps and repeaters make over \(Int(Budget.largestExpansion)) shapes and layers of this"
          + ", counting long paths, letters, modifiers and tints")
    }
    (self.depth, self.pixels) = (depth, pixels)
    (self.layers, self.parents, self.mattes, self.isDrawn, self.expansion) = (
      layers, parents, mattes, isDrawn, expansion
    )
  }

  /// Its layers blend with one another alone.
  /// - Parameter size: What it is cut to; nil for no limit.
  func picture(at frame: Double, size: Point?) -> DisplayItem.Content {
    var items: [DisplayItem] = []
    for place in layers.indices.reversed() where isDrawn[place] {
      guard var item = item(place, at: frame) else { continue }
      item.content = item.content.blended(by: layers[place].blendMode)
      items.append(item)
    }
    let group = Group(items)
    let box = size.map { Rect(size: $0) }.flatMap { Bounds($0).contains(group.bounds) ? nil : $0 }
    guard box != nil || group.blendsThrough else { return .group(group) }
    return .group(
      Group(items, clip: box.map { .box(RoundedRect($0)) }, isIsolated: group.blendsThrough))
  }

  private func item(_ place: Int, at frame: Double) -> DisplayItem? {
    let layer = layers[place]
    guard layer.frames.contains(frame), case let opacity = layer.placement.opacity[frame].share,
      opacity > 0,
      let content = layer.picture(at: frame)
    else { return nil }
    var (map, parent) = (layer.placement.map(at: frame), parents[place])
    while let next = parent {
      (map, parent) = (map.then(layers[next].placement.map(at: frame)), parents[next])
    }
    var item = layer.finish(DisplayItem(content, transform: Projection(map)), at: frame)
    item.content = item.content.faded(to: opacity)
    if let (source, mode) = mattes[place] {
      if let matte = self.item(source, at: frame) {
        item = DisplayItem(.group(Group([item], mask: [matte], maskMode: mode)))
      } else if !mode.isInverted {
        return nil
      }
    }
    item.id = -place
    return item
  }
}

extension DisplayItem.Content {
  func blended(by mode: BlendMode) -> DisplayItem.Content {
    mode == .normal ? self : .group(Group([DisplayItem(self)], blendMode: mode))
  }
}
