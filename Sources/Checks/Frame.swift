import Diagnostics
import Drawing
import Errors
import Geometry
import Layers
import PortableMath

/// What a scene shows at one time, in points.
struct Frame {
  let time: Double
  let items: [DisplayItem]
  let background: Color
  let canvas: Bounds

  init(of scene: Scene, in display: SceneDisplay, at time: Double) throws(Failure) {
    let (items, problems) = display.frame(at: time)
    try problems.throwFirstError()
    self.time = time
    self.items = items
    background = scene.background(at: time)
    canvas = Bounds(Rect(size: scene.size))
  }

  /// The layer that best accounts for how an area differs from the same area of another frame.
  func layer(changedFrom other: Frame, in area: Bounds) -> LayerPath {
    var path = LayerPath()
    var lists = (new: items, old: other.items)
    var toCanvas = Projection.identity
    while let (new, old) = Self.likeliestChange(in: lists, under: toCanvas, within: area) {
      guard let item = new ?? old else { break }
      path.append(item)
      // An item without a name only holds layers, and comes and goes with them.
      let isPlacedAlike =
        new?.transform == old?.transform
        && new?.content.group?.opacity == old?.content.group?.opacity
      guard isPlacedAlike || item.name == nil else { break }
      lists = (new?.content.group?.items ?? [], old?.content.group?.items ?? [])
      toCanvas = item.transform.then(toCanvas)
    }
    return path
  }

  /// Of the items that differ between two lists, the one whose bounds are most like the area.
  private static func likeliestChange(
    in lists: (new: [DisplayItem], old: [DisplayItem]), under toCanvas: Projection,
    within area: Bounds
  ) -> (new: DisplayItem?, old: DisplayItem?)? {
    let new = Dictionary(lists.new.map { ($0.id, $0) }) { first, _ in first }
    let old = Dictionary(lists.old.map { ($0.id, $0) }) { first, _ in first }
    var best: (id: Int, likeness: Double)?
    for id in (lists.new + lists.old).map(\.id) where new[id] != old[id] {
      let swept = (new[id]?.bounds ?? .empty).union(old[id]?.bounds ?? .empty)
      let bounds = toCanvas.apply(to: swept)
      let likeness = bounds.intersection(area).area / bounds.union(area).area
      if likeness > best?.likeness ?? 0 { best = (id, likeness) }
    }
    return best.map { (new[$0.id], old[$0.id]) }
  }
}

/// The layers around a display item, from the outermost in.
struct LayerPath: Hashable {
  private var names: [String] = []
  /// They tell apart the layers that have one name.
  private var ids: [Int] = []

  mutating func append(_ item: DisplayItem) {
    guard let name = item.name else { return }
    names.append(name)
    ids.append(item.id)
  }

  /// For a message. A layer without a name is told by where it is.
  func subject(in area: Bounds) -> String {
    guard let last = names.last, last.hasPrefix("(") else { return text.quoted }
    let middle = (area.low + area.high) * 0.5
    return
      "\(text.quoted) around [\(middle.x.description(decimals: 0)), \(middle.y.description(decimals: 0))]"
  }

  /// As `inspect` prints it. A layer that goes by its type, such as `(stack)`, stands only at the end.
  var text: String {
    guard let last = names.last else { return "scene" }
    return (names.dropLast().filter { !$0.hasPrefix("(") } + [last]).joined(separator: "/")
  }
}

extension DisplayItem.Content {
  /// The items inside it that are drawn as they are, without a blur.
  var group: Group? {
    switch self {
    case .group(let group): group
    case .dropShadow(let blur, _): blur.source
    case .fill, .blur, .backdrop: nil
    }
  }
}
