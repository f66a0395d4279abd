import Errors
import PortableMath

/// Why SVG path data could not be read.
package struct PathDataError: Error, Equatable {
  /// How many bytes of the data come before the fault.
  package let offset: Int
  package let problem: String
  /// The commands before the fault, which SVG draws all the same. Nil if the fault is a limit.
  package var validPart: Path?
}

extension Path {
  /// Reads SVG path data: every command, absolute and relative.
  /// - Parameter earlierSegments: Those of the file's other paths, which count against the same limit.
  package init(data: String, after earlierSegments: Int = 0) throws(PathDataError) {
    var parser = PathDataParser(
      bytes: Array(data.utf8), mostSegments: Limits.pathSegments - earlierSegments)
    self = try parser.parse()
  }

  /// An arc becomes several segments. These are the indices of those that start inside an arc of some path data.
  package static func segmentsStartingInsideArcs(ofData data: String) -> Set<Int> {
    var parser = PathDataParser(bytes: Array(data.utf8), mostSegments: Limits.pathSegments)
    _ = try? parser.parse()
    return Set(parser.arcs.flatMap { $0.dropFirst() })
  }

  /// Path data that reads back as this path.
  package var data: String {
    func text(_ points: Point...) -> String {
      points.map { "\($0.x.shortDescription) \($0.y.shortDescription)" }.joined(separator: " ")
    }
    return subpaths.flatMap { subpath in
      let run = segments[subpath.indices]
      let commands = run.dropLast(subpath.isClosed && run[run.endIndex - 1].isLine ? 1 : 0).map {
        $0.isLine ? "L" + text($0.p3) : "C" + text($0.p1, $0.p2, $0.p3)
      }
      return ["M" + text(run[run.startIndex].p0)] + commands + (subpath.isClosed ? ["Z"] : [])
    }.joined(separator: " ")
  }
}

private struct PathDataParser {
  let bytes: [UInt8]
  let mostSegments: Int
  var offset = 0
  var path = Path()
  var run: [Segment] = []
  /// The indices of the segments of each arc.
  var arcs: [Range<Int>] = []
  var currentPoint = Point.zero
  /// The last control points, which `S` and `T` mirror when they follow a curve of their kind.
  var cubicControl: Point?
  var quadraticControl: Point?

  mutating func parse() throws(PathDataError) -> Path {
    var command: Unicode.Scalar?
    while let next = peek() {
      if ("a"..."z").contains(next.inLowerCase) {
        guard command != nil || next.inLowerCase == "m" else { throw error("a path starts with M") }
        guard "mlhvcsqtaz".utf8.contains(UInt8(ascii: next.inLowerCase)) else {
          throw error("\"\(next)\" is not a command; use M, L, H, V, C, S, Q, T, A or Z")
        }
        offset += 1
        command = next
      } else if command == nil || command == "Z" || command == "z" {
        throw error(command == nil ? "a path starts with M" : "expected a command after Z")
      } else if command == "M" || command == "m" {
        command = command == "M" ? "L" : "l"
      }
      if let command { try perform(command) }
      guard path.segments.count + run.count <= Limits.segmentsOfOnePath else {
        throw PathDataError(
          offset: offset,
          problem: "the path passes the limit of \(Limits.segmentsOfOnePath) segments here")
      }
      guard path.segments.count + run.count <= mostSegments else {
        throw PathDataError(
          offset: offset, problem: "paths pass the limit of \(Limits.pathSegments) segments here")
      }
    }
    path.addSubpath(run, closed: false)
    return path
  }

