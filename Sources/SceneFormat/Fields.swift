import JSONSource

/// The keys of one JSON object. It learns the valid keys from being asked for them, and reports the
/// ones that nobody asked for.
struct Fields {
  let node: Node
  private var remaining: [JSON.Member]
  private var validKeys: [String] = []

  /// Reads an object with `body`, then reports its unknown keys.
  static func read<Result>(
    _ node: Node, as wanted: String = "an object", body: (inout Fields) -> Result?
  ) -> Result? {
    guard case .object(let members) = node.json.content else { return node.expected(wanted) }
    var fields = Fields(node: node, remaining: members.filter { !isRemark($0.key) })
    let result = body(&fields)
    for member in fields.remaining {
      node.source.error(
        at: member.keyOffset, "unknown key \(member.key.quoted); \(fields.advice(for: member.key))")
    }
    return result
  }

  /// Keys that are allowed anywhere and mean nothing to the renderer.
  private static func isRemark(_ key: String) -> Bool {
    key == "$schema" || key == "title" || key == "description" || key.hasPrefix("x-")
  }

  /// The value of a key, under any of its spellings. `null` counts as absent unless it is kept.
  mutating func take(_ spellings: String..., keepingNull: Bool = false) -> Node? {
    validKeys += spellings
    let found = takeAll { spellings.contains($0) }
    for repeated in found.dropFirst() {
      report(repeated, "\(repeated.key.quoted) repeats \(found[0].key.quoted); keep only one")
    }
    return found.first.flatMap { $0.value.isNull && !keepingNull ? nil : value(of: $0) }
  }

  /// Like `take`, but absence is an error, which shows `example` as the value.
  mutating func require(_ key: String, example: String) -> Node? {
    take(key) ?? node.fail("\(node.label) needs \(key.quoted), such as \(key.quoted): \(example)")
  }

  mutating func takeAll(where matches: (String) -> Bool) -> [JSON.Member] {
    let found = remaining.filter { matches($0.key) }
    if !found.isEmpty { remaining.removeAll { matches($0.key) } }
    return found
  }

  /// Reports each of some keys that are valid elsewhere.
  mutating func refuse(_ keys: [String], because reason: (_ quotedKey: String) -> String) {
    for member in takeAll(where: keys.contains) where !member.value.isNull {
      report(member, reason(member.key.quoted))
    }
  }

  /// Adds keys to suggest, for those that are taken in bulk.
  mutating func offer(_ keys: @autoclosure () -> [String]) {
    if !remaining.isEmpty { validKeys += keys() }
  }

  /// Whether any of the keys is there and not `null`.
  func has(_ keys: String...) -> Bool {
    keys.contains { node.json[$0]?.isNull == false }
  }

  func value(of member: JSON.Member) -> Node { node.child(member.value, label: member.key.quoted) }

  func report(_ member: JSON.Member, _ message: String) {
    node.source.error(at: member.keyOffset, message)
  }

  private func advice(for key: String) -> String {
    let meant = Self.otherToolsNames[key]?.first(where: validKeys.contains)
    return Spelling.advice(for: meant ?? key, among: validKeys)
  }

  /// What people who come from CSS, SVG or UIKit call our keys.
  private static let otherToolsNames = [
    "alpha": ["opacity"], "center": ["position"], "children": ["sublayers", "layers"],
    "clipsToBounds": ["masksToBounds"], "color": ["fillColor", "backgroundColor"], "d": ["path"],
    "delay": ["beginTime"], "ease": ["timing"], "easing": ["timing"],
    "fill": ["fillColor", "fillMode"],
    "id": ["name", "key"], "layers": ["sublayers"], "property": ["keyPath"], "spring": ["timing"],
    "stroke": ["strokeColor"], "strokeWidth": ["lineWidth"], "sublayers": ["layers"],
    "x": ["position.x"], "y": ["position.y"],
  ]
}
