import Drawing
import Geometry

/// One item through time: when it shows, and the values that it has had.
final class ItemHistory {
  private let identity: ItemSnapshot.Identity
  /// The last one has no end while it shows.
  private(set) var spans: [Range<Double>] = []
  private(set) var transform = Track()
  private(set) var tracks: [ItemSnapshot.Channel: Track] = [:]
  private(set) var bounds = Bounds.empty
  /// Back to front. An item that changes its place among the others has one for each place.
  private(set) var children: [ItemHistory] = []
  /// The picture of an effect, unless that has changed.
  private(set) var constantEffect: DisplayItem.Content?
  /// Where in `children` those of each identity are.
  private var places: [ItemSnapshot.Identity: [Int]] = [:]
  private var shownChildren: [ItemHistory] = []
  private var latestSource: SnapshotSource?
  private var latestTime = -Double.infinity

  init(of snapshot: ItemSnapshot) {
    identity = snapshot.identity
    constantEffect = snapshot.effect
  }

  var id: Int { identity.id }
  var name: String? { identity.name }
  var kind: ItemSnapshot.Kind { identity.kind }
  var blendMode: BlendMode { identity.blendMode }
  private var isShown: Bool { spans.last?.upperBound == .infinity }

  /// - Parameter previousTime: That of the sample before.
  /// - Returns: How many numbers it has had to keep.
  func record(_ snapshot: ItemSnapshot, at time: Double, after previousTime: Double?) -> Int {
    latestTime = time
    if isShown, snapshot.source != nil, snapshot.source == latestSource { return 0 }
    let previousTime = isShown ? previousTime : nil
    if !isShown { spans.append(time..<Double.infinity) }
    latestSource = snapshot.source
    bounds = bounds.union(snapshot.bounds)
    if constantEffect != snapshot.effect { constantEffect = nil }

    var count = transform.record(snapshot.transform.numbers, at: time, after: previousTime) ? 6 : 0
    for (channel, numbers) in snapshot.values + [(.opacity, [snapshot.opacity])]
    where tracks[channel, default: Track()].record(numbers, at: time, after: previousTime) {
      count += numbers.count
    }
    let snapshots = snapshot.children()
    let histories = histories(for: snapshots)
    for (history, snapshot) in zip(histories, snapshots) {
      count += history.record(snapshot, at: time, after: previousTime)
    }
    for child in shownChildren where child.latestTime != time { child.hide(at: time) }
    shownChildren = histories
    return count
  }

  private func hide(at time: Double) {
    spans[spans.count - 1] = spans[spans.count - 1].lowerBound..<time
    for child in shownChildren { child.hide(at: time) }
    shownChildren = []
    latestSource = nil
  }

  /// Finds one among the children for each snapshot, in their order, and adds those that are missing.
  private func histories(for snapshots: [ItemSnapshot]) -> [ItemHistory] {
    var found: [ItemHistory] = []
    var added: [(place: Int, history: ItemHistory)] = []
    var next = 0
    for snapshot in snapshots {
      if let place = places[snapshot.identity]?.first(where: { $0 >= next }) {
        found.append(children[place])
        next = place + 1
        continue
      }
      // By its id it belongs after these, and so it will be in order if they show again.
      while next < children.count, !children[next].isShown,
        children[next].identity.id <= snapshot.id
      { next += 1 }
      let history = ItemHistory(of: snapshot)
      found.append(history)
      added.append((next, history))
    }
    guard let firstMoved = added.first?.place else { return found }
    for child in children[firstMoved...] { places[child.identity]?.removeAll { $0 >= firstMoved } }
    for (place, history) in added.reversed() { children.insert(history, at: place) }
    for place in firstMoved..<children.count {
      places[children[place].identity, default: []].append(place)
    }
    return found
  }
}
