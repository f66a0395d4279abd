import Drawing
import Geometry
import Images

/// What can stand wherever an image can.
package enum ImageContents: Equatable, Sendable {
  case bitmap(Image)
  case svg(SVGDocument)

  package var size: Point {
    switch self {
    case .bitmap(let image): image.size
    case .svg(let document): document.size
    }
  }

  /// What the scene called it.
  package var name: String? {
    switch self {
    case .bitmap(let image): (image.source as? ImageFile)?.name
    case .svg(let document): document.name
    }
  }

  package var bitmaps: [Image] {
    switch self {
    case .bitmap(let image): [image]
    case .svg(let document): document.images
    }
  }

  package var svg: SVGDocument? { if case .svg(let document) = self { document } else { nil } }

  /// The whole of it, stretched over a rectangle.
  package func item(filling frame: Rect) -> DisplayItem {
    switch self {
    case .bitmap(let image):
      let toPixels = Affine(scale: size / frame.size).pivoting(on: frame.origin, placedAt: .zero)
      return DisplayItem(.fill(.box(RoundedRect(frame)), .image(ImagePaint(image, map: toPixels))))
    case .svg(let document):
      let map = Affine(scale: frame.size / size, translation: frame.origin)
      return DisplayItem(document.picture(), transform: Projection(map))
    }
  }
}
