/// Which steps wait for which. A step waits for at most one other, so they form a forest.
struct StepDependencies {
  private let steps: [Step]
  /// For each step, those that are still waiting for it.
  private var waiting: [[Int]]
  /// For each step, whether any step controls it.
  private(set) var isControlled: [Bool]
  /// For each step, how many of the steps that control it have yet to start.
  private(set) var pendingControllerCounts: [Int]
  /// For each step, those of its pending controllers that will let it complete.
  private var pendingResumers: [Set<Int>]
  /// Numbered depth first, a step and all that wait for it, however indirectly, make a range of numbers.
  private var subtrees: [Range<Int>]

  init(_ steps: [Step]) {
    self.steps = steps
    waiting = steps.map { _ in [] }
    isControlled = steps.map { _ in false }
    pendingControllerCounts = steps.map { _ in 0 }
    pendingResumers = steps.map { _ in [] }
    subtrees = steps.map { _ in 0..<0 }
    for (index, step) in steps.enumerated() {
      if let other = prerequisite(of: index) { waiting[other].append(index) }
      for target in step.controlledSteps {
        isControlled[target] = true
        pendingControllerCounts[target] += 1
        if step.resumes { pendingResumers[target].insert(index) }
      }
    }

    var order: [Int] = []
    var stack = independentSteps
    while let index = stack.popLast() {
      subtrees[index] = order.count..<order.count + 1
      order.append(index)
      stack += waiting[index]
    }
    for index in order.reversed() {
      guard let other = prerequisite(of: index) else { continue }
      let end = max(subtrees[other].upperBound, subtrees[index].upperBound)
      subtrees[other] = subtrees[other].lowerBound..<end
    }
  }

  /// The steps that wait for none.
  var independentSteps: [Int] { steps.indices.filter { prerequisite(of: $0) == nil } }

  /// Steps that wait for one another, if there are any.
  var cycle: [Int]? {
    // Only a step that leads into a cycle is in no tree.
    guard let first = subtrees.firstIndex(where: \.isEmpty) else { return nil }
    var chain: [Int] = []
    var seen: Set<Int> = []
    for index in sequence(first: first, next: prerequisite) {
      guard seen.insert(index).inserted else { return Array(chain.drop { $0 != index }) }
      chain.append(index)
    }
    return nil
  }

  // Each of these three returns the steps that no longer wait.

  mutating func started(_ index: Int) -> [Int] {
    for target in steps[index].controlledSteps {
      pendingControllerCounts[target] -= 1
      pendingResumers[target].remove(index)
    }
    return release(from: index) { [steps] in steps[$0].start == .with(index) }
  }

  mutating func completed(_ index: Int) -> [Int] { release(from: index) { _ in true } }

  /// A step that is paused holds up only what comes `after` it, and only if something else will set it
  /// going again.
  mutating func paused(_ index: Int) -> [Int] {
    release(from: index) { [steps, subtrees, resumers = pendingResumers[index]] waiter in
      steps[waiter].start == .next || steps[waiter].controlledSteps.contains(index)
        || resumers.allSatisfy { subtrees[waiter].contains(subtrees[$0].lowerBound) }
    }
  }

  private mutating func release(from index: Int, where isReleased: (Int) -> Bool) -> [Int] {
    let released = waiting[index].filter(isReleased)
    if !released.isEmpty { waiting[index].removeAll(where: isReleased) }
    return released
  }

  private func prerequisite(of index: Int) -> Int? {
    switch steps[index].start {
    case .at: nil
    case .with(let other), .after(let other): other
    case .next: index > 0 ? index - 1 : nil
    }
  }
}

extension Step {
  fileprivate var controlledSteps: [Int] {
    switch verb {
    case .control(let step, _): [step]
    case .drag(let drag):
      drag.subjects.compactMap { if case .fraction(let step) = $0 { step } else { nil } }
    case .commit, .tap: []
    }
  }

  /// Whether it lets the steps that it controls complete.
  fileprivate var resumes: Bool {
    switch verb {
    case .control(_, .resume), .control(_, .stop): true
    case .drag(let drag): drag.release == .snap
    default: false
    }
  }
}
