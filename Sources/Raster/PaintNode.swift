import CMemory
import Drawing
import Geometry
import PixelKernels

/// A display item on the canvas, with the work that is kept for as long as it does not change.
final class PaintNode {
  /// How a group's children are put together before they are painted.
  struct Surface {
    var opacity: UInt32 = 255
    var mixing = SurfaceInk.Mixing.normal
    var mask: [PaintNode]?
    var maskMode = MaskMode.alpha
    var reach: MaskReach?

    /// Whether what is opaque on it stays opaque, within its clip.
    var onlyClips: Bool {
      opacity == 255 && mask == nil && (mixing == .normal || mixing == .replace)
    }
  }

  enum Filling {
    case ready(PreparedPaint)
    /// Too large to keep. It is made anew for each painting, on a bench that is not in use.
    case deferred((Workbench) -> PreparedPaint?)
  }

  /// A node's rows, and where its memory is. In a busy frame that has left the cache by the time it is
  /// painted, and waiting for one piece of it after another would take a tenth of the time.
  struct Glance {
    let rows: Range<Int>
    private let node: UnsafeRawPointer
    private let bands, edges: UnsafeRawPointer?

    init(of node: PaintNode) {
      (rows, self.node) = (
        node.bounds.rows, UnsafeRawPointer(Unmanaged.passUnretained(node).toOpaque())
      )
      bands = node.edges.bands.withUnsafeBytes(\.baseAddress)
      edges = node.edges.edges.withUnsafeBytes(\.baseAddress)
    }

    /// The addresses are only hints, and are never read through.
    @inline(__always)
    func prefetch() {
      for line in 0..<8 { memory_prefetch(node + 64 * line) }
      // An array's count of references lies before its elements.
      memory_prefetch(edges?.advanced(by: -24))
      for line in 0..<3 { memory_prefetch(bands?.advanced(by: 64 * line - 24)) }
    }
  }

  let content: DisplayItem.Content
  let toCanvas: Projection
  /// A fill's outline; for a group on a surface, its clip or else the box around its children.
  private(set) var edges = EdgeTable()
  /// Nil unless the node is a fill.
  private(set) var paint: Filling?
  private(set) var children: [PaintNode] = []
  /// Theirs side by side, so that a band finds its few without touching the rest.
  private(set) var childGlances: [Glance] = []
  /// Its outline or its clip, if that is an upright box.
  var box: UprightBox?
  /// Those that `SeamCloser` has to visit.
  private(set) var childrenWithBoxes: [PaintNode] = []
  /// Whether it has a paint or a surface.
  private(set) var fillsItsEdges = false
  /// Nil if the children are painted straight onto what is behind them.
  private(set) var surface: Surface?
  /// A blur's pictures, which may outlive a move.
  var blurred: [BlurredPicture] = []
  /// Holds all that the node paints, with its columns in whole blocks.
  private(set) var bounds = PixelRect.empty

  /// A node that paints nothing yet.
  init(_ content: DisplayItem.Content, toCanvas: Projection) {
    (self.content, self.toCanvas) = (content, toCanvas)
  }

  func fill(_ edges: EdgeTable, with paint: PreparedPaint?) {
    fill(edges, from: paint.map(Filling.ready))
  }

  func fill(_ edges: EdgeTable, from paint: Filling?) {
    guard paint != nil, !edges.bounds.isEmpty else { return }
    (self.edges, self.paint, bounds) = (edges, paint, edges.bounds)
    fillsItsEdges = true
  }

  func hold(_ children: [PaintNode]) {
    (self.children, bounds) = (children, Self.bounds(of: children))
    childGlances = children.map(Glance.init)
    childrenWithBoxes = children.filter {
      $0.box != nil || !$0.childrenWithBoxes.isEmpty || $0.surface?.mask != nil
    }
  }

  /// Puts the children on a surface that shows within `edges`.
  func isolate(on surface: Surface, within edges: EdgeTable) {
    (self.surface, self.edges, fillsItsEdges) = (surface, edges, true)
    bounds = bounds.intersection(edges.bounds)
    if let mask = surface.mask, !surface.maskMode.isInverted {
      bounds = bounds.intersection(Self.bounds(of: mask))
    }
  }

  static func bounds(of nodes: [PaintNode]) -> PixelRect {
    nodes.reduce(.empty) { $0.union($1.bounds) }
  }
}

extension SurfaceInk.Mixing {
  init(_ mode: BlendMode) {
    self =
      switch mode {
      case .normal: .normal
      case .multiply: .multiply
      case .screen: .screen
      case .overlay: .overlay
      case .darken: .darken
      case .lighten: .lighten
      case .colorDodge: .colorDodge
      case .colorBurn: .colorBurn
      case .hardLight: .hardLight
      case .softLight: .softLight
      case .difference: .difference
      case .exclusion: .exclusion
      case .hue: .hue
      case .saturation: .saturation
      case .color: .color
      case .luminosity: .luminosity
      case .plusLighter: .plusLighter
      }
  }
}
