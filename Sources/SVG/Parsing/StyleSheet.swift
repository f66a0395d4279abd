import Diagnostics
import Drawing

/// The rules of a file's `<style>` elements. Applying them turns all CSS into attributes, so that nothing after
/// this has to know where a value came from.
struct StyleSheet {
  private struct Declaration {
    let name: String
    let value: String
    let isImportant: Bool

    /// Such as `color(display-p3 1 0 0)`, which Figma writes after the same colour in sRGB.
    var isUnknownColor: Bool {
      (name == "fill" || name == "stroke" || name.hasSuffix("color")) && value.hasSuffix(")")
        && !value.hasPrefix("url(") && Color(ifSpelled: value, appearance: .light) == nil
    }
  }

  /// The properties that are drawn, or that are warned of. Others, such as `cursor`, are dropped.
  private static let properties = Set(
    """
    alignment-baseline animation animation-name background background-color baseline-shift clip-path clip-rule
    color color-interpolation-filters direction display dominant-baseline fill fill-opacity fill-rule filter
    flood-color flood-opacity font-family font-size font-style font-weight image-rendering isolation
    letter-spacing marker-end marker-mid marker-start mask mask-type mix-blend-mode opacity overflow paint-order
    stop-color stop-opacity stroke stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin
    stroke-miterlimit stroke-opacity stroke-width text-anchor text-decoration text-shadow text-transform transform
    transform-box transform-origin vector-effect visibility white-space word-spacing writing-mode
    color-interpolation font-kerning font-stretch font-variant rotate scale translate cx cy r rx ry x y width height
    """.split(whereSeparator: \.isWhitespace).map(String.init))
  /// The others pass from an element to its children by themselves.
  private static let uninherited = Set(
    """
    baseline-shift clip-path display filter flood-color flood-opacity isolation mask mask-type mix-blend-mode opacity
    overflow stop-color stop-opacity transform transform-origin
    """.split(whereSeparator: \.isWhitespace).map(String.init))

  private var rules: [(selector: CSSSelector, declarations: [Declaration])] = []
  /// Trying every rule on every element would take quadratic time, and exporters write a class for each.
  private var ruleIndices: [CSSSelector.Condition?: [Int]] = [:]

  /// - Parameter warn: Told of what is not supported.
  mutating func add(_ text: String, warn: (String) -> Void) {
    var rest = Self.withoutComments(text).unicodeScalars[...]
    while let stop = rest.firstIndex(where: { $0 == "{" || $0 == ";" }) {
      let head = Substring(rest[..<stop]).trimmed
      var depth = 0
      let block = rest[stop...].prefix {
        depth += $0 == "{" ? 1 : $0 == "}" ? -1 : 0
        return depth > 0
      }
      rest = rest[block.endIndex...].dropFirst()
      guard !head.hasPrefix("@") else {
        let name = head.prefix { !$0.isWhitespace }
        if name != "@charset" { warn("the rule \(name) is not supported, so it is ignored") }
        continue
      }
      guard !block.isEmpty,
        case let declarations = Self.declarations(in: Substring(block.dropFirst())),
        !declarations.isEmpty
      else { continue }
      for text in head.splitOutsideBrackets(at: ",") {
        // A still picture is never pointed at.
        guard ![":hover", ":focus", ":active"].contains(where: text.hasSuffix) else { continue }
        guard let selector = CSSSelector(text) else {
          warn("the selector \(String(text).quoted) is not supported, so its rule is ignored")
          continue
        }
        ruleIndices[selector.key, default: []].append(rules.count)
        rules.append((selector, declarations))
      }
    }
  }

  /// - Parameter mustStop: Asked for each element.
  func apply(to root: XMLElement, mustStop: () -> Bool) {
    // Selectors must see the attributes as they were written, so all are matched before any is changed.
    let styles = root.subtree.map { ($0, mustStop() ? [] : declarations(for: $0)) }
    for (element, declarations) in styles {
      // These have no attribute of their name.
      element.attributes["mix-blend-mode"] = nil
      element.attributes["isolation"] = nil
      for declaration in declarations
      where element[declaration.name] == nil || !declaration.isUnknownColor {
        element.attributes[declaration.name] = declaration.value
      }
      for (name, value) in element.attributes where value == "inherit" {
        let inherited = element.parent?[name] ?? (name == "overflow" ? "visible" : nil)
        element.attributes[name] = Self.uninherited.contains(name) ? inherited : nil
      }
    }
  }

  /// The one that wins comes last.
  private func declarations(for element: XMLElement) -> [Declaration] {
    var all: [Declaration] = []
    if !rules.isEmpty {
      let keys: [CSSSelector.Condition?] =
        [nil, .name(element.name[...]), .id(element["id"]?[...] ?? "")]
        + element.classNames.map { .className($0) }
      let matches = keys.flatMap { ruleIndices[$0] ?? [] }.filter {
        rules[$0].selector.matches(element)
      }
      // The sort is stable, so rules of equal specificity stay in the order of the file.
      all = matches.sorted().sorted {
        rules[$0].selector.specificity < rules[$1].selector.specificity
      }
      .flatMap { rules[$0].declarations }
    }
    if let own = element["style"] { all += Self.declarations(in: Self.withoutComments(own)[...]) }
    return all.filter { !$0.isImportant } + all.filter(\.isImportant)
  }

  private static func declarations(in text: Substring) -> [Declaration] {
    text.splitOutsideBrackets(at: ";").flatMap { text -> [Declaration] in
      guard let colon = text.utf8.firstIndex(of: UInt8(ascii: ":")) else { return [] }
      let name = String(text[..<colon]).folded
      var value = text[colon...].dropFirst().trimmed
      let mark = value.lastIndex(of: "!") ?? value.endIndex
      let isImportant = String(value[mark...].dropFirst()).folded == "important"
      if isImportant { value = value[..<mark].trimmed }
      return longhands(of: name, value).map {
        Declaration(name: $0.name, value: String($0.value), isImportant: isImportant)
      }
    }
  }

  private static func longhands(of name: String, _ value: Substring) -> [(
    name: String, value: Substring
  )] {
    switch name {
    case "marker": return ["marker-start", "marker-mid", "marker-end"].map { ($0, value) }
    case "font":
      // Words for the style and the weight come first, then the size with any line height, and then the families.
      let words = value.splitOutsideBrackets(at: " ")
      guard let size = words.firstIndex(where: { $0.first?.isNumber == true && Int($0) == nil })
      else {
        return []
      }
      let weight = words[..<size].first { Int($0) != nil || $0 == "bold" }
      return [
        ("font-style", words[..<size].contains("italic") ? "italic" : "normal"),
        ("font-weight", weight ?? "normal"), ("font-size", words[size].prefix { $0 != "/" }),
        ("font-family", value[words[size].endIndex...]),
      ]
    default: return properties.contains(name) ? [(name, value)] : []
    }
  }

  private static func withoutComments(_ text: String) -> String {
    guard text.utf8.contains(UInt8(ascii: "*")) else { return text }
    var result: [UInt8] = []
    var rest = text.utf8[...]
    var isInComment = false
    while let byte = rest.first {
      if rest.starts(with: (isInComment ? "*/" : "/*").utf8) {
        isInComment.toggle()
        rest = rest.dropFirst(2)
        continue
      }
      if !isInComment { result.append(byte) }
      rest = rest.dropFirst()
    }
    return String(decoding: result, as: UTF8.self)
  }
}
