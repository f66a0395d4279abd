import Testing

/// The values follow from the formulas of the specification.
@Suite struct SVGFilterTests {
  private func picture(_ elements: String) throws -> Picture {
    try Folder(files: ["a.svg": svg(elements)]).frames(of: "a.svg")[0]
  }

  private func picture(of elements: String, through primitives: String, space: String = "sRGB")
    throws -> Picture
  {
    try picture(
      #"""
      <filter id="f" filterUnits="userSpaceOnUse" color-interpolation-filters="\#(space)">\#(primitives)</filter>
      <g filter="url(#f)">\#(elements)</g>
      """#)
  }

  /// Each draws a shadow of half strength with a deviation of 4, ten pixels to the right.
  @Test(arguments: [
    #"<feDropShadow dx="10" dy="0" stdDeviation="4" flood-opacity=".5"/>"#,
    #"""
    <feFlood flood-opacity="0" result="back"/>
    <feColorMatrix in="SourceAlpha" type="matrix" values="0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 127 0" result="hard"/>
    <feOffset dx="10"/><feGaussianBlur stdDeviation="4"/><feComposite in2="hard" operator="out"/>
    <feColorMatrix type="matrix" values="0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0.5 0"/>
    <feBlend mode="normal" in2="back" result="shadow"/><feBlend mode="normal" in="SourceGraphic" in2="shadow"/>
    """#,
  ])
  func aShadowFallsOffLikeAGaussian(primitives: String) throws {
    let drawn = try picture(
      #"""
      <filter id="f" width="3">\#(primitives)</filter><rect width="50" height="100" fill="red" filter="url(#f)"/>
      """#)
    #expect(drawn[45, 50] == [255, 0, 0, 255])
    // The normal distribution at 1.125, -0.125 and -1.125 deviations.
    expectClose(
      [55, 60, 64].map { Double(drawn[$0, 50][3]) }, [0.8697, 0.4503, 0.1303].map { $0 * 127.5 },
      within: 3)
  }

  /// Half of white's light has the level 188.
  @Test(arguments: [("sRGB", 128.0), ("linearRGB", 188)])
  func coloursAreMixedInTheFiltersSpace(space: String, middle: Double) throws {
    let halves =
      #"<rect width="100" height="100"/><rect x="50.5" width="50" height="100" fill="white"/>"#
    let sharpHalves = halves.replacing("50.5", with: "50")
    let blurred = try picture(
      of: sharpHalves, through: #"<feGaussianBlur stdDeviation="8"/>"#, space: space)
    let veiled = try picture(
      of: halves,
      through: #"<feFlood flood-color="white" flood-opacity=".5"/><feBlend in2="SourceGraphic"/>"#,
      space: space)
    let dimmed = try picture(
      of: halves,
      through: #"<feColorMatrix values=".5 0 0 0 0  0 1 0 0 0  0 0 1 0 0  0 0 0 1 0"/>"#,
      space: space)
    let levels = [
      Double(blurred[49, 50][0] + blurred[50, 50][0]) / 2, Double(veiled[10, 50][0]),
      Double(dimmed[90, 50][0]),
    ]
    expectClose(levels, [middle, middle, middle], within: 1.5)
  }

  /// The shape is a frame of half opacity, 60 wide outside and 20 inside.
  @Test(arguments: [
    ("dilate", 5, 70 * 70 - 10 * 10), ("dilate", 12, 84 * 84), ("erode", 3, 54 * 54 - 26 * 26),
  ])
  func morphologyMovesEdgesAndKeepsTheOpacity(kind: String, radius: Int, area: Int) throws {
    let drawn = try picture(
      of: #"<path d="M20 20h60v60H20zm20 20h20v20H40z" fill-rule="evenodd" opacity=".6"/>"#,
      through: #"<feMorphology operator="\#(kind)" radius="\#(radius)"/>"#)
    expectClose([drawn.area], [0.6 * Double(area)], within: 0.01)
  }

  @Test(arguments: [
    (
      #"values="-1 0 0 0 1  0 -1 0 0 1  0 0 -1 0 1  0 0 0 1 0""#, [0, 255, 255, 255], [0, 0, 0, 0]
    ),
    (#"values="0 0 0 0 0  0 0 0 0 0  0 0 0 0 1  0 0 0 -1 1""#, [0, 0, 0, 0], [0, 0, 255, 255]),
    (#"type="saturate" values="0""#, [54, 54, 54, 255], [0, 0, 0, 0]),
    (#"type="luminanceToAlpha""#, [0, 0, 0, 54], [0, 0, 0, 0]),
  ])
  func aMatrixChangesARedSquare(attributes: String, inside: [Int], outside: [Int]) throws {
    let drawn = try picture(
      of: #"<rect width="50" height="50" fill="red"/>"#, through: "<feColorMatrix \(attributes)/>")
    #expect(drawn[25, 25] == inside && drawn[90, 90] == outside)
  }
}
