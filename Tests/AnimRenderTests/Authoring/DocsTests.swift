import Foundation
import Testing

@Suite struct DocsTests {
  private func revised(_ page: String, _ options: String = "") throws -> (Folder, String) {
    let folder = try Folder(files: [
      "doc/page.md": page, "a dot.json": dot("label", #""title": "A [b] <c>","#),
      "doc/b.json": dot(),
    ])
    try folder.check("animrender docs doc " + options)
    return (folder, try folder.text("doc/page.md"))
  }

  @Test(arguments: [
    ("<!-- animrender b.json -->", "<!-- animrender b.json -->\n![b](b.gif)"),
    ("<!-- AnimRender b.json -->", "<!-- AnimRender b.json -->\n![b](b.gif)"),
    (
      "\u{FEFF}<!--animrender: b.json-->\r\nText  \r\n",
      "\u{FEFF}<!--animrender: b.json-->\r\n![b](b.gif)\r\n\r\nText  \r\n"
    ),
    (
      "<!-- animrender '../a dot.json' -->\n\n![Mine](photo.png)\n",
      "<!-- animrender '../a dot.json' -->\n![A \\[b\\] \\<c\\>](a%20dot.gif)\n\n![Mine](photo.png)\n"
    ),
    (
      "<!-- animrender b.json -o img/c.webp -->\n![My *own* \\] words](old.gif)\nText",
      "<!-- animrender b.json -o img/c.webp -->\n![My *own* \\] words](img/c.webp)\nText"
    ),
    (
      "<!-- animrender b.json --variants light,dark -->\n\n![\"Hi\"](b.gif)\n",
      #"<!-- animrender b.json --variants light,dark -->\#n\#n<picture><source media="(prefers-color-scheme: dark)" srcset="b~dark.gif"><img src="b.gif" alt="&#34;Hi&#34;"></picture>\#n"#
    ),
    (
      "<!-- animrender b.json --variants 1x,2x -->\n<picture>\n  <img src=\"x.gif\" alt=\"Hi\">\n</picture>\n",
      #"<!-- animrender b.json --variants 1x,2x -->\#n<img src="b.gif" srcset="b.gif 1x, b@2x.gif 2x" alt="Hi">\#n"#
    ),
    (
      "<!-- animrender b.json -->\n[![a](x.gif 'T')](u) and ![b](y.gif)\nSay (\"hi\")",
      "<!-- animrender b.json -->\n[![a](b.gif \"T\")](u) and ![b](y.gif)\nSay (\"hi\")"
    ),
    (
      "<!-- animrender b.json -->\n<picture><img src=a></picture> b <picture></picture>",
      "<!-- animrender b.json -->\n<img src=\"b.gif\"> b <picture></picture>"
    ),
    (
      "<!-- animrender b.json -->\n<img width=80 src='x' alt='a \"b\"'/>",
      "<!-- animrender b.json -->\n<img src=\"b.gif\" width=\"80\" alt=\"a &#34;b&#34;\">"
    ),
    (
      "<td>\n    <!-- animrender b.json -->\n</td>",
      "<td>\n    <!-- animrender b.json -->\n    <img src=\"b.gif\" alt=\"b\">\n</td>"
    ),
    (
      "```json\n{\"size\": [9, 9]}\n```\n<!-- animrender -->\n\n![x](page-2.gif)",
      "```json\n{\"size\": [9, 9]}\n```\n<!-- animrender -->\n\n![x](page-1.gif)"
    ),
    (
      "@Row {\n\n    ```json\n    {\"size\": [9, 9]\n    }\n    ```\n    <!-- animrender -->\n    ![x](a.gif)\n}",
      "@Row {\n\n    ```json\n    {\"size\": [9, 9]\n    }\n    ```\n    <!-- animrender -->\n    ![x](page-1.gif)\n}"
    ),
    (
      "10. Item\n\n    <!-- animrender b.json -->\n",
      "10. Item\n\n    <!-- animrender b.json -->\n    ![b](b.gif)\n"
    ),
    (
      "~~~json\n{\"size\": [9, 9]}\n~~~\n\n<!-- animrender --format png -->\n",
      "~~~json\n{\"size\": [9, 9]}\n~~~\n\n<!-- animrender --format png -->\n![page-1](page-1.png)\n"
    ),
  ])
  func referencesAreKeptCurrent(page: String, expected: String) throws {
    let (folder, text) = try revised(page)
    #expect(Array(text.utf8) == Array(expected.utf8), "\(text)")
    let state =
      #"find . -type f | sort | perl -MTime::HiRes=stat -lne 'print "$_ @{[(stat)[1, 10]]}"'"#
    let before = try folder.check(state).output
    try folder.check("animrender docs doc doc/page.md && animrender docs . --check")
    #expect(try folder.check(state).output == before)
  }

  @Test(arguments: [
    "<pre>\n\n<!-- animrender gone.json -->\n</pre>",
    "> ```\n> <!-- animrender gone.json -->\n> ```",
    "<!-- animrender b.json -->\n![x](./b.gif){ width=50% }",
    "<!-- animrender b.json -->\n![x][label]",
    "````\n```\n<!-- animrender gone.json -->\n````\n",
    "@Row {\n    ```\n    <!-- animrender gone.json -->\n    ```\n}\n\n    <!-- animrender gone.json -->",
    "<div>\n<pre>\n<!-- animrender gone.json -->\n</pre>\n</div>",
    "Text\n\n    <!-- animrender gone.json -->\n",
    "- ```\n  <!-- animrender gone.json -->\n  ```\n",
    "Say `<!-- animrender gone.json -->`.\n<!-- animrenderer -->",
    "<!-- animrender b.json -->\n<img width=\"80\" src=\"b.gif\">\n",
    "<!-- animrender b.json -->\n![x](b.gif \"A title\")\n",
  ])
  func allElseIsLeftAlone(page: String) throws {
    #expect(try revised(page).1 == page)
  }

  @Test func optionsOfTheCallAreDefaults() throws {
    let (folder, _) = try revised(
      "<!-- animrender b.json --width 10 --set tint=blue -->\n\n<!-- animrender b.json -o c.png -->",
      "--scale 2 --format png")
    #expect(
      try folder.decoded("doc/b.png", width: 10, height: 5).map { $0[2, 2] } == [[0, 0, 255, 255]])
    #expect(
      try folder.decoded("doc/c.png", width: 40, height: 20).map { $0[2, 2] } == [[255, 0, 0, 255]])
  }

  @Test func checkingFindsStalePicturesAndPages() throws {
    let (folder, page) = try revised("<!-- animrender b.json -->\n")
    try folder.write(dot("blue"), to: "doc/b.json")
    try folder.write("Hi\n\n<!-- animrender b.json -->\n", to: "doc/other.md")
    let (picture, outcome) = try (
      folder.read("doc/b.gif"), folder.run("animrender docs doc --check")
    )
    #expect(
      outcome.status == 1 && outcome.errors.contains("doc/b.gif: error: this no longer matches"))
    #expect(
      outcome.errors.contains("doc/other.md:3:1: error: the image after this is missing")
        && !outcome.errors.contains("page.md"))
    #expect(try folder.read("doc/b.gif") == picture && folder.text("doc/page.md") == page)
  }

  @Test(arguments: [
    ("<!-- animrender gone.json -->", "page.md:1:1: error: there is no file gone.json"),
    ("> <!-- animrender b.json -->", "page.md:1:3: error: this comment must fill one line"),
    ("<!-- animrender -->", "page.md:1:1: error: name a scene file"),
    ("<!-- animrender b.json --widht 3 -->", #"did you mean "--width"?"#),
    ("<!-- animrender \"b.json -->", "never closed"),
    ("<!-- animrender “b.json” -->", "curly quote"),
    ("<!-- animrender b.json -o ../out.gif -->", "is outside"),
    ("<!-- animrender b.json -o b.mp4 -->", "cannot show mp4"),
    ("<!-- animrender b.json -o b.json --format gif -->", "must end in .gif"),
    (
      "Hi\n```json\n{\"size\": [9, 9],\n \"opactiy\": 1}\n```\n<!-- animrender -->",
      "page.md:4:2: error: unknown key"
    ),
  ])
  func aBadMarkerFailsAlone(marker: String, message: String) throws {
    let folder = try Folder(files: [
      "page.md": marker + "\n\n<!-- animrender b.json -->\n", "b.json": dot(),
    ])
    let outcome = try folder.run("animrender docs page.md")
    #expect(outcome.status == 1 && outcome.errors.contains(message), "\(outcome.errors)")
    #expect(try folder.text("page.md") == marker + "\n\n<!-- animrender b.json -->\n![b](b.gif)\n")
  }

  @Test func doccFindsEveryVariant() throws {
    let folder = try Folder(files: [
      "Kit.docc/Kit.md":
        "# Kit\n\n@Metadata {\n  @TechnologyRoot\n}\n\nControls.\n\n## Topics\n\n- <doc:Dot>\n",
      "Kit.docc/Articles/Dot.md":
        "# Dot\n\nA dot.\n\n## Overview\n\n<!-- animrender ../../dot.json -->\n",
      "dot.json": dot("label"), ".git/HEAD": "",
    ])
    try folder.check("(cd Kit.docc/Articles && animrender docs Dot.md --variants light,dark,1x,2x)")
    #expect(try folder.text("Kit.docc/Articles/Dot.md").hasSuffix("-->\n![dot](dot.gif)\n"))
    try folder.check("animrender docs . --variants light,dark,1x,2x --check")
    try folder.check(
      "docc convert Kit.docc --fallback-bundle-identifier kit --warnings-as-errors -o site")
    let page = try JSONSerialization.jsonObject(
      with: Data(folder.read("site/data/documentation/kit/dot.json")))
    let image =
      ((page as? NSDictionary)?["references"] as? NSDictionary)?["dot.gif"] as? NSDictionary
    let traits = (image?["variants"] as? [NSDictionary])?.compactMap {
      ($0["traits"] as? [String])?.joined(separator: " ")
    }
    #expect(traits?.sorted() == ["1x dark", "1x light", "2x dark", "2x light"])
  }

  @Test func twoPicturesOfOneNameAreALocatedError() throws {
    let folder = try Folder(files: [
      "page.md": "<!-- animrender b.json -->\n<!-- animrender b.json --width 9 -->",
      "b.json": dot(),
    ])
    #expect(
      try folder.run("animrender docs page.md").errors.contains(
        "page.md:2:1: error: an earlier comment"))
    #expect(try folder.text("page.md").contains("![b](b.gif)"))
  }

  @Test func directivesAreIndentedAndStrayVariantsFound() throws {
    let intro = { (image: String) in
      "@Tutorial {\n    @Intro(title: \"A\") {\n        <!-- animrender ../b.json -->\n        \(image)\n    }\n}\n"
    }
    let folder = try Folder(files: [
      "K.docc/a.tutorial": intro(#"@Image(source: "old", alt: "Mine")"#), "b.json": dot(),
    ])
    try folder.check("animrender docs . --variants 1x,2x")
    #expect(try folder.text("K.docc/a.tutorial") == intro(#"@Image(source: "b.gif", alt: "Mine")"#))
    let outcome = try folder.run("animrender docs . --check")
    #expect(outcome.status == 1 && outcome.errors.contains("b@2x.gif for a variant"))
  }

  @Test func ourOwnPagesAreCurrent() throws {
    #expect(
      try Folder().tally(#"cd "$PROJECT" && animrender docs README.md docs --check"#).hasSuffix(
        " unchanged"))
  }

  @Test func aLinkToAnUntitledSceneHasItsOwnName() throws {
    let (marker, link) = ("<!-- animrender scene.json -->\n", "\n<!-- animrender link.json -->\n")
    let folder = try Folder(files: ["scene.json": dot(), "page.md": marker + link])
    try folder.check("ln -s scene.json link.json; animrender docs page.md")
    let expected = marker + "![scene](scene.gif)\n" + link + "![link](link.gif)\n"
    #expect(try folder.read("page.md") == Array(expected.utf8))
  }
}
