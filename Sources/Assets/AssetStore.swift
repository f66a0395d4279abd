import Diagnostics
import Drawing
import Errors
import Images
import Posix
import Text

/// Finds the images and fonts that one file names, and reads each of them once.
///
/// A scene is read on one thread. After that, its stores may be used only through `live`.
package final class AssetStore: @unchecked Sendable {
  package let folder: FilePath
  package let access: ReadAccess
  package let inputs: InputLog
  private let archive: [String: [UInt8]]?
  package let budget: ImageBudget
  /// Once it has passed, no more files are read.
  package let deadline: Deadline
  /// The names that have been used as those of files.
  package private(set) var requestedNames: Set<String> = []
  /// One for all the stores of a scene.
  package private(set) var live = LiveAssets()
  /// The first path in the archive for each file's own name.
  private lazy var archivePaths = Dictionary(
    (archive ?? [:]).keys.map { (FilePath($0).name, $0) }, uniquingKeysWith: min)
  private var images: [String: Result<Image, Failure>] = [:]
  private var imageWarnings: [String: String] = [:]
  private var fonts: [String: Result<FontFamily, Failure>] = [:]

  /// - Parameters:
  ///   - folder: The folder that relative names are taken from.
  ///   - access: By default, the project around `folder`.
  ///   - archive: Files by their paths, which take the place of those on disk.
  package init(
    folder: FilePath, access: ReadAccess? = nil, inputs: InputLog,
    archive: [String: [UInt8]]? = nil, budget: ImageBudget = ImageBudget(),
    deadline: Deadline = .never
  ) {
    self.folder = folder
    self.access = access ?? ReadAccess(sceneFolder: folder)
    self.inputs = inputs
    self.archive = archive
    self.budget = budget
    self.deadline = deadline
  }

  /// For another file of the same scene.
  /// - Parameter access: By default, this one's.
  package func store(
    in folder: FilePath, access: ReadAccess? = nil, archive: [String: [UInt8]]? = nil
  ) -> AssetStore {
    let store = AssetStore(
      folder: folder, access: access ?? self.access, inputs: inputs, archive: archive,
      budget: budget, deadline: deadline)
    store.live = live
    return store
  }

  /// The same, for a file that has turned out to be Lottie.
  package var forLottie: AssetStore {
    store(in: folder, access: access.narrowed(toLottieFolder: folder), archive: archive)
  }

  /// Nil unless `image` has already read it.
  func loadedImage(_ name: String) -> Image? { try? images[name]?.get() }

  package static func isFontFile(_ path: FilePath) -> Bool {
    ["ttf", "otf", "ttc", "otc", "woff", "woff2"].contains(path.fileExtension)
  }

  /// Takes a file's name or a data URI.
  package func image(_ name: String) throws(Failure) -> Image {
    let result =
      images[name]
      ?? load { () throws(Failure) in
        let bytes = try contents(of: name)
        return try Image(decoding: bytes, name: name, budget: budget) {
          self.imageWarnings[name] = $0
        }
      }
    images[name] = result
    return try result.get()
  }

  /// What was wrong with an image that could be read all the same.
  package func warning(aboutImage name: String) -> String? {
    imageWarnings.isEmpty ? nil : imageWarnings[name]
  }

  /// Takes `system`, `monospace`, an installed font's name or a file's.
  package func font(_ name: String) throws(Failure) -> FontFamily {
    let result =
      fonts[name]
      ?? load { () throws(Failure) in
        guard name.utf8.contains(UInt8(ascii: "/")) || Self.isFontFile(FilePath(name)) else {
          return try FontFamily(installed: name, inputs: inputs)
        }
        return archive != nil || name.hasPrefix("data:")
          ? try FontFamily(
            file: String(name.prefix(40)), bytes: contents(of: name), name: name, inputs: inputs)
          : try FontFamily(file: fontFile(named: name).text, name: name, inputs: inputs)
      }
    fonts[name] = result
    return try result.get()
  }

  /// An installed font may be named by its file, wherever that is.
  private func fontFile(named name: String) throws(Failure) -> FilePath {
    do {
      return try file(named: name)
    } catch {
      let path = folder.finding(name).resolved
      inputs.noteFontSearch()
      guard (try? InstalledFonts().files)?.contains(where: { $0.resolved == path }) == true else {
        throw error
      }
      return path
    }
  }

  func contents(of name: String) throws(Failure) -> [UInt8] {
    guard name.utf8.starts(with: "data:".utf8) else {
      if let archive {
        guard
          let bytes = archive[name] ?? archivePaths[FilePath(name).name].flatMap({ archive[$0] })
        else {
          throw Failure("it is not in the archive")
        }
        return bytes
      }
      return try file(named: name).contents()
    }
    guard let bytes = DataURI.contents(of: name) else {
      throw Failure("a data URI must hold valid base64, after \";base64,\"")
    }
    return bytes
  }

  /// Where a file of this name would be.
  package func path(named name: String) -> FilePath {
    name.hasPrefix("/") ? FilePath(name) : folder.appending(name)
  }

  package func file(named name: String) throws(Failure) -> FilePath {
    let scheme = name.prefix { $0.isLetter }
    guard scheme.isEmpty || !name.dropFirst(scheme.count).hasPrefix("://") else {
      throw Failure("nothing is fetched from a network; save the file beside the scene")
    }
    let path = path(named: name)
    try access.check(path)
    try inputs.request(path)
    requestedNames.insert(name)
    switch name.utf8.contains(0) ? nil : path.kind {
    case .regular: return path
    case nil: throw Failure("there is no file \(path.text)")
    default: throw Failure("\(path.text) is not a regular file")
    }
  }

  /// Runs one attempt to read a file, whose result is then remembered.
  private func load<Asset>(_ read: () throws(Failure) -> Asset) -> Result<Asset, Failure> {
    do {
      try deadline.check()
      return .success(try read())
    } catch {
      if error.reason == .missingLibrary { inputs.noteMissingLibrary() }
      return .failure(error)
    }
  }
}
