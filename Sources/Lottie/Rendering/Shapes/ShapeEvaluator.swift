import Drawing
import Geometry

/// One of an evaluator's paths, and the transform from its coordinates to those of the style that
/// refers to it.
typealias PathReference = (index: Int, transform: Affine)

/// Something that will be drawn once its paths are final. A modifier after a style still changes the
/// paths that the style draws, so until then a style only refers to them.
struct PendingDraw {
  let id: Int
  var content: PendingContent
  var transform = Affine.identity
  var opacity = 1.0
  var blendMode = BlendMode.normal

  /// The same, for a copy of its paths that lies `shift` places further on.
  fileprivate func shifted(by shift: Int) -> PendingDraw {
    guard shift != 0 else { return self }
    var result = self
    switch content {
    case .style(let style, let references):
      result.content = .style(style, references.map { ($0.index + shift, $0.transform) })
    case .group(let draws): result.content = .group(draws.map { $0.shifted(by: shift) })
    case .picture: break
    }
    return result
  }
}

enum PendingContent {
  case style(ShapeStyleRenderer, [PathReference])
  case group([PendingDraw])
  case picture(DisplayItem.Content)
}

/// Holds the paths of a group at one frame, while its items are evaluated in order.
///
/// The paths of the innermost group are the last in the list. So each method takes the index of that
/// group's first path, and works on all from there on.
struct ShapeEvaluator {
  let frame: Double
  /// Each has the transform from its coordinates to those of the group that is being evaluated.
  var paths: [(path: Path, transform: Affine)] = []

  func references(from first: Int) -> [PathReference] {
    (first..<paths.count).map { ($0, paths[$0].transform) }
  }

  func path(of references: [PathReference]) -> Path {
    if references.count == 1, references[0].transform == .identity {
      return paths[references[0].index].path
    }
    return references.reduce(into: Path()) {
      $0.append(paths[$1.index].path, applying: $1.transform)
    }
  }

  mutating func transform(by matrix: Affine, from first: Int) {
    for index in first..<paths.count {
      paths[index].transform = paths[index].transform.then(matrix)
    }
  }

  mutating func apply(_ modifier: ShapeModifier, from first: Int) {
    let moves = modifier.usesOwnCoordinates
    let given = paths[first...].map { moves ? $0.path.applying($0.transform) : $0.path }
    for (index, path) in zip(first..., modifier.apply(to: given, at: frame)) {
      // The styles of inner groups draw a path in that group's coordinates.
      paths[index].path = moves ? path.applying(paths[index].transform.inverse ?? .identity) : path
    }
  }

  mutating func merge(by merger: PathMerger, from first: Int) {
    let merged = merger.merge(references(from: first).map { path(of: [$0]) })
    paths.replaceSubrange(first..., with: [(merged, .identity)])
  }

  /// Replaces the paths by their copies, and returns what is to be drawn of each copy.
  mutating func makeCopies(
    of draws: [PendingDraw], from first: Int, as copies: [(transform: Affine, opacity: Double)]
  ) -> [PendingDraw] {
    let originals = Array(paths[first...])
    paths.removeSubrange(first...)
    return copies.enumerated().map { index, copy in
      paths += originals.map { ($0.path, $0.transform.then(copy.transform)) }
      return PendingDraw(
        id: -index, content: .group(draws.map { $0.shifted(by: index * originals.count) }),
        transform: copy.transform, opacity: copy.opacity)
    }
  }

  /// Nil if nothing shows.
  func picture(of draws: [PendingDraw]) -> DisplayItem.Content? {
    var items: [DisplayItem] = []
    for draw in draws.reversed() where draw.opacity > 0 {
      let content =
        switch draw.content {
        case .style(let style, let references): style.picture(of: path(of: references), at: frame)
        case .group(let inner): picture(of: inner)
        case .picture(let picture): picture
        }
      guard let content else { continue }
      items.append(
        DisplayItem(
          id: draw.id, content.faded(to: draw.opacity).blended(by: draw.blendMode),
          transform: Projection(draw.transform)))
    }
    if items.count == 1, items[0].transform == .identity { return items[0].content }
    return items.isEmpty ? nil : .group(Group(items))
  }
}
