import Assets
import Diagnostics
import Expressions
import JSONSource
import Layers

/// A part of a document that messages can point at.
protocol Located {
  var source: SourceValue { get }
}

/// A JSON value as it is written in a scene, with all that is needed to point at it.
struct SourceValue: Located {
  let json: JSON
  var label: Label
  /// Where its key starts, or the value itself if it has no key.
  let keyOffset: Int
  var origin: SourceOrigin

  init(_ json: JSON, label: Label, keyOffset: Int? = nil, in origin: SourceOrigin) {
    self.json = json
    self.label = label
    self.keyOffset = keyOffset ?? json.range.lowerBound
    self.origin = origin
  }

  var source: SourceValue { self }

  /// The key that it is the value of.
  var key: String { label.words }

  /// The key as a value of its own. Some keys are names, and may be expressions.
  func keyAsValue(label: Label) -> SourceValue {
    SourceValue(JSON(content: .string(key), range: keyOffset..<keyOffset), label: label, in: origin)
  }

  /// The value of each key, if it is an object.
  var members: [SourceValue]? {
    json.members?.map {
      SourceValue($0.value, label: Label(key: $0.key), keyOffset: $0.keyOffset, in: origin)
    }
  }

  /// Whether it is a string with `${…}` in it.
  var isExpression: Bool { !origin.isData && json.isTemplate }

  /// Whether there is an expression anywhere in it.
  var hasExpression: Bool { !origin.isData && json.containsTemplate }

  /// - Parameter datum: What the value comes to, if it has expressions.
  func decoder(for datum: Datum? = nil, log: DecodingLog) -> ValueDecoder {
    ValueDecoder(datum ?? Datum(json), label: label, json: json, isData: origin.isData, log: log)
  }

  /// The typed value, if that is the same wherever it is used, and there is nothing to say about it.
  func constant<Content>(_ decode: (ValueDecoder) -> Content?) -> (value: Content?, isMistake: Bool)
  {
    guard !hasExpression else { return (nil, false) }
    let log = origin.constantLog
    let value = decode(decoder(log: log))
    guard !log.entries.isEmpty else { return (value, false) }
    let hasErrors = log.entries.contains { $0.severity == .error }
    log.entries = []
    // A path's file cannot be read yet, which is no mistake.
    return (nil, hasErrors && !json.isNull && !Datum(json).hasFileKey)
  }

  func note(_ message: String) -> SourceFile.Note {
    SourceFile.Note(in: origin.file, at: json.range.lowerBound, message)
  }
}

/// Where some values come from: a file, an option, or an expression that gave a list or an object.
final class SourceOrigin {
  let file: SourceFile
  /// Finds the files that the values name.
  let assets: AssetStore
  /// Whether the values were computed or were given from outside. Then no string is an expression.
  let isData: Bool
  /// For computed values, the places where the expression's params were given.
  let notes: [SourceFile.Note]
  /// For decoding constants. It only notices mistakes, which are reported where they are used.
  fileprivate let constantLog = DecodingLog(appearance: nil, keepsMessages: false)

  init(_ file: SourceFile, assets: AssetStore, isData: Bool = false, notes: [SourceFile.Note] = [])
  {
    self.file = file
    self.assets = assets
    self.isData = isData
    self.notes = notes
  }
}
