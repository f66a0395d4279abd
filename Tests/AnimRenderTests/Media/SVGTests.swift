import Testing

/// What an SVG file draws. The areas and colours follow from the specification. `make conformance` compares
/// whole pictures with those of resvg's test suite.
@Suite struct SVGTests {
  private static let square = #"<rect width="100" height="100""#

  private func picture(_ elements: String) throws -> Picture {
    try Folder(files: ["a.svg": svg(elements)]).frames(of: "a.svg")[0]
  }

  @Test(
    arguments: [
      (#"<rect width="50%" height="0.25in"/>"#, 50 * 24.0),
      (#"<rect width="40" height="30" rx="10" ry="5"/>"#, 1200 - (4 - .pi) * 50),
      (#"<ellipse cx="50" cy="50" rx="20" ry="10" transform="rotate(30 50 50)"/>"#, .pi * 200),
      (#"<polygon points="0,0 40,0 0,30" fill-opacity=".5"/>"#, 300),
      (#"<path d="M0 0h40v40H0zm10 10h20v20H10z" fill-rule="evenodd"/>"#, 1200),
      (
        #"<line y1="50" x2="100" y2="50" stroke="red" stroke-width="4" stroke-dasharray="15 5"/>"#,
        300
      ),
      (
        #"<symbol id="s" viewBox="0 0 1 1"><rect width="9" height="9"/></symbol><use href="\#u{23}s" width="20" height="10"/>"#,
        150
      ),
      (
        #"<svg width="30" height="20" viewBox="0 0 1 1" preserveAspectRatio="none"><circle r="1"/></svg>"#,
        .pi * 150
      ),
      (
        #"<style>g > .a { fill: none } #b { fill: red }</style><g><rect class="a" width="9" height="9"/><rect class="a" id="b" y="20" width="5" height="5"/></g>"#,
        25
      ),
      (
        #"<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width=".5" height=".2"/></clipPath>\#(square) clip-path="url(#c)"/>"#,
        1000
      ),
      (
        #"<mask id="m"><rect width="10" height="100" fill="lime"/></mask>\#(square) mask="url(#m)"/>"#,
        715.2
      ),
      (
        #"<pattern id="p" width=".1" height=".2"><rect width="2" height="3"/></pattern>\#(square) fill="url(#p)"/>"#,
        300
      ),
      (
        #"<marker id="m" markerWidth="2" markerHeight="2"><rect width="9" height="9"/></marker><path d="M10 10H50V50" fill="none" stroke-width="5" style="marker: url(#m)"/>"#,
        300
      ),
      (
        #"<switch><rect systemLanguage="de" width="9" height="9"/><rect width="2" height="2"/></switch><rect display="none" width="9" height="9"/>"#,
        4
      ),
      (
        #"<rect width="9" height="9" fill="none" style="fill: red; fill: color(display-p3 1 0 0)"/>"#,
        81
      ),
      (#"<style>rect { fill: none ! important }</style>\#(square) style="fill: red"/>"#, 0),
      (
        ##"<defs fill="none"><rect id="a b" width="9" height="9" fill="inherit"/></defs><use href="#a%20b"/>"##,
        81
      ),
      (
        #"<clipPath id="c (1)"><circle style="r: 10px"/></clipPath>\#(square) clip-path="url('#c (1)')"/>"#,
        .pi * 25
      ),
      (
        ##"<filter id="a" x="0" width=".3"><feOffset/></filter><filter id="b" href="#a"/><filter id="c" href="#b"/>\##(square) filter="url(#c)"/>"##,
        3000
      ),
      (
        #"<pattern id="p" width="10" height="10" patternUnits="userSpaceOnUse"><rect width="2" height="3"/></pattern><rect transform="translate(-9000 -9000)" width="1e5" height="1e5" fill="url(#p)"/>"#,
        600
      ),
      (
        #"<pattern id="p" width=".1" height=".1" patternTransform="rotate(20)"><rect width="10" height="10"/><circle r="2"/></pattern>\#(square) fill="url(#p)"/>"#,
        10_000
      ),
    ] as [(String, Double)])
  func anElementCoversItsArea(elements: String, area: Double) throws {
    expectClose([try picture(elements).area], [area], within: max(0.1, area * 0.005))
  }

  @Test(arguments: [("pad", 255.0), ("repeat", 255 * 0.275), ("reflect", 255 * 0.725)])
  func aGradientSpreads(method: String, level: Double) throws {
    let drawn = try picture(
      #"""
      <linearGradient id="g" x2=".2" spreadMethod="\#(method)"><stop/><stop offset="1" stop-color="red"/></linearGradient>
      \#(Self.square) fill="url(#g)"/>
      """#)
    expectClose([Double(drawn[25, 50][0])], [level], within: 1.5)
  }

  @Test func aRadialGradientStartsAtItsFocus() throws {
    let drawn = try picture(
      #"""
      <radialGradient id="g" fx=".25"><stop/><stop offset="1" stop-color="red"/></radialGradient>
      \#(Self.square) fill="url(#g)"/>
      """#)
    expectClose(
      [12, 62].map { Double(drawn[$0, 50][0]) }, [255 * 12.5 / 25, 255 * 37.5 / 75], within: 2)
  }

  @Test func paintOrderAndBlendModesDecideWhatIsOnTop() throws {
    let drawn = try picture(
      #"""
      <rect x="10" y="10" width="80" height="80" fill="yellow" stroke="blue" stroke-width="10" paint-order="stroke"/>
      <rect x="50" width="50" height="100" fill="cyan" style="mix-blend-mode: multiply"/>
      """#)
    #expect(
      [7, 12, 60].map { drawn[$0, 50] } == [
        [0, 0, 255, 255], [255, 255, 0, 255], [0, 255, 0, 255],
      ])
  }

  @Test func anArcHasNoVertexInsideItForAMarker() throws {
    let drawn = try picture(
      #"""
      <marker id="m" markerUnits="userSpaceOnUse"><rect width="2" height="2"/></marker>
      <path d="M10 50A30 30 0 0 1 70 50L80 80" fill="none" marker-mid="url(#m)"/>
      """#)
    #expect(drawn.area == 4 && drawn[71, 51][3] == 255)
  }

  @Test func textIsAnchoredAndSpansHaveTheirOwnPaint() throws {
    let drawn = try picture(
      #"""
      <text x="50" y="60" font-size="50" font-family="monospace" text-anchor="middle">█<tspan fill="red">█</tspan></text>
      """#)
    // A character of JetBrains Mono is 0.6 ems wide.
    #expect([18, 21, 48, 51, 78, 81].map { drawn[$0, 45][3] } == [0, 255, 255, 255, 255, 0])
    #expect([drawn[48, 45][0], drawn[51, 45][0]] == [0, 255])
  }

  @Test func anImageInsideIsFittedToItsBox() throws {
    let folder = try Folder(files: [
      "a.svg": svg(#"<image href="b.png" width="40" height="100"/>"#)
    ])
    try folder.make("b.png", from: "color=red:s=20x10,format=rgb24", "-frames:v 1")
    let drawn = try folder.frames(of: "a.svg")[0]
    #expect(drawn.area == 800 && drawn[20, 50][0] > 250)
  }

  @Test func savedInOtherWaysItIsTheSame() throws {
    let text = svg(#"<circle cx="50" cy="50" r="30"/>"#)
    let folder = try Folder(files: [
      "a.svg": text, "B.SVG": "\u{FEFF}\r\n<!-- made by hand -->\r\n" + text,
    ])
    try folder.check("gzip -c a.svg > c.svgz; iconv -f UTF-8 -t UTF-16 a.svg > d.svg")
    for name in ["B.SVG", "c.svgz", "d.svg"] {
      #expect(try folder.frames(of: name) == folder.frames(of: "a.svg"), "\(name)")
    }
  }

  @Test(arguments: [
    (#"<g style="rotate: 9deg"/>"#, #""rotate" is not supported"#),
    ("<text>אב<tspan>ג</tspan></text>", "right-to-left"),
    ("<animate/>", "<animate> is not supported"),
    ("<foreignObject/>", "<foreignObject> is not supported"),
    ("<style>@keyframes a {}</style>", "@keyframes is not supported"),
    (
      #"<filter id="f"><feTurbulence/></filter><circle r="9" filter="url(#f)"/>"#,
      "<feTurbulence> is not supported"
    ),
    (#"<g id="a"><use href="\#u{23}a"/></g>"#, "leads back to itself"),
    (#"<image href="https://example.invalid/a.png"/>"#, "nothing is fetched from a network"),
    (#"<rect fill="gren"/>"#, #""fill" cannot be "gren""#),
  ])
  func whatIsNotDrawnIsAWarningWithItsLine(elements: String, words: String) throws {
    let said = try Folder(files: ["a.svg": svg("\n" + elements)]).check("animrender a.svg").errors
    #expect(
      said.hasPrefix("a.svg:2:") && said.contains("warning: ") && said.contains(words), "\(said)")
  }

  @Test func aDamagedFileIsAnErrorWithItsPlace() throws {
    let folder = try Folder(files: [
      "a.svg": svg("\n<g>"), "scene.json": scene(layers: #"{"type": "svg", "contents": "a.svg"}"#),
    ])
    try folder.expectFailure(of: "animrender a.svg", saying: "a.svg:2:6: error: the XML is damaged")
    try folder.expectFailure(
      of: "animrender scene.json", saying: #""a.svg": at 2:6, the XML is damaged"#)
  }

  @Test func itReadsNothingOutsideItsFolder() throws {
    let folder = try Folder(files: [
      "dot.json": dot(), "art/secret": "hunter2", "art/up.svg": svg(#"<image href="../a.png"/>"#),
      "art/entity.svg": #"<!DOCTYPE svg [<!ENTITY s SYSTEM "secret">]>"# + svg("<text>&s;</text>"),
      "art/self.svg": svg(#"<image href="self.svg"/>"#),
    ])
    try folder.check("animrender dot.json -o a.png --time 0")
    try folder.expectFailure(of: "animrender art/up.svg", saying: "outside")
    try folder.expectFailure(
      of: "animrender art/entity.svg", saying: "never read from another file")
    try folder.expectFailure(of: "animrender art/self.svg", saying: "in a circle")
  }

  @Test func reuseCountsAgainstTheLimits() throws {
    func nest(around file: String) -> String {
      svg((0..<100).reduce(#"<image href="\#(file)"/>"#) { inner, _ in "<g>\(inner)</g>" })
    }
    let levels = (1...9).map { level in
      #"<g id="g\#(level)">"# + String(repeating: ##"<use href="#g\##(level - 1)"/>"##, count: 10)
        + "</g>"
    }
    let folder = try Folder(files: [
      "uses.svg": svg(#"<circle id="g0" r="1"/>"# + levels.joined()),
      "tiles.svg": svg(
        #"<pattern id="p" width="1e-5" height="1e-5"><circle r="1"/></pattern>\#(Self.square) fill="url(#p)"/>"#
      ),
      "deep.svg": svg(String(repeating: "<g>", count: 300)),
      "0.svg": svg(""), "1.svg": nest(around: "0.svg"), "2.svg": nest(around: "1.svg"),
    ])
    try folder.expectFailure(of: "animrender uses.svg", saying: "limit of 1000000 elements")
    try folder.expectFailure(of: "animrender tiles.svg", saying: "limit of 1000000 elements")
    try folder.expectFailure(of: "animrender deep.svg", saying: "over 256 deep")
    try folder.check("animrender 1.svg")
    try folder.expectFailure(of: "animrender 2.svg", saying: "over 128 deep")
  }
}
