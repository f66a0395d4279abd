import JSONSource

/// What one file may ask for. Whatever costs more than its bytes in the file is counted before it is made.
struct Budget {
  /// The most shapes and layers that precomps and repeaters may make.
  static var largestExpansion: Double { 250_000 }
  /// Pictures are drawn and freed by recursion.
  static var greatestDepth: Int { 500 }

  /// Once it is, nothing more is read or said.
  fileprivate(set) var isSpent = false
  fileprivate var shapes = 0.0
  fileprivate var pictures = 0.0
  fileprivate var errors = 0

  init() {}
}

extension Element {
  var isRefused: Bool { !afford(0) }

  /// Pays for some work. Once that has run out, which is reported, nothing more is read or said.
  @discardableResult
  func afford(_ steps: Int) -> Bool {
    let work = reader.files.work
    if work.afford(steps) { return !reader.budget.isSpent }
    if let refusal = work.refusal(remedy: "simplify the animation") {
      source.error(at: json.range.lowerBound, reader.inLayer(refusal))
    }
    return false
  }

  func report(_ message: String) {
    guard !isRefused else { return }
    reader.budget.errors += 1
    let isLast = reader.budget.errors == 100
    source.error(
      at: json.range.lowerBound,
      reader.inLayer(message) + (isLast ? "; after 100 errors, the rest is not read" : ""))
    reader.budget.isSpent = isLast
  }

  /// Ends the reading with an error here, unless a limit is kept to.
  @discardableResult
  func insist(_ isWithinLimit: Bool, or message: @autoclosure () -> String) -> Bool {
    if !isWithinLimit {
      report(message())
      reader.budget.isSpent = true
    }
    return !isRefused
  }

  /// Counts outlines that are kept, whether or not they are ever shown together.
  func admits(shapes weight: Double) -> Bool {
    reader.budget.shapes += weight
    return insist(
      reader.budget.shapes <= Budget.largestExpansion,
      or: "the file holds over \(Int(Budget.largestExpansion)) shapes and letters by here")
      && afford(Int(weight * 20))
  }

  func admits(depth: Int) -> Bool {
    insist(
      depth <= Budget.greatestDepth,
      or: "precomps, groups, repeaters, masks and effects are nested over "
        + "\(Budget.greatestDepth) deep")
  }

  /// A slot is read afresh for each use.
  func admits(_ slot: Element) -> Bool {
    afford(slot.json.range.count / 4)
  }

  /// Whether there is room to work out a layer's picture ahead of the frames.
  func affords(_ expansion: Double) -> Bool {
    reader.budget.pictures += expansion
    return reader.budget.pictures <= Budget.largestExpansion && reader.budget.errors == 0
      && source.errorCount == 0 && afford(Int(expansion * 15))
  }
}
