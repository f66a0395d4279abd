import Geometry

/// What an outline is filled with.
package enum Paint: Equatable, Sendable {
  case color(Color)
  indirect case gradient(Gradient)
  indirect case image(ImagePaint)

  /// With every colour multiplied by `tint`, alpha too.
  package func tinted(by tint: Color) -> Paint {
    switch self {
    case .color(let color): return .color(color.tinted(by: tint))
    case .gradient(var gradient):
      gradient.stops = gradient.stops.map {
        Gradient.Stop($0.color.tinted(by: tint), at: $0.location)
      }
      return .gradient(gradient)
    case .image(var paint):
      paint.tint = paint.tint.tinted(by: tint)
      return .image(paint)
    }
  }
}

/// Colours blended with straight alpha, by a measure of position.
package struct Gradient: Equatable, Sendable {
  package enum Kind: String, CaseIterable, Sendable {
    /// By x.
    case axial
    /// By the distance from the origin.
    case radial
    /// By the share of a turn, clockwise from the x axis.
    case conic
  }

  /// What lies before the first stop and after the last.
  package enum Spread: String, Sendable {
    /// The end colours continue.
    case pad
    case `repeat`, reflect
  }

  package struct Stop: Equatable, Sendable {
    package let color: Color
    package let location: Double

    package init(_ color: Color, at location: Double) {
      self.color = color
      self.location = location
    }
  }

  package let kind: Kind
  /// From the item's coordinates to those that `kind` measures.
  package let map: Affine
  /// At least one, with locations that never fall.
  package var stops: [Stop]
  /// A radial one adds this times x to the distance, which moves its focus off the middle.
  package let focalOffset: Double
  package let spread: Spread

  package init(
    _ kind: Kind, stops: [Stop], map: Affine, focalOffset: Double = 0, spread: Spread = .pad
  ) {
    self.spread = spread
    self.kind = kind
    self.stops = stops
    self.map = map
    self.focalOffset = focalOffset
  }

  /// The focus of a radial gradient must stay inside its circle.
  package static var largestFocalOffset: Double { 0.99 }

  /// The inverse of `map`, for a gradient that has the location 1 at the end of an axis.
  /// - Parameter focalOffset: How far along the axis a radial one has its focus.
  package static func basis(origin: Point, axis: Point, focalOffset lean: Double) -> Affine {
    // Put the focus at the origin and the circle's centre at -lean on the x axis. Divide x by 1 - lean²
    // to get u, and y by the root of that to get v. A point's location is then lean·u + √(u² + v²).
    let squeeze = 1 - lean * lean
    return Affine(
      xAxis: axis * squeeze, yAxis: axis.perpendicular * squeeze.squareRoot(),
      translation: origin + axis * lean)
  }
}

/// An image laid over the plane. Its edge pixels continue.
package struct ImagePaint: Equatable, Sendable {
  /// One axis of a nine-slice: between two coordinates, the image advances at another rate.
  package struct Stretch: Equatable, Sendable {
    package var start = 0.0
    package var end = 0.0
    package var rate = 1.0

    package init() {}
  }

  package internal(set) var image: Image
  /// From the item's coordinates to the image's pixels, before any stretch.
  package let map: Affine
  /// The pixels that may be read.
  package var source: Bounds
  package var stretchX = Stretch()
  package var stretchY = Stretch()
  package var tint = Color.white
  /// Whether only the image's alpha counts, so that it has the colour of `tint` all over.
  package var isTemplate = false

  package init(_ image: Image, map: Affine) {
    self.image = image
    self.map = map
    source = Bounds(low: .zero, high: image.size)
  }
}
