import Diagnostics
import Errors
import Posix
import SVG
import Text

/// Loads the images and fonts that a scene's expressions name, on any thread.
package final class LiveAssets: Sendable {
  private let inputs: InputLog
  /// Its lock also guards the scene's stores.
  private let warned = Monitor([ObjectIdentifier: LoadedImage]())

  init(inputs: InputLog) {
    self.inputs = inputs
  }

  var imagesWithWarnings: [LoadedImage] { warned.update { Array($0.values) } }

  /// From the first store that has it.
  package func image(_ name: String, in stores: [AssetStore]) throws(Failure) -> ImageContents {
    let image = try firstResult(for: name, kind: "image", in: stores) { store throws(Failure) in
      try store.image(name)
    }
    if !image.warnings.isEmpty { warned.update { $0[ObjectIdentifier(image)] = image } }
    return image.contents
  }

  /// From the first store that has it.
  package func font(_ name: String, in stores: [AssetStore]) throws(Failure) -> FontFamily {
    try firstResult(for: name, kind: "font", in: stores) { store throws(Failure) in
      try store.font(name)
    }
  }

  private func firstResult<Asset>(
    for name: String, kind: String, in stores: [AssetStore],
    load: (AssetStore) throws(Failure) -> Asset
  ) throws(Failure) -> Asset {
    var reasons: [String] = []
    for store in stores {
      do {
        return try warned.update { _ throws(Failure) in try load(store) }
      } catch { reasons.append(error.message) }
    }
    let message = "cannot use the \(kind) \(name.quoted): \(reasons.first ?? "")"
    inputs.noteFailure(message)
    throw Failure(message)
  }
}
