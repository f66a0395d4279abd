import Diagnostics
import JSONSource

/// What one output was made from, and what was reported then. It is stored as JSON.
struct Stamp {
  /// Files by their paths, with the hashes of their contents. Nil stands for one that was not there.
  typealias Files = [(path: String, hash: String?)]

  /// A hash of the program, the options and the scene.
  var key: String
  /// A hash of the installed fonts, if the scene searched them.
  var fonts: String?
  /// A hash of libav, if the scene has read a recording or a sound.
  var decoders: String?
  /// Nil unless it has Lottie expressions.
  var javaScript: String?
  /// Inputs below the scene's folder, by paths from there, so that a stamp holds in another checkout.
  var inputsBesideScene: Files
  var otherInputs: Files
  /// By paths from the folder of outputs.
  var outputs: Files
  /// If so, a skipped job still reads its scene, to report the warnings at their present places.
  var sceneHasWarnings: Bool
  /// The warnings and notes about the output itself.
  var messages: [(severity: Diagnostic.Severity, text: String)]
}

extension Stamp {
  /// Nil if it is damaged.
  init?(bytes: [UInt8]) {
    guard let json = JSON.parse(SourceFile(name: "", bytes: bytes)) else { return nil }
    func files(_ key: String) -> Files? { json[key]?.members?.map { ($0.key, $0.value.string) } }
    guard let key = json["key"]?.string, let beside = files("beside"),
      let others = files("elsewhere"), let outputs = files("wrote"), !outputs.isEmpty,
      case .bool(let warns)? = json["sceneHasWarnings"]?.content,
      let messages = json["messages"]?.elements
    else { return nil }
    self.init(
      key: key, fonts: json["fonts"]?.string, decoders: json["decoders"]?.string,
      javaScript: json["javaScript"]?.string,
      inputsBesideScene: beside, otherInputs: others,
      outputs: outputs, sceneHasWarnings: warns,
      messages: messages.map {
        ($0["severity"]?.string == "note" ? .note : .warning, $0["text"]?.string ?? "")
      })
  }

  var bytes: [UInt8] {
    func json(_ files: Files) -> JSONOutput {
      .members(files.map { ($0.path, $0.hash.map(JSONOutput.string) ?? .null) })
    }
    let reported = messages.map {
      JSONOutput.object(["severity": .string($0.severity.rawValue), "text": .string($0.text)])
    }
    let stamp = JSONOutput.object([
      "key": .string(key), "fonts": fonts.map(JSONOutput.string) ?? .null,
      "decoders": decoders.map(JSONOutput.string) ?? .null,
      "javaScript": javaScript.map(JSONOutput.string) ?? .null,
      "beside": json(inputsBesideScene), "elsewhere": json(otherInputs), "wrote": json(outputs),
      "sceneHasWarnings": .bool(sceneHasWarnings), "messages": .array(reported),
    ])
    return Array((stamp.text + "\n").utf8)
  }
}
