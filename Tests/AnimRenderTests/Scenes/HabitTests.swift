import AnimRenderKit
import Diagnostics
import JSONSource
import Layers
import SceneFormat
import Testing

/// Makes a scene with each spelling of each habit in the tables, follows its hints, and reads the result.
@Suite struct HabitTests {
  private typealias Members = [(key: String, value: JSONOutput)]

  @Test func ofLayers() throws {
    try check(Habit.ofLayers) { members, habit in
      let types = members.contains { $0.key == "type" } ? [nil] : Self.types(for: habit)
      return types.map { type in
        var all = members + (type.map { [("type", .string($0))] } ?? [])
        if case .has(let keys)? = habit.condition { all.append((keys[0], .string("red"))) }
        return scene(layers: JSONOutput.members(all).text, #""components": {"a": {}}"#)
      }
    }
  }

  @Test func ofKeyPaths() throws {
    try check(Habit.ofKeyPaths) { members, habit in
      let place = if case .hasFrame? = habit.condition { #""frame": [0, 0, 9, 9]"# } else { "" }
      return Self.types(for: habit).map { type in
        scene(
          layers: #"{"name": "it", "type": "\#(type ?? "layer")", \#(place)}"#,
          #""timeline": [{"set": {"it": \#(JSONOutput.members(members).text)}}]"#)
      }
      // A locale cannot be changed.
      .filter { _ in habit.replacement.first?.key != "locale" }
    }
  }

  @Test func ofAnimations() throws {
    try check(Habit.ofAnimations) { members, _ in
      let rests: [Members] = [
        [("keyPath", .string("opacity")), ("to", .number(1))], [("keyPath", .string("opacity"))],
        [("to", .number(1))], [("keyPath", .string("opacity")), ("values", .numbers([0, 1]))],
        [],
      ]
      return rests.map {
        scene(layers: #"{"animations": [\#(JSONOutput.members(members + $0).text)]}"#)
      }
    }
  }

  @Test func ofScenes() throws {
    try check(Habit.ofScenes) { members, _ in
      [members, members + [("size", .numbers([9, 9]))]].map { JSONOutput.members($0).text }
    }
  }

  @Test func ofSteps() throws {
    try check(Habit.ofSteps) { members, _ in
      [scene(layers: #"{"name": "a"}"#, #""timeline": [\#(JSONOutput.members(members).text)]"#)]
    }
  }

  @Test func ofActions() throws {
    try check(Habit.ofActions) { members, _ in
      [scene(layers: #"{"actions": {"opacity": \#(JSONOutput.members(members).text)}}"#)]
    }
  }

  @Test func ofCells() throws {
    try check(Habit.ofCells) { members, _ in
      [
        scene(
          layers: #"{"type": "emitter", "emitterCells": [\#(JSONOutput.members(members).text)]}"#)
      ]
    }
  }

  @Test func ofSounds() throws {
    let file = (key: "contents", value: JSONOutput.string(projectRoot + "/docs/scenes/music.m4a"))
    try check(Habit.ofSounds) { members, habit in
      let isFile = habit.replacement.first?.key == file.key
      let sound = isFile ? members.map { ($0.key, file.value) } : members + [file]
      return [scene(layers: "", #""audio": [\#(JSONOutput.members(sound).text)]"#)]
    }
  }

  @Test func ofValues() throws {
    for habit in ValueHabit.table {
      for keyPath in habit.keyPaths {
        let type = try #require(Property.named(keyPath)).owner ?? .layer
        for value in Self.examples(of: habit.pattern, for: keyPath) {
          let written = scene(layers: #"{"type": "\#(type)", "\#(keyPath)": \#(value.text)}"#)
          let followed = try FollowedHints(in: written)
          #expect(!errors(in: written).isEmpty && followed.unfollowed.isEmpty, "\(written)")
          #expect(errors(in: followed.text) == [], "\(written)")
        }
      }
    }
  }

  /// - Parameter scenes: Some places to try the members in. Wherever every message has a hint, following
  ///   them must leave no error, and there must be such a place.
  private func check(_ habits: [Habit], in scenes: (Members, Habit) -> [String]) throws {
    for habit in habits {
      let carrier = habit.replacement.first { $0.value.output.text.contains("$") }
      let target = carrier?.value["spring"]?.members == nil ? carrier?.key ?? "" : "spring"
      let pattern = JSONPattern.object(habit.pattern)
      for case .members(let members) in Self.examples(of: pattern, for: target) {
        let trials = try scenes(members, habit).map { ($0, try FollowedHints(in: $0)) }
        let hinted = trials.filter { written, followed in
          let all = errors(in: written)
          return !all.isEmpty && !all.contains(where: followed.unfollowed.contains)
        }
        let isAdvice = habit.replacement.isEmpty && habit.note != nil
        if isAdvice, let note = habit.note {
          #expect(trials.contains { $1.messages.contains { $0.hasSuffix(note) } })
        } else {
          #expect(!hinted.isEmpty || trials.isEmpty, "\(trials.map { ($0, $1.unfollowed) })")
        }
        // Other habits may mend the same scene, so its properties show that this one was applied.
        let properties = habit.replacement.map(\.key).filter { Property.named($0) != nil }
        let isApplied = hinted.contains { _, followed in
          properties.allSatisfy { followed.text.contains($0.quoted) }
        }
        #expect(isApplied || hinted.isEmpty, "\(properties) in \(hinted.map(\.1.text))")
        for (written, followed) in hinted {
          #expect(errors(in: followed.text) == [], "\(written) became \(followed.text)")
        }
      }
    }
  }

  private func errors(in json: String) -> [String] {
    SceneFile(name: "", bytes: Array(json.utf8)).diagnostics.filter { $0.severity == .error }.map(
      \.message)
  }

  /// The type that a habit is meant for; nil is a layer that names none.
  private static func types(for habit: Habit) -> [String?] {
    if case .isLayer(let types)? = habit.condition { return types.map(\.rawValue) }
    if habit.replacement.contains(where: { $0.key == "type" }) { return [nil] }
    let owner = habit.replacement.compactMap { Property.named($0.key)?.owner }.first
    return owner.map { [$0.rawValue] } ?? [nil, "text", "shape"]
  }

  // MARK: Examples

  /// Every alternative is in one of them.
  /// - Parameter target: The key that the value is meant for.
  private static func examples(of pattern: JSONPattern, for target: String) -> [JSONOutput] {
    func rows<Item>(_ columns: [[Item]]) -> [[Item]] {
      (0..<(columns.map(\.count).max() ?? 1)).map { row in columns.map { $0[row % $0.count] } }
    }
    switch pattern {
    case .words(let words): return words.map(JSONOutput.string)
    case .literal(let json): return [json.output]
    case .list(let items):
      return rows(items.map { examples(of: $0, for: target) }).map(JSONOutput.array)
    case .object(let members):
      let columns = members.map { keys, pattern in
        keys.flatMap { key in
          examples(of: pattern, for: key == "transition" ? key : target).map {
            (key: key, value: $0)
          }
        }
      }
      return rows(columns).map(JSONOutput.members)
    case .placeholder(let placeholder):
      let text = example(of: placeholder, for: target)
      return [JSON.parse(SourceFile(name: "", bytes: Array(text.utf8)))?.output ?? .null]
    }
  }

  private static func example(of placeholder: Placeholder, for target: String) -> String {
    switch placeholder {
    case .object where target == "sublayers": "{}"
    case .object where target == "animations": #"{"keyPath": "opacity", "to": 0}"#
    case .object where target == "transition": #"{"type": "spring", "stiffness": 99, "delay": 1}"#
    case .value, .object, .text:
      values[target] ?? Property.named(target).map { value(of: $0.kind) } ?? "1"
    case .length, .x, .y, .endX, .endY, .width, .height, .doubled, .halved: #""12px""#
    case .fraction: "0.5"
    case .share, .scale: #""50%""#
    case .scalePair: "[100, 50]"
    case .angle: #""45""#
    case .time: #""300""#
    case .perspective: "-0.002"
    case .negated: "false"
    case .constant:
      ["timing": #"".easeIn""#, "fillMode": #""kCAFillModeBoth""#][target] ?? #""UIColor.red""#
    case .channels: "[255, 128, 0]"
    case .cssShadow: #""0 4px 12px rgba(0, 0, 0, 0.3)""#
    case .cssBorder: #""1px solid red""#
    case .cssBlur: #""blur(4px)""#
    case .cssGradient: #""linear-gradient(to right, red 0%, blue 100%)""#
    case .cssPadding: #""8px 16px""#
    case .transform: #""translate(4px, 2px) rotate(45deg) scale(2)""#
    case .spring: #"{"tension": 170, "friction": 26}"#
    case .keyframes: #"[{"time": 0, "value": 0}, {"time": 2, "value": 1}]"#
    case .swiftUIAnimation: #"".easeOut(duration: 1).delay(0.2).repeatForever()""#
    case .uiKitOptions: #"[".curveEaseIn", "repeat"]"#
    case .start: #"{"opacity": 0, "y": 9}"#
    case .framerTarget: #"{"opacity": 1, "y": 0, "scale": [1, 2, 1]}"#
    case .numberedKeyframes: #"[{"frame": 0, "value": 0}, {"frame": 24, "value": 1}]"#
    case .lists: #"{"opacity": [0, 1]}"#
    case .points, .polygon: "[[0, 0], [9, 9]]"
    }
  }

  private static let values = [
    "type": #""text""#, "name": #""a""#, "use": #""a""#, "key": #""a""#, "id": #""a""#,
    "tap": #""a""#,
    "title": #""a""#, "params": "{}", "sublayers": "[]", "layers": "[]", "timeline": "[]",
    "animations": "[]", "emitterCells": "[]", "keyPath": #""opacity""#, "keyTimes": "[0, 1]",
    "timing": #""easeIn""#, "spring": "0.5",
    "timings": #"["easeIn"]"#, "fillMode": #""both""#, "autoreverses": "true",
    "background": #""red""#,
    "appearance": #""dark""#, "*": #"{"width": 9, "height": 9}"#,
    "gradient.*": #"{"type": "linear", "colors": ["red", "blue"], "start": "top"}"#,
    "stroke.*": #"{"color": "red", "width": 2}"#,
    "border.*": #"{"color": "red"}"#, "shadow.*": #"{"blur": 4}"#, "font.*": #"{"size": 9}"#,
  ]

  private static func value(of kind: ValueKind) -> String {
    switch kind {
    case .point, .size: "[1, 2]"
    case .color: #""red""#
    case .colors: #"["red", "blue"]"#
    case .locations: "[]"
    case .lengths: "[4, 2]"
    case .flag: "true"
    case .path: #""M0 0 h9""#
    case .text: #""a""#
    case .font: #""system""#
    case .locale: #""de""#
    case .image: #""\#(projectRoot)/scenes/pictures/avatar.png""#
    case .gradient: #"{"colors": ["red", "blue"]}"#
    case .choice(let names): #""\#(names[0])""#
    default: "1"
    }
  }
}
