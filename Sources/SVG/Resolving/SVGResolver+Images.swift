import Diagnostics
import Drawing
import Errors
import Geometry

/// The `<image>` element.
extension SVGResolver {
  func image(_ element: XMLElement, in context: ResolvingContext) -> SVGNode? {
    guard let name = element["href"].map({ String($0.trimmed) }), !name.isEmpty else { return nil }
    guard !name.isRemote, !name.hasPrefix("data:image/gif"), !name.hasSuffix(".gif") else {
      let reason = name.isRemote ? "nothing is fetched from a network" : "it is a GIF"
      warn("the image \(name.quoted) is left out, because \(reason)", at: element)
      return nil
    }
    let contents: ImageContents
    do {
      contents = try resources.image(name.hasPrefix("data:") ? name : name.utf8.percentDecoded)
    } catch {
      fail(
        Failure("cannot use the image \(name.quoted): \(error.message)", reason: error.reason),
        at: element)
      return nil
    }
    images += contents.bitmaps
    if let inner = contents.svg {
      words += inner.words
      for warning in inner.warnings {
        warn("in the image \(name.quoted), \(warning.failure.message)", at: element)
      }
      add(layers: inner.layerCount, segments: inner.segmentCount, at: element)
    }
    let natural = contents.size
    let height = length("height", of: element, in: context, along: \.y)
    let width =
      length("width", of: element, in: context, along: \.x) ?? (height ?? natural.y) * natural.x
      / natural.y
    let frame = Rect(
      origin: point("x", "y", of: element, in: context),
      size: Point(width, height ?? width * natural.y / natural.x))
    guard !frame.isEmpty else { return nil }
    let placed = aspectRatio(of: element).map(from: Rect(size: natural), to: frame).apply(
      to: Bounds(Rect(size: natural)))
    var node =
      context.style.isVisible
      ? SVGNode(.picture(contents.item(filling: placed.rect))) : SVGNode(.group([]))
    // A rounding error must not cost a clip, which would also make the edge fainter.
    if !Bounds(frame).grown(by: 1e-9 * frame.size.length).contains(placed) {
      node.effects = [.crop(frame)]
    }
    node.bounds = Bounds(frame)
    return node
  }
}
