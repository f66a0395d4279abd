/// What happens to a layer between a change and the screen.
extension CALayer {
  struct PendingWork: OptionSet {
    static let commit = Self(rawValue: 1)
    static let layout = Self(rawValue: 2)
    static let display = Self(rawValue: 4)
    /// The times at which the animations in this tree start and end have changed.
    static let clock = Self(rawValue: 8)

    let rawValue: Int
  }

  func noteChange(_ work: PendingWork = []) {
    guard original == nil else { return }
    revision += 1
    if !pending.contains(.commit) { RecordingSession.current.changedLayers.append(self) }
    pending.formUnion(work.union(.commit))
  }

  func layOutTree() {
    if pending.contains(.layout), !isLayingOut {
      // What a layer does to itself while it is being laid out asks for no further layout.
      isLayingOut = true
      layoutSublayers()
      isLayingOut = false
      pending.remove(.layout)
    }
    for child in childrenAndMask { child.layOutTree() }
  }

  func displayTree() {
    displayIfNeeded()
    for child in childrenAndMask { child.displayTree() }
  }

  /// Code that only sets up sublayers where it could draw is fine.
  func refuseDrawing() {
    let context = CGContext(size: bounds.size, scale: 1)
    UIGraphicsPushContext(context)
    draw(in: context)
    UIGraphicsPopContext()
    guard context.hasDrawn else { return }
    let culprit =
      view.map { "\(type(of: $0)) draws in draw(_:)" } ?? "\(displayName) draws in draw(in:)"
    RecordingSession.fail(
      "\(culprit), which is not supported; use a CAShapeLayer or an image instead")
  }

  func commit() {
    pending.remove(.commit)
    if pending.remove(.clock) != nil {
      if committed != nil, !isInWindow { leaveScreen() }
      if let time = timeOfAppearing, time > RecordingSession.current.events.now {
        RecordingSession.current.events.schedule(at: time) { self.noteChange() }
      }
      scheduleAnimationsInTree()
    }
    for animation in animations { animation.commit() }
    if isInWindow { markOnScreen() }
  }

  private func leaveScreen() {
    committed = nil
    removeAnimations(where: \.animation.isRemovedOnCompletion)
    for child in childrenAndMask { child.leaveScreen() }
  }

  private func markOnScreen() {
    let isNew = committed == nil
    committed = (storage, animations)
    guard isNew else { return }
    for child in childrenAndMask { child.markOnScreen() }
  }

  private func scheduleAnimationsInTree() {
    for animation in animations { animation.schedule() }
    for child in childrenAndMask { child.scheduleAnimationsInTree() }
  }
}
