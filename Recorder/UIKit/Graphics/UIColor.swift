/// The compiler looks for this name to give `#colorLiteral` a type.
public typealias _ColorLiteralType = UIColor

open class UIColor: NSObject, _ExpressibleByColorLiteral, @unchecked Sendable {
  public let cgColor: CGColor

  public init(cgColor: CGColor) { self.cgColor = cgColor }

  public override convenience init() { self.init(white: 0, alpha: 0) }

  public convenience init(red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {
    self.init(cgColor: CGColor(red: red, green: green, blue: blue, alpha: alpha))
  }

  public convenience init(white: CGFloat, alpha: CGFloat) {
    self.init(cgColor: CGColor(gray: white, alpha: alpha))
  }

  public required convenience init(
    _colorLiteralRed red: Float, green: Float, blue: Float, alpha: Float
  ) {
    self.init(cgColor: CGColor(channels: [red, green, blue, alpha].map { CGFloat($0) }))
  }

  public convenience init(hue: CGFloat, saturation: CGFloat, brightness: CGFloat, alpha: CGFloat) {
    let rgb = [5, 3, 1].map { (offset: CGFloat) in
      let sector = (offset + (hue - hue.rounded(.down)) * 6).truncatingRemainder(dividingBy: 6)
      return min(1, brightness) * (1 - min(1, saturation) * max(0, min(sector, 4 - sector, 1)))
    }
    self.init(cgColor: CGColor(channels: rgb + [alpha]))
  }

  /// Converted to sRGB, which has the same transfer curve and white.
  public convenience init(displayP3Red red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat)
  {
    func decoded(_ value: Double) -> Double {
      value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4)
    }
    func encoded(_ light: Double) -> Double {
      light <= 0.0031308 ? light * 12.92 : 1.055 * pow(light, 1 / 2.4) - 0.055
    }
    let light = [red, green, blue].map { decoded($0.native) }
    let matrix: [[Double]] = [
      [1.224940, -0.224940, 0], [-0.042057, 1.042057, 0], [-0.019638, -0.078636, 1.098274],
    ]
    let rgb = matrix.map { zip($0, light).map(*).reduce(0, +) }.map { CGFloat(encoded($0)) }
    self.init(cgColor: CGColor(channels: rgb + [alpha]))
  }

  /// The appearance cannot change during a recording, so the provider is asked once.
  public convenience init(dynamicProvider: (UITraitCollection) -> UIColor) {
    self.init(cgColor: dynamicProvider(.current).cgColor)
  }

  public convenience init?(named name: String) {
    RecordingSession.fail(
      "UIColor(named: \"\(name)\") needs an asset catalog, which is not supported")
    self.init()
  }

  open override var hash: Int { cgColor.channels.hashValue }
  open override func isEqual(_ object: Any?) -> Bool { cgColor == (object as? UIColor)?.cgColor }

  open func withAlphaComponent(_ alpha: CGFloat) -> UIColor {
    UIColor(cgColor: cgColor.copy(alpha: alpha) ?? cgColor)
  }

  open func resolvedColor(with traits: UITraitCollection) -> UIColor { self }
  open func setFill() { UIGraphicsGetCurrentContext()?.setFillColor(cgColor) }
  open func setStroke() { UIGraphicsGetCurrentContext()?.setStrokeColor(cgColor) }

  open func set() {
    setFill()
    setStroke()
  }

  public typealias Channel = UnsafeMutablePointer<CGFloat>?

  @discardableResult
  open func getRed(_ red: Channel, green: Channel, blue: Channel, alpha: Channel) -> Bool {
    give(cgColor.channels, to: [red, green, blue, alpha])
  }

  @discardableResult open func getWhite(_ white: Channel, alpha: Channel) -> Bool {
    let luma = zip(cgColor.channels, [0.2126, 0.7152, 0.0722]).map(*).reduce(0, +)
    return give([luma, cgColor.alpha], to: [white, alpha])
  }

  @discardableResult
  open func getHue(_ hue: Channel, saturation: Channel, brightness: Channel, alpha: Channel) -> Bool
  {
    let rgb = Array(cgColor.channels[..<3])
    let largest = rgb.indices.max { rgb[$0] < rgb[$1] } ?? 0
    let range = rgb[largest] - (rgb.min() ?? 0)
    let lean = range == 0 ? 0 : (rgb[(largest + 1) % 3] - rgb[(largest + 2) % 3]) / range
    let turn = (CGFloat(largest * 2) + lean) / 6
    return give(
      [
        turn - turn.rounded(.down), range == 0 ? 0 : range / rgb[largest], rgb[largest],
        cgColor.alpha,
      ],
      to: [hue, saturation, brightness, alpha])
  }

  private func give(_ values: [CGFloat], to channels: [Channel]) -> Bool {
    for (channel, value) in zip(channels, values) { channel?.pointee = value }
    return true
  }
}
