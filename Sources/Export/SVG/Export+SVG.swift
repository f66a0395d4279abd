import Diagnostics
import Errors
import Geometry

extension Export {
  /// An SVG file. It holds the animation and a still picture, which share their outlines. The still shows unless the viewer can animate and its user
  /// does not mind motion.
  /// - Parameter comment: A few ASCII words for its end.
  package func svg(comment: String?) throws(Failure) -> [UInt8] {
    let writer = SVGWriter(SVGAnimator(fitter: fitter, playback: source.playback))
    let stillTime = stillTime
    let duration = source.playback.duration
    writer.animator.stillTime = stillTime
    var body = try writer.markup(of: root.children, within: root.spans)
    if duration > 0 {
      writer.animator.stillTime = nil
      func show(_ value: String) -> [String] {
        [SVGElement("set", ["attributeName": "display", "to": value]).markup]
      }
      body = [
        "<style>@media (prefers-reduced-motion){#still{display:inline!important}#moving{display:none!important}}</style>",
        SVGElement("g", ["id": "still"], children: show("none") + body).markup,
        SVGElement(
          "g", ["id": "moving", "display": "none"],
          children: try show("inline") + writer.markup(of: root.children, within: root.spans)
        ).markup,
      ]
    }
    let words = source.words(
      [stillTime, 0, duration / 2, duration].map { source.playback.start + $0 }
    ).joined(separator: "\n")
    let size = [source.size.x, source.size.y]
    let head =
      (words.isEmpty ? [] : ["<title>\(words.markupEscaped)</title>"])
      + (writer.definitions.isEmpty
        ? [] : [SVGElement("defs", children: writer.definitions).markup])
    let document = SVGElement(
      "svg",
      [
        "xmlns": "http://www.w3.org/2000/svg", "width": size[0].svgText, "height": size[1].svgText,
        "viewBox": "0 0 " + size.svgText, "role": "img",
      ],
      children: head + body)
    try fitter.deadline.check()
    return Array((document.markup + (comment.map { "<!--\($0)-->" } ?? "") + "\n").utf8)
  }

  /// The latest of some times at which nearly the most shows.
  private var stillTime: Double {
    func amountShown(of node: ExportNode, at time: Double) -> Double {
      guard node.spans.contains(where: { $0.contains(time) }) else { return 0 }
      let trim = node.tracks[.trim]?.value(at: time) ?? [0, 1]
      let scale = min(1, node.transform.scale.value(at: time).map(abs).min() ?? 1)
      let inside =
        node.children.isEmpty
        ? trim[1] - trim[0] : node.children.reduce(0) { $0 + amountShown(of: $1, at: time) }
      return node.opacity.value(at: time)[0] * scale * inside
    }
    let times = (0...16).map { source.playback.duration * Double($0) / 16 }
    let amounts = times.map { amountShown(of: root, at: $0) }
    let enough = 0.9 * (amounts.max() ?? 0) + 0.1 * (amounts.min() ?? 0) - 1e-9
    return zip(times, amounts).reversed().first { $1 >= enough }?.0 ?? 0
  }
}
