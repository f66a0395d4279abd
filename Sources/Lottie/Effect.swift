import Drawing
import Geometry
import PortableMath

struct Effect: Sendable {
  private enum Kind: Int {
    case tint = 20
    case fill = 21
    case dropShadow = 25
    case gaussianBlur = 29
  }

  private let kind: Kind
  /// By their places among the effect's controls, which hold one or the other.
  private var numbers: [Int: Track<Double>] = [:]
  private var colors: [Int: Track<Color>] = [:]

  /// After Effects' blurriness, softness and feather, as a Gaussian's σ.
  static var sigmaPerSize: Double { 0.3 }

  /// Nil if it is switched off or is not drawn.
  init?(_ element: Element) {
    guard element["en"] == nil || element.flag("en") else { return nil }
    let matchName = element["mn"]?.text ?? ""
    guard let kind = element.integer("ty").flatMap(Kind.init) else {
      // Controls only feed expressions, which have their own warning.
      if !matchName.hasSuffix(" Control"), !matchName.hasPrefix("Pseudo/") {
        element.warn("the effect \((element["nm"]?.text ?? matchName).quoted) is not drawn")
      }
      return nil
    }
    self.kind = kind
    let colorPlaces = kind == .tint ? [0, 1] : kind == .fill ? [2] : kind == .dropShadow ? [0] : []
    for (place, control) in element.objects("ef").enumerated() where control["v"] != nil {
      if colorPlaces.contains(place) {
        colors[place] = control.color(track: "v")
      } else {
        numbers[place] = control.number(track: "v")
      }
    }
    if kind == .fill, [0, 1, 3].contains(where: { numbers[$0]?.values ?? [0] != [0] }) {
      element.warn("the fill effect covers the whole layer, and not just its masks")
    }
  }

  var isStill: Bool { numbers.values.allSatisfy(\.isStill) && colors.values.allSatisfy(\.isStill) }
  var isShadow: Bool { kind == .dropShadow }
  var recolors: Bool { kind == .tint || kind == .fill }

  func apply(to item: DisplayItem, at frame: Double) -> DisplayItem {
    func number(_ place: Int, or standard: Double = 0) -> Double {
      numbers[place]?[frame] ?? standard
    }
    func color(_ place: Int) -> Color { colors[place]?[frame] ?? .black }
    switch kind {
    case .tint:
      return Recoloring(blackTo: color(0), whiteTo: color(1), amount: number(2, or: 100).share)
        .apply(to: [item])[0]
    case .fill:
      var filled = Recoloring(blackTo: color(2), whiteTo: color(2), amount: 1).apply(to: [item])[0]
      filled.content = filled.content.faded(
        to: number(6, or: 1).clamped(to: 0...1) * color(2).alpha)
      return filled
    case .gaussianBlur:
      let axes = number(1) == 2 ? Point(1, 0) : number(1) == 3 ? Point(0, 1) : Point(1, 1)
      return item.blurred(by: axes * (number(0) * Self.sigmaPerSize))
    case .dropShadow:
      // The direction is a compass bearing, and the opacity runs to 255.
      let offset = Point(angle: (number(2) - 90).radians) * number(3)
      let tone = Blur.Shadow(
        color: color(0).faded(to: (number(1, or: 255) / 255).clamped(to: 0...1)))
      let blur = Blur(Group([item]), sigma: max(0, number(4)) * Self.sigmaPerSize, shadow: tone)
      let shadow = DisplayItem(
        id: -1, .blur(blur), transform: Projection(Affine(translation: offset)))
      return DisplayItem(.group(Group(number(5) != 0 ? [shadow] : [shadow, item])))
    }
  }
}

extension DisplayItem {
  /// An uneven blur is an even one in a space that is stretched.
  func blurred(by sigma: Point) -> DisplayItem {
    guard case let widest = max(sigma.x, sigma.y), widest > 0 else { return self }
    let stretch = Point(widest / max(sigma.x, widest / 256), widest / max(sigma.y, widest / 256))
    var stretched = self
    stretched.transform = transform.then(Affine(scale: stretch))
    return DisplayItem(
      .blur(Blur(Group([stretched]), sigma: widest)),
      transform: Projection(Affine(scale: Point(1, 1) / stretch)))
  }
}
