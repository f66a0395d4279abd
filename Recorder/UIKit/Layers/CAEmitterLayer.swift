open class CAEmitterLayer: CALayer {
  @KeyedProperty("emitterPosition") open var emitterPosition = CGPoint.zero
  @KeyedProperty("emitterSize") open var emitterSize = CGSize.zero
  @KeyedProperty("emitterShape") open var emitterShape = CAEmitterLayerEmitterShape.point
  @KeyedProperty("emitterMode") open var emitterMode = CAEmitterLayerEmitterMode.volume
  @KeyedProperty("renderMode") open var renderMode = CAEmitterLayerRenderMode.unordered
  @KeyedProperty("seed") open var seed: UInt32 = 0
  @KeyedProperty("birthRate") open var birthRate: Float = 1
  @KeyedProperty("lifetime") open var lifetime: Float = 1
  @KeyedProperty("velocity") open var velocity: Float = 1
  @KeyedProperty("scale") open var scale: Float = 1
  @KeyedProperty("spin") open var spin: Float = 1

  // Particles are flat here.
  open var emitterZPosition: CGFloat = 0
  open var emitterDepth: CGFloat = 0
  open var preservesDepth = false

  open var emitterCells: [CAEmitterCell]? {
    didSet {
      cellsAsCommitted = nil
      timeOfFirstShowing = nil
      noteChange()
    }
  }

  /// Core Animation copies the cells at a commit. After that they change only through key paths.
  private var cellsAsCommitted: [JSON]?
  private var timeOfFirstShowing: Double?
  private var changedCellKeyPaths: [String] = []

  /// When it starts to emit, in the scene's time. That is its `beginTime`, or without one, when its cells were first shown.
  var emissionStart: Double {
    let shown = timeOfFirstShowing ?? RecordingSession.current.events.now
    timeOfFirstShowing = shown
    let longestHeadStart = 60.0
    return beginTime == 0
      ? shown : max(clock.sceneTime(of: timeOffset) ?? shown, shown - longestHeadStart)
  }

  /// A new layer of the scene knows only the present birth rate.
  func noteNewSceneLayer() {
    if let shown = timeOfFirstShowing, shown < RecordingSession.current.events.now {
      RecordingSession.warn(
        "\(displayName): an emitter that moves in the tree starts its particles afresh")
    }
  }

  override var sceneType: String { "emitter" }

  override var sceneStructure: JSONObject {
    // A start before the scene's is the scene layer's `beginTime`.
    let cells =
      cellsAsCommitted ?? (emitterCells ?? []).map { $0.json(delay: max(0, emissionStart)) }
    cellsAsCommitted = cells
    return super.sceneStructure + ["emitterCells": .array(cells)]
  }

  override var extraSceneProperties: JSONObject {
    if clock.speed != 1 {
      RecordingSession.fail("\(displayName): an emitter whose speed is not 1 is not supported")
    }
    return JSONObject(
      changedCellKeyPaths.compactMap { keyPath in
        cellProperty(at: keyPath).flatMap { $0.cell.json(ofKey: $0.key) }.map { (keyPath, $0) }
      })
  }

  // MARK: Key paths such as `emitterCells.spark.birthRate`

  private func cellProperty(at keyPath: String) -> (cell: CAEmitterCell, key: String)? {
    var words = keyPath.split(separator: ".").map(String.init)[...]
    var cell: CAEmitterCell?
    var cells = emitterCells
    while words.count > 2, words.removeFirst() == "emitterCells" {
      let name = words.removeFirst()
      cell = cells?.first { $0.name == name }
      cells = cell?.emitterCells
    }
    return words.count == 1 ? cell.map { ($0, words[words.startIndex]) } : nil
  }

  override func kind(ofKey key: String) -> ValueKind? {
    cellProperty(at: key).flatMap { $0.cell.property($0.key)?.kind } ?? super.kind(ofKey: key)
  }

  override func storedValue(forKey key: String) -> Any? {
    cellProperty(at: key).flatMap { $0.cell.plainValue(forKey: $0.key) }
      ?? super.storedValue(forKey: key)
  }

  override func store(_ value: Any, forKey key: String) {
    guard let property = cellProperty(at: key) else { return super.store(value, forKey: key) }
    property.cell.store(value, forKey: property.key)
    if cellsAsCommitted != nil, !changedCellKeyPaths.contains(key) {
      changedCellKeyPaths.append(key)
    }
    noteChange()
  }
}

