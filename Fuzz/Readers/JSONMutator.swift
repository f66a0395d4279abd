import Diagnostics
import JSONSource
import Timeline

/// Changes one value of a JSON text, and leaves it JSON. Nearly all changes to its bytes would stop
/// at the parser.
package struct JSONMutator {
  private struct KeyedValue {
    let key: String
    let value: JSON
  }

  private let text: [UInt8]
  private var sites: [KeyedValue] = []

  private static let numbers = """
    0 -1 1 2 0.5 -0.5 1e-9 -1e-9 1e-320 1e-160 255 1000 -1000 65536 1e6 1e9 -1e9 4294967296 1e19 \
    -1e19 1e38 1e155 1e308 -1e308
    """.split(separator: " ")
  private static let unusualValues =
    #"null true [] {} "" [[]] [0] [0,0] "forever" "${1/0}" "${width}""#
    .split(separator: " ")

  /// Nil if the text is not JSON.
  package init?(_ bytes: [UInt8]) {
    let source = SourceFile(name: "", bytes: bytes)
    guard let json = JSON.parse(source, allowsRepeats: { _ in true }) else { return nil }
    text = source.text
    collect(json, key: "")
  }

  /// - Parameter donor: Another text, from which values and members are copied.
  package func mutated(with donor: JSONMutator, using random: inout some RandomNumberGenerator)
    -> [UInt8]
  {
    guard var site = sites.randomElement(using: &random) else { return text }
    func pick(_ words: [Substring]) -> [UInt8] {
      Array((words.randomElement(using: &random) ?? "").utf8)
    }
    var range = site.value.range
    var new: [UInt8] = []
    switch Int.random(in: 0..<10, using: &random) {
    case 0..<4:
      site = sites.filter(\.value.isNumber).randomElement(using: &random) ?? site
      range = site.value.range
      new = pick(Self.numbers)
    case 4: new = pick(Self.unusualValues)
    case 5..<7:
      let other = donor.sites.filter { $0.key == site.key }.randomElement(using: &random)
      new = Array(donor.text[other?.value.range ?? 0..<0])
      // In a list, it may go in beside the old one.
      if site.key.hasSuffix("[]"), Bool.random(using: &random) {
        range = range.lowerBound..<range.lowerBound
        new += ",".utf8
      }
    default:
      site = sites.filter { $0.value.members != nil }.randomElement(using: &random) ?? site
      let members = donor.sites.filter { $0.key == site.key }.flatMap { $0.value.members ?? [] }
      guard let member = members.filter({ site.value[$0.key] == nil }).randomElement(using: &random)
      else { return text }
      range = site.value.range.lowerBound + 1..<site.value.range.lowerBound + 1
      new = Array(donor.text[member.keyOffset..<member.value.range.upperBound]) + ",".utf8
    }
    var mutant = text
    if !new.isEmpty { mutant.replaceSubrange(range, with: new) }
    return mutant
  }

  private mutating func collect(_ json: JSON, key: String) {
    sites.append(KeyedValue(key: key, value: json))
    if case .array(let elements) = json.content {
      for element in elements { collect(element, key: key + "[]") }
    }
    // Layers are alike at any depth.
    for member in json.members ?? [] {
      collect(member.value, key: ["sublayers": "layers", "it": "shapes"][member.key] ?? member.key)
    }
  }
}

extension JSON {
  fileprivate var isNumber: Bool {
    if case .number = content { true } else { false }
  }
}
