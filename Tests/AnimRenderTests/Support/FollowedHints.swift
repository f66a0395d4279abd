import AnimRenderKit
import Diagnostics
import JSONSource
import Testing

/// A scene as it is once all the messages of one run have been followed to the letter.
struct FollowedHints {
  private(set) var text = ""
  private(set) var messages: [String] = []
  /// The messages that do not say what to write.
  private(set) var unfollowed: [String] = []
  /// What follows the problem in each message, by its place.
  private var remedies: [(offset: Int, message: String, remedy: Substring)] = []

  /// - Parameter scene: In ASCII, so that a column is an offset.
  init(in scene: String) throws {
    let bytes = Array(scene.replacing("\n", with: " ").utf8)
    for diagnostic in SceneFile(name: "", bytes: bytes).diagnostics
    where diagnostic.severity != .note {
      let message = diagnostic.message
      let start = message.firstRange(of: "; ")?.upperBound ?? message.endIndex
      remedies.append(((diagnostic.place?.column ?? 0) - 1, message, message[start...]))
      messages.append(message)
    }
    text = followed(in: try #require(JSON.parse(SourceFile(name: "", bytes: bytes)))).text
    unfollowed = remedies.map(\.message)
  }

  private mutating func followed(in json: JSON) -> JSONOutput {
    if let items = json.elements { return .array(items.map { followed(in: $0) }) }
    guard let written = json.members else {
      return take(at: json.range.lowerBound, Self.newValue).first ?? json.output
    }
    var members = written.map { (key: $0.key, value: followed(in: $0.value)) }
    for (member, value) in zip(written, members.map(\.value)) {
      for offset in [member.keyOffset, member.value.range.lowerBound] {
        for edit in take(at: offset, { Self.edit($0, ofKey: member.key, value: value) }) {
          members = members.filter { !edit.removed.contains($0.key) } + edit.added
        }
      }
    }
    return .members(members)
  }

  /// Removes the remedies at a place that can be understood.
  private mutating func take<Edit>(at offset: Int, _ parse: (Substring) -> Edit?) -> [Edit] {
    let edits = remedies.filter { $0.offset == offset }.compactMap { parse($0.remedy) }
    remedies.removeAll { $0.offset == offset && parse($0.remedy) != nil }
    return edits
  }

  private static func newValue(_ remedy: Substring) -> JSONOutput? {
    let match = remedy.wholeMatch(of: /did you mean (".*")\?|write ("[^"]*"|[0-9.]+)(?:, or .*)?/)
    return (match?.1 ?? match?.2).flatMap { parse(String($0))?.output }
  }

  private static func edit(_ remedy: Substring, ofKey key: String, value: JSONOutput)
    -> (removed: [String], added: [(key: String, value: JSONOutput)])?
  {
    func members(_ text: Substring) -> [(key: String, value: JSONOutput)]? {
      let whole = text.replacing(/\{\.\.\.\}|\[\.\.\.\]|"\.\.\."/, with: value.text)
      return parse("{\(whole)}")?.members?.map { ($0.key, $0.value.output) }
    }
    func keys(_ text: Substring) -> [String] { text.matches(of: /"([^"]*)"/).map { String($0.1) } }

    let remedy = remedy.replacing(/\ \([a-z].*\)$| to centre it there$/, with: "")
    if remedy == "remove it" { return ([key], []) }
    if let match = remedy.wholeMatch(of: /did you mean "(.*)"\?/) {
      return ([key], [(String(match.1), value)])
    }
    if let match = remedy.wholeMatch(of: /remove (".*")/) { return (keys(match.1), []) }
    if let match = remedy.wholeMatch(of: /add (.*)/) { return members(match.1).map { ([], $0) } }
    if let match = remedy.wholeMatch(of: /write (.*)/) {
      return members(match.1).map { ([key], $0) }
    }
    guard let match = remedy.wholeMatch(of: /replace (.*?) with (.*)/) else { return nil }
    return members(match.2).map { (keys(match.1), $0) }
  }

  private static func parse(_ text: String) -> JSON? {
    JSON.parse(SourceFile(name: "", bytes: Array(text.utf8)))
  }
}
