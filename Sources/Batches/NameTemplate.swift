import Diagnostics
import PortableMath
import SceneFormat

/// An output's path with placeholders to fill, such as `out/{scene}-{name}.gif`.
struct NameTemplate: Sendable {
  private enum TemplatePart {
    case text(String)
    case placeholder(String)
  }

  private var parts: [TemplatePart] = []

  /// - Parameter hasRows: If not, any braces but `{scene}` are part of the name.
  init(_ text: String, hasRows: Bool) {
    var rest = text[...].unicodeScalars
    while let close = rest.firstIndex(of: "}") {
      let open = rest[..<close].lastIndex(of: "{")
      let name = open.map { String(rest[$0..<close].dropFirst()) } ?? ""
      if let open, hasRows ? !name.isEmpty : name == "scene" {
        parts += [.text(String(rest[..<open])), .placeholder(name)]
      } else {
        parts.append(.text(String(rest[...close])))
      }
      rest = rest[close...].dropFirst()
    }
    parts.append(.text(String(rest)))
  }

  var placeholders: [String] {
    parts.compactMap { if case .placeholder(let name) = $0 { name } else { nil } }
  }

  /// A column wins over `{scene}` and `{row}`.
  func path(scene: String, row: DataRow?) throws(Diagnostic) -> String {
    var path = ""
    for part in parts {
      switch part {
      case .text(let text): path += text
      case .placeholder(let name): path += try row?.fileName(in: name) ?? scene
      }
    }
    return path
  }
}

extension DataRow {
  /// Nil for `{scene}`, which is not the row's to fill.
  fileprivate func fileName(in column: String) throws(Diagnostic) -> String? {
    guard let cell = labels.first(where: { $0.key == column })?.value else {
      if column == "scene" { return nil }
      if column == "row" { return String(number) }
      throw problem(at: offset, "this row has no \(column.quoted) to name its output")
    }
    let text =
      switch cell.content {
      case .string(let text): text
      case .number(let number): number.shortDescription
      case .bool(let flag): String(flag)
      case .null, .array, .object: ""
      }
    // With no slash and no name of dots alone, no value can lead to another folder.
    let fault: String? =
      if text.allSatisfy(\.isWhitespace) {
        "needs text or a number"
      } else if text.utf8.contains(where: "/\\".utf8.contains) {
        "cannot hold a slash"
      } else if text.utf8.allSatisfy(".".utf8.contains) {
        "cannot be dots alone"
      } else if text.printable != text {
        "cannot hold a line break or a control character"
      } else {
        nil
      }
    guard let fault else { return text }
    throw problem(
      at: cell.range.lowerBound, "\(column.quoted) is part of a file's name, so it \(fault)")
  }

  private func problem(at offset: Int, _ message: String) -> Diagnostic {
    text.error(in: file.text, at: offset, message)
  }
}
