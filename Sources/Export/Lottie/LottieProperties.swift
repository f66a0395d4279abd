import Diagnostics
import Drawing
import Geometry

typealias JSONMembers = [(key: String, value: JSONOutput)]

/// Writes the tracks of nodes as Lottie's properties, shapes and transforms.
struct LottieProperties {
  let fitter: CurveFitter
  let fps: Double

  /// Rounded down, so that what changes on a frame has changed by then.
  func frame(at time: Double) -> JSONOutput {
    .number((time * fps * 1000 + 0.01).rounded(.down) / 1000)
  }

  /// - Parameter spell: Gives a value as a constant property has it.
  private func property(_ keyframes: [Keyframe], _ spell: ([Double]) -> JSONOutput) -> JSONOutput {
    guard keyframes.count > 1 else {
      return .object(["a": .number(0), "k": spell(keyframes.first?.value ?? [])])
    }
    let list = keyframes.enumerated().map { index, keyframe in
      var value = spell(keyframe.value)
      if case .array = value {} else { value = .array([value]) }
      return JSONOutput.members(
        [("t", frame(at: keyframe.time)), ("s", value)]
          + Self.members(of: index == keyframes.count - 1 ? nil : keyframe.easing))
    }
    return .object(["a": .number(1), "k": .array(list)])
  }

  private static func members(of easing: Keyframe.Easing?) -> JSONMembers {
    guard let easing else { return [] }
    guard easing != .hold else { return [("h", .number(1))] }
    let points = if case .cubic(let curve) = easing { curve.controlPoints } else { [0.0, 0, 1, 1] }
    let handles: JSONMembers = [("o", 0), ("i", 2)].map {
      ($0, .object(["x": .number(points[$1]), "y": .number(points[$1 + 1])]))
    }
    guard points.contains(where: { $0.rounded(within: 0.02) != $0 }) else { return handles }
    // ThorVG and rlottie take easings that agree to two decimals for one, unless they have different names.
    let checksum = points.reduce(UInt64(0)) {
      ($0 &* 1_000_003 &+ UInt64(truncatingIfNeeded: Int($1 * 1e5))) % 2_147_483_647
    }
    return handles + [("n", .string(String(checksum, radix: 36)))]
  }

  func vector(_ track: Track, times factor: Double = 1) -> JSONOutput {
    property(
      fitter.keyframes(
        of: track.map(tolerance: track.tolerance * factor) { $0.map { $0 * factor } }),
      JSONOutput.numbers)
  }

  func number(_ track: Track, at index: Int = 0, times factor: Double = 1) -> JSONOutput {
    property(
      fitter.keyframes(of: track.map(tolerance: track.tolerance * factor) { [$0[index] * factor] })
    ) { .number($0.first ?? 0) }
  }

  /// Without the parts that do nothing, but for the opacity, which lottie-web needs.
  /// - Parameter offset: Is added to the anchor.
  func transform(_ transform: AnimatedTransform, opacity: Track, offset: Point = .zero)
    -> JSONMembers
  {
    let anchor = transform.anchor + offset
    let parts: [(key: String, value: JSONOutput?)] = [
      (
        "a",
        anchor == .zero ? nil : vector(Track(constant: [anchor.x, anchor.y], tolerance: 0.002))
      ),
      ("p", transform.position.isAlways([0, 0]) ? nil : vector(transform.position)),
      ("s", transform.scale.isAlways([1, 1]) ? nil : vector(transform.scale, times: 100)),
      ("r", transform.rotation.isAlways([0]) ? nil : number(transform.rotation)),
      ("o", number(opacity, times: 100)),
    ]
    return parts.compactMap { key, value in value.map { (key, $0) } }
  }

  // MARK: Shapes

  /// The outline of a shape node, and its fill or its stroke.
  func shapes(of node: ExportNode) -> [JSONOutput] {
    guard case .shape(let form, let paint, let stroke) = node.kind else { return [] }
    var items = paths(form, node[.path]).map { JSONOutput.object(["ty": .string("sh"), "ks": $0]) }
    if form == .box {
      // ThorVG moves the sides of a rectangle with sharp corners to whole pixels.
      let radius =
        node[.radius].isAlways([0]) ? Track(constant: [0.001], tolerance: 0.002) : node[.radius]
      let center = node[.box].map { [$0[0] + $0[2] / 2, $0[1] + $0[3] / 2] }
      items = [
        .object([
          "ty": .string("rc"), "p": vector(center), "s": vector(node[.box].map { Array($0[2...]) }),
          "r": number(radius),
        ])
      ]
    }
    if stroke != nil, !node[.trim].isAlways([0, 1]) {
      items.append(
        .object([
          "ty": .string("tm"), "s": number(node[.trim], at: 0, times: 100),
          "e": number(node[.trim], at: 1, times: 100),
          "o": number(Track(constant: [0])), "m": .number(1),
        ]))
    }
    let type = paint == .color ? (stroke == nil ? "fl" : "st") : (stroke == nil ? "gf" : "gs")
    let style = stroke.map { members(of: $0, in: node) } ?? [("r", .number(form.isEvenOdd ? 2 : 1))]
    return items + [
      .members(
        [("ty", .string(type)), ("o", number(Track(constant: [100])))]
          + members(of: paint, in: node) + style)
    ]
  }

