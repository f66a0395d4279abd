import PortableMath

/// Along a stack's axis, where the children follow one another.
extension AxisLayout {
  func fittingLengthOfRow(within room: Double) -> Double {
    let shown = counted
    let filling = shown.filter { rule(of: $0) == .fill }
    let sized = spansThatDoNotFill(among: shown, in: room)
    // Texts that share too little room would share it differently in any less.
    guard sized.narrowedCount < 2 else { return max(room, sized.length) }
    // The shares are equal, so each must be as long as the longest needs.
    let offer = max(0, room - sized.length) / Double(max(1, filling.count))
    // One that has to wrap takes all that it is offered, or a longer text would give a shorter row.
    let isTight =
      axis == .horizontal
      && filling.contains { box.children[$0].canNarrow && box.children[$0].naturalWidth > offer }
    let share = filling.reduce(isTight ? offer : 0) { max($0, wantedLength(of: $1, within: offer)) }
    return filling.reduce(sized.length) { $0 + span(of: $1, within: room, filling: share).length }
  }

  /// Places count from the start of the room.
  func row(of children: [Int], in room: Double) -> [Span] {
    let shown = counted
    let filling = shown.filter { rule(of: $0) == .fill }
    let sized = spansThatDoNotFill(among: shown, in: room)
    let toShare = max(0, room - sized.length)
    let share = Self.equalShare(of: toShare, among: filling.map { side(of: $0).bounds })
    // A hidden child has about the size that it would have if it were shown, so that it only fades.
    let hiddenShare = max(0, toShare - style.spacing) / Double(filling.count + 1)
    var spans = children.map { index in
      sized.spans[index]
        ?? span(
          of: index, within: room, filling: box.children[index].input.isHidden ? hiddenShare : share
        )
    }

    let used = filling.reduce(sized.length) {
      $0 + span(of: $1, within: room, filling: share).length
    }
    var (next, gap) = distribute(spare: room - used, among: shown.count)
    for (position, index) in children.enumerated() {
      spans[position].place = LayoutSlot.Extent(start: next, length: spans[position].length)
      spans[position].growthAnchor = distribute(spare: 1, among: shown.count).start
      // A hidden child waits right after the one before it, and moves with that as it fades in or out.
      if !box.children[index].input.isHidden { next += spans[position].length + gap }
    }
    return spans
  }

  private func distribute(spare: Double, among count: Int) -> (start: Double, gap: Double) {
    switch style.distribution {
    case .start, .fillEqually: (0, style.spacing)
    case .center: (spare / 2, style.spacing)
    case .end: (spare, style.spacing)
    case .equalSpacing: (0, style.spacing + max(0, spare) / Double(max(1, count - 1)))
    }
  }

  /// As in SwiftUI, the children that cannot narrow are served first. The others follow from the narrowest to
  /// the widest, and each is offered an equal share of what is left.
  /// - Returns: The spans by the index of the child, and their length together with all the spacing.
  private func spansThatDoNotFill(among shown: [Int], in room: Double) -> (
    spans: [Span?], length: Double, narrowedCount: Int
  ) {
    var spans = [Span?](repeating: nil, count: box.children.count)
    var length = style.spacing * Double(max(0, shown.count - 1))
    var reserved = 0.0
    var flexible: [Int] = []
    for index in shown {
      let rule = rule(of: index)
      if rule == .fill {
        reserved += side(of: index).bounds.lowerBound
      } else if rule == .fit, axis == .horizontal, box.children[index].canNarrow {
        flexible.append(index)
      } else {
        spans[index] = span(of: index, within: room, filling: 0)
        length += spans[index]?.length ?? 0
      }
    }
    flexible.sort { box.children[$0].naturalWidth < box.children[$1].naturalWidth }
    var narrowedCount = 0
    for (served, index) in flexible.enumerated() {
      let offer = max(0, room - reserved - length) / Double(flexible.count - served)
      let span = span(of: index, within: offer, filling: 0)
      if span.baseLength < box.children[index].naturalWidth { narrowedCount += 1 }
      spans[index] = span
      length += span.length
    }
    return (spans, length, narrowedCount)
  }

  /// The length that, once each child has held it within its bounds, makes their sum equal the room.
  private static func equalShare(of room: Double, among bounds: [ClosedRange<Double>]) -> Double {
    // As the share rises, a child starts to grow at its lower bound, and stops at its upper.
    let changes = bounds.flatMap { [($0.lowerBound, 1.0), ($0.upperBound, -1.0)] }.sorted {
      $0.0 < $1.0
    }
    var total = bounds.reduce(0) { $0 + $1.lowerBound }
    var share = 0.0
    var growing = 0.0
    for (bound, change) in changes {
      if growing > 0 {
        if total + growing * (bound - share) >= room {
          return share + max(0, room - total) / growing
        }
        total += growing * (bound - share)
      }
      share = bound
      growing += change
    }
    return share
  }
}
