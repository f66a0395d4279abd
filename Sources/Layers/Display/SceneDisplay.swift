import Drawing
import Expressions
import Posix

/// Turns a scene and a time into display items, in points.
package struct SceneDisplay: DisplaySource {
  private let roots: [LayerNode]
  private let log = Monitor<[DrawingProblem]>([])

  /// - Parameter namesAllLayers: Whether the item of a layer without a name goes by its type, as in `(shape)`.
  package init(_ scene: Scene, namesAllLayers: Bool = false) {
    let setup = LayerNodeSetup(namesAllLayers: namesAllLayers)
    roots = ([scene.root] + scene.touches).map { LayerNode($0, setup: setup) }
  }

  /// The problems of all the frames that `displayItems(at:)` has made, each once.
  package var problems: [DrawingProblem] { log.update { $0 } }

  package func displayItems(at time: Double) -> [DisplayItem] {
    let (items, problems) = frame(at: time)
    for problem in problems { log.update { if !$0.contains(problem) { $0.append(problem) } } }
    return items
  }

  /// There are no items if one of the problems is an error.
  package func frame(at time: Double) -> (items: [DisplayItem], problems: [DrawingProblem]) {
    let counter = FrameCounter()
    let items = items(at: time, counter: counter)
    return (counter.hasFailed ? [] : items, counter.problems)
  }

  func items(at time: Double, counter: FrameCounter) -> [DisplayItem] {
    LayerStack.items(
      of: roots, in: LayerContext(moment: Moment(time), scope: .nowhere, counter: counter))
  }
}