  /// A property for each subpath.
  /// - Parameter maskOffset: Is given for a mask, and added to its points. lottie-web needs a mask to be closed.
  private func paths(_ form: ShapeForm, _ track: Track, maskOffset: Point? = nil) -> [JSONOutput] {
    let keyframes = form == .box ? [] : fitter.keyframes(of: track)
    func list(_ points: [Point]) -> JSONOutput {
      .array(
        points.map {
          .numbers([$0.x.rounded(within: track.tolerance), $0.y.rounded(within: track.tolerance)])
        })
    }
    let offset = maskOffset ?? .zero
    let contours = keyframes.map { form.contours(of: $0.value) }
    return form.subpaths.indices.map { subpath in
      // The keyframes' values are only their numbers here, so that each path is read once.
      let numbered = keyframes.enumerated().map {
        Keyframe(time: $1.time, value: [Double($0)], easing: $1.easing)
      }
      return property(numbered) { number in
        guard let (start, segments, isClosed) = number.first.map({ contours[Int($0)][subpath] })
        else { return .null }
        return .object([
          "c": .bool(isClosed || maskOffset != nil),
          "v": list(([start] + segments.map(\.p3)).map { $0 + offset }),
          "i": list([.zero] + segments.map { $0.isLine ? .zero : $0.p2 - $0.p3 }),
          "o": list(segments.map { $0.isLine ? .zero : $0.p1 - $0.p0 } + [.zero]),
        ])
      }
    }
  }

  /// The path of a clip node. A layer's mask cannot be a rectangle.
  func mask(of node: ExportNode, _ form: ShapeForm, offset: Point) -> JSONOutput? {
    guard form == .box else { return paths(form, node[.path], maskOffset: offset).first }
    func shape(_ numbers: [Double]) -> OutlineSnapshot {
      let rect = Rect(numbers[0], numbers[1], numbers[2], numbers[3])
      let path =
        node[.radius].isAlways([0])
        ? Path(rect: rect) : Path(roundedRect: RoundedRect(rect, radius: numbers[4]))
      return OutlineSnapshot(.interior(path, .nonZero), in: .identity)
    }
    let boxes = node[.box].joined(with: node[.radius])
    return paths(
      shape(boxes.first).form, boxes.map { shape($0).values[0].numbers }, maskOffset: offset
    )
    .first
  }

  private func members(of paint: PaintForm, in node: ExportNode) -> JSONMembers {
    guard case .gradient(let isRadial, let count) = paint else {
      return [("c", vector(node[.color].map { $0 + [1] }))]
    }
    // The colours come first, and then the alphas, each with its location.
    let isOpaque = node[.stops].map { StopNumbers.all(in: $0).map(\.alpha) }.isAlways(
      Array(repeating: 1, count: count))
    let stops = node[.stops].map { stops in
      var each = StopNumbers.all(in: stops)
      // With alphas, lottie-android takes two stops at one location for one.
      for index in each.indices.dropFirst() where !isOpaque {
        each[index].location = min(1, max(each[index].location, each[index - 1].location + 0.001))
      }
      let alphas: [Double] = isOpaque ? [] : each.flatMap { [$0.location, $0.alpha] }
      return each.flatMap { [$0.location] + $0.rgb } + alphas
    }
    let line = node[.gradientLine]
    return [
      ("t", .number(isRadial ? 2 : 1)), ("s", vector(line.map { Array($0[..<2]) })),
      ("e", vector(line.map { Array($0[2...]) })),
      ("g", .object(["p": .integer(count), "k": vector(stops)])),
    ]
      + (isRadial
        ? [("h", number(node[.focus], times: 100)), ("a", number(Track(constant: [0])))] : [])
  }

  private func members(of stroke: StrokeForm, in node: ExportNode) -> JSONMembers {
    let members: JSONMembers = [
      ("w", number(node[.lineWidth])),
      ("lc", .integer([.butt, .round, .square].firstIndex(of: stroke.cap).map { $0 + 1 } ?? 1)),
      ("lj", .integer([.miter, .round, .bevel].firstIndex(of: stroke.join).map { $0 + 1 } ?? 1)),
      ("ml", .number(stroke.miterLimit)),
    ]
    guard stroke.dashCount > 0 else { return members }
    // lottie-web needs each to have a name of its own.
    func dash(_ type: String, _ index: Int, _ value: JSONOutput) -> JSONOutput {
      .object(["n": .string(type), "nm": .string("\(type)\(index)"), "v": value])
    }
    let dashes = (0..<stroke.dashCount).map {
      dash($0.isMultiple(of: 2) ? "d" : "g", $0, number(node[.dashes], at: $0))
    }
    return members + [("d", .array(dashes + [dash("o", 0, number(node[.dashPhase]))]))]
  }
}
