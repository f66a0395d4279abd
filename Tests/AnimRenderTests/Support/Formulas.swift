import Foundation
import Testing

/// Some layers on 100x100 of white.
func picture(of layers: String, at time: Double = 0, _ rootKeys: String = "") throws -> Picture {
  Picture(try load(scene(layers: layers, rootKeys)), at: time)
}

let onClear = #""background": "clear""#

extension Picture {
  var height: Int { pixels.count / width }

  /// Checks every pixel against a formula of its centre, which gives the first few channels or nil
  /// to pass the pixel over.
  func expect(
    within tolerance: Double, sourceLocation: SourceLocation = #_sourceLocation,
    _ formula: (_ x: Double, _ y: Double) -> [Double]?
  ) {
    var (worst, checked) = ((error: 0.0, note: ""), 0)
    for index in pixels.indices {
      let (y, x) = index.quotientAndRemainder(dividingBy: width)
      guard let expected = formula(Double(x) + 0.5, Double(y) + 0.5) else { continue }
      checked += 1
      let error = zip(self[x, y], expected).map { abs(Double($0) - $1) }.max() ?? .infinity
      if !(error <= worst.error) {
        worst = (error, "(\(x), \(y)) is \(self[x, y]), not \(expected)")
      }
    }
    #expect(
      checked > 0 && worst.error <= tolerance, "\(worst.note)", sourceLocation: sourceLocation)
  }

  /// The left, top, right and bottom of what is at least half opaque.
  var inkBox: [Double] {
    let places = pixels.indices.filter { pixels[$0] >> 24 >= 128 }
    let (xs, ys) = (places.map { $0 % width }, places.map { $0 / width })
    return [xs.min(), ys.min(), xs.max().map { $0 + 1 }, ys.max().map { $0 + 1 }].map {
      $0.map(Double.init) ?? .nan
    }
  }

  /// The mean position, weighted by alpha.
  var centroid: [Double] {
    var sum = SIMD2<Double>.zero
    for (index, pixel) in pixels.enumerated() {
      sum += (SIMD2(Double(index % width), Double(index / width)) + 0.5) * Double(pixel >> 24)
    }
    return [sum.x / 255 / area, sum.y / 255 / area]
  }
}

/// What is left at `x` of the stretch from `low` to `high` under a Gaussian blur.
func blurred(_ x: Double, from low: Double, to high: Double, sigma: Double) -> Double {
  (erf((high - x) / sigma / 2.squareRoot()) - erf((low - x) / sigma / 2.squareRoot())) / 2
}

func unit(_ value: Double) -> Double { min(1, max(0, value)) }
