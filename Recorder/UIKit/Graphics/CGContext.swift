public enum CGPathDrawingMode { case fill, eoFill, stroke, fillStroke, eoFillStroke }

/// Draws an image, such as that of a particle. The image is SVG, so that it stays sharp at any scale.
public final class CGContext {
  private struct State {
    var transform = CGAffineTransform.identity
    var fillColor = CGColor(gray: 0, alpha: 1)
    var strokeColor = CGColor(gray: 0, alpha: 1)
    var alpha: CGFloat = 1
    /// SVG's attributes for the line.
    var line: [String: String] = ["stroke-miterlimit": "10"]
    var clipIDs: [String] = []
  }

  let scale: CGFloat
  private let size: CGSize
  private var state = State()
  private var savedStates: [State] = []
  private var currentPath = CGMutablePath()
  private var elements: [String] = []
  private var definitions: [String] = []

  init(size: CGSize, scale: CGFloat) {
    self.size = size
    self.scale = scale
  }

  var hasDrawn: Bool { !elements.isEmpty }

  public func makeImage() -> CGImage? {
    let sides = [size.width, size.height].map { ($0 * scale).rounded(.up) }
    guard sides.allSatisfy({ $0 >= 1 && $0 < 1e6 }) else { return nil }
    let width = Int(sides[0])
    let height = Int(sides[1])
    let svg =
      "<svg xmlns='http://www.w3.org/2000/svg' width='\(width)' height='\(height)' "
      + "viewBox='0 0 \(list(sides.map { $0 / scale }))'>\((definitions + elements).joined())</svg>"
    let escaped = svg.replacingOccurrences(of: "%", with: "%25").replacingOccurrences(
      of: "#", with: "%23")
    return CGImage(contents: "data:image/svg+xml," + escaped, width: width, height: height)
  }

  // MARK: State

  public func saveGState() { savedStates.append(state) }
  public func restoreGState() { state = savedStates.popLast() ?? state }
  public func concatenate(_ transform: CGAffineTransform) {
    state.transform = transform.concatenating(state.transform)
  }
  public func translateBy(x: CGFloat, y: CGFloat) { concatenate(.init(translationX: x, y: y)) }
  public func scaleBy(x: CGFloat, y: CGFloat) { concatenate(.init(scaleX: x, y: y)) }
  public func rotate(by angle: CGFloat) { concatenate(.init(rotationAngle: angle)) }
  public func setAlpha(_ alpha: CGFloat) { state.alpha = alpha }
  public func setFillColor(_ color: CGColor) { state.fillColor = color }
  public func setStrokeColor(_ color: CGColor) { state.strokeColor = color }
  public func setShouldAntialias(_ isOn: Bool) {}
  public func setLineWidth(_ width: CGFloat) { state.line["stroke-width"] = list([width]) }
  public func setLineCap(_ cap: CGLineCap) { state.line["stroke-linecap"] = cap.rawValue }
  public func setLineJoin(_ join: CGLineJoin) { state.line["stroke-linejoin"] = join.rawValue }
  public func setMiterLimit(_ limit: CGFloat) { state.line["stroke-miterlimit"] = list([limit]) }

  public func setLineDash(phase: CGFloat, lengths: [CGFloat]) {
    state.line["stroke-dasharray"] = lengths.isEmpty ? nil : list(lengths)
    state.line["stroke-dashoffset"] = lengths.isEmpty ? nil : list([phase])
  }

  // MARK: Paths

  public func beginPath() { currentPath = CGMutablePath() }
  public func closePath() { currentPath.closeSubpath() }
  public func move(to point: CGPoint) { currentPath.move(to: point) }
  public func addLine(to point: CGPoint) { currentPath.addLine(to: point) }
  public func addLines(between points: [CGPoint]) { currentPath.addLines(between: points) }
  public func addRect(_ rect: CGRect) { currentPath.addRect(rect) }
  public func addEllipse(in rect: CGRect) { currentPath.addEllipse(in: rect) }
  public func addPath(_ path: CGPath) { currentPath.addPath(path) }
  public func addQuadCurve(to end: CGPoint, control: CGPoint) {
    currentPath.addQuadCurve(to: end, control: control)
  }

  public func addCurve(to end: CGPoint, control1: CGPoint, control2: CGPoint) {
    currentPath.addCurve(to: end, control1: control1, control2: control2)
  }

  public func addArc(
    center: CGPoint, radius: CGFloat, startAngle: CGFloat, endAngle: CGFloat, clockwise: Bool
  ) {
    currentPath.addArc(
      center: center, radius: radius, startAngle: startAngle, endAngle: endAngle,
      clockwise: clockwise)
  }

  // MARK: Drawing

  public func fill(_ rect: CGRect) { fill(CGPath(rect: rect, transform: nil)) }
  public func stroke(_ rect: CGRect) { stroke(CGPath(rect: rect, transform: nil)) }
  public func fillEllipse(in rect: CGRect) { fill(CGPath(ellipseIn: rect, transform: nil)) }
  public func strokeEllipse(in rect: CGRect) { stroke(CGPath(ellipseIn: rect, transform: nil)) }
  public func fillPath(using rule: CGPathFillRule = .winding) {
    drawPath(using: rule == .winding ? .fill : .eoFill)
  }
  public func strokePath() { drawPath(using: .stroke) }
  public func clip(to rect: CGRect) {
    clip(to: CGPath(rect: rect, transform: nil), using: .winding)
  }

  public func clip(using rule: CGPathFillRule = .winding) {
    clip(to: currentPath, using: rule)
    beginPath()
  }

