import Drawing
import Geometry

/// A list of shape items. Styles and modifiers reach back to every outline before them, at any depth,
/// and an earlier item is drawn over a later one.
final class ShapeGroup: Sendable {
  private indirect enum Item {
    case shape(Shape)
    case style(Style)
    case modifier(Modifier)
    case merge(Merge)
    case repeater(Repeater)
    case group(ShapeGroup, Placement, BlendMode)
  }

  private let items: [Item]
  /// The groups from here on have nothing after them that reaches into them.
  private let firstAlone: Int
  let isStill: Bool
  /// The most items that it becomes.
  let expansion: Double
  /// How many plain shapes its styles and modifiers go over.
  let passes: Double
  /// How deeply its picture is nested.
  let depth: Int
  /// About how long its outlines are together, which decides how many dashes they get.
  private let length: Double
  /// What was counted for the outlines of each merge, by its place.
  private let mergeWeights: [Int: Double]
  /// Its picture if it is still. Written once, before any other thread can see the group.
  nonisolated(unsafe) private var fixed: DisplayItem.Content??

  init(_ element: Element, key: String) {
    items = element.objects(key).filter { !$0.flag("hd") }.compactMap(Self.item)
    var (firstAlone, isStill, expansion, outlines) = (0, true, 1.0, 0.0)
    var (depth, length, mergeWeights) = (1, 0.0, [Int: Double]())
    var (passes, modifiers) = (0.0, 0.0)
    for (index, item) in items.enumerated() {
      // The cost of going over the outlines so far.
      let pass = max(1, outlines / 4)
      switch item {
      case .shape(let shape):
        length += shape.length
        (isStill, expansion, outlines) = (
          isStill && shape.isStill, expansion + shape.weight, outlines + shape.weight
        )
      case .style(let style):
        passes += max(0, outlines - 1)
        (isStill, expansion, firstAlone) = (
          isStill && style.isStill, expansion + pass + style.weight(along: length), index
        )
      case .modifier(let modifier):
        // Each may leave more pieces for the next.
        (passes, modifiers) = (passes + outlines * (4 + modifiers), modifiers + 1)
        (isStill, firstAlone) = (isStill && modifier.isStill, index)
        expansion = (expansion + pass) * modifier.growth
        outlines *= modifier.growth
      case .merge(let merge):
        // Even two plain shapes may cross many times.
        if merge.cuts { outlines += 16 }
        (expansion, firstAlone) = (expansion + pass, index)
        mergeWeights[index] = outlines
      case .repeater(let repeater):
        depth += 1
        passes = (passes * repeater.mostCopies).saturated
        length *= repeater.mostCopies
        (isStill, expansion, outlines) = (
          isStill && repeater.isStill, expansion * max(1, repeater.mostCopies) + pass,
          outlines * repeater.mostCopies
        )
      case .group(let group, let placement, _):
        passes += group.passes
        depth = max(depth, group.depth + 1)
        let percent: Double =
          placement.scale.extremes.map { max(abs($0.x), abs($0.y)) }.max() ?? 100
        length += group.length * percent / 100
        (isStill, expansion, outlines) = (
          isStill && group.isStill && placement.isStill, expansion + group.expansion,
          outlines + group.expansion
        )
      }
      (expansion, outlines, length) = (expansion.saturated, outlines.saturated, length.saturated)
    }
    (self.firstAlone, self.isStill, self.expansion) = (firstAlone, isStill, expansion)
    (self.depth, self.length, self.mergeWeights, self.passes) = (
      depth, length, mergeWeights, passes
    )
  }

