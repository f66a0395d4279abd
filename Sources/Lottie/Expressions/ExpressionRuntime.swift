import Diagnostics
import Errors
import Geometry
import PortableMath
import Posix

/// Runs the expressions of one file, on any thread.
///
/// A result depends only on the file and the frame, so each thread works in an instance of JavaScriptCore of its own.
/// Only reading the file changes the properties here that have no lock.
package final class ExpressionRuntime: @unchecked Sendable {
  /// What the script asks of the host.
  private enum Request: Double {
    case sample, contentBounds, reportFailure
  }

  /// Only its user touches the context.
  private struct PooledContext: @unchecked Sendable {
    let context: JavaScriptContext
    /// The thread that has it, or had it last, and so has that thread's frame in its caches.
    var user: pthread_t
    var isBusy = true
  }

  /// After this many expressions have passed a limit while the file is read, no more are tried.
  private static var mostStopped: Int { 4 }

  /// Measures a layer. The file's own composition has no asset.
  var contentBounds:
    ((_ assetID: String?, _ layer: Int, _ frame: Double, _ includesStrokes: Bool) -> Bounds?)?
  private var table: ExpressionTable?
  /// By the index of the property.
  private var entries: [Int: ExpressionTable.Entry] = [:]
  /// The expressions that the model has, by the offset of their property. Controls that only other expressions read are not there.
  private var expressions: [Int: WeakReference<LottieExpression>] = [:]
  private var reporter: LottieReporter?
  private var inputs: InputLog?
  private var stoppedCount = 0
  private let pool = Monitor([PooledContext]())
  private let reported = Monitor(Set<Int>())

  // MARK: Reading the file

  /// - Parameter property: The place of the object that has the expression, or that refers to a slot that has it.
  func expression(_ source: LottieLocated<String>, of property: LottieLocation) -> LottieExpression
  {
    let key = property.slotOverride == nil ? property.offset : SourceFile.nowhere
    let expression = expressions[key]?.value ?? LottieExpression(source, runtime: self)
    expressions[key] = WeakReference(expression)
    return expression
  }

  func readProperties(of root: LottieValue, frames: Range<Double>) {
    let table = ExpressionTable(root, frames: frames)
    self.table = table
    for entry in table.entries.values { entries[entry.address.property] = entry }
    for (offset, expression) in expressions { expression.value?.entry = table.entries[offset] }
  }

  /// Tries each expression once. That shows most faults at their places, and which values never change.
  func start(reporter: LottieReporter, deadline: Deadline) {
    let all = expressions.sorted { $0.key < $1.key }.compactMap(\.value.value)
    self.reporter = reporter
    inputs = reporter.inputs
    inputs?.noteExpressions()
    defer { self.reporter = nil }
    for expression in all where !deadline.hasPassed {
      let location = expression.source.location
      guard let entry = expression.entry else {
        reporter.warn("an expression is not run here, so the keyframes are drawn", at: location)
        continue
      }
      if entry.isHidden {
        expression.assumeItVaries()
      } else if case .failure(let failure) = JavaScriptContext.library {
        return reporter.warn(
          "keyframes are drawn in place of expressions; \(failure.message)", at: location)
      } else if stoppedCount < Self.mostStopped {
        expression.tryOnce()
      } else {
        return reporter.warn(
          "too many expressions pass a limit, so those from here on are not run", at: location)
      }
    }
  }

  // MARK: Evaluating

  /// Nil if it had to be stopped. Any other failure gives the value of the keyframes.
  /// - Parameter textUnit: For a text selector, the index of a letter, a word or a line, and their count.
  func evaluate(
    _ entry: ExpressionTable.Entry, at frame: Double, textUnit: (index: Int, count: Int)
  )
    -> (numbers: [Double], varies: Bool)?
  {
    let address = entry.address
    do {
      let result = try withContext { context throws(Failure) in
        let whole = [
          context.depth, address.composition, address.layer, address.property, textUnit.index,
          textUnit.count,
        ]
        return try context.call([frame] + whole.map(Double.init))
      }
      return (Array(result.dropFirst()), result.first != 0)
    } catch {
      if reporter != nil { stoppedCount += 1 }
      report(error.message, about: entry)
      return nil
    }
  }

  private func withContext(_ body: (JavaScriptContext) throws(Failure) -> [Double]) throws(Failure)
    -> [Double]
  {
    let thread = pthread_self()
    let found = pool.update { pool -> PooledContext? in
      guard
        let index = pool.firstIndex(where: { $0.user == thread })
          ?? pool.firstIndex(where: { !$0.isBusy })
      else { return nil }
      pool[index] = PooledContext(context: pool[index].context, user: thread)
      return pool[index]
    }
    let context = if let found { found.context } else { try makeContext() }
    if found == nil { pool.update { $0.append(PooledContext(context: context, user: thread)) } }
    defer {
      pool.update { pool in
        if let index = pool.firstIndex(where: { $0.context === context }) {
          pool[index].isBusy = context.depth > 0
        }
      }
    }
    return try body(context)
  }

  private func makeContext() throws(Failure) -> JavaScriptContext {
    try JavaScriptContext(
      script: ObjectModel.script, input: table?.json ?? "", capacity: 1 + (table?.longestValue ?? 0)
    ) { [unowned self] in
      answer($0, $1)
    }
  }

  private func answer(_ numbers: [Double], _ text: String?) -> [Double] {
    func number(_ index: Int) -> Double {
      index < numbers.count && numbers[index].isFinite ? numbers[index] : 0
    }
    func index(_ place: Int) -> Int { Int(number(place).clamped(to: 0...1e15)) }
    guard let table else { return [] }
    switch Request(rawValue: number(0)) {
    case .sample: return table.sample(index(1), at: number(2))
    case .contentBounds where table.assetIDs.indices.contains(index(1)):
      // While the file is read, nothing can be drawn yet.
      guard let contentBounds else { return [0, 0, 100, 100] }
      guard
        let bounds = contentBounds(table.assetIDs[index(1)], index(2), number(3), number(4) != 0)
      else {
        return []
      }
      let rect = bounds.isEmpty ? Rect(size: .zero) : bounds.rect
      return [rect.minX, rect.minY, rect.size.x, rect.size.y]
    case .reportFailure:
      if let entry = entries[index(1)] { report(text ?? "", about: entry) }
      return []
    default: return []
    }
  }

  func reportCountHeld(to count: Double, by entry: ExpressionTable.Entry) {
    inputs?.warn(
      "in the layer \(entry.layerLabel), a count that an expression gives is held to \(count.shortDescription)"
    )
  }

  /// Only the first failure of each expression is reported.
  private func report(_ cause: String, about entry: ExpressionTable.Entry) {
    guard reported.update({ $0.insert(entry.address.property).inserted }) else { return }
    let property = entry.path.map(\.quoted).joined(separator: " > ")
    let message =
      "in the layer \(entry.layerLabel), the expression of \(property) fails, so its keyframes are drawn: \(cause)"
    if let reporter { reporter.warn(message, at: entry.location) } else { inputs?.warn(message) }
  }
}
