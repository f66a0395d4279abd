import Drawing

/// A string, parts of which may have attributes of their own.
package struct StyledText: Equatable, Sendable {
  package let string: String
  /// Together they spell `string`. A plain text has none.
  package let runs: [TextRun]

  package init(_ string: String = "") {
    self.string = string
    runs = []
  }

  package init(runs: [TextRun]) {
    string = runs.map(\.string).joined()
    self.runs = runs
  }
}

package struct TextRun: Equatable, Sendable {
  package let string: String
  package let attributes: RunAttributes

  package init(_ string: String, attributes: RunAttributes = RunAttributes()) {
    self.string = string
    self.attributes = attributes
  }
}

/// Whatever a run leaves nil is as in the rest of its text.
package struct RunAttributes: Equatable, Sendable {
  package var font: FontFamily?
  package var size: Double?
  package var weight: Double?
  package var isItalic: Bool?
  package var kern: Double?
  package var foregroundColor: Color?
  package var backgroundColor: Color?
  package var isUnderlined: Bool?
  package var isStruckThrough: Bool?

  package init() {}

  /// These, and those of `other` where these have none.
  package func falling(backOn other: RunAttributes) -> RunAttributes {
    var result = self
    result.font = font ?? other.font
    result.size = size ?? other.size
    result.weight = weight ?? other.weight
    result.isItalic = isItalic ?? other.isItalic
    result.kern = kern ?? other.kern
    result.foregroundColor = foregroundColor ?? other.foregroundColor
    result.backgroundColor = backgroundColor ?? other.backgroundColor
    result.isUnderlined = isUnderlined ?? other.isUnderlined
    result.isStruckThrough = isStruckThrough ?? other.isStruckThrough
    return result
  }
}
