import Drawing
import Errors
import Geometry
import Images
import Posix
import Text

/// Loads the images and fonts that a scene's expressions name while its frames are drawn, on any thread.
///
/// A flipbook may name thousands of images, so only the latest are kept.
package final class LiveAssets: Sendable {
  private enum LoadPhase { case reading, checking, drawing }

  private struct ImageKey: Hashable {
    let store: ObjectIdentifier
    let name: String
  }

  private struct CacheState {
    var phase = LoadPhase.reading
    var checked: Set<ImageKey> = []
    /// The least recently used first.
    var recent: [(key: ImageKey, image: Image)] = []
    var failures = (count: 0, latest: "")
  }

  /// About 180 MB, with the images' reduced copies.
  private static let maxCachedPixels = 32e6

  /// Its lock also guards the scene's stores.
  private let state = Monitor(CacheState())

  /// How often a frame has named a file that could not be used, and why it was the last time.
  package var failures: (count: Int, latest: String) { state.update(\.failures) }

  /// Ends the reading of the scene.
  /// - Parameter check: While it runs, images are found and their headers read, but none is decoded.
  package func finishReading(after check: () -> Void) {
    state.update { $0.phase = .checking }
    check()
    state.update { $0.phase = .drawing }
  }

  /// From the first store that has it. Nil while images are only checked.
  package func image(_ name: String, in stores: [AssetStore]) throws(Failure) -> Image? {
    try firstResult(for: name, kind: "image", in: stores) { store throws(Failure) in
      try image(name, in: store)
    }
  }

  /// From the first store that has it.
  package func font(_ name: String, in stores: [AssetStore]) throws(Failure) -> FontFamily {
    try firstResult(for: name, kind: "font", in: stores) { store throws(Failure) in
      try state.update { _ throws(Failure) in try store.font(name) }
    }
  }

  private func firstResult<Asset>(
    for name: String, kind: String, in stores: [AssetStore],
    load: (AssetStore) throws(Failure) -> Asset
  ) throws(Failure) -> Asset {
    var reasons: [String] = []
    for store in stores {
      do { return try load(store) } catch { reasons.append(error.message) }
    }
    let message = "cannot use the \(kind) \(name.quoted): \(reasons.first ?? "")"
    state.update { if $0.phase == .drawing { $0.failures = ($0.failures.count + 1, message) } }
    throw Failure(message)
  }

  private func image(_ name: String, in store: AssetStore) throws(Failure) -> Image? {
    let key = ImageKey(store: ObjectIdentifier(store), name: name)
    switch state.update(\.phase) {
    case .reading:
      return try store.image(name)
    case .checking:
      if store.loadedImage(name) != nil || state.update({ $0.checked.contains(key) }) { return nil }
      _ = try Image(decoding: store.contents(of: name), budget: ImageBudget(decoded: 0))
      state.update { _ = $0.checked.insert(key) }
      return nil
    case .drawing:
      if let image = state.update({ store.loadedImage(name) ?? Self.cached(key, in: &$0) }) {
        return image
      }
      let bytes = try state.update { _ throws(Failure) in try store.contents(of: name) }
      // Other threads go on while this one decodes.
      let image = try Image(decoding: bytes, name: name)
      state.update { Self.cache(image, for: key, in: &$0) }
      return image
    }
  }

  private static func cached(_ key: ImageKey, in state: inout CacheState) -> Image? {
    guard let index = state.recent.lastIndex(where: { $0.key == key }) else { return nil }
    state.recent.append(state.recent.remove(at: index))
    return state.recent.last?.image
  }

  private static func cache(_ image: Image, for key: ImageKey, in state: inout CacheState) {
    var pixels = state.recent.reduce(0) { $0 + $1.image.size.x * $1.image.size.y }
    while pixels > maxCachedPixels {
      let size = state.recent.removeFirst().image.size
      pixels -= size.x * size.y
    }
    state.recent.append((key, image))
  }
}
