import Geometry

/// A text that has been broken into lines. They are not aligned yet, so it can be placed in a box of any size.
package final class TextLayout: Sendable {
  /// Its lengths are in points, before `scale`.
  struct Line {
    let glyphs: TextLine
    /// The room that it needs in order to be broken in the same place again.
    let width: Double
    let top: Double
    let height: Double
    /// From its top to its baseline.
    let ascent: Double
    let endsParagraph: Bool
  }

  package let style: TextStyle
  let lines: [Line]
  /// Below 1 if the text has been shrunk.
  let scale: Double
  /// The width of the longest line, and the height of all.
  package let size: Point
  private let room: Point
  private let isTruncated: Bool
  private let hasWrapped: Bool

  init(style: TextStyle, lines: [Line], scale: Double, room: Point, isTruncated: Bool) {
    self.style = style
    self.lines = lines
    self.scale = scale
    self.room = room
    self.isTruncated = isTruncated
    hasWrapped = lines.contains { !$0.endsParagraph }
    let height = lines.last.map { $0.top + $0.height } ?? 0
    size = Point(lines.reduce(0) { max($0, $1.width) }, height) * scale
  }

  /// The characters of each line, with the hyphens and the ellipsis that are drawn.
  package var lineStrings: [String] { lines.map { String($0.glyphs.letters.map(\.character)) } }

  /// How far below the top of a box the first baseline lies.
  package func firstBaseline(inHeight height: Double) -> Double {
    top(inHeight: height) + (lines.first?.ascent ?? 0) * scale
  }

  func top(inHeight height: Double) -> Double {
    switch style.verticalAlignment {
    case .top: 0
    case .center: (height - size.y) / 2
    case .bottom: height - size.y
    }
  }

  /// Whether the text is sure to come out the same in some other room.
  func isSame(in other: Point) -> Bool {
    if other == room || !style.canNarrow { return true }
    let slack = LineBreaker.tolerance / 2
    guard scale == 1, !isTruncated, size.x <= other.x + slack else { return false }
    let heightMatters = style.truncation != .none || style.minimumScale < 1
    return (!hasWrapped || other.x <= room.x) && (!heightMatters || size.y <= other.y + slack)
  }
}
