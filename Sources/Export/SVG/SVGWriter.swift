import Drawing
import Errors
import Geometry
import PortableMath

/// Turns nodes into SVG elements, and collects the definitions that those refer to.
final class SVGWriter {
  var animator: SVGAnimator
  private(set) var definitions: [String] = []
  private var ids: [String: String] = [:]
  private var imageIDs: [EmbeddedImage: String] = [:]

  /// Path data of this many bytes is worth a definition.
  private static var shortestSharedPath: Int { 24 }

  init(_ animator: SVGAnimator) { self.animator = animator }

  /// Equal elements are defined once.
  /// - Returns: Its id, after a `#`.
  private func define(_ element: SVGElement) -> String {
    if let id = ids[element.markup] { return id }
    var named = element
    named["id"] = "d" + String(definitions.count, radix: 36)
    definitions.append(named.markup)
    let id = "#" + (named["id"] ?? "")
    ids[element.markup] = id
    return id
  }

  func markup(of nodes: [ExportNode], within spans: [Range<Double>]) throws(Failure) -> [String] {
    try elements(for: nodes, within: spans).map(\.markup)
  }

  private func elements(for nodes: [ExportNode], within spans: [Range<Double>]) throws(Failure)
    -> [SVGElement]
  {
    var elements: [SVGElement] = []
    for node in nodes
    where animator.stillTime.map({ time in node.spans.contains { $0.contains(time) } }) != false {
      var element = try content(of: node)
      animator.set(
        "opacity", of: &element,
        to: animator.stillTime == nil ? node.visibility(within: spans) : node.opacity, unless: "1")
      animator.move(&element, by: node.transform)
      if node.blendMode != .normal {
        let name = node.blendMode.rawValue.flatMap {
          $0.isUppercase ? "-" + $0.lowercased() : String($0)
        }
        element["style"] = "mix-blend-mode:" + name
      }
      elements.append(element)
    }
    return elements
  }

  /// The node before its opacity and its transform.
  private func content(of node: ExportNode) throws(Failure) -> SVGElement {
    var group = SVGElement("g")
    switch node.kind {
    case .shape(let form, let paint, let stroke): return shape(node, form, paint, stroke)
    case .image(let image): return SVGElement("use", ["href": try id(of: image)])
    case .group(let isIsolated): group["style"] = isIsolated ? "isolation:isolate" : nil
    case .clip(let form):
      group["clip-path"] =
        "url(\(define(SVGElement("clipPath", children: [outline(of: node, form, isShared: false).markup]))))"
    case .effect:
      var blur = SVGElement("feGaussianBlur")
      animator.set("stdDeviation", of: &blur, to: node[.sigma])
      group["filter"] = filter(over: node, [blur.markup])
    case .mask(let mode):
      group["mask"] = try mask(of: node, mode)
      group.children = try markup(of: [node.children[0]], within: node.spans)
      return group
    }
    var children = try elements(for: node.children, within: node.spans)
    // The letters of a text share their colour.
    if children.count > 1, let fill = children[0]["fill"],
      children.allSatisfy({ $0["fill"] == fill && $0.tag == "use" })
    {
      group["fill"] = fill
      for index in children.indices { children[index]["fill"] = nil }
    }
    group.children = children.map(\.markup)
    return group
  }

  // MARK: Masks and filters

  /// With the attributes that say what area a mask or a filter covers.
  private func element(_ tag: String, over node: ExportNode, _ children: [String]) -> SVGElement {
    let area =
      node.bounds.isEmpty ? Rect(size: .zero) : node.bounds.grown(by: 20 * node.tolerance).rect
    var element = SVGElement(tag, children: children)
    for (name, value) in [
      ("x", area.minX), ("y", area.minY), ("width", area.size.x), ("height", area.size.y),
    ] {
      element[name] = value.rounded(within: 20 * node.tolerance).svgText
    }
    return element
  }

  private func filter(over node: ExportNode, _ steps: [String]) -> String {
    var filter = element("filter", over: node, steps)
    filter["filterUnits"] = "userSpaceOnUse"
    filter["color-interpolation-filters"] = "sRGB"
    return "url(\(define(filter)))"
  }

  private func mask(of node: ExportNode, _ mode: MaskMode) throws(Failure) -> String {
    var content = try markup(of: [node.children[1]], within: node.spans)
    if mode.isInverted {
      // The rectangle makes the filter act where the mask is clear too, and for luma it is the black behind it.
      var area = element("rect", over: node, [])
      area["fill-opacity"] = mode == .invertedLuma ? nil : "0"
      let alpha = mode == .invertedLuma ? "-.2126 -.7152 -.0722 0 1" : "0 0 0 -1 1"
      let inversion = SVGElement(
        "feColorMatrix", ["values": String(repeating: "0 0 0 0 1 ", count: 3) + alpha])
      content = [
        SVGElement(
          "g", ["filter": filter(over: node, [inversion.markup])], children: [area.markup] + content
        ).markup
      ]
    }
    var mask = element("mask", over: node, content)
    mask["maskUnits"] = "userSpaceOnUse"
    mask["mask-type"] = mode == .luma ? nil : "alpha"
    return "url(\(define(mask)))"
  }

  private func id(of image: EmbeddedImage) throws(Failure) -> String {
    if let id = imageIDs[image] { return id }
    var element = SVGElement(
      "image",
      [
        "preserveAspectRatio": "none",
        "href": try image.file(deadline: animator.fitter.deadline).uri,
      ])
    element["width"] = image.size.x.rounded(within: 0.002).svgText
    element["height"] = image.size.y.rounded(within: 0.002).svgText
    let id = define(element)
    imageIDs[image] = id
    return id
  }

  // MARK: Shapes

