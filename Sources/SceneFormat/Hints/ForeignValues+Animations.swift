import Diagnostics
import JSONSource
import PortableMath

/// Animations as SwiftUI, UIKit, Framer Motion and GSAP describe them.
extension ForeignValues {
  /// The keys of an animation, from SwiftUI's `.easeOut(duration: 1).delay(0.2).repeatForever()`.
  static func swiftUIAnimation(_ text: String) -> JSONOutput? {
    let calls = pieces(of: text[...], separatedBy: ".").filter { $0 != "Animation" }
    guard text.utf8.contains(UInt8(ascii: "(")), let curve = calls.first.flatMap(SwiftCall.init),
      var members = timing(of: curve)
    else { return nil }
    for modifier in calls.dropFirst().map(SwiftCall.init) {
      guard let keys = modifier.flatMap(keys(ofModifier:)) else { return nil }
      members += keys
    }
    return Set(members.map(\.key)).count == members.count ? .members(members) : nil
  }

  private static func timing(of call: SwiftCall) -> Members? {
    let bounces = ["smooth": 0, "snappy": 0.15, "bouncy": 0.3]
    let labels = call.arguments.map(\.key)
    let duration = call.arguments.map { (key: "duration", value: $0.value) }
    switch call.name {
    case "linear", "easeIn", "easeOut", "easeInOut", "default":
      guard labels.isEmpty || labels == ["duration"] else { return nil }
      return [("timing", .string(call.name))] + duration
    case "spring", "interactiveSpring", "interpolatingSpring":
      let arguments = call.arguments.filter { $0.key != "blendDuration" }
      let standard: Members =
        call.name == "interactiveSpring"
        ? [("response", .number(0.15)), ("dampingFraction", .number(0.86))]
        : [("response", .number(0.5))]
      let keys = JSON(.members(arguments.isEmpty ? standard : arguments), at: 0)
      return spring(keys).map { [("timing", .object(["spring": $0]))] }
    default:
      guard let bounce = bounces[call.name], labels.isEmpty || labels == ["duration"] else {
        return nil
      }
      return [("timing", .object(["spring": .members(duration + [("bounce", .number(bounce))])]))]
    }
  }

  private static func keys(ofModifier call: SwiftCall) -> Members? {
    switch (call.name, call[""]) {
    case ("delay", let seconds?): [("beginTime", seconds)]
    case ("speed", let factor?): [("speed", factor)]
    case ("repeatForever", nil):
      [("repeatCount", .string("infinite")), ("autoreverses", call["autoreverses"] ?? .bool(true))]
    default: nil
    }
  }

  /// The keys of an animation, from a list of `UIView.AnimationOptions`. A spring overrides their curve.
  static func uiKitOptions(_ json: JSON) -> JSONOutput? {
    var members: Members = []
    for option in json.elements ?? [json] {
      guard let text = option.string else { return nil }
      switch constantName(in: text) ?? text {
      case "repeat": members.append(("repeatCount?", .string("infinite")))
      case "autoreverse": members.append(("autoreverses?", .bool(true)))
      case let name where ["linear", "easeIn", "easeOut", "easeInOut"].contains(name):
        members.append(("timing?", .string(name)))
      case "allowUserInteraction", "beginFromCurrentState": continue
      default: return nil
      }
    }
    return .members(members)
  }

  /// The `to` and the `values` of an animation, from Framer Motion's `animate`, where a list is keyframes.
  static func framerTarget(_ json: JSON) -> JSONOutput? {
    guard let members = json.members, members.allSatisfy({ Habit.knowsKeyPath($0.key) }) else {
      return nil
    }
    let ends = members.filter { $0.value.elements == nil }
    let keyframes = members.filter { $0.value.elements != nil }
    let parts = [("to", ends), ("values", keyframes)].filter { !$1.isEmpty }
    return .members(parts.map { ($0, JSON(.object($1), at: 0).output) })
  }

  /// From GSAP's `+=80` or `-=80`.
  static func difference(_ text: String) -> JSONOutput? {
    guard let sign = ["+=": 1.0, "-=": -1.0][String(text.prefix(2))] else { return nil }
    return Double(length: text.dropFirst(2)).map { .number(sign * $0) }
  }
}

/// A name, or a call with numbers and flags such as `spring(response: 0.5)`.
private struct SwiftCall {
  let name: String
  /// An argument without a label has an empty key.
  private(set) var arguments: ForeignValues.Members = []

  init?(_ text: Substring) {
    name = String(text.prefix(while: \.isLetter))
    let rest = text.dropFirst(name.count)
    guard rest.isEmpty || (rest.first == "(" && rest.last == ")") else { return nil }
    for argument in rest.dropFirst().dropLast().split(separator: ",") {
      let parts = argument.split(separator: ":").map(\.trimmed)
      guard let word = parts.last, parts.count <= 2,
        let value = Bool(String(word)).map(JSONOutput.bool)
          ?? Double(decimal: word).map(JSONOutput.number)
      else { return nil }
      arguments.append((parts.count == 2 ? String(parts[0]) : "", value))
    }
  }

  subscript(label: String) -> JSONOutput? { arguments.first { $0.key == label }?.value }
}
