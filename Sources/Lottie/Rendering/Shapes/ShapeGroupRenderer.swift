import Diagnostics
import Drawing
import Geometry

/// Draws a list of shape items. Only `prepare` changes it, and that is called before any other thread can
/// see it.
final class ShapeGroupRenderer: @unchecked Sendable {
  private enum ShapeStep {
    indirect case geometry(ShapeGeometry)
    case style(ShapeStyleRenderer)
    indirect case modifier(ShapeModifier)
    case merge(PathMerger)
    case repeater(RepeaterEvaluator)
    case group(ShapeGroupRenderer)
  }

  /// How it is placed in the group around it.
  private let transform: TransformEvaluator
  private let blendMode: BlendMode
  private var steps: [ShapeStep] = []
  /// No style or modifier follows the groups from this step on, so each of them can be drawn by itself.
  private var firstIndependentStep = 0
  /// Whether its items are the same at every frame. Its own transform may still change.
  private(set) var isStatic = true
  private(set) var count = DrawCount(layers: 1, depth: 1)
  /// The most that its paths come to.
  private(set) var paths = PathTotals()
  /// A merge that has used up some fills or strokes, and whose result nothing has drawn yet.
  private(set) var undrawnMerge: LottieLocation?
  private var hasStyles = false
  private var staticPicture: DisplayItem.Content??

  init(
    _ items: [ShapeItem], transform: LottieTransform = LottieTransform(),
    blendMode: BlendMode = .normal, reporter: LottieReporter
  ) {
    self.transform = TransformEvaluator(transform)
    self.blendMode = blendMode
    for item in items where !item.isHidden {
      if case .group(let items, let transform, let blendMode) = item.content {
        add(
          ShapeGroupRenderer(items, transform: transform, blendMode: blendMode, reporter: reporter))
      } else {
        addLeaf(item, reporter: reporter)
      }
    }
  }

  private func add(_ group: ShapeGroupRenderer) {
    steps.append(.group(group))
    hasStyles = hasStyles || group.hasStyles
    undrawnMerge = undrawnMerge ?? group.undrawnMerge
    isStatic = isStatic && group.isStatic && group.transform.isStatic
    count.add(group.count)
    count.depth = max(count.depth, group.count.depth + 1)
    let percent = group.transform.model.scale.extremes.map { max(abs($0.x), abs($0.y)) }.max()
    var placed = group.paths
    placed.length *= (percent ?? 100) / 100
    paths.add(placed)
  }

  /// It is not inlined, so that its large locals are not on the stack once for each nested group.
  @inline(never)
  private func addLeaf(_ item: ShapeItem, reporter: LottieReporter) {
    switch item.content {
    case .geometry(let geometry):
      steps.append(.geometry(geometry))
      isStatic = isStatic && geometry.isStatic
      let totals = geometry.totals
      paths.add(totals)
      count.segments += totals.segments
    case .style(let model):
      let style = ShapeStyleRenderer(model)
      addStepOnEarlierPaths(.style(style), isStatic: style.isStatic)
      hasStyles = true
      undrawnMerge = nil
      count.layers += 1
      count.segments += style.maxDashAndStopCount(along: paths.length)
    case .modifier(let modifier):
      modifier.addSegments(to: &paths)
      addStepOnEarlierPaths(.modifier(modifier), isStatic: modifier.isStatic)
    case .merge(let operation):
      let merger = PathMerger(
        operation, operandSegments: paths.segments, warningIn: reporter.inputs)
      addStepOnEarlierPaths(.merge(merger), isStatic: true)
      if hasStyles { undrawnMerge = item.location }
    case .repeater(let model):
      let repeater = RepeaterEvaluator(model)
      steps.append(.repeater(repeater))
      isStatic = isStatic && repeater.isStatic
      count.multiply(by: max(1, repeater.maxCopies))
      count.depth += 1
      paths.multiply(by: repeater.maxCopies)
    case .unknown(let type):
      reporter.warn("the shape item \(type.quoted) is not drawn", at: item.location)
    case .group: break
    }
  }

  private func addStepOnEarlierPaths(_ step: ShapeStep, isStatic isStepStatic: Bool) {
    firstIndependentStep = steps.count
    steps.append(step)
    isStatic = isStatic && isStepStatic
    count.segments += max(1, paths.segments)
    count.longestPath = max(count.longestPath, paths.segments)
  }

