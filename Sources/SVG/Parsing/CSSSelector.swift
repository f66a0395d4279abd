import Diagnostics

/// One CSS selector, such as `g.icon > path:first-child`.
struct CSSSelector {
  enum Condition: Hashable {
    case name(Substring)
    case id(Substring)
    case className(Substring)
    /// Without a value, the attribute only has to be there.
    case attribute(String, value: Substring?)
    case isFirstChild, isRoot
  }

  /// How the element of one step is related to that of the step before.
  private enum Combinator { case descendant, child, nextSibling }

  private enum MatchResult {
    case matches, fails
    /// No element further out can match either. Saying so keeps the search from trying every combination.
    case failsForAllAncestors
  }

  private var steps: [(combinator: Combinator, conditions: [Condition])] = [(.descendant, [])]

  /// Nil if it has something that is not supported.
  init?(_ text: Substring) {
    var rest = text.unicodeScalars
    func name() -> Substring {
      let name = rest.prefix { !$0.isSpace && !"#.:[>+~*(".unicodeScalars.contains($0) }
      rest = rest[name.endIndex...]
      return Substring(name)
    }
    while let next = rest.first {
      if next.isSpace || next == ">" || next == "+" {
        let gap = rest.prefix { $0.isSpace || $0 == ">" || $0 == "+" }
        rest = rest[gap.endIndex...]
        steps.append(
          (gap.contains(">") ? .child : gap.contains("+") ? .nextSibling : .descendant, []))
        continue
      }
      if "#.:[*".unicodeScalars.contains(next) { rest = rest.dropFirst() }
      let condition: Condition?
      switch next {
      case "*": continue
      case "#": condition = .id(name())
      case ".": condition = .className(name())
      case ":": condition = ["first-child": .isFirstChild, "root": .isRoot][name()]
      case "[":
        let inside = rest.prefix { $0 != "]" }
        rest = rest[inside.endIndex...].dropFirst()
        let sides = Substring(inside).split(separator: "=", maxSplits: 1)
        guard let key = sides.first?.trimmed,
          key.utf8.last?.isLetter == true || key.last?.isNumber == true
        else { return nil }
        condition = .attribute(String(key), value: sides.dropFirst().first?.unquoted)
      case "~", "(": condition = nil
      default: condition = .name(name())
      }
      guard let condition else { return nil }
      steps[steps.count - 1].conditions.append(condition)
    }
  }

  /// The counts of ids, of classes and the like, and of names.
  var specificity: (Int, Int, Int) {
    var counts = (0, 0, 0)
    for condition in steps.flatMap(\.conditions) {
      switch condition {
      case .id: counts.0 += 1
      case .name: counts.2 += 1
      default: counts.1 += 1
      }
    }
    return counts
  }

  /// An id, a class or a name that every element which it matches has.
  var key: Condition? {
    steps.last?.conditions.last {
      switch $0 {
      case .id, .className, .name: true
      default: false
      }
    }
  }

  func matches(_ element: XMLElement) -> Bool { match(element, step: steps.count - 1) == .matches }

  private func match(_ element: XMLElement, step: Int) -> MatchResult {
    guard steps[step].conditions.allSatisfy(element.meets) else { return .fails }
    guard step > 0 else { return .matches }
    switch steps[step].combinator {
    case .nextSibling: return element.previousSibling.map { match($0, step: step - 1) } ?? .fails
    case .child: return element.parent.map { match($0, step: step - 1) } ?? .failsForAllAncestors
    case .descendant:
      for ancestor in sequence(first: element, next: \.parent).dropFirst() {
        if case let result = match(ancestor, step: step - 1), result != .fails { return result }
      }
      return .failsForAllAncestors
    }
  }
}

extension XMLElement {
  var classNames: [Substring] { self["class"]?.split(whereSeparator: \.isWhitespace) ?? [] }

  fileprivate func meets(_ condition: CSSSelector.Condition) -> Bool {
    switch condition {
    case .name(let wanted): name == wanted
    case .id(let wanted): self["id"]?[...] == wanted
    case .className(let wanted): classNames.contains(wanted)
    case .attribute(let key, let value): self[key].map { value == nil || $0[...] == value } ?? false
    case .isFirstChild: previousSibling == nil
    case .isRoot: parent == nil
    }
  }
}
