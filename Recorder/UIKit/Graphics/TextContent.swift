public enum NSTextAlignment: String { case left, center, right, justified, natural }

public enum NSLineBreakMode {
  case byWordWrapping, byCharWrapping, byClipping, byTruncatingHead, byTruncatingTail,
    byTruncatingMiddle
}

public struct NSUnderlineStyle: OptionSet {
  public static let single = Self(rawValue: 1)

  public let rawValue: Int
  public init(rawValue: Int) { self.rawValue = rawValue }
}

public typealias NSParagraphStyle = NSMutableParagraphStyle

public final class NSMutableParagraphStyle: NSObject {
  public var alignment = NSTextAlignment.natural
}

extension NSAttributedString.Key {
  public static let font = Self("NSFont")
  public static let foregroundColor = Self("NSColor")
  public static let backgroundColor = Self("NSBackgroundColor")
  public static let kern = Self("NSKern")
  public static let underlineStyle = Self("NSUnderline")
  public static let strikethroughStyle = Self("NSStrikethrough")
  public static let paragraphStyle = Self("NSParagraphStyle")
}

/// A text with its font and colour, as the keys of a scene's text layer.
struct TextContent {
  private(set) var json: JSONObject

  /// - Parameter text: A string or an attributed string.
  init(_ text: Any?, font: UIFont, color: CGColor? = nil, alignment: String = "natural") {
    json = ["string": JSON(literal: text as? String ?? "")] + font.json
    json["foregroundColor"] = color?.json ?? "clear"
    json["alignmentMode"] = .string(alignment)
    guard let attributed = text as? NSAttributedString else { return }
    let runs = attributed.styledRuns
    if let alignment = attributed.alignment { json["alignmentMode"] = .string(alignment.rawValue) }
    if !runs.isEmpty { json["string"] = .array(runs.map(Self.run)) }
  }

  private static func run(_ text: String, _ attributes: [NSAttributedString.Key: Any]) -> JSON {
    func color(_ key: NSAttributedString.Key) -> JSON? {
      ((attributes[key] as? UIColor)?.cgColor ?? attributes[key] as? CGColor)?.json
    }
    var run = ["string": JSON(literal: text)] + ((attributes[.font] as? UIFont)?.json ?? [:])
    run["monospacedDigits"] = nil
    run["foregroundColor"] = color(.foregroundColor)
    run["backgroundColor"] = color(.backgroundColor)
    run["kern"] = number(in: attributes[.kern]).map { JSON($0) }
    run["underline"] = number(in: attributes[.underlineStyle]).map { .bool($0 != 0) }
    run["strikethrough"] = number(in: attributes[.strikethroughStyle]).map { .bool($0 != 0) }
    return .object(run)
  }

  /// - Parameter width: Where lines are wrapped.
  func size(wrappedAt width: CGFloat? = nil) -> CGSize {
    var layer = ["type": "text"] + json
    if let width, width > 0, width < 1e6 {
      layer = layer + ["wrapped": true, "maxWidth": JSON(width)]
    }
    return json["string"] == ""
      ? .zero : RecordingSession.current.renderer.naturalSize(of: layer) ?? .zero
  }
}

extension NSAttributedString {
  var styledRuns: [(text: String, attributes: [Key: Any])] {
    var runs: [(String, [Key: Any])] = []
    enumerateAttributes(in: NSRange(location: 0, length: length)) { attributes, range, _ in
      runs.append((attributedSubstring(from: range).string, attributes))
    }
    return runs
  }

  var alignment: NSTextAlignment? {
    styledRuns.compactMap { $0.attributes[.paragraphStyle] as? NSParagraphStyle }.first?.alignment
  }
}
