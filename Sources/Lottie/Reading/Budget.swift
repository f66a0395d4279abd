/// What one file may ask for. Whatever costs more than its bytes in the file is counted before it is made.
struct Budget {
  /// The most shapes and layers that precomps and repeaters may make.
  static var largestExpansion: Double { 250_000 }
  /// Pictures are drawn and freed by recursion.
  static var greatestDepth: Int { 500 }

  /// Once it has, nothing more is read or said.
  fileprivate var hasEnded = false
  fileprivate var shapes = 0.0
  fileprivate var pictures = 0.0
  fileprivate var errors = 0

  init() {}
}

extension Element {
  /// Whether the reading has ended. If that is for lack of work and has yet to be said, it is said here.
  func isRefused() -> Bool { !afford(0) }

  /// Pays for some work. Once that has run out, which is reported, nothing more is read or said.
  @discardableResult
  func afford(_ steps: Int) -> Bool {
    let work = reader.files.work
    if work.afford(steps) { return !reader.budget.hasEnded }
    if let refusal = work.refusal(remedy: "simplify the animation") {
      source.error(at: json.range.lowerBound, reader.inLayer(refusal))
    }
    return false
  }

  func report(_ message: String) {
    guard !isRefused() else { return }
    reader.budget.errors += 1
    let isLast = reader.budget.errors == 100
    source.error(
      at: json.range.lowerBound,
      reader.inLayer(message) + (isLast ? "; after 100 errors, the rest is not read" : ""))
    reader.budget.hasEnded = isLast
  }

  /// Ends the reading with an error here, unless a limit is kept to.
  @discardableResult
  func insist(_ isWithinLimit: Bool, or message: @autoclosure () -> String) -> Bool {
    if !isWithinLimit {
      report(message())
      reader.budget.hasEnded = true
    }
    return !isRefused()
  }

  /// Counts outlines that are kept, whether or not they are ever shown together.
  func admits(shapes weight: Double) -> Bool {
    reader.budget.shapes += weight
    return insist(
      reader.budget.shapes <= Budget.largestExpansion,
      or: "the file holds over \(Int(Budget.largestExpansion)) shapes and letters by here")
      && afford(Cost.outline * Int(weight))
  }

  func admits(depth: Int) -> Bool {
    insist(
      depth <= Budget.greatestDepth,
      or: "precomps, groups, repeaters, masks and effects are nested over "
        + "\(Budget.greatestDepth) deep")
  }

  /// Whether there is room to work out a layer's picture ahead of the frames.
  func hasRoom(forPicture expansion: Double, passes: Double) -> Bool {
    reader.budget.pictures += expansion
    return reader.budget.pictures <= Budget.largestExpansion && reader.budget.errors == 0
      && source.errorCount == 0
      && afford(Cost.picture * Int(expansion) + Cost.pass * Int(min(passes, 1e12)))
  }
}
