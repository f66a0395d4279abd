import Assets
import Diagnostics
import Drawing
import Geometry
import Posix

/// Loads the images that layers show, each of them once.
final class LottieImageLoader {
  typealias LoadedImage = (picture: DisplayItem.Content, pixelCount: Int)

  private let files: AssetStore
  private let slotFiles: [AssetStore]
  private let reporter: LottieReporter
  /// By the ids of their assets.
  private var images: [String: LoadedImage?] = [:]
  /// The warning for each image that is left out, which every layer that shows it repeats.
  private var omissions: [String: LottieLocated<String>] = [:]

  init(files: AssetStore, slotFiles: [AssetStore], reporter: LottieReporter) {
    self.files = files
    self.slotFiles = slotFiles
    self.reporter = reporter
  }

  /// Nil if the asset has an error or is not drawn.
  func image(of asset: LottieAsset) -> LoadedImage? {
    let image = images[asset.id] ?? load(asset)
    images[asset.id] = .some(image)
    if let omission = omissions[asset.id] { reporter.warn(omission.value, at: omission.location) }
    return image
  }

  private func load(_ asset: LottieAsset) -> LoadedImage? {
    reporter.report(asset.problems)
    guard let model = asset.image else {
      if asset.layers != nil { reporter.error(#""p" is missing here"#, at: asset.location) }
      return nil
    }
    let path = model.path
    let location = model.fileName.location
    let isSVG =
      path.hasPrefix("data:")
      ? path.hasPrefix("data:image/svg") : FilePath(path).fileExtension == "svg"
    guard !path.isRemote, !isSVG else {
      let reason = path.isRemote ? "nothing is fetched from a network" : "it is SVG"
      omissions[asset.id] = LottieLocated(
        value: "the image \(path.quoted) is not drawn, because \(reason)", location: location)
      return nil
    }
    do {
      let store = location.slotOverride.map { slotFiles[$0] } ?? files
      let image = try store.image(path)
      if let warning = store.warning(aboutImage: path) {
        reporter.warn("in the image \(path.quoted), \(warning)", at: location)
      }
      let frame = Rect(size: model.size ?? image.size)
      let paint = ImagePaint(image, map: Affine(scale: image.size / frame.size))
      return (.fill(.box(RoundedRect(frame)), .image(paint)), files.budget.area(of: image))
    } catch {
      reporter.error("cannot use the image \(path.quoted): \(error.message)", at: location)
      return nil
    }
  }
}

extension LottieImage {
  /// Exporters start a folder with a slash, and still mean one beside the file.
  fileprivate var path: String {
    let name = fileName.value
    guard !folder.isEmpty, !name.hasPrefix("data:"), !name.isRemote else { return name }
    let start = folder.isRemote ? folder : String(folder.drop { $0 == "/" })
    return start + (folder.hasSuffix("/") ? "" : "/") + name
  }
}

extension String {
  /// Whether it is a URL, with or without a scheme.
  var isRemote: Bool {
    let longestScheme = 32
    return hasPrefix("//")
      || (first?.isLetter == true && prefix(longestScheme).drop(while: \.isLetter).hasPrefix("://"))
  }
}
