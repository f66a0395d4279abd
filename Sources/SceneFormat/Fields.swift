/// The keys of one JSON object. It learns the valid keys from being asked for them, and reports the
/// ones that nobody asked for.
struct Fields {
  struct Entry {
    let key: String
    let keyOffset: Int
    /// As it is written.
    var raw: Node
    /// Which of the merged objects it is in; 0 is the nearest.
    let level: Int

    var value: Node { raw.evaluated() }

    func report(_ message: String) { raw.report(message, at: keyOffset) }
  }

  let node: Node
  private var remaining: [Entry]
  private var validKeys: [String] = []

  /// Reads an object with `body`, then reports its unknown keys.
  /// - Parameter fallbacks: Objects that supply the keys which it lacks, the nearest first.
  static func read<Result>(
    _ node: Node, as wanted: String = "an object", fallingBackOn fallbacks: [Node] = [],
    body: (inout Fields) -> Result?
  ) -> Result? {
    guard node.isObject else { return node.expected(wanted) }
    let reading = node.context.reading
    guard reading.depth < 256 else {
      return node.fail("with its components in place, this is nested over 256 deep")
    }
    let keyCount = fallbacks.reduce(node.json.members?.count ?? 0) {
      $0 + ($1.json.members?.count ?? 0)
    }
    // Each key is looked for among the others.
    guard node.afford(Cost.object + keyCount * (Cost.key + keyCount / 8)) else { return nil }
    reading.depth += 1
    defer { reading.depth -= 1 }
    var entries = node.entries()
    entries.removeAll { isRemark($0.key) }
    for (index, fallback) in fallbacks.enumerated() {
      entries += fallback.entries(level: index + 1).filter { entry in
        !isRemark(entry.key) && !entries.contains { $0.key == entry.key }
      }
    }
    var fields = Fields(node: node, remaining: entries)
    let result = body(&fields)
    for entry in fields.remaining where !reading.work.isSpent {
      entry.report("unknown key \(entry.key.quoted); \(fields.advice(for: entry.key))")
    }
    return result
  }

  /// Keys that are allowed anywhere and mean nothing to the renderer.
  static func isRemark(_ key: String) -> Bool {
    key == "$schema" || key == "title" || key == "description" || key.hasPrefix("x-")
  }

  /// The value of a key, under any of its spellings. `null` counts as absent unless it is kept.
  mutating func take(_ spellings: String..., keepingNull: Bool = false) -> Node? {
    guard !remaining.isEmpty else { return nil }
    if validKeys.isEmpty { validKeys.reserveCapacity(40) }
    validKeys += spellings
    let found = takeAll { spellings.contains($0) }
    if found.isEmpty { return nil }
    for repeated in found.dropFirst() {
      repeated.report("\(repeated.key.quoted) repeats \(found[0].key.quoted); keep only one")
    }
    let value = found[0].value
    return value.json.isNull && value.provenance != .spoiled && !keepingNull ? nil : value
  }

  /// Like `take`, but absence is an error, which shows `example` as the value.
  mutating func require(_ key: String, example: String) -> Node? {
    take(key) ?? node.fail("\(node.label) needs \(key.quoted), such as \(key.quoted): \(example)")
  }

  mutating func takeAll(where matches: (String) -> Bool) -> [Entry] {
    // By index, since an entry is slow to copy and most keys that are asked for are absent.
    var (found, index) = ([Entry](), 0)
    while index < remaining.count {
      if matches(remaining[index].key) {
        found.append(remaining.remove(at: index))
      } else {
        index += 1
      }
    }
    return found
  }

  /// Accepts keys that are read elsewhere.
  mutating func pass(over keys: [String]) {
    validKeys += keys
    _ = takeAll(where: keys.contains)
  }

  /// Reports each of some keys that are valid elsewhere.
  mutating func refuse(_ keys: [String], because reason: (_ quotedKey: String) -> String) {
    for entry in takeAll(where: keys.contains) where !entry.raw.json.isNull {
      entry.report(reason(entry.key.quoted))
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

  private func advice(for key: String) -> String {
    let meant = Self.otherToolsNames[key]?.first(where: validKeys.contains)
    return node.advice(for: meant ?? key, among: validKeys)
  }

  /// What people who come from CSS, SVG or UIKit call our keys.
  private static let otherToolsNames = [
    "alpha": ["opacity"], "center": ["position"], "children": ["sublayers", "layers"],
    "clipsToBounds": ["masksToBounds"], "d": ["path"],
    "color": ["foregroundColor", "fillColor", "backgroundColor"],
    "delay": ["beginTime"], "ease": ["timing"], "easing": ["timing"],
    "fill": ["fillColor", "fillMode"],
    "id": ["name", "key"], "layers": ["sublayers"], "property": ["keyPath"], "spring": ["timing"],
    "stroke": ["strokeColor"], "strokeWidth": ["lineWidth"], "sublayers": ["layers"],
    "text": ["string"], "textAlign": ["alignmentMode"], "textAlignment": ["alignmentMode"],
    "textColor": ["foregroundColor"], "borderRadius": ["cornerRadius"], "wait": ["delay"],
    "x": ["position.x"], "y": ["position.y"],
  ]
}

extension Node {
  func entries(level: Int = 0) -> [Fields.Entry] {
    guard let members = json.members,
      afford(
        members.indices.reduce(0) { $0 + members[$1].key.utf8.count / 4 + members[$1].key.cost })
    else { return [] }
    return members.map {
      Fields.Entry(
        key: $0.key, keyOffset: $0.keyOffset, raw: raw($0.value, label: Label(key: $0.key)),
        level: level
      )
    }
  }

  /// The entries of an object whose keys are the user's own names. Those may be `title` and `description`.
  func namedEntries(_ wanted: String) -> [Fields.Entry] {
    guard isObject else { return expected(wanted) ?? [] }
    guard afford(Cost.key * (json.members?.count ?? 0)) else { return [] }
    return entries().filter { !$0.key.hasPrefix("x-") && $0.key != "$schema" }
  }

  /// The same where every value is an object or a list, so that a string can only be a remark.
  func definitions(_ wanted: String) -> [Fields.Entry] {
    namedEntries(wanted).filter { !Fields.isRemark($0.key) || $0.raw.text == nil }
  }
}
