import Testing

/// Nothing quotes a file that is not a scene, however it comes to be read.
@Suite struct SecretTests {
  private static let secrets = [
    "hunter2=hunter2\n", #"{"hunter2": "hunter2", "include": ["hunter2"], "port": 1}"#,
    #"{"hunter2": hunter2}"#, #"["hunter2"]"#, "hunter2,\"hunter2\nhunter2,hunter2,hunter2\n",
    "let hunter2 = {size: [1, 2]}", #"{"openapi": "hunter2", "components": {"schemas": {"a": 1}}}"#,
    #"{"token": "hunter2", "size": 1} {"token": "hunter2", "size": 1}"#,
    #"{"token": "hunter2", "size": 10}"#,
  ]

  @Test(arguments: secrets)
  func noMessageReportOrGalleryQuotesOne(secret: String) throws {
    let folder = try Folder(files: [
      ".env": secret, "dot.json": dot(), "s/a.json": #"{"size": [9, 9], "include": "../.env"}"#,
      "s/b.json": scene(layers: #"{"type": "lottie", "contents": "../.env"}"#),
      "s/c.json": scene(layers: #"{"type": "lottie", "contents": "../env.gz"}"#),
      "page.md": "<!-- animrender .env -->\n\n<!-- animrender dot.json --params .env -->\n",
    ])
    try folder.check("gzip < .env > env.gz; for f in link.json link.csv; do ln -s .env $f; done")
    let calls = [
      "gallery s link.json --out-dir site --report r.xml --report r.json", "validate .env --json",
      "inspect link.json", "dot.json --params .env", "dot.json --data link.csv",
      "dot.json --data link.json", "docs page.md --json",
    ]
    for call in calls {
      let outcome = try folder.run("animrender " + call)
      #expect(outcome.status == 1, "\(call)")
      #expect(!(outcome.errors + outcome.output).contains("hunter"), "\(outcome.errors)")
    }
    #expect(
      try !["site/index.html", "r.xml", "r.json"].map(folder.text).joined().contains("hunter"))
  }

  @Test(arguments: [
    ("a.json", "{size: [9, 9]}", "a.json"),
    ("a.json", "```json\n{\"size\": [9, 9]}\n```", "a.json"),
    ("a.json", #"{"size": [9, 9]"#, "a.json"), ("parts.json", #"{"component": {}}"#, "user.json"),
    ("r.json", #"[{"tint": "red"}"#, "dot.json --data r.json"),
    ("a.json", #"{"sise": [9, 9]}"#, "a.json"),
    ("parts.json", #"// Ours.\#n{"styles": {"a": }}"#, "user.json"),
    ("p.json", #"{"tint": red}"#, "dot.json --params p.json"),
    ("p.json", #"{"tnit": "red"}"#, "dot.json --params p.json"),
  ])
  func aFaultyFileOfTheRightKindIsStillQuoted(name: String, text: String, call: String) throws {
    let folder = try Folder(files: [
      name: text, "dot.json": dot(), "user.json": #"{"size": [9, 9], "include": "parts.json"}"#,
    ])
    let errors = try folder.run("animrender " + call).errors
    #expect(errors.contains(name + ":") && errors.contains("^\n"), "\(errors)")
  }
}
