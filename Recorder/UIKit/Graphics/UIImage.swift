public final class CGImage {
  /// A file's name, or a data URI.
  let contents: String
  public let width, height: Int

  init(contents: String, width: Int, height: Int) {
    self.contents = contents
    self.width = width
    self.height = height
  }
}

/// The compiler looks for this name to give `#imageLiteral` a type.
public typealias _ImageLiteralType = UIImage

public final class UIImage: NSObject, _ExpressibleByImageLiteral {
  public enum RenderingMode { case automatic, alwaysOriginal, alwaysTemplate }

  public let cgImage: CGImage?
  public let scale: CGFloat
  public private(set) var renderingMode = RenderingMode.automatic

  init(cgImage: CGImage?, scale: CGFloat) {
    self.cgImage = cgImage
    self.scale = scale
  }

  public override convenience init() { self.init(cgImage: nil, scale: 1) }
  public enum Orientation { case up }

  public convenience init(cgImage: CGImage, scale: CGFloat, orientation: Orientation) {
    self.init(cgImage: cgImage, scale: scale)
  }
  public convenience init(cgImage: CGImage) { self.init(cgImage: cgImage, scale: 1) }

  /// Looks for a file among the resources. The screen has two pixels to a point, so `@2x` comes first.
  public convenience init?(named name: String) {
    let file = name as NSString
    let endings = ["png", "jpg", "jpeg", "webp", "svg"]
    let hasEnding = endings.contains(file.pathExtension.lowercased())
    for (suffix, scale) in [("@2x", 2), ("@3x", 3), ("", 1)] as [(String, CGFloat)] {
      for ending in hasEnding ? [file.pathExtension] : endings {
        let path = (hasEnding ? file.deletingPathExtension : name) + suffix + "." + ending
        let layer: JSONObject = ["type": "image", "contents": JSON(literal: path)]
        guard let size = RecordingSession.current.renderer.naturalSize(of: layer) else { continue }
        self.init(
          cgImage: CGImage(contents: path, width: Int(size.width), height: Int(size.height)),
          scale: scale)
        return
      }
    }
    RecordingSession.warn(
      "there is no image \"\(name)\" that can be read, so UIImage(named:) gives nil")
    return nil
  }

  public convenience init?(
    named name: String, in bundle: Bundle?, compatibleWith traits: UITraitCollection?
  ) {
    self.init(named: name)
  }

  public convenience init?(data: Data) {
    let uri = "data:;base64," + data.base64EncodedString()
    guard
      let size = RecordingSession.current.renderer.naturalSize(of: [
        "type": "image", "contents": .string(uri),
      ])
    else { return nil }
    self.init(cgImage: CGImage(contents: uri, width: Int(size.width), height: Int(size.height)))
  }

  public convenience init(imageLiteralResourceName name: String) {
    let image = UIImage(named: name)
    self.init(cgImage: image?.cgImage, scale: image?.scale ?? 1)
  }

  public struct SymbolConfiguration {
    public init(pointSize: CGFloat = 0, weight: UIFont.Weight = .regular) {}
  }

  public convenience init?(
    systemName name: String, withConfiguration configuration: SymbolConfiguration? = nil
  ) {
    RecordingSession.fail(
      "SF Symbols such as \"\(name)\" are not supported; use UIImage(named:) with an SVG file")
    self.init()
  }

  public var size: CGSize {
    CGSize(
      width: CGFloat(cgImage?.width ?? 0) / scale, height: CGFloat(cgImage?.height ?? 0) / scale)
  }

  public func withRenderingMode(_ mode: RenderingMode) -> UIImage {
    let image = UIImage(cgImage: cgImage, scale: scale)
    image.renderingMode = mode
    return image
  }

  public func withTintColor(_ color: UIColor, renderingMode: RenderingMode = .automatic) -> UIImage
  {
    let context = CGContext(size: size, scale: scale)
    context.setFillColor(color.cgColor)
    if let cgImage { context.fill(CGRect(origin: .zero, size: size), maskedBy: cgImage) }
    return UIImage(cgImage: context.makeImage(), scale: scale).withRenderingMode(renderingMode)
  }

  public func draw(at point: CGPoint) { draw(in: CGRect(origin: point, size: size)) }

  public func draw(in rect: CGRect) {
    if let cgImage { UIGraphicsGetCurrentContext()?.drawUpright(cgImage, in: rect) }
  }
}
