public final class CAMediaTimingFunction: NSObject {
  /// The scene format's `timing`.
  let json: JSON
  /// The two inner control points; nil unless it is a Bézier curve.
  let controls: [CGPoint]?

  private static let named: [CAMediaTimingFunctionName: [CGFloat]] = [
    .linear: [0, 0, 1, 1], .easeIn: [0.42, 0, 1, 1], .easeOut: [0, 0, 0.58, 1],
    .easeInEaseOut: [0.42, 0, 0.58, 1], .default: [0.25, 0.1, 0.25, 1],
  ]

  public init(name: CAMediaTimingFunctionName) {
    json = .string(name.rawValue)
    controls = Self.named[name].map { [CGPoint(x: $0[0], y: $0[1]), CGPoint(x: $0[2], y: $0[3])] }
  }

  public convenience init(controlPoints x1: Float, _ y1: Float, _ x2: Float, _ y2: Float) {
    self.init(CGPoint(x: CGFloat(x1), y: CGFloat(y1)), CGPoint(x: CGFloat(x2), y: CGFloat(y2)))
  }

  init(_ first: CGPoint, _ second: CGPoint) {
    let controls = [first, second].map { CGPoint(x: min(1, max(0, $0.x)), y: $0.y) }
    json = JSON(controls.flatMap { [$0.x, $0.y] })
    self.controls = controls
  }

  /// UIKit's animations have springs in the place of a curve.
  init(spring: JSONObject) {
    json = ["spring": .object(spring)]
    controls = nil
  }

  /// A straight line that need not start at 0 or end at 1.
  init(linearFrom start: Double, to end: Double) {
    json = "linear(\(JSON(start).text), \(JSON(end).text))"
    controls = nil
  }

  public func getControlPoint(at index: Int, values: UnsafeMutablePointer<Float>) {
    let point = ([.zero] + (controls ?? []) + [CGPoint(x: 1, y: 1)])[index]
    values[0] = Float(point.x)
    values[1] = Float(point.y)
  }

  /// The same way, from its end to its start.
  var reversed: CAMediaTimingFunction {
    guard let points = controls?.map({ CGPoint(x: 1 - $0.x, y: 1 - $0.y) }) else { return self }
    return CAMediaTimingFunction(points[1], points[0])
  }

  /// What is left of the curve once it has made some progress, and the share of the time that this takes. A spring starts afresh.
  func remainder(after progress: CGFloat) -> (function: CAMediaTimingFunction, share: Double) {
    guard let controls, progress > 0, progress < 1 else { return (self, progress < 1 ? 1 : 0) }
    let points = [.zero] + controls + [CGPoint(x: 1, y: 1)]
    var low: CGFloat = 0
    var high: CGFloat = 1
    while high - low > 1e-9 {
      let middle = (low + high) / 2
      if bezierPiece(of: points, from: middle)[0].y < progress {
        low = middle
      } else {
        high = middle
      }
    }
    let piece = bezierPiece(of: points, from: low)
    let start = piece[0]
    let scaled = piece.map {
      CGPoint(x: ($0.x - start.x) / (1 - start.x), y: ($0.y - start.y) / (1 - start.y))
    }
    return (CAMediaTimingFunction(scaled[1], scaled[2]), 1 - start.x)
  }
}

public final class CAValueFunction: NSObject {
  public let name: CAValueFunctionName

  public init?(name: CAValueFunctionName) { self.name = name }
}
