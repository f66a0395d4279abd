import Drawing
import Geometry

struct Layer: Sendable {
  private enum Content {
    case nothing
    case still(DisplayItem.Content)
    case shapes(ShapeGroup)
    case text(TextBlock)
    case precomp(Precomp)
  }

  private struct Precomp {
    let composition: Composition
    let size: Point?
    let start: Double
    let stretch: Double
    /// Gives seconds.
    let remap: Track<Double>?
    let frameRate: Double

    func picture(at frame: Double) -> DisplayItem.Content {
      let inner = remap.map { $0[frame] * frameRate } ?? (frame - start) / stretch
      return composition.picture(
        at: abs(inner - inner.rounded()) < 1e-3 ? inner.rounded() : inner, size: size)
    }
  }

  let frames: Range<Double>
  let placement: Placement
  private(set) var blendMode = BlendMode.normal
  private(set) var expansion = 1.0
  private(set) var depth = 1
  private(set) var pixels = 0.0
  private var content = Content.nothing
  private var masks: [Mask] = []
  /// As in After Effects, pictures get their effects before they are placed, and what is drawn from
  /// outlines gets them after.
  private var effects: (before: [Effect], after: [Effect]) = ([], [])

  /// - Parameter isSeen: If not, it can only be a parent.
  init(_ element: Element, isSeen: Bool) {
    let first = element.frame("ip") ?? -.infinity
    frames = first..<max(first, element.frame("op") ?? .infinity)
    placement = Placement(
      element["ks"], followsPath: element.flag("ao"), isIn3D: element.flag("ddd"))
    guard let type = element.require("ty").flatMap({ _ in element.integer("ty") }), isSeen,
      !element.isRefused()
    else { return }
    guard type != 3 else {
      // Exporters write an adjustment layer as a null.
      for effect in element.objects("ef") where Effect(effect) != nil {
        effect.warn("effects on a null or an adjustment layer are not drawn")
      }
      return
    }
    if placement.isTilted { element["ddd"]?.warn("3D is drawn without perspective") }
    if element.flag("mb") { element["mb"]?.warn("motion blur is not drawn") }
    for style in element.objects("sy") {
      style.warn("the layer style \(style["nm"]?.text?.quoted ?? "") is not drawn")
    }

    blendMode = element.blendMode()
    masks = element.objects("masksProperties").compactMap(Mask.init)
    let listed = element.objects("ef").compactMap(Effect.init)
    effects = type == 4 || type == 5 ? ([], listed) : (listed, [])
    content = Self.content(ofType: type, element)
    var isStill = masks.allSatisfy(\.isStill) && effects.before.allSatisfy(\.isStill)
    switch content {
    case .shapes(let group):
      (expansion, depth, isStill) = (group.expansion, group.depth, isStill && group.isStill)
    case .precomp(let precomp):
      let inner = precomp.composition
      (expansion, depth, pixels) = (1 + inner.expansion, 1 + inner.depth, inner.pixels)
    case .text(let text): (expansion, isStill) = (text.expansion, isStill && text.isStill)
    case .still(.fill(_, .image(let paint))):
      pixels = Double(element.reader.files.budget.area(of: paint.image))
    case .still, .nothing: break
    }
    // A tint copies all that is under it, images too, and a shadow draws it twice.
    let copying = Double(listed.count(where: \.recolors)) * (expansion / 4 + pixels / 1024)
    let masking = masks.reduce(0.0) { $0 + $1.weight }
    expansion =
      listed.reduce(expansion + copying + masking) { $0 * ($1.isShadow ? 2 : 1) }
      .saturated
    depth += masks.count + listed.count
    if masks.count + listed.count > 100 { element.report("there are over 100 masks and effects") }
    guard element.admits(depth: depth) else { return }
    if case .precomp = content { return }
    var passes = Double(listed.count(where: \.recolors)) * pixels / 80
    if case .shapes(let group) = content { passes += group.passes }
    guard element.hasRoom(forPicture: expansion, passes: passes) else { return }
    if case .shapes(let group) = content {
      group.keepStillPictures()
      group.tryMerges(at: max(0, first), blaming: element)
    }
    guard isStill else { return }
    (content, masks, effects.before) = (picture(at: 0).map(Content.still) ?? .nothing, [], [])
  }

  private static func content(ofType type: Int, _ element: Element) -> Content {
    switch type {
    case 0:
      guard let composition = element.require("refId").flatMap(element.reader.composition) else {
        return .nothing
      }
      let (size, stretch) = (
        Point(element.number("w"), element.number("h")), element.number("sr", or: 1)
      )
      return .precomp(
        Precomp(
          composition: composition, size: size.x > 0 && size.y > 0 ? size : nil,
          start: element.frame("st") ?? 0,
          stretch: stretch == 0 ? 1 : stretch,
          remap: element["tm"].map { _ in element.number(track: "tm") },
          frameRate: element.reader.frameRate))
    case 1:
      let box = RoundedRect(Rect(0, 0, element.number("sw"), element.number("sh")))
      guard element["sc"]?.text != "" else {
        element["sc"]?.warn("the solid has no colour, and is left out")
        return .nothing
      }
      return element.require("sc")?.color().map { .still(.fill(.box(box), .color($0))) } ?? .nothing
    case 2:
      return element.require("refId").flatMap(element.reader.picture).map { .still($0.content) }
        ?? .nothing
    case 4: return .shapes(ShapeGroup(element, key: "shapes"))
    case 5:
      return element.require("t").flatMap { TextBlock($0, of: element) }.map(Content.text)
        ?? .nothing
    default:
      let names = [
        6: "sound", 7: "a video placeholder", 8: "an image sequence", 9: "video",
        12: "an adjustment", 13: "a camera", 14: "a light",
      ]
      element["ty"]?.warn("\(names[type] ?? "the layer type \(type)") is left out")
      return .nothing
    }
  }

  /// In its own coordinates.
  func picture(at frame: Double) -> DisplayItem.Content? {
    let bare: DisplayItem.Content? =
      switch content {
      case .nothing: nil
      case .still(let picture): picture
      case .shapes(let group): group.picture(at: frame)
      case .text(let text): text.picture(at: frame)
      case .precomp(let precomp): precomp.picture(at: frame)
      }
    guard let bare, !masks.isEmpty || !effects.before.isEmpty else { return bare }
    let item = effects.before.reduce(DisplayItem(masks.apply(to: bare, at: frame))) {
      $1.apply(to: $0, at: frame)
    }
    return item.transform == .identity ? item.content : .group(Group([item]))
  }

  /// Adds what is drawn after it has been placed.
  func finish(_ item: DisplayItem, at frame: Double) -> DisplayItem {
    effects.after.reduce(item) { $1.apply(to: $0, at: frame) }
  }
}
