import Diagnostics
import Drawing
import Geometry
import PortableMath

/// Reads the properties that are inherited.
extension SVGResolver {
  private static let fontSizes: [String: Length] = [
    "xx-small": .pixels(9), "x-small": .pixels(10), "small": .pixels(13), "medium": .pixels(16),
    "large": .pixels(18), "x-large": .pixels(24), "xx-large": .pixels(32), "smaller": .ems(1 / 1.2),
    "larger": .ems(1.2),
  ]

  /// Fonts differ little in these, so they are the same for all.
  private static let baselineDrops = [
    "auto": 0, "alphabetic": 0, "baseline": 0, "middle": 0.27, "central": 0.36,
    "mathematical": 0.48,
    "hanging": 0.77, "text-before-edge": 0.97, "text-top": 0.97, "text-after-edge": -0.24,
    "text-bottom": -0.24, "ideographic": -0.24,
  ]
  private static let decorations = ["underline": 0.13, "line-through": -0.3, "overline": -0.95]

  /// The properties and attributes that are not drawn, each with the values that ask for nothing.
  private static let unsupported: [String: Set<String>] = [
    "animation": ["none"], "animation-name": ["none"], "direction": ["ltr"],
    "text-shadow": ["none"],
    "image-rendering": ["auto", "optimizeQuality", "smooth", "high-quality"], "pathLength": [],
    "color-interpolation": ["auto", "sRGB"], "font-kerning": ["auto", "normal"],
    "font-stretch": ["normal", "100%"],
    "font-variant": ["normal"], "rotate": ["none"], "scale": ["none"], "translate": ["none"],
    "text-transform": ["none"], "textLength": [], "vector-effect": ["none"],
    "word-spacing": ["normal", "0", "0px"], "writing-mode": ["lr", "lr-tb", "horizontal-tb"],
  ]

  /// The context for an element and its children.
  func context(for element: XMLElement, in outer: ResolvingContext) -> ResolvingContext {
    var context = outer
    for (name, text) in element.attributes {
      if !read(name, String(text.trimmed), of: element, into: &context.style, outer: outer) {
        warn(ofBadValue: name, in: element)
      }
    }
    return context
  }

  /// The context for the contents of a gradient, a mask or the like. They inherit from where that is
  /// defined, and not from where it is used.
  func definitionContext(of element: XMLElement, usedIn user: ResolvingContext) -> ResolvingContext
  {
    var context = ResolvingContext(viewport: user.viewport, isCopy: true)
    if let known = definitionStyles[ObjectIdentifier(element)] {
      context.style = known
      return context
    }
    context = self.context(
      for: element, in: element.parent.map { definitionContext(of: $0, usedIn: user) } ?? context)
    definitionStyles[ObjectIdentifier(element)] = context.style
    return context
  }

