import Testing

private func run(of text: String, _ count: Int) -> String { String(repeating: text, count: count) }

private let marks = "a" + run(of: "\u{301}", 33)
private let marker = "<!-- animrender scene.json -->\n"

/// Long runs and long files give the right answer. Done carelessly, each takes the square of its length.
@Suite struct LongTextTests {
  @Test func spacesAroundACellAreDropped() throws {
    let spaces = run(of: " ", 500_000)
    let folder = try Folder(files: ["scene.json": dot(), "rows.csv": "name\n\(spaces)a\(spaces)"])
    try folder.check("animrender scene.json --data rows.csv -o 'out/{name}.png'")
    #expect(try folder.files(in: "out") == ["a.png"])
  }

  /// Rows of 7 bytes put a line break, and the middle of a letter, on each side of a landmark.
  @Test func everyRowsErrorHasItsPlace() throws {
    let rows = "x-note,name\r\n" + run(of: "é,/a\r\n", 1100)
    let folder = try Folder(files: ["scene.json": dot(), "rows.csv": rows])
    let places = try folder.run("animrender scene.json --data rows.csv -o '{name}.png'").errors
      .split(separator: "\n").filter { $0.contains("cannot hold a slash") }
      .map { String($0.prefix { $0 != " " }) }
    #expect(places == (2...1101).map { "rows.csv:\($0):3:" })
  }

  @Test(arguments: [
    ("page.md", "text\n\(marks)", "docs page.md", "in line 2, this text has over 32 combining"),
    ("page.md", "a" + run(of: "\u{F73}", 33), "docs page.md", "over 32 combining"),
    (
      "page.md", "<!-- animrender \(run(of: "a ", 1 << 19))-->", "docs page.md",
      "page.md:1:1: error: this comment is over the limit of 1048576 bytes"
    ),
    (
      "rows.csv", "gap,label\n1,\(marks)", "scene.json --data rows.csv",
      "rows.csv:2:3: error: this text has over 32 combining"
    ),
    ("none", "", "scene.json --set '\(marks)=1'", "in argument 3, this text has over 32 combining"),
    (
      "rows.csv", "gap,x-\(run(of: "n", 999))\n1,2", "scene.json --data rows.csv",
      "rows.csv:1:5: error: this column's name is over 1000 bytes"
    ),
  ])
  func everyReaderHasTheLimits(file: String, text: String, call: String, message: String) throws {
    let outcome = try Folder(files: ["scene.json": dot(), file: text])
      .run("animrender " + call)
    #expect(outcome.status != 0 && outcome.errors.contains(message), "\(outcome.errors)")
  }

  @Test(arguments: [
    ("head -c 8388609 /dev/zero | tr '\\0' x > a.md; animrender docs a.md", "limit of 8 MiB"),
    ("(echo a; seq 100001) > a.csv; animrender scene.json --data a.csv", "limit of 100000 rows"),
    (
      "head -c 30000001 /dev/zero | tr '\\0' , > a.csv; animrender scene.json --data a.csv",
      "limit of 30000000 values"
    ),
    ("animrender sheet scene.json --onion --count 256", "limit of 536870912 pixels"),
  ])
  func tablesPagesAndSheetsHaveLimits(line: String, words: String) throws {
    let folder = try Folder(scene: #"{"size": [4000, 4000], "duration": 1, "params": {"a": 1}}"#)
    let outcome = try folder.run(line)
    #expect(outcome.status == 1 && outcome.errors.contains(words), "\(outcome.errors)")
  }

  @Test func aMarkerIsFoundDeepInAList() throws {
    let items = (0..<1000).map { run(of: "  ", $0) + "- a\n" }.joined()
    let margin = run(of: "  ", 1000)
    let folder = try Folder(files: ["scene.json": dot(), "page.md": items + margin + marker])
    try folder.check("animrender docs page.md")
    let expected = items + margin + marker + margin + "![scene](scene.gif)\n"
    #expect(try folder.read("page.md") == Array(expected.utf8))
  }

  @Test func aReferenceToARowOfFlagsIsReplaced() throws {
    let page = marker + "![kept](\(run(of: "🇳🇴", 50_000)))\n"
    let folder = try Folder(files: ["scene.json": dot(), "page.md": page])
    try folder.check("animrender docs page.md")
    #expect(try folder.read("page.md") == Array((marker + "![kept](scene.gif)\n").utf8))
  }
}
