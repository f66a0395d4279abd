import Diagnostics

/// Which steps wait for which.
struct Cues {
  private let steps: [Step]
  /// For each step, those that have yet to be started by it.
  private var waiting: [[Int]]
  /// For each step, the steps that control it.
  private(set) var controllers: [[Int]]

  init(_ steps: [Step]) {
    self.steps = steps
    (waiting, controllers) = (steps.map { _ in [] }, steps.map { _ in [] })
    for (index, step) in steps.enumerated() {
      if let cue = cue(of: index) { waiting[cue].append(index) }
      for target in step.controlled { controllers[target].append(index) }
    }
  }

  /// The steps that wait for none.
  var openers: [Int] { steps.indices.filter { cue(of: $0) == nil } }

  /// Steps that wait for one another, if there are any.
  var cycle: [Int]? {
    var walks = [Int?](repeating: nil, count: steps.count)
    for first in steps.indices {
      var (way, next) = ([Int](), Optional(first))
      while let index = next, walks[index] == nil {
        walks[index] = first
        way.append(index)
        next = cue(of: index)
      }
      if let next, walks[next] == first { return Array(way.drop { $0 != next }) }
    }
    return nil
  }

  mutating func started(_ index: Int) -> [Int] { release(index) { $0 == .with(index) } }

  mutating func completed(_ index: Int) -> [Int] { release(index) { _ in true } }

  /// A step that is paused holds up only what comes `after` it, and only if something else will set it
  /// going again.
  mutating func paused(_ index: Int, within work: WorkBudget, hasStarted: (Int) -> Bool) -> [Int] {
    guard !waiting[index].isEmpty,
      work.afford(Cost.ancestor * (controllers[index].count + waiting[index].count))
    else { return [] }
    let resumers = controllers[index].filter { !hasStarted($0) && steps[$0].resumes }
    let (held, freed) = waiting[index].partitioned { waiter in
      steps[waiter].start != .next && !steps[waiter].controlled.contains(index)
        && resumers.contains {
          !sequence(first: $0, next: cue).contains { $0 == waiter || !work.afford(1) }
        }
    }
    waiting[index] = held
    return freed
  }

  private mutating func release(_ index: Int, where matches: (Step.Start) -> Bool) -> [Int] {
    let (freed, held) = waiting[index].partitioned { matches(steps[$0].start) }
    waiting[index] = held
    return freed
  }

  private func cue(of index: Int) -> Int? {
    switch steps[index].start {
    case .at: nil
    case .with(let other), .after(let other): other
    case .next: index > 0 ? index - 1 : nil
    }
  }
}

extension Step {
  fileprivate var controlled: [Int] {
    switch verb {
    case .control(let step, _): [step]
    case .drag(let drag):
      drag.subjects.compactMap { if case .fraction(let step) = $0 { step } else { nil } }
    case .commit, .tap: []
    }
  }

  /// Whether what it controls will complete.
  fileprivate var resumes: Bool {
    switch verb {
    case .control(_, .resume), .control(_, .stop): true
    case .drag(let drag): drag.release == .snap
    default: false
    }
  }
}

extension Array {
  fileprivate func partitioned(by matches: (Element) -> Bool) -> (matching: Self, others: Self) {
    reduce(into: ([], [])) { if matches($1) { $0.0.append($1) } else { $0.1.append($1) } }
  }
}