  /// - Returns: False if the value is not valid.
  private func read(
    _ name: String, _ text: String, of element: XMLElement, into style: inout InheritedStyle,
    outer: ResolvingContext
  ) -> Bool {
    func set<Value>(_ property: inout Value, _ value: Value?) -> Bool {
      if let value { property = value }
      return value != nil
    }
    func marker() -> XMLElement?? {
      text == "none"
        ? .some(nil)
        : URLReference(text).map { target(of: $0.address, named: ["marker"], for: element) }
    }
    let fillRules = ["nonzero": FillRule.nonZero, "evenodd": .evenOdd]
    switch name {
    case "color":
      return text.folded == "currentcolor" || set(&style.color, Self.color(text).map(Optional.some))
    case "visibility":
      return set(&style.isVisible, ["visible": true, "hidden": false, "collapse": false][text])
    case "paint-order": return set(&style.paintOrder, Self.paintOrder(text))
    case "color-interpolation-filters":
      return set(
        &style.usesLinearLightInFilters,
        ["auto": false, "srgb": false, "linearrgb": true][text.folded])
    case "fill": return set(&style.fill, paintValue(text, of: element, in: outer))
    case "fill-opacity": return set(&style.fillOpacity, Double.fraction(text))
    case "fill-rule": return set(&style.fillRule, fillRules[text])
    case "clip-rule": return set(&style.clipRule, fillRules[text])
    case "stroke": return set(&style.stroke, paintValue(text, of: element, in: outer))
    case "stroke-opacity": return set(&style.strokeOpacity, Double.fraction(text))
    case "stroke-width": return set(&style.strokeWidth, Length(text))
    case "stroke-linecap": return set(&style.lineCap, LineCap(rawValue: text))
    case "stroke-linejoin": return set(&style.lineJoin, LineJoin(rawValue: text))
    case "stroke-miterlimit":
      return set(&style.miterLimit, Double.number(text).flatMap { $0 >= 1 ? $0 : nil })
    case "stroke-dasharray": return set(&style.dashes, text == "none" ? [] : Length.list(text))
    case "stroke-dashoffset": return set(&style.dashOffset, Length(text))
    case "marker-start": return set(&style.startMarker, marker())
    case "marker-mid": return set(&style.middleMarker, marker())
    case "marker-end": return set(&style.endMarker, marker())
    case "font-size":
      let inherited = outer.style.fontSize
      let size = Self.fontSizes[text] ?? Length(text)
      return set(&style.fontSize, size?.resolved(fontSize: inherited, whole: inherited))
    case "font-family":
      return set(
        &style.fontFamilies, text[...].splitOutsideBrackets(at: ",").map { String($0.unquoted) })
    case "font-weight":
      let inherited = outer.style.fontWeight
      let named: [String: Double] = [
        "normal": 400, "bold": 700, "bolder": inherited < 350 ? 400 : inherited < 550 ? 700 : 900,
        "lighter": inherited < 550 ? 100 : inherited < 750 ? 400 : 700,
      ]
      return set(&style.fontWeight, named[text] ?? Double.number(text)?.clamped(to: 1...1000))
    case "font-style": return set(&style.isItalic, text != "normal")
    case "letter-spacing":
      return set(&style.letterSpacing, text == "normal" ? .pixels(0) : Length(text))
    case "text-anchor": return set(&style.textAnchor, ["start": 0, "middle": 0.5, "end": 1][text])
    case "dominant-baseline", "alignment-baseline":
      // Attributes come in no order, so which of the two wins must not depend on that.
      if name == "dominant-baseline", element["alignment-baseline"] != nil { return true }
      return set(&style.baselineDrop, Self.baselineDrops[text])
    case "text-decoration":
      style.decorations += text.split(separator: " ").compactMap { Self.decorations[String($0)] }
    case "space": style.preservesSpaces = text == "preserve" || element["white-space"] == "pre"
    case "white-space": if text == "pre" { style.preservesSpaces = true }
    case "rotate" where element.name == "text" || element.name == "tspan": break
    default:
      if Self.unsupported[name]?.contains(text) == false {
        warn("\(name.quoted) is not supported, so it is ignored", at: element)
      }
    }
    return true
  }

  private func paintValue(_ text: String, of element: XMLElement, in outer: ResolvingContext)
    -> InheritedStyle.PaintValue?
  {
    if text == "none" { return InheritedStyle.PaintValue.none }
    if text == "context-fill" || text == "context-stroke" {
      let paint = text == "context-fill" ? outer.contextPaints.fill : outer.contextPaints.stroke
      if case .server = paint {
        warn(
          "a gradient or a pattern from \(text) is fitted to each shape, and not to them all",
          at: element)
      }
      return paint
    }
    guard let reference = URLReference(text) else { return colorValue(text).map { .color($0) } }
    let fallback = colorValue(String(reference.rest))
    let servers = ["linearGradient", "radialGradient", "pattern"]
    if let server = target(of: reference.address, named: servers, for: element) {
      return .server(server, fallback: fallback)
    }
    return fallback.map { .color($0) } ?? InheritedStyle.PaintValue.none
  }

  func colorValue(_ text: String) -> InheritedStyle.ColorValue? {
    text.folded == "currentcolor" ? .current : Self.color(text).map { .own($0) }
  }

  /// A colour of a print profile may follow the one for screens.
  private static func color(_ text: String) -> Color? {
    Color(ifSpelled: text, appearance: .light)
      ?? text.firstRange(of: " icc-color(").flatMap { color(String(text[..<$0.lowerBound])) }
  }

  /// The parts that are not named follow in their usual order.
  private static func paintOrder(_ text: String) -> [InheritedStyle.PaintedPart]? {
    let words = text == "normal" ? [] : text.split(whereSeparator: \.isWhitespace)
    let named = words.compactMap { InheritedStyle.PaintedPart(rawValue: String($0)) }
    guard Set(named).count == words.count else { return nil }
    return named + InheritedStyle.PaintedPart.allCases.filter { !named.contains($0) }
  }
}
