// swift-format-ignore-file: AlwaysUseLowerCamelCase

public func UIGraphicsGetCurrentContext() -> CGContext? { RecordingSession.current.contexts.last }
public func UIGraphicsPushContext(_ context: CGContext) {
  RecordingSession.current.contexts.append(context)
}
public func UIGraphicsPopContext() { _ = RecordingSession.current.contexts.popLast() }
public func UIGraphicsEndImageContext() { UIGraphicsPopContext() }
public func UIRectFill(_ rect: CGRect) { UIGraphicsGetCurrentContext()?.fill(rect) }
public func UIGraphicsBeginImageContext(_ size: CGSize) {
  UIGraphicsBeginImageContextWithOptions(size, false, 1)
}

/// An opaque image starts out black.
public func UIGraphicsBeginImageContextWithOptions(
  _ size: CGSize, _ isOpaque: Bool, _ scale: CGFloat
) {
  UIGraphicsPushContext(CGContext(size: size, scale: scale > 0 ? scale : UIScreen.main.scale))
  if isOpaque { UIRectFill(CGRect(origin: .zero, size: size)) }
}

public func UIGraphicsGetImageFromCurrentImageContext() -> UIImage? {
  UIGraphicsGetCurrentContext().map { UIImage(cgImage: $0.makeImage(), scale: $0.scale) }
}

public final class UIGraphicsImageRendererFormat: NSObject {
  public var scale = UIScreen.main.scale
  public var opaque = false

  public static func `default`() -> UIGraphicsImageRendererFormat {
    UIGraphicsImageRendererFormat()
  }
}

public struct UIGraphicsImageRendererContext {
  public let cgContext: CGContext

  public func fill(_ rect: CGRect) { cgContext.fill(rect) }
  public func stroke(_ rect: CGRect) { cgContext.stroke(rect) }
}

public final class UIGraphicsImageRenderer: NSObject {
  private let bounds: CGRect
  private let format: UIGraphicsImageRendererFormat

  public init(bounds: CGRect, format: UIGraphicsImageRendererFormat = .default()) {
    self.bounds = bounds
    self.format = format
  }

  public convenience init(size: CGSize, format: UIGraphicsImageRendererFormat = .default()) {
    self.init(bounds: CGRect(origin: .zero, size: size), format: format)
  }

  public func image(actions: (UIGraphicsImageRendererContext) -> Void) -> UIImage {
    UIGraphicsBeginImageContextWithOptions(bounds.size, format.opaque, format.scale)
    defer { UIGraphicsEndImageContext() }
    if let context = UIGraphicsGetCurrentContext() {
      context.translateBy(x: -bounds.minX, y: -bounds.minY)
      actions(UIGraphicsImageRendererContext(cgContext: context))
    }
    return UIGraphicsGetImageFromCurrentImageContext() ?? UIImage()
  }
}
