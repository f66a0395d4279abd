public enum CGLineCap: String { case butt, round, square }
public enum CGLineJoin: String { case miter, round, bevel }
public enum CGPathFillRule { case winding, evenOdd }

public enum CGPathElementType {
  case moveToPoint, addLineToPoint, addQuadCurveToPoint, addCurveToPoint, closeSubpath
}

public struct CGPathElement {
  public let type: CGPathElementType
  public let points: [CGPoint]
}

public class CGPath: Equatable {
  var elements: [CGPathElement] = [] { didSet { shorthand = nil } }
  /// How a scene spells this path, if it is a plain shape.
  private var shorthand: JSONObject?

  init(elements: [CGPathElement]) { self.elements = elements }

  private convenience init(
    _ transform: UnsafePointer<CGAffineTransform>?, shorthand: JSONObject? = nil,
    _ build: (CGMutablePath) -> Void
  ) {
    let shape = CGMutablePath()
    build(shape)
    self.init(elements: shape.elements(applying: transform?.pointee ?? .identity))
    if transform == nil { self.shorthand = shorthand }
  }

  public convenience init(rect: CGRect, transform: UnsafePointer<CGAffineTransform>?) {
    self.init(transform, shorthand: ["rect": rect.standardized.json]) { $0.addRect(rect) }
  }

  public convenience init(ellipseIn rect: CGRect, transform: UnsafePointer<CGAffineTransform>?) {
    self.init(transform, shorthand: ["oval": rect.standardized.json]) { $0.addEllipse(in: rect) }
  }

  public convenience init(
    roundedRect rect: CGRect, cornerWidth: CGFloat, cornerHeight: CGFloat,
    transform: UnsafePointer<CGAffineTransform>?
  ) {
    self.init(transform) {
      $0.addRoundedRect(in: rect, cornerWidth: cornerWidth, cornerHeight: cornerHeight)
    }
  }

  public static func == (first: CGPath, second: CGPath) -> Bool { first.svgData == second.svgData }

  public var isEmpty: Bool { elements.isEmpty }

  public var currentPoint: CGPoint {
    let isClosed = elements.last?.type == .closeSubpath
    return elements.last { !isClosed || $0.type == .moveToPoint }?.points.last ?? .zero
  }

  /// With the control points.
  public var boundingBox: CGRect { CGRect(around: elements.flatMap(\.points)) }
  public var boundingBoxOfPath: CGRect { CGRect(around: polygons.flatMap { $0 }) }

  public func copy() -> CGPath? { mutableCopy() }

  public func copy(using transform: UnsafePointer<CGAffineTransform>?) -> CGPath? {
    CGPath(elements: elements(applying: transform?.pointee ?? .identity))
  }

  public func mutableCopy() -> CGMutablePath? {
    let copy = CGMutablePath(elements: elements)
    (copy as CGPath).shorthand = shorthand
    return copy
  }

  public func applyWithBlock(_ visit: (UnsafePointer<CGPathElement>) -> Void) {
    for element in elements { withUnsafePointer(to: element, visit) }
  }

  public func contains(_ point: CGPoint, using rule: CGPathFillRule = .winding) -> Bool {
    var winding = 0
    for polygon in polygons {
      for (from, to) in zip(polygon, polygon.dropFirst() + polygon.prefix(1))
      where (from.y <= point.y) != (to.y <= point.y) {
        let crossing = from.moved(toward: to, by: (point.y - from.y) / (to.y - from.y))
        if crossing.x > point.x { winding += to.y > from.y ? 1 : -1 }
      }
    }
    return rule == .winding ? winding != 0 : !winding.isMultiple(of: 2)
  }

  func elements(applying transform: CGAffineTransform) -> [CGPathElement] {
    transform.isIdentity
      ? elements
      : elements.map {
        CGPathElement(type: $0.type, points: $0.points.map { $0.applying(transform) })
      }
  }

  /// Closing a subpath counts only if that draws a line.
  var segmentCount: Int {
    var start = CGPoint.zero
    var last = CGPoint.zero
    return elements.count { element in
      if element.type == .moveToPoint { start = element.points[0] }
      defer { last = element.points.last ?? start }
      return element.type == .closeSubpath
        ? hypot(last.x - start.x, last.y - start.y) > 5e-4 : element.type != .moveToPoint
    }
  }

  /// Each subpath, with its curves as short lines.
  private var polygons: [[CGPoint]] {
    elements.reduce(into: []) { polygons, element in
      guard element.type != .moveToPoint, let start = polygons.last?.last else {
        return polygons.append(element.points)
      }
      let count = element.points.count > 1 ? 64 : element.points.count
      polygons[polygons.count - 1] += (0..<count).map {
        bezierPiece(of: [start] + element.points, from: CGFloat($0 + 1) / CGFloat(count))[0]
      }
    }
  }

  // MARK: As text

  private static let commands: [CGPathElementType: Character] = [
    .moveToPoint: "M", .addLineToPoint: "L", .addQuadCurveToPoint: "Q", .addCurveToPoint: "C",
    .closeSubpath: "Z",
  ]

  var json: JSON { shorthand.map(JSON.object) ?? .string(svgData) }

  /// Core Animation takes each point to its counterpart, even if the shape twists on the way.
  var animatedJSON: JSON {
    .object((shorthand ?? ["data": .string(svgData)]) + ["pointwise": true])
  }

  var svgData: String {
    func text(_ number: CGFloat) -> String {
      JSON.number((number.native * 1e3).rounded() / 1e3).text
    }
    var data = ""
    for element in elements {
      data.append(Self.commands[element.type, default: "Z"])
      for point in element.points { data += text(point.x) + "," + text(point.y) + " " }
    }
    return data.last == " " ? String(data.dropLast()) : data
  }

  /// Reads the renderer's path data, in which every command is absolute and written out.
  convenience init(svgData: String) {
    let types = svgData.compactMap { letter in Self.commands.first { $1 == letter }?.key }
    let texts = svgData.split(omittingEmptySubsequences: false, whereSeparator: \.isUppercase)
    self.init(
      elements: zip(types, texts.dropFirst()).map { type, text in
        let numbers = text.split { $0 == " " || $0 == "," }.compactMap { Double($0) }
        let points = stride(from: 1, to: numbers.count, by: 2).map {
          CGPoint(x: numbers[$0 - 1], y: numbers[$0])
        }
        return CGPathElement(type: type, points: points)
      })
  }
}

/// The control points of a Bézier curve from some parameter to its end, by de Casteljau's method.
func bezierPiece(of points: [CGPoint], from parameter: CGFloat) -> [CGPoint] {
  guard points.count > 1 else { return points }
  let between = zip(points, points.dropFirst()).map { $0.moved(toward: $1, by: parameter) }
  return bezierPiece(of: between, from: parameter) + points.suffix(1)
}