  private func outline(of node: ExportNode, _ form: ShapeForm, isShared: Bool) -> SVGElement {
    guard form == .box else {
      var path = SVGElement("path")
      let tolerance = node[.path].tolerance
      animator.set("d", of: &path, to: node[.path]) {
        Self.data(of: form, $0, tolerance: tolerance)
      }
      guard isShared, let data = path["d"], data.utf8.count >= Self.shortestSharedPath else {
        return path
      }
      return SVGElement("use", ["href": define(path)])
    }
    var rect = SVGElement("rect")
    for (index, name) in ["x", "y", "width", "height"].enumerated() {
      animator.set(name, of: &rect, to: node[.box].map { [$0[index]] }, unless: "0")
    }
    animator.set("rx", of: &rect, to: node[.radius], unless: "0")
    return rect
  }

  /// Each segment counts from its start, which keeps the numbers short.
  private static func data(of form: ShapeForm, _ numbers: [Double], tolerance: Double) -> String {
    func command(_ letter: String, _ points: [Point]) -> String {
      points.flatMap { [$0.x, $0.y] }.map { $0.rounded(within: tolerance).svgText }.reduce(letter) {
        $0 + ($0 == letter || $1.hasPrefix("-") ? "" : " ") + $1
      }
    }
    return form.contours(of: numbers).map { start, segments, isClosed in
      let drawn = segments.map { segment in
        command(
          segment.isLine ? "l" : "c",
          (segment.isLine ? [segment.p3] : [segment.p1, segment.p2, segment.p3]).map {
            $0 - segment.p0
          })
      }
      return command("M", [start]) + drawn.joined() + (isClosed ? "z" : "")
    }.joined()
  }

  private func shape(
    _ node: ExportNode, _ form: ShapeForm, _ paint: PaintForm, _ stroke: StrokeForm?
  ) -> SVGElement {
    let isTrimmed = stroke != nil && !node[.trim].isAlways([0, 1])
    let isDashed = stroke?.dashCount ?? 0 > 0
    var element = outline(of: node, form, isShared: !isTrimmed && !isDashed)
    let painted = stroke == nil ? "fill" : "stroke"
    if case .gradient(let isRadial, let count) = paint {
      element[painted] = "url(\(define(gradient(of: node, isRadial: isRadial, stopCount: count))))"
    } else {
      animator.set(painted, of: &element, to: Self.levels(node[.color]), Self.hex)
    }
    element["fill-rule"] = form.isEvenOdd ? "evenodd" : nil
    guard let stroke else { return element }

    element["fill"] = "none"
    animator.set("stroke-width", of: &element, to: node[.lineWidth], unless: "1")
    element["stroke-linecap"] = stroke.cap == .butt ? nil : stroke.cap.rawValue
    element["stroke-linejoin"] = stroke.join == .miter ? nil : stroke.join.rawValue
    element["stroke-miterlimit"] = stroke.join == .miter ? max(1, stroke.miterLimit).svgText : nil
    if isDashed {
      // Browsers measure curves a little short, so without the true length the dashes would drift along the path.
      animator.set("pathLength", of: &element, to: node[.path].map { [form.length(of: $0)] })
      animator.set("stroke-dasharray", of: &element, to: node[.dashes])
      animator.set("stroke-dashoffset", of: &element, to: node[.dashPhase], unless: "0")
    } else if isTrimmed {
      // The stroke is one dash. Some viewers ignore `pathLength`, and for them the dash is long enough to show something.
      let length = 1000.0
      let trim = node[.trim].map(tolerance: node[.trim].tolerance * length) {
        $0.map { $0 * length }
      }
      element["pathLength"] = length.svgText
      animator.set("stroke-dasharray", of: &element, to: trim.map { [$0[1] - $0[0], 2 * length] })
      animator.set("stroke-dashoffset", of: &element, to: trim.map { [-$0[0]] }, unless: "0")
    }
    return element
  }

  private func gradient(of node: ExportNode, isRadial: Bool, stopCount: Int) -> SVGElement {
    var element = SVGElement(
      isRadial ? "radialGradient" : "linearGradient", ["gradientUnits": "userSpaceOnUse"])
    let line = node[.gradientLine]
    var names = ["x1", "y1", "x2", "y2"]
    var geometry = line
    if isRadial {
      names = ["cx", "cy", "r"] + (node[.focus].isAlways([0]) ? [] : ["fx", "fy"])
      geometry = line.joined(with: node[.focus]).map {
        let center = Point($0[0], $0[1])
        let end = Point($0[2], $0[3])
        let focus = center.lerp(to: end, by: $0[4])
        return [center.x, center.y, (end - center).length, focus.x, focus.y]
      }
    }
    for (index, name) in names.enumerated() {
      animator.set(name, of: &element, to: geometry.map { [$0[index]] })
    }
    for index in 0..<stopCount {
      var stop = SVGElement("stop")
      animator.set(
        "offset", of: &stop, to: node[.stops].map { [StopNumbers($0, at: index).location] })
      animator.set(
        "stop-color", of: &stop,
        to: Self.levels(node[.stops].map { StopNumbers($0, at: index).rgb }), Self.hex)
      let alpha = node[.stops].map(tolerance: ExportNode.colorTolerance) {
        [StopNumbers($0, at: index).alpha]
      }
      animator.set("stop-opacity", of: &stop, to: alpha, unless: "1")
      element.children.append(stop.markup)
    }
    return element
  }

  /// From 0 to 255, and whole.
  private static func levels(_ colors: Track) -> Track {
    colors.map(tolerance: 2) { $0.map { $0 * 255 } }
  }

  private static func hex(_ levels: [Double]) -> String {
    "#" + levels.map { String(Int($0.clamped(to: 0...255)) + 256, radix: 16).dropFirst() }.joined()
  }
}