  private mutating func perform(_ command: Unicode.Scalar) throws(PathDataError) {
    let base = command == command.inLowerCase ? currentPoint : .zero
    let mirroredCubic = currentPoint * 2 - (cubicControl ?? currentPoint)
    let mirroredQuadratic = currentPoint * 2 - (quadraticControl ?? currentPoint)
    cubicControl = nil
    quadraticControl = nil
    switch command {
    case "M", "m":
      finishSubpath(closed: false)
      currentPoint = try base + point()
    case "L", "l": addLine(to: try base + point())
    case "H", "h": addLine(to: Point(try base.x + number(), currentPoint.y))
    case "V", "v": addLine(to: Point(currentPoint.x, try base.y + number()))
    case "C", "c": try addCubic(base + point(), base + point(), base + point())
    case "S", "s": try addCubic(mirroredCubic, base + point(), base + point())
    case "Q", "q": try addQuadratic(base + point(), base + point())
    case "T", "t": try addQuadratic(mirroredQuadratic, base + point())
    case "A", "a":
      let radii = try point()
      let degrees = try number()
      let isLarge = try flag()
      let clockwise = try flag()
      let end = try base + point()
      let first = path.segments.count + run.count
      run += Segment.arc(
        from: currentPoint, to: end, radii: radii, tilt: degrees * .pi / 180, isLarge: isLarge,
        clockwise: clockwise)
      arcs.append(first..<path.segments.count + run.count)
      currentPoint = end
    default:
      if run.isEmpty { addLine(to: currentPoint) }
      currentPoint = run[0].p0
      finishSubpath(closed: true)
    }
  }

  private mutating func finishSubpath(closed: Bool) {
    path.addSubpath(run, closed: closed)
    run.removeAll(keepingCapacity: true)
  }

  private mutating func addLine(to end: Point) {
    run.append(Segment(lineFrom: currentPoint, to: end))
    currentPoint = end
  }

  private mutating func addCubic(_ first: Point, _ second: Point, _ end: Point) {
    run.append(Segment(currentPoint, first, second, end))
    currentPoint = end
    cubicControl = second
  }

  private mutating func addQuadratic(_ control: Point, _ end: Point) {
    addCubic(currentPoint.lerp(to: control, by: 2 / 3), end.lerp(to: control, by: 2 / 3), end)
    cubicControl = nil
    quadraticControl = control
  }

  /// The next character after any separators. Anything outside ASCII reads as `?`.
  private mutating func peek() -> Unicode.Scalar? {
    while accept(" ,\t\n\r") {}
    guard offset < bytes.count else { return nil }
    return bytes[offset] < 0x80 ? Unicode.Scalar(bytes[offset]) : "?"
  }

  private mutating func accept(_ characters: StaticString) -> Bool {
    guard offset < bytes.count, characters.withUTF8Buffer({ $0.contains(bytes[offset]) }) else {
      return false
    }
    offset += 1
    return true
  }

  private mutating func point() throws(PathDataError) -> Point { try Point(number(), number()) }

  private mutating func number() throws(PathDataError) -> Double {
    let isAtEnd = peek() == nil
    let start = offset
    _ = accept("+-")
    skipDigits()
    if accept(".") { skipDigits() }
    if accept("eE") {
      _ = accept("+-")
      skipDigits()
    }
    let value = Double(String(decoding: bytes[start..<offset], as: UTF8.self))
    if let value, value.isFinite { return value }
    offset = start
    if value != nil { throw error("this number is too large") }
    throw error(isAtEnd ? "the last command needs more numbers" : "expected a number")
  }

  private mutating func skipDigits() {
    while offset < bytes.count, bytes[offset] &- UInt8(ascii: "0") < 10 { offset += 1 }
  }

  /// Arc flags are single digits, and need no separator after them.
  private mutating func flag() throws(PathDataError) -> Bool {
    let next = peek()
    guard accept("01") else { throw error("an arc's flag must be 0 or 1") }
    return next == "1"
  }

  private func error(_ problem: String) -> PathDataError {
    var validPart = path
    validPart.addSubpath(run, closed: false)
    return PathDataError(offset: offset, problem: problem, validPart: validPart)
  }
}

extension Unicode.Scalar {
  /// Of an ASCII letter.
  fileprivate var inLowerCase: Unicode.Scalar { Unicode.Scalar(UInt8(ascii: self) | 32) }
}