  private static func item(_ element: Element) -> Item? {
    guard !element.isRefused() else { return nil }
    guard let type = element.require("ty")?.string(), type != "tr", type != "no" else { return nil }
    if let shape = Shape(element, type: type) {
      return element.admits(shapes: shape.weight) ? .shape(shape) : nil
    }
    if let style = Style(element, type: type) { return .style(style) }
    if let modifier = Modifier(element, type: type) { return .modifier(modifier) }
    switch type {
    case "gr":
      let transform = element["it"]?.elements?.last { $0["ty"]?.text == "tr" }
      return .group(ShapeGroup(element, key: "it"), Placement(transform), element.blendMode())
    case "mm": return .merge(Merge(element))
    case "rp": return .repeater(Repeater(element))
    default:
      let names = ["op": "offset paths", "zz": "zig zag", "tw": "twist"]
      element.warn("the shape item \((names[type] ?? type).quoted) is not drawn")
      return nil
    }
  }

  /// Works out once the pictures of the still groups that stand alone.
  func keepStillPictures() {
    guard !isStill else {
      fixed = .some(picture(at: 0))
      return
    }
    for case .group(let group, _, _) in items[firstAlone...] { group.keepStillPictures() }
  }

  private var cuttingMerges: [Merge] {
    items.flatMap { item -> [Merge] in
      switch item {
      case .merge(let merge): return merge.cuts ? [merge] : []
      case .group(let group, _, _): return group.cuttingMerges
      default: return []
      }
    }
  }

  /// What a merge costs shows only in doing it, and a frame has no way to complain.
  func tryMerges(at frame: Double, blaming element: Element) {
    let merges = cuttingMerges
    guard !merges.isEmpty else { return }
    _ = picture(at: frame)
    element.insist(
      !merges.contains(where: \.hasGivenUp),
      or: "a merge has too many outlines, or they cross too often")
  }

  func picture(at frame: Double) -> DisplayItem.Content? {
    if let fixed { return fixed }
    var sheet = Sheet(frame: frame)
    let marks = draw(on: &sheet, isReachedInto: false)
    return sheet.picture(of: marks)
  }

  /// All of its outlines.
  func path(at frame: Double) -> Path {
    var sheet = Sheet(frame: frame)
    _ = draw(on: &sheet, isReachedInto: true)
    return sheet.path(of: sheet.traces(from: 0))
  }

  /// Adds its outlines to the sheet, and returns what is to be drawn of them, the top first.
  private func draw(on sheet: inout Sheet, isReachedInto: Bool) -> [Sheet.Mark] {
    let (frame, first) = (sheet.frame, sheet.outlines.count)
    var marks: [Sheet.Mark] = []
    for (index, item) in items.enumerated() {
      switch item {
      case .shape(let shape):
        sheet.outlines.append((shape.path(at: frame), .identity))
      case .style(let style):
        marks.append(Sheet.Mark(id: -index, subject: .style(style, sheet.traces(from: first))))
      case .modifier(let modifier):
        for (offset, path) in modifier.apply(to: sheet.outlines[first...].map(\.path), at: frame)
          .enumerated()
        {
          sheet.outlines[first + offset].path = path
        }
      case .merge(let merge):
        // As in After Effects, the outlines are used up, and so is what drew them.
        let paths = sheet.traces(from: first).map { sheet.path(of: [$0]) }
        let merged = merge.path(of: paths, weight: mergeWeights[index] ?? 0)
        sheet.outlines.replaceSubrange(first..., with: [(merged, .identity)])
        marks = []
      case .repeater(let repeater):
        let copies = sheet.repeating(marks, from: first, as: repeater.copies(at: frame))
        marks = [Sheet.Mark(id: -index, subject: .marks(copies))]
      case .group(let group, let placement, let blendMode):
        let (map, opacity, start) = (
          placement.map(at: frame), placement.opacity[frame].share, sheet.outlines.count
        )
        let subject: Sheet.Subject
        if isReachedInto || index < firstAlone {
          subject = .marks(group.draw(on: &sheet, isReachedInto: true))
          for inner in start..<sheet.outlines.count {
            sheet.outlines[inner].map = sheet.outlines[inner].map.then(map)
          }
        } else {
          guard opacity > 0, let picture = group.picture(at: frame) else { continue }
          subject = .picture(picture)
        }
        marks.append(
          Sheet.Mark(id: -index, subject: subject, map: map, opacity: opacity, blendMode: blendMode)
        )
      }
    }
    return marks
  }
}
