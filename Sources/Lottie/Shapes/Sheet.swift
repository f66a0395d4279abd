import Drawing
import Geometry

/// The outlines of one group at one frame. A style only marks those that it will draw, since a later
/// modifier may still change them.
struct Sheet {
  /// An outline, and the map from its coordinates to those of whoever took it.
  typealias Trace = (index: Int, map: Affine)

  enum Subject {
    case style(Style, [Trace])
    case marks([Mark])
    case picture(DisplayItem.Content)
  }

  struct Mark {
    let id: Int
    var subject: Subject
    var map = Affine.identity
    var opacity = 1.0
    var blendMode = BlendMode.normal
  }

  let frame: Double
  /// Each with the map to the coordinates of the group in hand.
  var outlines: [(path: Path, map: Affine)] = []

  func traces(from first: Int) -> [Trace] {
    (first..<outlines.count).map { ($0, outlines[$0].map) }
  }

  func path(of traces: [Trace]) -> Path {
    if traces.count == 1, traces[0].map == .identity { return outlines[traces[0].index].path }
    return traces.reduce(into: Path()) { $0.append(outlines[$1.index].path, applying: $1.map) }
  }

  /// Replaces the outlines from `first` on by copies, and returns a mark for each copy.
  mutating func repeating(
    _ marks: [Mark], from first: Int, as copies: [(map: Affine, opacity: Double)]
  ) -> [Mark] {
    func shifted(_ mark: Mark, by shift: Int) -> Mark {
      guard shift != 0 else { return mark }
      var result = mark
      switch mark.subject {
      case .style(let style, let traces):
        result.subject = .style(style, traces.map { ($0.index + shift, $0.map) })
      case .marks(let inner): result.subject = .marks(inner.map { shifted($0, by: shift) })
      case .picture: break
      }
      return result
    }
    let originals = Array(outlines[first...])
    outlines.removeSubrange(first...)
    return copies.enumerated().map { index, copy in
      outlines += originals.map { ($0.path, $0.map.then(copy.map)) }
      return Mark(
        id: -index, subject: .marks(marks.map { shifted($0, by: index * originals.count) }),
        map: copy.map, opacity: copy.opacity)
    }
  }

  /// Nil if nothing shows.
  func picture(of marks: [Mark]) -> DisplayItem.Content? {
    var items: [DisplayItem] = []
    for mark in marks.reversed() where mark.opacity > 0 {
      let content =
        switch mark.subject {
        case .style(let style, let traces): style.picture(of: path(of: traces), at: frame)
        case .marks(let inner): picture(of: inner)
        case .picture(let picture): picture
        }
      guard let content else { continue }
      items.append(
        DisplayItem(
          id: mark.id, content.faded(to: mark.opacity).blended(by: mark.blendMode),
          transform: Projection(mark.map)))
    }
    return items.isEmpty
      ? nil
      : items.count == 1 && items[0].transform == .identity
        ? items[0].content : .group(Group(items))
  }
}