  public func drawPath(using mode: CGPathDrawingMode) {
    if mode != .stroke {
      fill(currentPath, using: [.eoFill, .eoFillStroke].contains(mode) ? .evenOdd : .winding)
    }
    if mode != .fill, mode != .eoFill { stroke(currentPath) }
    beginPath()
  }

  /// As in Core Graphics, the image is upside down where y runs down.
  public func draw(_ image: CGImage, in rect: CGRect) {
    saveGState()
    concatenate(CGAffineTransform(1, 0, 0, -1, 0, rect.minY + rect.maxY))
    drawUpright(image, in: rect)
    restoreGState()
  }

  public func drawLinearGradient(
    _ gradient: CGGradient, start: CGPoint, end: CGPoint, options: CGGradientDrawingOptions
  ) {
    fillAll(
      with: "linearGradient", ["x1": start.x, "y1": start.y, "x2": end.x, "y2": end.y],
      gradient.svgStops(options))
  }

  public func drawRadialGradient(
    _ gradient: CGGradient, startCenter: CGPoint, startRadius: CGFloat, endCenter: CGPoint,
    endRadius: CGFloat,
    options: CGGradientDrawingOptions
  ) {
    fillAll(
      with: "radialGradient",
      [
        "fx": startCenter.x, "fy": startCenter.y, "fr": startRadius, "cx": endCenter.x,
        "cy": endCenter.y, "r": endRadius,
      ],
      gradient.svgStops(options))
  }

  private func fillAll(
    with tag: String, _ geometry: KeyValuePairs<String, CGFloat>, _ stops: String
  ) {
    let place = geometry.map { " \($0)='\(list([$1]))'" }.joined()
    let id = define {
      "<\(tag) id='\($0)' gradientUnits='userSpaceOnUse'\(place)>\(stops)</\(tag)>"
    }
    let all = CGRect(origin: .zero, size: size).applying(state.transform.inverted())
    add("<rect \(attributes(of: all)) fill='url(#\(id))'/>")
  }

  func fill(_ path: CGPath, using rule: CGPathFillRule = .winding) {
    guard state.fillColor.alpha > 0 else { return }
    let ruleText = rule == .evenOdd ? " fill-rule='evenodd'" : ""
    add("<path d='\(path.svgData)' fill='\(state.fillColor.hex)'\(ruleText)/>")
  }

  /// Fills where an image is opaque.
  func fill(_ rect: CGRect, maskedBy image: CGImage) {
    let id = define { "<mask id='\($0)' mask-type='alpha'>\(element(for: image, in: rect))</mask>" }
    add("<rect \(attributes(of: rect)) fill='\(state.fillColor.hex)' mask='url(#\(id))'/>")
  }

  func stroke(_ path: CGPath) {
    let line = state.line.sorted { $0.key < $1.key }.map { " \($0)='\($1)'" }.joined()
    add("<path d='\(path.svgData)' fill='none' stroke='\(state.strokeColor.hex)'\(line)/>")
  }

  func clip(to path: CGPath, using rule: CGPathFillRule) {
    let data = CGPath(elements: path.elements(applying: state.transform)).svgData
    let ruleText = rule == .evenOdd ? "evenodd" : "nonzero"
    let id = define {
      "<clipPath id='\($0)'><path d='\(data)' clip-rule='\(ruleText)'/></clipPath>"
    }
    state.clipIDs.append(id)
  }

  func drawUpright(_ image: CGImage, in rect: CGRect) { add(element(for: image, in: rect)) }

  /// One line, from the start of its baseline.
  func draw(_ text: String, at start: CGPoint, font: UIFont, color: CGColor) {
    let family = font.fontName == "system" ? "sans-serif" : escaped(font.fontName)
    add(
      "<text x='\(list([start.x]))' y='\(list([start.y]))' xml:space='preserve' "
        + "font-family='\(family)' font-size='\(list([font.pointSize]))' "
        + "font-weight='\(font.json["fontWeight"]?.text ?? "400")' fill='\(color.hex)'>\(escaped(text))</text>"
    )
  }

  // MARK: SVG

  private func add(_ element: String) {
    var element = element
    if case let matrix = state.transform, !matrix.isIdentity || state.alpha != 1 {
      let numbers = list([matrix.a, matrix.b, matrix.c, matrix.d, matrix.tx, matrix.ty])
      element = "<g transform='matrix(\(numbers))' opacity='\(list([state.alpha]))'>\(element)</g>"
    }
    elements.append(state.clipIDs.reduce(element) { "<g clip-path='url(#\($1))'>\($0)</g>" })
  }

  /// - Returns: The id that the element was given.
  private func define(_ element: (String) -> String) -> String {
    let id = "d\(definitions.count)"
    definitions.append(element(id))
    return id
  }

  private func element(for image: CGImage, in rect: CGRect) -> String {
    "<image \(attributes(of: rect)) preserveAspectRatio='none' href='\(escaped(image.contents))'/>"
  }

  private func attributes(of rect: CGRect) -> String {
    zip(["x", "y", "width", "height"], [rect.minX, rect.minY, rect.width, rect.height])
      .map { "\($0)='\(list([$1]))'" }.joined(separator: " ")
  }

  private func list(_ numbers: [CGFloat]) -> String {
    numbers.map { JSON($0).text }.joined(separator: " ")
  }

  private func escaped(_ text: String) -> String {
    [("&", "&amp;"), ("<", "&lt;"), ("'", "&apos;")].reduce(text) {
      $0.replacingOccurrences(of: $1.0, with: $1.1)
    }
  }
}