  /// Works out and keeps the paths and the pictures that never change.
  /// - Parameter isIndependent: Whether nothing outside the group works on its paths.
  func prepare(isIndependent: Bool = true) {
    let keepsPicture = isStatic && isIndependent
    for index in steps.indices {
      switch steps[index] {
      case .geometry(let geometry) where geometry.isStatic && !keepsPicture:
        steps[index] = .geometry(.path(LottieProperty(geometry.path(at: 0))))
      case .group(let group) where !keepsPicture:
        group.prepare(isIndependent: isIndependent && index >= firstIndependentStep)
      default: break
      }
    }
    if keepsPicture { staticPicture = .some(picture(at: 0)) }
  }

  /// Whether a merge is too complex shows only when it is done, and a frame cannot report an error. So
  /// merges are tried once beforehand.
  func canMerge(at frame: Double) -> Bool {
    guard containsMerger(where: \.isBoolean) else { return true }
    _ = picture(at: frame)
    return !hasFailedMerge
  }

  var hasFailedMerge: Bool { containsMerger(where: \.hasFailed) }

  private func containsMerger(where matches: (PathMerger) -> Bool) -> Bool {
    steps.contains { step in
      switch step {
      case .merge(let merger): matches(merger)
      case .group(let group): group.containsMerger(where: matches)
      default: false
      }
    }
  }

  /// Nil if nothing shows.
  func picture(at frame: Double) -> DisplayItem.Content? {
    if let staticPicture { return staticPicture }
    var evaluator = ShapeEvaluator(frame: frame)
    let draws = evaluate(in: &evaluator, isIndependent: true)
    return evaluator.picture(of: draws)
  }

  /// All of its paths as one.
  func path(at frame: Double) -> Path {
    var evaluator = ShapeEvaluator(frame: frame)
    _ = evaluate(in: &evaluator, isIndependent: false)
    return evaluator.path(of: evaluator.references(from: 0))
  }

  /// Adds its paths to the evaluator, and returns what is to be drawn of them, the topmost first.
  private func evaluate(in evaluator: inout ShapeEvaluator, isIndependent: Bool) -> [PendingDraw] {
    let frame = evaluator.frame
    let firstPath = evaluator.paths.count
    var draws: [PendingDraw] = []
    for (index, step) in steps.enumerated() {
      switch step {
      case .geometry(let geometry):
        evaluator.paths.append((geometry.path(at: frame), .identity))
      case .style(let style):
        draws.append(
          PendingDraw(id: -index, content: .style(style, evaluator.references(from: firstPath))))
      case .modifier(let modifier): evaluator.apply(modifier, from: firstPath)
      case .merge(let merger):
        // As in After Effects, a merge uses up the paths before it, and the styles that drew them.
        evaluator.merge(by: merger, from: firstPath)
        draws = []
      case .repeater(let repeater):
        let copies = evaluator.makeCopies(
          of: draws, from: firstPath, as: repeater.copies(at: frame))
        draws = [PendingDraw(id: -index, content: .group(copies))]
      case .group(let group):
        let matrix = group.transform.matrix(at: frame)
        let opacity = group.transform.opacity(at: frame)
        let content: PendingContent
        if isIndependent, index >= firstIndependentStep {
          guard opacity > 0, let picture = group.picture(at: frame) else { continue }
          content = .picture(picture)
        } else {
          let firstInnerPath = evaluator.paths.count
          content = .group(group.evaluate(in: &evaluator, isIndependent: false))
          evaluator.transform(by: matrix, from: firstInnerPath)
        }
        draws.append(
          PendingDraw(
            id: -index, content: content, transform: matrix, opacity: opacity,
            blendMode: group.blendMode))
      }
    }
    return draws
  }
}

/// Upper bounds on some paths, over all frames.
struct PathTotals {
  var count = 0.0
  var segments = 0.0
  /// It decides how many dashes a stroke has.
  var length = 0.0

  mutating func add(_ other: PathTotals) {
    count += other.count
    segments += other.segments
    length += other.length
  }

  mutating func multiply(by copies: Double) {
    count *= copies
    segments *= copies
    length *= copies
  }
}
