public typealias CTFont = UIFont

// swift-format-ignore: AlwaysUseLowerCamelCase
public func CTFontCreateWithName(
  _ name: CFString, _ size: CGFloat, _ matrix: UnsafePointer<CGAffineTransform>?
) -> CTFont {
  UIFont(name: name, size: size) ?? .systemFont(ofSize: size)
}

public final class CGFont {
  let name: String

  public init?(_ name: CFString) { self.name = name }
}

public final class UIFont: NSObject {
  public struct Weight: RawRepresentable, Hashable {
    public static let ultraLight = Self(-0.8)
    public static let thin = Self(-0.6)
    public static let light = Self(-0.4)
    public static let regular = Self(0)
    public static let medium = Self(0.23)
    public static let semibold = Self(0.3)
    public static let bold = Self(0.4)
    public static let heavy = Self(0.56)
    public static let black = Self(0.62)

    public let rawValue: CGFloat
    public init(rawValue: CGFloat) { self.rawValue = rawValue }
    public init(_ rawValue: CGFloat) { self.rawValue = rawValue }

    /// From 100 to 900.
    fileprivate var number: Int {
      let all: [Self] = [
        .ultraLight, .thin, .light, .regular, .medium, .semibold, .bold, .heavy, .black,
      ]
      return 100 * max(1, all.count { $0.rawValue <= rawValue })
    }
  }

  public enum TextStyle {
    case largeTitle, title1, title2, title3, headline, body, callout, subheadline, footnote,
      caption1, caption2
  }

  public static let systemFontSize: CGFloat = 14
  public static let labelFontSize: CGFloat = 17
  public static let buttonFontSize: CGFloat = 18

  public let pointSize: CGFloat
  /// The keys of a text layer that choose the font.
  private let face: JSONObject

  private init(_ face: JSONObject, size: CGFloat) {
    self.face = face
    pointSize = size
  }

  /// Code counts on Apple's fonts being there, so the system font stands in for one that is not installed.
  public convenience init?(name: String, size: CGFloat) {
    let face: JSONObject = ["font": JSON(literal: name)]
    guard name != "system",
      RecordingSession.current.renderer.naturalSize(of: ["type": "text", "string": "x"] + face)
        == nil
    else {
      self.init(face, size: size)
      return
    }
    RecordingSession.warn("the font \"\(name)\" is not installed, so the system font is used")
    let weights: KeyValuePairs<String, Weight> = [
      "ultralight": .ultraLight, "thin": .thin, "light": .light, "medium": .medium,
      "semibold": .semibold, "demibold": .semibold, "bold": .bold, "heavy": .heavy, "black": .black,
    ]
    let weight = weights.first { name.lowercased().contains($0.key) }?.value ?? .regular
    self.init(Self.systemFont(ofSize: size, weight: weight).face, size: size)
  }

  public static func systemFont(ofSize size: CGFloat, weight: Weight = .regular) -> UIFont {
    UIFont(["fontWeight": JSON(Double(weight.number))], size: size)
  }

  public static func boldSystemFont(ofSize size: CGFloat) -> UIFont {
    systemFont(ofSize: size, weight: .semibold)
  }

  public static func italicSystemFont(ofSize size: CGFloat) -> UIFont {
    UIFont(["italic": true], size: size)
  }

  public static func monospacedSystemFont(ofSize size: CGFloat, weight: Weight) -> UIFont {
    UIFont(systemFont(ofSize: size, weight: weight).face + ["font": "monospace"], size: size)
  }

  public static func monospacedDigitSystemFont(ofSize size: CGFloat, weight: Weight) -> UIFont {
    UIFont(systemFont(ofSize: size, weight: weight).face + ["monospacedDigits": true], size: size)
  }

  /// At the default size of Dynamic Type.
  public static func preferredFont(forTextStyle style: TextStyle) -> UIFont {
    let sizes: [TextStyle: CGFloat] = [
      .largeTitle: 34, .title1: 28, .title2: 22, .title3: 20, .callout: 16, .subheadline: 15,
      .footnote: 13, .caption1: 12, .caption2: 11,
    ]
    return systemFont(ofSize: sizes[style] ?? 17, weight: style == .headline ? .semibold : .regular)
  }

  public var fontName: String { face["font"]?.string ?? "system" }
  public var familyName: String { fontName }
  public var lineHeight: CGFloat { TextContent(" ", font: self).size().height }
  public func withSize(_ size: CGFloat) -> UIFont { UIFont(face, size: size) }

  /// All the keys of a text layer that a font decides.
  var json: JSONObject {
    [
      "font": "system", "fontSize": JSON(pointSize), "fontWeight": 400, "italic": false,
      "monospacedDigits": false,
    ] + face
  }
}
