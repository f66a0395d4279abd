import AnimRenderKit
import Diagnostics
import Drawing
import Geometry
import Layers
import Raster
import SceneFormat
import Testing

/// Reads a scene that must be free of errors and warnings.
func load(_ json: String, overrides: SceneOverrides = SceneOverrides()) throws -> Scene {
  let file = SceneFile(name: "test.json", bytes: Array(json.utf8), overrides: overrides)
  try #require(
    file.diagnosticsBesidesUnseenLayers.filter { $0.severity != .note }.map(\.message) == [])
  return try #require(file.scene)
}

/// A 100x100 scene on white.
func scene(layers: String, _ rootKeys: String = "") -> String {
  #"{"size": [100, 100], "layers": [\#(layers)], \#(rootKeys)}"#
}

/// The on-screen numbers of a key path, time after time, for a shape layer with `keys`.
func sample(_ keyPath: String, at times: [Double], of keys: String, isStrict: Bool = true) throws
  -> [Double]
{
  let json = scene(layers: #"{"name": "it", "type": "shape", \#(keys)}"#, #""duration": 1"#)
  let loaded =
    isStrict ? try load(json) : try #require(SceneFile(name: "", bytes: Array(json.utf8)).scene)
  return try loaded.sample(keyPath, at: times)
}

/// A 10x10 layer named `it` at the origin with some more keys, and a timeline. Nothing draws the touches.
func scripted(_ keys: String = "", _ steps: String, _ rootKeys: String = "") -> String {
  scene(
    layers: #"{"name": "it", "size": [10, 10], "position": [0, 0], \#(keys)}"#,
    #""showsTouches": false, "timeline": [\#(steps)], \#(rootKeys)"#)
}

func expectClose(
  _ actual: [Double], _ expected: [Double], within tolerance: Double = 1e-9,
  sourceLocation: SourceLocation = #_sourceLocation
) {
  let isClose =
    actual.count == expected.count && zip(actual, expected).allSatisfy { abs($0 - $1) <= tolerance }
  #expect(isClose, "\(actual) is not \(expected)", sourceLocation: sourceLocation)
}

/// Pixels, row after row, with red in the lowest byte.
struct Picture: Equatable, CustomStringConvertible {
  let width: Int
  let pixels: [UInt32]

  var description: String { "a picture \(width) wide" }

  /// Red, green, blue and alpha.
  subscript(x: Int, y: Int) -> [Int] {
    (0..<4).map { Int(pixels[y * width + x] >> ($0 * 8) & 255) }
  }

  /// The summed alpha, in pixels.
  var area: Double { pixels.reduce(0) { $0 + Double($1 >> 24) } / 255 }

  func largestDifference(from other: Picture) -> Int {
    var largest = pixels.count == other.pixels.count ? 0 : 255
    for (a, b) in zip(pixels, other.pixels) where a != b {
      for shift in [0, 8, 16, 24] {
        largest = max(largest, abs(Int(a >> shift & 255) - Int(b >> shift & 255)))
      }
    }
    return largest
  }
}

extension Picture {
  init(_ canvas: Bitmap) {
    self.init(
      width: canvas.width,
      pixels: (0..<canvas.height).flatMap {
        UnsafeBufferPointer(start: canvas.row($0), count: canvas.width)
      })
  }

  /// A shape in black on a clear square.
  init(_ outline: Outline, transform: Affine = .identity, side: Int = 100) {
    let rasterizer = Rasterizer(width: side, height: side)
    let fill = DisplayItem(.fill(outline, .color(.black)), transform: Projection(transform))
    rasterizer.draw(DisplayList(background: Color.clear.pixel(), items: [fill]))
    self.init(rasterizer.canvas)
  }

  /// A scene drawn from nothing.
  init(_ scene: Scene, at time: Double = 0) {
    let rasterizer = Rasterizer(width: scene.viewport.width, height: scene.viewport.height)
    rasterizer.draw(scene.displayList(at: time))
    self.init(rasterizer.canvas)
  }
}

extension Scene {
  /// The on-screen numbers of a key path, time after time.
  func sample(_ keyPath: String, of layer: String = "it", at times: [Double]) throws -> [Double] {
    try values(ofLayer: layer, keyPath: keyPath, at: times).flatMap { value -> [Double] in
      switch value.json {
      case .number(let number): [number]
      case .bool(let flag): [flag ? 1 : 0]
      case .array(let items):
        items.compactMap { if case .number(let number) = $0 { number } else { nil } }
      default: []
      }
    }
  }

  func displayList(at time: Double) -> DisplayList {
    viewport.displayList(of: SceneDisplay(self).displayItems(at: time), over: background)
  }
}

extension SceneFile {
  /// Many layers of the tests are there only for their values, and draw nothing.
  var diagnosticsBesidesUnseenLayers: [Diagnostic] {
    diagnostics.withTheirNotes.filter { !$0[0].message.contains(" is never seen: ") }.flatMap(
      \.self)
  }
}