open class CAEmitterCell: KeyValueContainer {
  @KeyedProperty("contents") open var contents: Any? = nil
  @KeyedProperty("contentsRect") open var contentsRect = CGRect(x: 0, y: 0, width: 1, height: 1)
  @KeyedProperty("contentsScale") open var contentsScale: CGFloat = 1
  @KeyedProperty("enabled") open var isEnabled = true
  @KeyedProperty("birthRate") open var birthRate: Float = 0
  @KeyedProperty("duration") open var duration: CFTimeInterval = 0
  @KeyedProperty("lifetime") open var lifetime: Float = 0
  @KeyedProperty("lifetimeRange") open var lifetimeRange: Float = 0
  @KeyedProperty("velocity") open var velocity: CGFloat = 0
  @KeyedProperty("velocityRange") open var velocityRange: CGFloat = 0
  @KeyedProperty("emissionLongitude") open var emissionLongitude: CGFloat = 0
  @KeyedProperty("emissionRange") open var emissionRange: CGFloat = 0
  @KeyedProperty("xAcceleration") open var xAcceleration: CGFloat = 0
  @KeyedProperty("yAcceleration") open var yAcceleration: CGFloat = 0
  @KeyedProperty("scale") open var scale: CGFloat = 1
  @KeyedProperty("scaleRange") open var scaleRange: CGFloat = 0
  @KeyedProperty("scaleSpeed") open var scaleSpeed: CGFloat = 0
  @KeyedProperty("spin") open var spin: CGFloat = 0
  @KeyedProperty("spinRange") open var spinRange: CGFloat = 0
  @KeyedProperty("color") open var color: CGColor? = CGColor(gray: 1, alpha: 1)
  @KeyedProperty("redRange") open var redRange: Float = 0
  @KeyedProperty("greenRange") open var greenRange: Float = 0
  @KeyedProperty("blueRange") open var blueRange: Float = 0
  @KeyedProperty("alphaRange") open var alphaRange: Float = 0
  @KeyedProperty("redSpeed") open var redSpeed: Float = 0
  @KeyedProperty("greenSpeed") open var greenSpeed: Float = 0
  @KeyedProperty("blueSpeed") open var blueSpeed: Float = 0
  @KeyedProperty("alphaSpeed") open var alphaSpeed: Float = 0
  open var name: String?
  open var emitterCells: [CAEmitterCell]?
  open var beginTime: CFTimeInterval = 0

  open var magnificationFilter = "linear"
  open var minificationFilter = "linear"

  // Particles are flat here.
  open var emissionLatitude: CGFloat = 0 {
    didSet {
      guard abs(emissionLatitude.remainder(dividingBy: 2 * .pi)) > 1e-3 else { return }
      RecordingSession.fail(
        "an emitter cell's emissionLatitude is not supported; particles are flat")
    }
  }
  open var zAcceleration: CGFloat = 0

  public override init() {}
  public required init?(coder: NSCoder) { nil }

  open func copy() -> Any {
    let copy = CAEmitterCell()
    copy.storage = storage
    copy.name = name
    copy.emitterCells = emitterCells
    copy.beginTime = beginTime
    return copy
  }

  fileprivate func json(ofKey key: String) -> JSON? {
    // A scene's range is a full width, and Apple's for the lifetime is plus or minus.
    if key == "lifetimeRange" { return JSON(2 * lifetimeRange) }
    let isAngle = ["emissionLongitude", "emissionRange", "spin", "spinRange"].contains(key)
    return (isAngle ? .angle : property(key)?.kind)?.json(of: plainValue(forKey: key))
  }

  /// - Parameter delay: How long after the start of its layer's clock the layer starts to emit.
  fileprivate func json(delay: Double) -> JSON {
    var json = JSONObject()
    json["name"] = name.map(JSON.init(literal:))
    // A time that comes from `CACurrentMediaTime()` counts from the start of the scene.
    let isMediaTime = beginTime >= EventQueue.mediaTimeAtStart
    json.set(
      "beginTime", JSON(isMediaTime ? beginTime - EventQueue.mediaTimeAtStart : beginTime + delay),
      unless: 0)
    for property in properties
    where self.json(ofKey: property.key) != property.kind.json(of: property.standard) {
      json[property.key == "enabled" ? "isEnabled" : property.key] = self.json(ofKey: property.key)
    }
    if contents is UIImage {
      RecordingSession.warn("a UIImage is ignored as an emitter cell's contents; use cgImage")
    }
    // A scene would take a missing one for a mistake, and code often turns it on later.
    json["birthRate"] = JSON(birthRate)
    json.setList("emitterCells", (emitterCells ?? []).map { $0.json(delay: 0) })
    let unknown = storage.keys.filter { property($0) == nil }.sorted()
    for key in unknown {
      RecordingSession.warn("an emitter cell's undocumented key \"\(key)\" is ignored")
    }
    return .object(json)
  }
}
