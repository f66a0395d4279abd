import AnimRenderKit
import Drawing
import Errors
import Geometry
import Images
import PortableMath
import Posix

/// An old output and a new one, at the moment when they differ most.
package struct ImageDifference {
  private var pictures: (old: Bitmap, new: Bitmap)
  /// Nil for stills.
  private var time: Double?

  /// The pixels of one picture, and of all the moments that are compared.
  static let maxPixels = 1 << 24
  private static let maxComparedPixels = 1 << 30
  static var tooLarge: Failure { Failure("the files are too large or too long to compare") }

  /// Each moment is compared over the larger width and the larger height.
  private static func checkSize(_ a: Bitmap, _ b: Bitmap, moments: Int) throws(Failure) {
    let pixels = max(a.width, b.width) * max(a.height, b.height)
    guard pixels <= maxPixels, pixels * moments <= maxComparedPixels else { throw tooLarge }
  }

  package init(old: FilePath, new: FilePath) throws(Failure) {
    if old.fileExtension == "png" {
      let before = try ImageDecoder(old.contents()).bitmap()
      let after = try ImageDecoder(new.contents()).bitmap()
      pictures = (before, after)
      try Self.checkSize(pictures.old, pictures.new, moments: 1)
      return
    }
    guard old.fileExtension == "gif" else { throw Failure("only GIF and PNG files are compared") }
    let players = try [GIFPlayer(old), GIFPlayer(new)]
    try Self.checkSize(
      players[0].screen, players[1].screen,
      moments: max(players[0].imageCount, players[1].imageCount))
    pictures = (players[0].screen, players[1].screen)
    var tick = 0  // In hundredths of a second.
    var worst = -1
    while tick < .max {
      var total = 0
      Self.compare(players[0].screen, players[1].screen) { total += $2 }
      if total > worst {
        worst = total
        time = Double(tick) / 100
        pictures = (players[0].screen.copy(), players[1].screen.copy())
      }
      tick = min(players[0].nextChange, players[1].nextChange)
      for player in players where player.nextChange == tick && tick < .max { player.advance() }
    }
  }

  /// Both side by side, and then the pixels that differ: the more they do, the redder.
  package func image() throws(Failure) -> LabelledImage {
    let (old, new) = pictures
    let marks = Bitmap(width: max(old.width, new.width), height: max(old.height, new.height))
    Self.compare(old, new) { x, y, gap in
      let pale = UInt32(gap == 0 ? 255 : max(0, 200 - 2 * gap))
      marks.row(y)[x] = 0xFF00_00FF | pale << 8 | pale << 16
    }
    let margin = 8.0
    let titleHeight = 24.0
    let titleWidth = 140
    let cell = Point(Double(max(marks.width, titleWidth)), Double(marks.height))
    var image = try LabelledImage(
      size: Point(3 * cell.x + 4 * margin, cell.y + titleHeight + 2 * margin),
      background: Color(hex: 0xE5E5EA))
    let moment = time.map { " at \($0.shortDescription) s" } ?? ""
    for (index, (title, bitmap)) in [("old", old), ("new", new), ("difference" + moment, marks)]
      .enumerated()
    {
      let left = margin + Double(index) * (cell.x + margin)
      image.label(
        title, in: Rect(left, margin / 2, cell.x, titleHeight), aligned: .left, color: .black)
      image.place(bitmap, at: Point(left, margin + titleHeight))
    }
    return image
  }

  /// Gives the largest gap between channels at each pixel that either has.
  private static func compare(
    _ a: Bitmap, _ b: Bitmap, _ body: (_ x: Int, _ y: Int, _ gap: Int) -> Void
  ) {
    func channels(of bitmap: Bitmap, _ x: Int, _ y: Int) -> SIMD4<UInt8> {
      x < bitmap.width && y < bitmap.height
        ? unsafeBitCast(bitmap.row(y)[x], to: SIMD4<UInt8>.self) : .zero
    }
    for y in 0..<max(a.height, b.height) {
      for x in 0..<max(a.width, b.width) {
        let first = channels(of: a, x, y)
        let second = channels(of: b, x, y)
        body(
          x, y,
          first == second
            ? 0 : Int((pointwiseMax(first, second) &- pointwiseMin(first, second)).max()))
      }
    }
  }
}
