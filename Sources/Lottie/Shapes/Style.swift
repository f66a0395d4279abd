import Drawing
import Geometry
import PortableMath

/// A fill or a stroke, in a colour or a gradient.
final class Style: Sendable {
  private struct Pen {
    var style = StrokeStyle()
    let width: Track<Double>
    let miterLimit: Track<Double>
    let dashes: [Track<Double>]
    let dashOffset: Track<Double>

    init(_ element: Element) {
      style.cap = element.choice("lc", among: [.butt, .round, .square]) ?? .round
      style.join = element.choice("lj", among: [.miter, .round, .bevel]) ?? .round
      width = element.number(track: "w")
      miterLimit = element.number(track: "ml2", or: element.number("ml", or: 4))
      let entries = element.objects("d")
      dashes = entries.filter { $0["n"]?.text != "o" }.map { $0.number(track: "v") }
      dashOffset = entries.first { $0["n"]?.text == "o" }?.number(track: "v") ?? Track(0)
    }
  }

  private let color: Track<Color>
  private let gradient: GradientTrack?
  private let opacity: Track<Double>
  private let pen: Pen?
  private let rule: FillRule
  private let blendMode: BlendMode

  /// Nil if the type is not a style's.
  init?(_ element: Element, type: String) {
    guard ["fl", "st", "gf", "gs"].contains(type) else { return nil }
    gradient = type.first == "g" ? GradientTrack(element) : nil
    color = gradient == nil ? element.color(track: "c") : Track(.black)
    opacity = element.number(track: "o", or: 100)
    pen = type == "st" || type == "gs" ? Pen(element) : nil
    rule = pen == nil && element["r"]?.text == "2" ? .evenOdd : .nonZero
    blendMode = element.blendMode()
  }

  var isStill: Bool {
    color.isStill && gradient?.isStill != false && opacity.isStill
      && pen.map { ([$0.width, $0.miterLimit, $0.dashOffset] + $0.dashes).allSatisfy(\.isStill) }
        != false
  }

  /// How many plain shapes its stops and dashes cost as much as, on outlines of some length.
  func weight(along length: Double) -> Double {
    let pattern: [Double] = pen?.dashes.map { max(0, $0.extremes.min() ?? 0) } ?? []
    // A pattern that grows from nothing passes through every fineness.
    let isUnbounded = pattern.allSatisfy { $0 == 0 } && pen?.dashes.allSatisfy(\.isStill) == false
    let count =
      isUnbounded ? StrokeStyle.dashLimit : StrokeStyle.dashCount(of: pattern, along: length)
    let dashes = max(pattern.count, Int(count))
    return (gradient?.weight ?? 0) + Double(dashes / 16)
  }

  /// Nil if nothing shows.
  func picture(of path: Path, at frame: Double) -> DisplayItem.Content? {
    guard !path.isEmpty, case let alpha = opacity[frame].share, alpha > 0 else { return nil }
    var outline = Outline.interior(path, rule)
    if let pen {
      var style = pen.style
      (style.width, style.miterLimit) = (pen.width[frame], pen.miterLimit[frame])
      if !pen.dashes.isEmpty {
        (style.dashPattern, style.dashPhase) = (pen.dashes.map { $0[frame] }, pen.dashOffset[frame])
      }
      guard style.width > 0 else { return nil }
      outline = .stroke(path, style)
    }
    let paint = gradient?.paint(at: frame, alpha: alpha) ?? .color(color[frame].faded(to: alpha))
    return DisplayItem.Content.fill(outline, paint).blended(by: blendMode)
  }
}
