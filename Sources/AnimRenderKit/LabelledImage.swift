import Assets
import Drawing
import Encoders
import Errors
import Geometry
import Posix
import Raster
import Text
import Timing

/// A labelled still, such as a chart or a sheet of frames. Its units are pixels.
package struct LabelledImage {
  package let size: Point
  private let background: Color
  private let font: FontFamily
  private var items: [DisplayItem] = []

  package init(size: Point, background: Color) throws(Failure) {
    guard max(size.x, size.y) <= Double(Limits.pixelsOnASide) else {
      throw Failure("the picture would be over \(Limits.pixelsOnASide) pixels on a side")
    }
    self.size = size
    self.background = background
    font = try AssetStore(folder: FilePath("."), inputs: InputLog()).font("system")
  }

  package mutating func fill(_ rect: Rect, with color: Color) {
    add(.fill(.box(RoundedRect(rect)), .color(color)))
  }

  package mutating func line(through points: [Point], width: Double = 1, color: Color) {
    var path = Path()
    path.addSubpath(zip(points, points.dropFirst()).map(Segment.init(lineFrom:to:)), closed: false)
    var style = StrokeStyle()
    style.width = width
    style.join = .round
    add(.fill(.stroke(path, style), .color(color)))
  }

  package mutating func label(
    _ text: String, in rect: Rect, aligned alignment: TextAlignment = .center, color: Color
  ) {
    var style = TextStyle()
    style.content = StyledText(text)
    style.font = font
    style.size = 13
    style.alignment = alignment
    style.verticalAlignment = .center
    style.truncation = .middle
    let picture = TextPicture(ShapedText(style).layout(in: rect.size), in: rect.size)
    add(.group(picture.group(in: color)), at: rect.origin)
  }

  package mutating func place(_ bitmap: Bitmap, at corner: Point) {
    let image = Image(bitmap, hasMipmaps: false)
    add(
      .fill(.box(RoundedRect(Rect(size: image.size))), .image(ImagePaint(image, map: .identity))),
      at: corner)
  }

  private mutating func add(_ content: DisplayItem.Content, at corner: Point = .zero) {
    items.append(
      DisplayItem(id: items.count, content, transform: Projection(Affine(translation: corner))))
  }

  /// Writes a PNG file.
  package func save(to path: String, writer: FileWriter) throws(Failure) {
    let list = DisplayList(background: background.pixel(), items: items)
    let clip = Clip(
      width: Int(size.x), height: Int(size.y),
      playback: Playback(fps: 1, start: 0, duration: 0, plays: .forever), frames: 0..<1,
      background: list.background)
    try writer.withTransaction { files throws(Failure) in
      _ = try PNGEncoder().encode(
        Pipeline(clip: clip, options: Rasterizer.Configuration(), threadCount: 1) { _ in list },
        to: OutputDestination(output: Output(file: path, format: .png), files: files))
      try files.commit()
    }
  }
}
