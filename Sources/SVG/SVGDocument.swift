import Diagnostics
import Drawing
import Errors
import Geometry
import Posix
import Text

/// An SVG file, ready to draw.
///
/// Reading it has three steps. Expat gives a tree of `XMLElement`s, a `StyleSheet` turns their CSS into attributes,
/// and `SVGResolver` makes `SVGNode`s of them, in which nothing is inherited, referred to or relative any more.
package final class SVGDocument: Equatable, Sendable {
  /// What the scene called it.
  package let name: String
  /// In pixels, which a scene takes for points.
  package let size: Point
  package let root: SVGNode
  /// What is not drawn as the file asks, in the order of the file.
  package let warnings: [SVGProblem]
  package let usesCurrentColor: Bool
  /// What one drawing of it counts toward the limits of a frame.
  package let layerCount: Double
  package let segmentCount: Double
  /// How deep its display items are nested.
  package let depth: Int
  /// The bounds of all that it draws, before that is cut to its size.
  package let drawnBounds: Bounds
  /// The bitmaps in it, also those of the files inside it.
  package let images: [Image]
  /// Its title and what its texts say, also those of the files inside it.
  package let words: [String]
  private let latest = Monitor<(tint: Color?, picture: DisplayItem.Content)?>(nil)

  package init(_ bytes: [UInt8], name: String, resources: SVGResources) throws(SVGProblem) {
    let element = try XMLTreeBuilder.root(of: bytes)
    let resolver = SVGResolver(root: element, resources: resources)
    (root, size) = try resolver.resolve()
    self.name = name
    warnings = resolver.warnings
    usesCurrentColor = resolver.usesCurrentColor
    layerCount = resolver.count.layers
    segmentCount = resolver.count.segments
    images = resolver.images
    let titles = element.children.filter { $0.name == "title" }.map { String($0.text.trimmed) }
    words = titles + resolver.words
    let item = root.item(currentColor: .black)
    let picture = Self.picture(of: item, size: size)
    latest.update { $0 = (nil, picture) }
    depth = picture.depth
    drawnBounds = item.bounds
    // Display items are drawn by recursion, and these may lie inside the deepest of a scene's.
    guard depth <= Limits.nesting / 2 else {
      throw SVGProblem(
        "groups, masks, filters and images are nested over \(Limits.nesting / 2) deep",
        at: element.offset)
    }
  }

  /// Whether a file is meant as SVG, however faulty it is. Any other may hold secrets, so nothing may quote it.
  package static func recognizes(_ bytes: [UInt8]) -> Bool {
    // This passes over a byte order mark, and over the zeros of UTF-16.
    func isVisible(_ byte: UInt8) -> Bool { byte > UInt8(ascii: " ") && byte < 0x80 }
    guard bytes.first(where: isVisible) == UInt8(ascii: "<") else { return false }
    var rest = bytes.prefix(1 << 20).filter(isVisible)[...]
    func skip(past end: String) {
      while !rest.isEmpty, !rest.starts(with: end.utf8) { rest = rest.dropFirst() }
      rest = rest.dropFirst(end.utf8.count)
    }
    while rest.starts(with: "<?".utf8) || rest.starts(with: "<!--".utf8) {
      skip(past: rest.starts(with: "<?".utf8) ? "?>" : "-->")
    }
    let afterPrefix = rest.dropFirst().drop(while: \.isLetter)
    return rest.starts(with: "<svg".utf8) || rest.starts(with: "<!DOCTYPEsvg".utf8)
      || (rest.first == UInt8(ascii: "<") && afterPrefix.starts(with: ":svg".utf8))
  }

  package static func == (a: SVGDocument, b: SVGDocument) -> Bool { a === b }

  /// It draws nothing outside its size.
  package func picture(tint: Color? = nil) -> DisplayItem.Content {
    if let latest = latest.update({ $0 }), latest.tint == tint { return latest.picture }
    let item = tinted(root.item(currentColor: tint ?? .black), with: tint)
    let picture = Self.picture(of: item, size: size)
    latest.update { $0 = (tint, picture) }
    return picture
  }

  /// A file that has no use for `currentColor` takes a tint as a template image does: all of it has that colour.
  package func tinted(_ item: DisplayItem, with tint: Color?) -> DisplayItem {
    guard let tint, !usesCurrentColor else { return item }
    var result = item.recolored(by: ColorMatrix(blackTo: tint, whiteTo: tint))
    result.content = result.content.faded(to: tint.clamped.alpha)
    return result
  }

  private static func picture(of root: DisplayItem, size: Point) -> DisplayItem.Content {
    .group(Group([root].clipped(to: Rect(size: size)).isolated()))
  }

  /// The paths of all its shapes that are filled or stroked.
  package var outlines: Path {
    var path = Path()
    func add(_ node: SVGNode, under outer: Affine) {
      let map = node.transform.then(outer)
      switch node.contents {
      case .group(let children): for child in children { add(child, under: map) }
      case .shape(let shape) where shape.fill != nil || shape.stroke != nil:
        path.append(shape.path, applying: map)
      case .shape, .picture: break
      }
    }
    add(root, under: .identity)
    return path
  }
}

extension DisplayItem.Content {
  fileprivate var depth: Int {
    switch self {
    case .group(let group):
      (group.items + (group.mask ?? [])).reduce(0) { max($0, $1.content.depth) } + 1
    case .blur(let blur), .dropShadow(let blur, _): Self.group(blur.source).depth + 1
    case .fill, .backdrop: 0
    }
  }
}

/// Something that is wrong with an SVG file, or that is not drawn.
package struct SVGProblem: Error, Sendable {
  package let failure: Failure
  /// The byte at which the element starts that it is about.
  package let offset: Int

  init(_ failure: Failure, at offset: Int) {
    self.failure = failure
    self.offset = offset
  }

  init(_ message: String, at offset: Int) {
    self.init(Failure(message), at: offset)
  }
}

/// Finds the files that an SVG file names.
package struct SVGResources {
  /// Takes a file's name or a data URI.
  let image: (String) throws(Failure) -> ImageContents
  /// Takes the name of an installed font, `system` or `monospace`.
  let font: (String) throws(Failure) -> FontFamily
  let deadline: Deadline

  package init(
    image: @escaping (String) throws(Failure) -> ImageContents,
    font: @escaping (String) throws(Failure) -> FontFamily, deadline: Deadline
  ) {
    self.image = image
    self.font = font
    self.deadline = deadline
  }
}
