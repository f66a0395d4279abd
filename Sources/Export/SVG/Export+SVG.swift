import Diagnostics
import Errors
import Geometry

extension Export {
  /// An SVG file. It holds the animation and a still picture, which share their outlines. The still shows unless the viewer can animate and its user
  /// does not mind motion.
  /// - Parameter comment: A few ASCII words for its end.
  package func svg(comment: String?) throws(Failure) -> [UInt8] {
    let writer = SVGWriter(SVGAnimator(fitter: fitter, playback: source.playback))
    let duration = source.playback.duration
    let stillTime = root.stillTime(duration: duration)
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
}
