import Diagnostics
import JSONSource
import Testing

/// Requests to a running preview, made by curl.
@Suite struct PreviewTests {
  /// Runs some shell lines while `scene.json` is being previewed at `$url`.
  private func serving(_ lines: String, in folder: Folder) throws -> Folder.Outcome {
    try folder.check(
      """
      exec 3< <(exec animrender preview scene.json -q); server=$!
      trap 'kill $server' EXIT
      read url <&3
      get() { curl --silent --noproxy '*' --max-time 60 "$@"; }
      snapshot() { get "${url}scene$1" | sed 's/^{"snapshot": "\\([a-z0-9]*\\)".*/\\1/'; }
      \(lines)
      """)
  }

  @Test(arguments: [
    ("$url", "200 text/html"), ("${url}page.js", "200 text/javascript"),
    ("${url}scene", "200 application/json"), ("-H 'Host: localhost:1' ${url}scene", "200"),
    ("-H 'Sec-Fetch-Site: cross-site' $url", "200"),
    ("-H 'Host: example.com' $url", "403"), ("-H 'Host: localhost.example.com' ${url}scene", "403"),
    ("-H 'Host:' $url", "403"), ("-H 'Sec-Fetch-Site: cross-site' ${url}scene", "403"),
    ("-X POST ${url}scene", "405"), ("${url}scene.json", "404"),
    ("${url}frame?snapshot=none", "400"),
    (#""${url}frame?snapshot=none&time=0""#, "410"),
  ])
  func onlyItsOwnPageIsAnswered(request: String, answer: String) throws {
    let line = "get -o /dev/null -w '%{http_code} %{content_type}' \(request)"
    #expect(try serving(line, in: Folder(scene: dot())).output.hasPrefix(answer))
  }

  @Test func aFrameHasTheCommandsPixels() throws {
    let folder = try Folder(scene: dot())
    let served = try serving(
      #"get "${url}frame?time=0.05&snapshot=$(snapshot ?params.tint=%2300f)""#, in: folder)
    let written = try folder.check(
      "animrender scene.json --set 'tint=#00f' --time 0.05 -o - --format rgba")
    #expect(served.bytes == written.bytes && served.bytes[400..<404] == [0, 0, 255, 255])
  }

  @Test func aFramesWarningsFollowItsPixels() throws {
    let lines = String(repeating: "M0 5H1000", count: 2100)
    let folder = try Folder(
      scene: #"""
        {"size": [1000, 10], "layers": [
          {"type": "shape", "path": "\#(lines)", "strokeColor": "black", "lineDashPattern": [1, 1]}]}
        """#)
    let served = try serving(#"get "${url}frame?time=0&snapshot=$(snapshot)""#, in: folder)
    let text = String(decoding: served.bytes.dropFirst(1000 * 10 * 4), as: UTF8.self)
    #expect(text.hasPrefix("warning: a stroke has over 1000000 dashes in sight"))
  }

  @Test func aSaveAnswersTheRequestThatWaitsForIt() throws {
    let folder = try Folder(files: [
      "scene.json": dot(), ".env": "hunter2=hunter2",
      "next.json": #"{"size": [9, 9], "include": ".env"}"#,
    ])
    let lines =
      #"first=$(snapshot); get "${url}scene?after=$first" & mv next.json scene.json; wait $!"#
    let answer = try serving(lines, in: folder)
    let problems = JSON.parse(SourceFile(name: "", bytes: answer.bytes))?["problems"]?.string
    #expect(
      problems?.contains(#"cannot include ".env""#) == true && !answer.output.contains("hunter"))
  }

  @Test func aParamFromThePageNamesOnlyFilesBesideTheScene() throws {
    let layer = #"{"type": "image", "contents": "${photo}"}"#
    let folder = try Folder(scene: scene(layers: layer, #""params": {"photo": "a.png"}"#))
    try folder.write(bytes: PNGFile.bytes(row: [9], width: 1, colorType: 0), to: "a.png")
    func answer(for name: String) throws -> String {
      try serving(#"cp a.png \#(name); get "${url}scene?params.photo=\#(name)""#, in: folder).output
    }
    #expect(try answer(for: "b.png").contains(#""problems": """#))
    #expect(try answer(for: "../b.png").contains("outside the folder that may be read"))
  }
}
