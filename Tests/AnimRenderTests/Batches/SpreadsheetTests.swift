import AnimRenderKit
import Batches
import JSONSource
import Posix
import SceneFormat
import Testing

/// Tables as spreadsheets save them, for a scene with a text, a number and a flag.
@Suite struct SpreadsheetTests {
  /// Each row's values, or `failed`; and each different message.
  private func read(_ text: String) -> (rows: [String], messages: [String]) {
    let params: [String: JSON?] = [
      "firstName": JSON(content: .string(""), range: 0..<0),
      "score": JSON(content: .number(0), range: 0..<0),
      "gap": JSON(content: .number(0), range: 0..<0),
      "vip": JSON(content: .bool(false), range: 0..<0),
    ]
    let data = DataFile(
      FilePath("t.csv"), bytes: Array(text.utf8), columns: ColumnNames(params: Set(params.keys)))
    let rows = data.rows(forParams: params)
    let values = rows.map { row in
      row.problem == nil
        ? row.cells.map { "\($0.key)=\($0.value.output.text)" }.joined(separator: " ") : "failed"
    }
    let diagnostics = data.diagnostics + Set(rows.compactMap(\.problem))
    return (values, diagnostics.map { "\($0.location): \($0.severity): \($0.message)" })
  }

  @Test(arguments: [
    "First Name,SCORE,Vip\nAnn,1,TRUE", "first_name;Score;vip\nAnn;1;Yes",
    ",firstName,score,vip\n0,Ann,1,1", "firstName,Notes,score,Notes,vip,scores\nAnn,a,1,b,true,9",
  ])
  func headersAndExtraColumnsMakeNoDifference(text: String) {
    let (rows, messages) = read(text)
    #expect(rows == [#"firstName="Ann" score=1 vip=true"#])
    #expect(messages.allSatisfy { $0.contains("note: these columns are not params") })
  }

  @Test(arguments: [
    ("score;gap\n12,5;", [12.5]), ("score\n12,5\n-0,25", [12.5, -0.25]),
    ("score\n75%\n7.5 %", [0.75, 0.075]),
    ("score;gap\n1.234,5;\n1.200;", [1234.5, 1200]), ("score;gap\n1,200;0,5", [1.2]),
    ("score,gap\n\"1,200\",\n2.5,", [1200, 2.5]),
    ("score,gap\n\"1,200,000\",\n\"12,34,567\",", [1.2e6, 1_234_567]),
    ("score;gap\n1\u{202F}200,5;\n1'200;\n\u{2212}3;", [1200.5, 1200, -3]),
    ("score,gap\n1.200,\n1E+3,", [1.2, 1000]), ("score;gap\n0.125;", [0.125]),
  ])
  func numbersWithOneReadingAreRead(text: String, numbers: [Double]) {
    let (rows, messages) = read(text)
    #expect(rows.map { Double($0.dropFirst("score=".count).prefix { $0 != " " }) } == numbers)
    #expect(messages == [])
  }

  @Test(arguments: [
    (
      "score,gap\n75%,\n\"1,200\",\n\"3,400\",",
      #"t.csv:3:1: error: "score" has "1,200", which could mean 1200 or 1.2"#
    ),
    (
      "score;gap\n7;\n1.200;\n3.400;",
      #"t.csv:3:1: error: "score" has "1.200", which could mean 1.2 or 1200"#
    ),
    (
      "score\n7\n$5\nn/a",
      #"t.csv:3:1: error: "score" must be a number, like its default, not "$5" (2 rows"#
    ),
    ("vip\nno\noui\nnon", #"t.csv:3:1: error: "vip" must be true or false"#),
  ])
  func otherwiseOneMessageNamesTheColumn(text: String, message: String) {
    let (rows, messages) = read(text)
    #expect(rows.map { $0 == "failed" } == [false, true, true])
    #expect(messages.count == 1 && messages[0].hasPrefix(message), "\(messages)")
  }

  @Test(arguments: [("Scroe", true), ("Score (%)", true), ("Zip", false), ("email", false)])
  func aColumnThatIsNearlyAParamIsAnError(name: String, isError: Bool) {
    #expect(
      read("firstName,\(name)\nAnn,1").messages.map { $0.contains("did you mean") } == [isError])
  }

  @Test func twoColumnsForOneParamAreAnError() {
    #expect(
      read("Score,SCORE\n1,2").messages == [
        #"t.csv:1:7: error: two columns could be "score"; rename one"#
      ])
    #expect(read("Score,score\n1,2").rows == ["score=2"])
  }

  @Test(
    arguments: [
      ("Ann,3\nBob,4\nTotal,7", 2, "t.csv:4:1: warning: this row holds the totals"),
      ("Ann,3\nBob,4\n,7", 2, "t.csv:4:1: warning: this row holds the totals"),
      (
        "A,1\nB,2\nSubtotal,3\nC,4\nD,1\nSubtotal,5\nGrand total:,8", 4,
        "t.csv:4:1: warning: this row holds"
      ),
      (
        "A,3.33\nB,3.33\nC,3.33\nTotal,10.00\nSource: survey,", 4,
        "t.csv:5:1: warning: this row holds"
      ),
      ("Ann,3\nBob,4\nTotal,3.5", 3, "t.csv:4:1: warning: this looks like"),
      ("Ann,$3\nBob,$4\nTotal,$7", 3, "t.csv:4:1: warning: this looks like"),
      ("Ann,3\nBob,4\nTotal for all teams,7", 3, "t.csv:4:1: warning: this looks like"),
      ("A,3\nB,4\nC,5\nD,6\nAll,18", 5, "t.csv:6:1: warning: this looks like"),
      ("Ann,1\nBob,2\nCy,3", 3, nil), ("Total,7\nAnn,3\nBob,4", 3, nil), ("Save,\nTotal,", 2, nil),
      ("Soma Patel,4\nSuma Rao,4\nTotal Energies,9", 3, nil),
    ] as [(String, Int, String?)])
  func aRowOfTotalsIsNeverRenderedSilently(rows: String, count: Int, message: String?) {
    let table = read("firstName,score\n" + rows)
    #expect(table.rows.count == count)
    #expect(table.messages.first.map { String($0.prefix(message?.count ?? 999)) } == message)
  }

  @Test func theCommandGivesTheSameFilesAsForACleanTable() throws {
    let folder = try Folder(files: [
      "scene.json": dot(), "clean.csv": "name,gap\nAnn,2.5\nBob,4",
      "saved.csv": "NAME;Gap;E-mail\r\nAnn;2,5;a@b\r\nBob;4;\r\nTotal;6,5;\r\n",
    ])
    let call = "animrender scene.json -o '{name}.png' --data"
    try folder.check(
      "\(call) clean.csv --out-dir a && \(call) saved.csv --out-dir b && diff -r a b")
    #expect(try folder.run("\(call) saved.csv --strict").status == 1)
  }
}
