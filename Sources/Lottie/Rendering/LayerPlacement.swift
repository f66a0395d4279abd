import Geometry

/// Works out where the layers of one composition are in one frame. Each parent's transform is found once, however
/// many layers descend from it.
struct LayerPlacement {
  /// Without a camera, After Effects looks through a lens of 50 mm at a film that is 36 mm wide.
  private static var zoomPerWidth: Double { 50.0 / 36 }

  let frame: Double
  private let layers: [LottieLayerRenderer]
  private let links: LayerLinks
  private let size: Point
  /// These start empty, and then have a place for each layer.
  private var flatParents: [Affine?] = []
  private var parents3D: [Matrix3D?] = []
  private lazy var camera = findCamera()

  init(of layers: [LottieLayerRenderer], links: LayerLinks, size: Point, at frame: Double) {
    self.layers = layers
    self.links = links
    self.size = size
    self.frame = frame
  }

  /// From a layer's coordinates to the composition's.
  mutating func transform(of index: Int) -> Projection {
    guard layers[index].is3D else { return Projection(flatTransform(of: index)) }
    let world = worldTransform(of: index)
    // Most layers that are marked as 3D never leave the plane, and are quicker to draw without perspective.
    if camera.isDefault, world.x.z == 0, world.y.z == 0, world.w.z == 0 {
      return Projection(world.flattened.affine)
    }
    var perspective = Matrix3D()
    perspective.z = SIMD4(size.x / 2, size.y / 2, 0, 1) / camera.zoom
    perspective.w = .zero
    return world.then(camera.fromWorld).then(perspective).flattened
  }

  /// From a 3D layer's coordinates to those in which the camera is at the origin, and looks along z.
  mutating func viewTransform(of index: Int) -> Matrix3D {
    worldTransform(of: index).then(camera.fromWorld)
  }

  private mutating func flatTransform(of index: Int) -> Affine {
    let own = layers[index].transform.matrix(at: frame)
    guard let parent = links.parents[index] else { return own }
    let matrix = { [layers, frame] (layer: Int) in layers[layer].transform.matrix(at: frame) }
    return own.then(
      links.product(from: parent, of: matrix, by: { $0.then($1) }, cache: &flatParents))
  }

  private mutating func worldTransform(of index: Int) -> Matrix3D {
    let matrix = { [layers, frame] (layer: Int) in layers[layer].matrix3D(at: frame) }
    return links.product(from: index, of: matrix, by: { $0.then($1) }, cache: &parents3D)
  }

  /// The topmost that is there in this frame.
  private mutating func findCamera() -> (fromWorld: Matrix3D, zoom: Double, isDefault: Bool) {
    for index in layers.indices where links.isDrawn[index] && layers[index].frames.contains(frame) {
      guard let zoom = layers[index].camera?.zoom[frame], zoom > 0,
        let fromWorld = worldTransform(of: index).inverse
      else { continue }
      return (fromWorld, zoom, false)
    }
    let zoom = size.x * Self.zoomPerWidth
    return (
      Matrix3D().pivoting(on: SIMD3(size.x / 2, size.y / 2, -zoom), placedAt: .zero), zoom, true
    )
  }
}

extension LottieLayerRenderer {
  /// A camera turns about its position, after it has been aimed at its point of interest.
  fileprivate func matrix3D(at frame: Double) -> Matrix3D {
    guard let camera else { return transform.matrix3D(at: frame) }
    let position = transform.position3D(at: frame)
    var turn = transform.turn3D(at: frame)
    if camera.hasPointOfInterest,
      let forward = (transform.anchorPoint3D(at: frame) - position).normalized
    {
      let right = SIMD3(0, 1, 0).cross(forward).normalized ?? SIMD3(1, 0, 0)
      turn = turn.then(
        Matrix3D(x: SIMD4(right, 0), y: SIMD4(forward.cross(right), 0), z: SIMD4(forward, 0)))
    }
    return turn.pivoting(on: .zero, placedAt: position)
  }
}

extension LayerLinks {
  /// Combines the transforms of a layer and of all its parents.
  @inline(__always)
  fileprivate func product<Matrix>(
    from index: Int, of own: (Int) -> Matrix, by combine: (Matrix, Matrix) -> Matrix,
    cache: inout [Matrix?]
  ) -> Matrix {
    if cache.isEmpty { cache = Array(repeating: nil, count: parents.count) }
    var uncached: [Int] = []
    var next: Int? = index
    while let layer = next, cache[layer] == nil {
      uncached.append(layer)
      next = parents[layer]
    }
    for layer in uncached.reversed() {
      let matrix = own(layer)
      cache[layer] = parents[layer].flatMap { cache[$0] }.map { combine(matrix, $0) } ?? matrix
    }
    return cache[index] ?? own(index)
  }
}
