import CMemory
import Drawing
import Geometry
import PixelKernels

/// A display item on the canvas, with the work that is kept for as long as it does not change.
final class PaintNode {
  /// How a group's children are put together before they are painted.
  struct Surface {
    var opacity: UInt32 = 255
    var mode = KernelSurface.CompositeMode.normal
    var mask: [PaintNode]?
    var maskMode = MaskMode.alpha
    var maskRegion: MaskRegion?

    /// Whether what is opaque on it stays opaque, within its clip.
    var onlyClips: Bool {
      opacity == 255 && mask == nil && (mode == .normal || mode == .replace)
    }
  }

  enum PaintSource {
    case ready(PreparedPaint)
    /// Too large to keep. It is made anew for each painting, with scratch memory that is not in use.
    case deferred((RasterScratch) -> PreparedPaint?)
  }

  /// A child's rows and the addresses of its data. In a busy frame that data has left the cache by the
  /// time it is painted, and prefetching it saves a tenth of the time.
  struct ChildEntry {
    let rows: Range<Int>
    private let node: UnsafeRawPointer
    private let bands, edges: UnsafeRawPointer?

    init(of node: PaintNode) {
      rows = node.bounds.rows
      self.node = UnsafeRawPointer(Unmanaged.passUnretained(node).toOpaque())
      bands = node.edges.bands.withUnsafeBytes(\.baseAddress)
      edges = node.edges.edges.withUnsafeBytes(\.baseAddress)
    }

    /// The addresses are only hints, and are never read through.
    @inline(__always)
    func prefetch() {
      let cacheLine = 64
      // An array's reference count lies this far before its elements.
      let header = 24
      for line in 0..<8 { memory_prefetch(node + cacheLine * line) }
      memory_prefetch(edges?.advanced(by: -header))
      for line in 0..<3 { memory_prefetch(bands?.advanced(by: cacheLine * line - header)) }
    }
  }

  let content: DisplayItem.Content
  let toCanvas: Projection
  /// A fill's outline; for a group on a surface, its clip or else the box around its children.
  private(set) var edges = EdgeTable()
  /// Nil unless the node is a fill.
  private(set) var paint: PaintSource?
  private(set) var children: [PaintNode] = []
  /// One for each child, so that a band can find the few children in it without loading the others.
  private(set) var childEntries: [ChildEntry] = []
  /// Its outline or its clip, if that is an axis-aligned box.
  var box: AxisAlignedBox?
  /// The children that `SeamCloser` has to visit.
  private(set) var childrenWithBoxes: [PaintNode] = []
  /// Whether it has a paint or a surface.
  private(set) var fillsItsEdges = false
  /// Nil if the children are painted straight onto what is behind them.
  private(set) var surface: Surface?
  /// A blur's pictures, which may outlive a move.
  var blurred: [BlurredPicture] = []
  /// For a backdrop, the `signature` of the snapshot that it was painted from.
  var snapshotSignature = 0
  /// Holds all that the node paints, with its columns in whole blocks.
  private(set) var bounds = PixelRect.empty

  /// A node that paints nothing yet.
  init(_ content: DisplayItem.Content, toCanvas: Projection) {
    self.content = content
    self.toCanvas = toCanvas
  }

  func fill(_ edges: EdgeTable, with paint: PreparedPaint?) {
    fill(edges, from: paint.map(PaintSource.ready))
  }

  func fill(_ edges: EdgeTable, from paint: PaintSource?) {
    guard paint != nil, !edges.bounds.isEmpty else { return }
    self.edges = edges
    self.paint = paint
    bounds = edges.bounds
    fillsItsEdges = true
  }

  func setChildren(_ children: [PaintNode]) {
    self.children = children
    bounds = Self.bounds(of: children)
    childEntries = children.map(ChildEntry.init)
    childrenWithBoxes = children.filter {
      $0.box != nil || !$0.childrenWithBoxes.isEmpty || $0.surface?.mask != nil
    }
  }

  /// For a fill whose paint is clear outside `rect`.
  func narrowBounds(to rect: PixelRect) {
    bounds = bounds.intersection(PixelRect(columns: rect.columns.inWholeBlocks, rows: rect.rows))
  }

  /// Puts the children on a surface that shows within `edges`.
  func isolate(on surface: Surface, within edges: EdgeTable) {
    self.surface = surface
    self.edges = edges
    fillsItsEdges = true
    bounds = bounds.intersection(edges.bounds)
    if let mask = surface.mask, !surface.maskMode.isInverted {
      bounds = bounds.intersection(Self.bounds(of: mask))
    }
  }

  static func bounds(of nodes: [PaintNode]) -> PixelRect {
    nodes.reduce(.empty) { $0.union($1.bounds) }
  }
}

extension KernelSurface.CompositeMode {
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
