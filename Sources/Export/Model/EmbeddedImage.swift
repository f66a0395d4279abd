import Drawing
import Encoders
import Errors
import Geometry
import Images
import Media
import PortableMath
import Raster

/// A picture that an export holds as pixels.
final class EmbeddedImage: Hashable {
  /// What snapshots measure it in. It may be stored with more pixels or fewer.
  let size: Point
  /// The most pixels of the output that one of those units covers.
  var magnification = 0.0
  /// Whether it has no sharp detail, and so looks the same however it is scaled.
  fileprivate(set) var isSmooth = false
  /// The first image that was made of the same picture, if this one has other colours.
  fileprivate(set) var firstColoring: EmbeddedImage?
  private let picture: DisplayItem
  /// More pixels for each unit would add nothing.
  private let finestScale: Double
  private let original: ImageFile?

  /// A screen has up to this many pixels for each of the output's.
  private static var density: Double { 2 }
  private static var longestSide: Double { 4096 }

  fileprivate init(
    _ picture: DisplayItem, size: Point, finestScale: Double, original: ImageFile? = nil
  ) {
    self.picture = picture
    self.size = size
    self.finestScale = finestScale
    self.original = original
  }

  static func == (a: EmbeddedImage, b: EmbeddedImage) -> Bool { a === b }
  func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }

  /// A PNG, or else the JPEG that it came from if that is smaller.
  func file(deadline: Deadline) throws(Failure) -> (uri: String, pixels: Point) {
    let scale = min(
      finestScale, Self.density * magnification, Self.longestSide / max(size.x, size.y))
    let pixels = Point(max(1, (size.x * scale).rounded(.up)), max(1, (size.y * scale).rounded(.up)))
    let width = Int(pixels.x)
    let height = Int(pixels.y)
    let rasterizer = Rasterizer(width: width, height: height)
    rasterizer.deadline = deadline
    var scaled = picture
    scaled.transform = picture.transform.then(Affine(scale: pixels / size))
    rasterizer.draw(DisplayList(background: Color.clear.pixel(), items: [scaled]))
    try deadline.check()

    let png = try PNGEncoder.file(
      of: rasterizer.canvas.straightPixels, width: width, height: height, isFiltered: true)
    guard let jpeg = original?.bareJPEG, jpeg.count < png.count else {
      return ("data:image/png;base64," + png.base64, pixels)
    }
    return ("data:image/jpeg;base64," + jpeg.base64, size)
  }
}

/// Gives the same image for the same picture.
final class ImageStore {
  private struct Tinted: Hashable {
    let image: ObjectIdentifier
    let tint: UInt32
    let isTemplate: Bool
  }

  /// Colours that agree in the top six bits of each channel share an image.
  private static var significantBits: UInt32 { 0xFCFC_FCFC }

  /// Each holds on to its source, so that no other can get that identity.
  private var tinted: [Tinted: EmbeddedImage] = [:]
  private var firstTinted: [ObjectIdentifier: EmbeddedImage] = [:]
  private var recordings: [String?: EmbeddedImage] = [:]
  private var gradients: [[UInt32]: EmbeddedImage] = [:]
  private var firstGradient: EmbeddedImage?
  private var effects: [[Double]: [(content: DisplayItem.Content, image: EmbeddedImage)]] = [:]

  /// With the paint's colour, but opaque. Near colours share an image, since a tint may be animated.
  func image(of paint: ImagePaint, layer: String?) -> EmbeddedImage {
    let isRecording = paint.image.source is VideoFrame
    if isRecording, let first = recordings[layer], first.size == paint.image.size { return first }
    let color = paint.tint.clamped.withAlpha(1)
    let key = Tinted(
      image: ObjectIdentifier(paint.image), tint: color.pixel().bits & Self.significantBits,
      isTemplate: paint.isTemplate)
    if let known = tinted[key] { return known }

    var whole = ImagePaint(paint.image, map: .identity)
    whole.tint = color
    whole.isTemplate = paint.isTemplate
    let image = EmbeddedImage(
      DisplayItem(.fill(.box(RoundedRect(Rect(size: paint.image.size))), .image(whole))),
      size: paint.image.size, finestScale: 1,
      original: color == .white && !paint.isTemplate ? paint.image.source as? ImageFile : nil)
    tinted[key] = image
    image.firstColoring = firstTinted[key.image]
    firstTinted[key.image] = image.firstColoring ?? image
    if isRecording { recordings[layer] = image }
    return image
  }

  /// A square with the gradient's centre in its middle.
  func conicGradient(_ stops: [Gradient.Stop]) -> EmbeddedImage {
    let key = stops.flatMap {
      [
        $0.color.pixel().bits & Self.significantBits,
        UInt32(truncatingIfNeeded: Int($0.location.clamped(to: -9...9) * 360)),
      ]
    }
    if let known = gradients[key] { return known }
    let size = Point(128, 128)
    let paint = Paint.gradient(
      Gradient(.conic, stops: stops, map: Affine(translation: size * -0.5)))
    let hasEdge =
      stops.first?.color != stops.last?.color
      || zip(stops, stops.dropFirst()).contains { $1.location - $0.location < 0.01 }
    let image = EmbeddedImage(
      DisplayItem(.fill(.box(RoundedRect(Rect(size: size))), paint)), size: size,
      finestScale: hasEdge ? 8 : 1)
    image.isSmooth = !hasEdge
    image.firstColoring = firstGradient
    firstGradient = firstGradient ?? image
    gradients[key] = image
    return image
  }

  /// Its top left is at the low corner of the content's bounds.
  func picture(of content: DisplayItem.Content) -> EmbeddedImage {
    let frame = content.bounds.rect
    let key = [frame.minX, frame.minY, frame.maxX, frame.maxY]
    if let known = effects[key]?.first(where: { $0.content == content }) { return known.image }
    var finestScale = Double.infinity
    // A blurred picture has no detail that a few pixels for each σ would miss.
    if case .blur(let blur) = content, blur.sigma > 0 { finestScale = 2 / blur.sigma }
    let image = EmbeddedImage(
      DisplayItem(content, transform: Projection(Affine(translation: -frame.origin))),
      size: frame.size, finestScale: finestScale)
    image.isSmooth = finestScale <= 1
    effects[key, default: []].append((content, image))
    return image
  }
}
