import Posix

/// JavaScript that gives a property its value, as After Effects would run it. It changes only while its file is read.
package final class LottieExpression: @unchecked Sendable {
  private enum Behavior {
    case unused
    case constant([Double])
    case varying
  }

  /// A count is looked at in at most this many frames.
  private static var mostSamples: Double { 1000 }

  package let source: LottieLocated<String>
  var entry: ExpressionTable.Entry?
  private let runtime: ExpressionRuntime
  private var behavior = Behavior.unused
  private let knownLargest = Monitor<Double?>(nil)

  init(_ source: LottieLocated<String>, runtime: ExpressionRuntime) {
    self.source = source
    self.runtime = runtime
  }

  /// If it reads nothing that changes, it need never run again. If it has to be stopped, it never does.
  func tryOnce() {
    guard let entry,
      let result = runtime.evaluate(entry, at: entry.frames.lowerBound, textUnit: (1, 1))
    else { return }
    behavior = result.varies ? .varying : .constant(result.numbers)
  }

  func assumeItVaries() { behavior = .varying }

  /// Nil if it is not run at all.
  var isStatic: Bool? {
    switch behavior {
    case .unused: nil
    case .constant: true
    case .varying: false
    }
  }

  /// Nil if the keyframes are to be drawn.
  /// - Parameter textUnit: For a text selector, the index from 1 of a letter, a word or a line, and their count.
  func numbers(at frame: Double, textUnit: (index: Int, count: Int) = (1, 1)) -> [Double]? {
    switch behavior {
    case .unused: nil
    case .constant(let numbers): numbers
    case .varying: entry.flatMap { runtime.evaluate($0, at: frame, textUnit: textUnit)?.numbers }
    }
  }

  func reportCountHeld(to count: Double) {
    if let entry { runtime.reportCountHeld(to: count, by: entry) }
  }

  /// The largest value that it has at the whole frames of its layer. The limits must know a count before any frame
  /// is drawn, so a count is held to this.
  var largestNumber: Double {
    if let known = knownLargest.update({ $0 }) { return known }
    var largest = 0.0
    let frames = entry?.frames ?? 0...0
    let step = max(1, ((frames.upperBound - frames.lowerBound) / Self.mostSamples).rounded(.up))
    for sample in 0...Int(Self.mostSamples) {
      let frame = frames.lowerBound + step * Double(sample)
      guard frame <= frames.upperBound, let number = numbers(at: frame)?.first else { break }
      largest = max(largest, number)
    }
    knownLargest.update { [largest] in $0 = largest }
    return largest
  }
}
