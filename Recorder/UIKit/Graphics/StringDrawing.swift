// Strings are drawn into images, as for confetti of emoji.

extension NSAttributedString {
  private static let defaultFont = UIFont.systemFont(ofSize: 12)

  public func size() -> CGSize { TextContent(self, font: Self.defaultFont).size() }

  public func draw(at point: CGPoint) {
    let styles: [Key] = [.kern, .underlineStyle, .strikethroughStyle]
    let baseline = point.y + 0.8 * size().height
    var x = point.x
    for (text, attributes) in styledRuns {
      if text.contains(where: \.isNewline)
        || styles.contains(where: { number(in: attributes[$0]) ?? 0 != 0 })
      {
        RecordingSession.fail(
          "drawing text with line breaks, kerning or lines is not supported; use a UILabel")
      }
      let font = attributes[.font] as? UIFont ?? Self.defaultFont
      let width = TextContent(text, font: font).size().width
      let context = UIGraphicsGetCurrentContext()
      if let background = attributes[.backgroundColor] as? UIColor {
        context?.saveGState()
        context?.setFillColor(background.cgColor)
        context?.fill(CGRect(x: x, y: point.y, width: width, height: size().height))
        context?.restoreGState()
      }
      context?.draw(
        text, at: CGPoint(x: x, y: baseline), font: font,
        color: (attributes[.foregroundColor] as? UIColor ?? .black).cgColor)
      x += width
    }
  }

  public func draw(in rect: CGRect) {
    let room = rect.width - size().width
    // Inter is a little wider than the font that the code was written for.
    if string.count > 1, rect.width > 0, room < -0.1 * rect.width {
      RecordingSession.fail(
        "drawing text that has to wrap or be cut off is not supported; use a UILabel")
    }
    let indent = alignment == .center ? room / 2 : alignment == .right ? room : 0
    draw(at: CGPoint(x: rect.minX + indent, y: rect.minY))
  }
}

public protocol DrawableText {}

extension String: DrawableText {}
extension NSString: DrawableText {}

extension DrawableText {
  public typealias Attributes = [NSAttributedString.Key: Any]

  public func size(withAttributes attributes: Attributes? = nil) -> CGSize {
    NSAttributedString(string: "\(self)", attributes: attributes).size()
  }

  public func draw(at point: CGPoint, withAttributes attributes: Attributes? = nil) {
    NSAttributedString(string: "\(self)", attributes: attributes).draw(at: point)
  }

  public func draw(in rect: CGRect, withAttributes attributes: Attributes? = nil) {
    NSAttributedString(string: "\(self)", attributes: attributes).draw(in: rect)
  }
}
