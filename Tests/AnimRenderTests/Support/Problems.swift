import AnimRenderKit
import Testing

/// Each diagnostic as `line:column: severity: message`. As for `load`, the layers need not be seen.
func problems(in json: String) -> [String] {
  SceneFile(name: "", bytes: Array(json.utf8)).diagnosticsBesidesUnseenLayers.map {
    "\($0.location.dropFirst()): \($0.severity): \($0.message)"
  }
}

/// The text must have exactly one problem, where `▸` stands, and a note at each `▹`.
func expectOne(
  in marked: String, saying words: String, severity: String = "error",
  sourceLocation: SourceLocation = #_sourceLocation
) {
  let found = problems(in: marked.filter { $0 != "▸" && $0 != "▹" })
  func columns(of mark: Unicode.Scalar) -> [Int] {
    let text = Array(marked.unicodeScalars)
    return text.indices.filter { text[$0] == mark }.map {
      text[..<$0].count { $0 != "▸" && $0 != "▹" } + 1
    }
  }
  let notes = found.dropFirst().map { $0.split(separator: " ").prefix(2).joined(separator: " ") }
  #expect(
    found.first?.hasPrefix("1:\(columns(of: "▸")[0]): \(severity): ") == true
      && found[0].contains(words)
      && notes.sorted() == columns(of: "▹").map { "1:\($0): note:" }.sorted(), "\(found)",
    sourceLocation: sourceLocation)
}
