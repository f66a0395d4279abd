import Drawing
import Geometry
import PixelKernels
import Posix
import Raster
import Testing

@Suite struct CoverageTests {
  @Test func aRectangleCoversEachPixelByItsOverlap() {
    let picture = Picture(.box(RoundedRect(Rect(10.25, 30.5, 20.5, 4))))
    let alphas = [(9, 31), (10, 30), (10, 31), (20, 30), (20, 32), (30, 34), (31, 32)].map {
      picture[$0, $1][3]
    }
    #expect(alphas == [0, 96, 191, 128, 255, 96, 0])
  }

  @Test(arguments: [1.5, 4, 15, 45])
  func discsHaveTheirArea(radius: Double) {
    let box = Rect(50.3 - radius, 49.6 - radius, 2 * radius, 2 * radius)
    for outline in [
      Outline.box(RoundedRect(box, radius: 1000)), .interior(Path(oval: box), .nonZero),
    ] {
      // A hundredth of a pixel all the way round, and the cubics' own 0.03% of the area.
      #expect(
        abs(Picture(outline).area - .pi * radius * radius) < 0.01 * 2 * .pi * radius + 0.001
          * radius * radius)
    }
  }

  @Test func transformsScaleAreaByTheirDeterminant() {
    let map = Affine(xAxis: Point(1.5, 0.7), yAxis: Point(-0.9, 1.1), translation: Point(45, 5))
    let box = RoundedRect(Rect(0, 0, 30, 40), radius: 8)
    let area = 1200 - (4 - Double.pi) * 64
    expectClose([Picture(.box(box), transform: map).area], [area * 2.28], within: 0.5)
    let inner = 26 * 36 - (4 - Double.pi) * 36
    expectClose(
      [Picture(.ring(outer: box, inner: box.inset(by: 2)), transform: map).area],
      [(area - inner) * 2.28], within: 0.5)
  }

  @Test func fillRules() throws {
    let nested = try Path(data: "M10 10 h60 v60 h-60 Z M20 20 h20 v20 h-20 Z")
    let opposed = try Path(data: "M10 10 h60 v60 h-60 Z M20 20 v20 h20 v-20 Z")
    let outlines: [Outline] = [
      .interior(nested, .nonZero), .interior(nested, .evenOdd), .interior(opposed, .nonZero),
    ]
    #expect(outlines.map { Picture($0).area } == [3600, 3200, 3200])
  }

  @Test func hugeShapesAreCutToTheCanvas() throws {
    expectClose(
      [Picture(.interior(try Path(data: "M-1e9 -1e9 L1e9 1e9 L-1e9 1e9 Z"), .nonZero)).area],
      [5000], within: 0.5)
    // The top of a disc of radius 100,000 is level to within 1/80 of a pixel here.
    expectClose(
      [Picture(.interior(Path(oval: Rect(50 - 1e5, 60, 2e5, 2e5)), .nonZero)).area], [4000],
      within: 3)
    #expect(
      Picture(.box(RoundedRect(Rect(0, 0, 9, 9))), transform: Affine(scale: Point(.infinity, .nan)))
        .area == 0)
  }

  @Test func shallowEdgesAcrossTheWidestCanvas() throws {
    let rasterizer = Rasterizer(width: 16_384, height: 2)
    let wedge = Outline.interior(try Path(data: "M0 0 L16384 1 L0 1 Z"), .nonZero)
    rasterizer.draw(
      DisplayList(
        background: Pixel(bits: 0), items: [DisplayItem(.fill(wedge, .color(.black)))]))
    let errors = (0..<16_384).map {
      abs(Double(rasterizer.canvas[$0, 0].alpha) - 255 * (1 - (Double($0) + 0.5) / 16_384))
    }
    #expect(errors.allSatisfy { $0 <= 2 })
  }

  /// Every pixel counts, also where the path crosses itself. Lines may be off by rounding; a curve by
  /// the 0.05 px tolerance, and a pixel can hold two of them.
  @Test(arguments: [(false, 3.0), (true, 26)], FillRule.allCases)
  func randomPathsMatchTheReference(kind: (hasCurves: Bool, levels: Double), rule: FillRule) {
    var (worst, decibels) = (0.0, [Double]())
    for seed in 0..<100 {
      var random = SeededRandom(seed)
      let path = random.awkwardPath(side: 72, hasCurves: kind.hasCurves)
      let (ours, reference) = (
        Picture(.interior(path, rule), side: 72), ReferenceFiller(path, rule: rule, side: 72)
      )
      var squares = 0.0
      for (index, pixel) in ours.pixels.enumerated() {
        let error = abs(Double(pixel >> 24) - 255 * reference.coverage[index])
        squares += error * error
        worst = max(worst, error)
      }
      decibels.append(10 * log10(255 * 255 * 72 * 72 / squares))
    }
    #expect(worst <= kind.levels)
    #expect(decibels.sorted()[50] >= 45)
  }

  @Test func blendingIsExactlyRoundedForEveryAlphaAndLevel() {
    let columns = (0..<256).map { level in
      DisplayItem(
        id: level,
        .fill(
          .box(RoundedRect(Rect(Double(level), 0, 1, 256))),
          .color(Color(hex: UInt32(level) * 0x010101))))
    }
    let rows = (0..<256).map { alpha in
      DisplayItem(
        id: 256 + alpha,
        .fill(
          .box(RoundedRect(Rect(0, Double(alpha), 256, 1))),
          .color(Color(hex: 0xFF0000, alpha: Double(alpha) / 255))))
    }
    let expected = (0..<256 * 256).map { index -> UInt32 in
      let (level, alpha) = (index % 256, index / 256)
      let kept = UInt32((Double(level * (255 - alpha)) / 255).rounded())
      return 0xFF00_0000 | kept * 0x010101 + UInt32(alpha)
    }
    for kernels in Kernels.supported {
      var options = Rasterizer.Configuration()
      options.kernels = kernels
      let rasterizer = Rasterizer(width: 256, height: 256, options: options)
      rasterizer.draw(DisplayList(background: Pixel(bits: 0), items: columns + rows))
      #expect(
        Picture(rasterizer.canvas) == Picture(width: 256, pixels: expected), "\(kernels.name)")
    }
  }
}
