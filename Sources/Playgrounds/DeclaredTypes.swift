/// What all the files of a playground declare, for the rules that reach across files.
struct DeclaredTypes {
  private static let optionalMethodsOfUIKit = [
    "CAAnimationDelegate": ["animationDidStart(_:)", "animationDidStop(_:finished:)"],
    "CALayerDelegate": [
      "display(_:)", "draw(_:in:)", "layoutSublayers(of:)", "action(for:forKey:)",
    ],
  ]

  /// Of methods that are optional in any protocol, and of those that any class overrides.
  let optionalNames: Set<String>
  let overriddenNames: Set<String>
  private let bodiesByType: [String: [TypeBody]]

  init(_ bodies: [TypeBody]) {
    let methods = bodies.flatMap(\.methods)
    optionalNames = Set(methods.filter(\.isOptional).map(\.name))
    overriddenNames = Set(methods.filter(\.isOverride).map(\.name))
    bodiesByType = Dictionary(grouping: bodies, by: \.type)
  }

  /// A Swift literal of the properties that are marked for Objective-C, by their class.
  var objectiveCPropertiesLiteral: String {
    let entries = bodiesByType.mapValues { $0.flatMap(\.objectiveCProperties) }
      .filter { !$1.isEmpty }.map { "\($0.debugDescription): \($1)" }
    return entries.isEmpty ? "[:]" : "[\(entries.sorted().joined(separator: ", "))]"
  }

  /// Objective-C looks a delegate's method up in the object's own class. Swift binds it in the class that adopts the
  /// protocol, so one that only a subclass has would never be called.
  /// - Returns: The message, if this is such a method.
  func problem(of method: TypeBody.Method, in type: String) -> String? {
    guard !method.isOverride, isOneClass(type) else { return nil }
    let above = ancestors(of: type)
    guard let adopter = above.first(where: { adopts($0, protocolWith: method) }) else { return nil }
    return "a delegate's method that only a subclass has is not supported; "
      + "give \(adopter) an empty \(method.fullName), and override it here"
  }

  private func adopts(_ type: String, protocolWith method: TypeBody.Method) -> Bool {
    isOneClass(type)
      && ancestors(of: type).contains { optionalMethods(of: $0).contains(method.fullName) }
  }

  /// Nested classes may share a name, and then nothing is known of either.
  private func isOneClass(_ type: String) -> Bool {
    bodiesByType[type]?.count { $0.keyword == "class" } == 1
  }

  private func optionalMethods(of type: String) -> [String] {
    Self.optionalMethodsOfUIKit[type]
      ?? (bodiesByType[type] ?? []).flatMap(\.methods).filter(\.isOptional).map(\.fullName)
  }

  /// Its superclasses and protocols, and theirs.
  private func ancestors(of type: String) -> [String] {
    var found = [type]
    var next = 0
    while next < found.count {
      for name in (bodiesByType[found[next]] ?? []).flatMap(\.inherited)
      where !found.contains(name) { found.append(name) }
      next += 1
    }
    return Array(found.dropFirst())
  }
}
